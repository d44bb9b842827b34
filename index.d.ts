// A wrong argument throws a TypeError or a RangeError that names it. Every error carries a stable `code`.

declare const loaded: unique symbol

/** A tokenizer from {@link loadTokenizer}. It belongs to the thread that loaded it. */
export interface Tokenizer {
  /** The absolute path that it was loaded from. */
  readonly path: string
  readonly [loaded]: true
}

/**
 * - `'classic'`: 0.6 tokens per Han character and 0.25 per other code point, rounded up.
 * - `'calibrated'`: an estimate fitted to a modern tokenizer; no vocabulary, no load time.
 * - a {@link Tokenizer}: exact, with no special tokens added.
 */
export type Counter = 'classic' | 'calibrated' | Tokenizer

export interface Priced {
  /** Left out: `'classic'`. */
  counter?: Counter | undefined
}

/** The classic estimate of `text`. */
export function estimateTokens(text: string): number

/** The tokens in `text`. A lone surrogate is priced as U+FFFD. */
export function countTokens(text: string, counter: Counter): number

/**
 * Loads a `tokenizer.json`, or the one in a folder, off the event loop. The file's truncation and padding are
 * switched off. Rejects with `ERR_TOKENIZER`.
 */
export function loadTokenizer(path: string): Promise<Tokenizer>

/** The longest end of `text` that fits `tokens`. It never starts inside a surrogate pair. */
export function tailTokens(text: string, tokens: number, options?: Priced): string

export interface SplitOptions extends Priced {
  /** Tokens that a chunk repeats from the one before, within its budget. Clamped to `budget - 1`. Left out: 0. */
  overlap?: number | undefined
  /** Keeps code blocks and tables whole and headings with their text, and fills in `headings`. Left out: false. */
  markdown?: boolean | undefined
}

export interface Chunk {
  /** `source.slice(start, end)`. */
  text: string
  /** The counter's count of `text`. It exceeds the budget only for one character that alone costs more. */
  est: number
  start: number
  end: number
  /** From 1. A line break belongs to the line that it ends. */
  startLine: number
  /** Inclusive. */
  endLine: number
  /** The titles of the sections in which the chunk starts, outermost first. */
  headings: string[]
}

/**
 * Splits `text` into chunks of at most `budget` tokens. Only what does not fit is cut, at the next boundary down:
 * paragraph, line, sentence, word, grapheme, code point. Without overlap the chunks join back into `text`.
 */
export function splitByBudget(text: string, budget: number, options?: SplitOptions): Chunk[]

export interface Heading {
  /** 1 to 6. */
  level: number
  /** The source text without the heading's markers. */
  title: string
  /** From 0. */
  line: number
}

/** The CommonMark headings outside quotes and lists. A byte-order mark and front matter are skipped. */
export function parseHeadings(markdown: string): Heading[]

export interface Section {
  /** Empty for text under no heading. */
  title: string
  /** 0 for text under no heading. */
  level: number
  /** From 1. */
  startLine: number
  /** Inclusive. */
  endLine: number
  /** Whole lines, starting with the heading. */
  text: string
  /** The counter's count of `text`. */
  est: number
}

/**
 * The section of `headings[index]`, up to the next heading of the same or a higher level. The heading must be one
 * that {@link parseHeadings} finds in `markdown`; the list may be filtered.
 */
export function extractSection(markdown: string, headings: readonly Heading[], index: number, options?: Priced): Section

/** Cuts `markdown` before each heading of `level` (left out: 2) or higher. The sections join back into it. */
export function splitByHeadings(markdown: string, options?: Priced & { level?: number | undefined }): Section[]

export interface Entry {
  /** Relative to the root, with `/` between the parts. */
  path: string
  tokens: number
  /** Code points. */
  chars: number
}

export type SkipReason =
  | 'not-found'
  | 'outside'
  | 'folder'
  | 'special'
  | 'link-loop'
  | 'denied'
  | 'unreadable'
  | 'too-large'
  | 'binary'
  | 'not-utf8'
  | 'no-match'
  | 'bad-glob'

export interface Overview {
  tokens: number
  chars: number
  /** Largest first. */
  files: Entry[]
  /** Each folder below the root, with everything counted under it. Largest first. */
  folders: Entry[]
  skipped: { path: string; reason: SkipReason }[]
  /** How many of the largest files must go for the rest to fit the budget. */
  drop: number
}

export interface OverviewOptions extends Priced {
  /** Paths start here, and nothing outside it is read. Left out: `process.cwd()`. */
  root?: string | undefined
  budget?: number | undefined
  /** An abort rejects with the signal's reason. */
  signal?: AbortSignal | undefined
}

/**
 * Counts files, folders and globs, in parallel and off the event loop; `!` before an entry leaves it out. Walks
 * honour `.gitignore` files under the root, leave out hidden files, and count a file once however it is reached.
 */
export function budgetOverview(paths: readonly string[], options?: OverviewOptions): Promise<Overview>

/** Strict JSON that is never mutated. Store and restore it whole; its fields may change in any release. */
export interface ThinkingState {
  readonly head: string
  readonly rows: readonly unknown[]
}

export interface ThinkingTotals {
  /** `reported + folded`. */
  thinking: number
  /** Thinking that the provider counted. */
  reported: number
  /** Thinking estimated from its text. */
  folded: number
  /** The output of the turns that reasoned, thinking included. */
  output: number
  /** Input, output and cache tokens of the turns that reasoned. */
  total: number
  turns: number
  /** Turns that have a message. */
  settledTurns: number
  reasoningTurns: number
  /** Turns with `folded > 0`. */
  foldedTurns: number
}

export type ThinkingRow = [
  turn: number,
  thinking: number,
  reported: number,
  folded: number,
  output: number,
  labelIndices: number[],
]

export interface ThinkingView {
  /** The newest turn; 0 if there is none. */
  asOfTurn: number
  /** Every turn, listed or not. */
  turnCount: number
  /** `provider/model`. */
  labels: string[]
  totals: ThinkingTotals
  /** Oldest first. {@link viewThinking} gives the newest 200. */
  turns: ThinkingRow[]
  /** False when inherited history was left out. */
  whole: boolean
  /** The newest turn has not ended. */
  running: boolean
  /** Each model's messages, summed. */
  models: { label: string; thinking: number; output: number; turns: number }[]
}

/** The state before any event. Events with a `seq` below `inheritedEventCount` will be ignored. */
export function initThinking(inheritedEventCount?: number): ThinkingState

/** Folds in one dsh session event. One that changes nothing, or is malformed, gives back the same `state`. */
export function applyThinking(state: ThinkingState, event: unknown): ThinkingState

/** The figures of a state. */
export function viewThinking(state: ThinkingState): ThinkingView

/**
 * Folds a dsh session log (plain or zstd, or a session's folder) off the event loop, with every turn's row and
 * without inherited turns. A torn end is dropped. Rejects with `ERR_DAMAGED_LOG`, `ERR_NOT_A_LOG`,
 * `ERR_LOG_VERSION` or `ERR_FILE`.
 */
export function foldSessionLog(path: string): Promise<ThinkingView>

/** Does nothing. dsh serves a package's browser script only if its main entry is a plugin. */
export function apply(): void

export {}
