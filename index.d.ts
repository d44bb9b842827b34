// A wrong argument throws a TypeError or a RangeError that names it. Every error carries a stable `code`.
import type { Priced } from './types/counters'

export * from './types/counters'
export * from './types/files'
export * from './types/thinking'

/** The longest end of `text` that fits `tokens`. It never starts inside a surrogate pair. */
export function tailTokens(text: string, tokens: number, options?: Priced): string

/** The longest start of `text` that fits `tokens`. It never ends inside a surrogate pair. */
export function headTokens(text: string, tokens: number, options?: Priced): string

export interface Named {
  /** The text's format follows from this, as a file's does from its name. The file is not read. */
  filename?: string | undefined
}

export interface SplitOptions extends Priced, Named {
  /** Tokens that a chunk repeats from the one before, within its budget. Clamped to `budget - 1`. Left out: 0. */
  overlap?: number | undefined
  /**
   * True reads the text as Markdown and false as plain text, whatever its `filename`. With neither, it is plain text,
   * unless `breakAt` or `context` is asked for.
   */
  markdown?: boolean | undefined
  /** Starts a new chunk at every heading of this level, 1 to 6, or higher. No overlap crosses it. */
  breakAt?: number | undefined
  /** Gives each chunk a `prefix`, within the budget. Left out: false. */
  context?: boolean | undefined
}

export interface Chunk {
  /** `source.slice(start, end)`. */
  text: string
  /** The counter's count of `text`, after any `prefix`. It exceeds the budget only for one character that alone costs more. */
  est: number
  start: number
  end: number
  /** From 1. A line break belongs to the line that it ends. */
  startLine: number
  /** Inclusive. */
  endLine: number
  /** The titles of the sections in which the chunk starts, outermost first. */
  headings: string[]
  /**
   * With `context`: the heading path, a blank line, and the table header, CSV header or opening fence that the chunk
   * starts under. It is shortened to half the budget. `prefix + text` can be read alone.
   */
  prefix?: string
  /** In a PDF, from 1. */
  startPage?: number
  /** Inclusive. */
  endPage?: number
}

/**
 * Splits `text` into chunks of at most `budget` tokens. Only what does not fit is cut, at the next boundary down:
 * paragraph, line, sentence, word, grapheme, code point. Without overlap the chunks join back into `text`.
 */
export function splitByBudget(text: string, budget: number, options?: SplitOptions): Chunk[]

export interface SplitFileOptions extends SplitOptions {
  /** A label such as `gb18030`. Left out: UTF-8, or UTF-16 with a byte-order mark. */
  encoding?: string | undefined
  /** An abort rejects with the signal's reason. */
  signal?: AbortSignal | undefined
}

/**
 * {@link splitByBudget} of a file, in the format that its name implies, off the event loop. Offsets are into the decoded
 * text, after any byte-order mark. Rejects with `ERR_FILE`.
 */
export function splitFile(path: string, budget: number, options?: SplitFileOptions): Promise<Chunk[]>

export interface DocumentText {
  /** Of a PDF, Word, Excel, PowerPoint, OpenDocument, RTF, EPUB or notebook file, this is Markdown. */
  text: string
  /** The file's own, such as `markdown`, `python`, `pdf` or `docx`. */
  format: string
  /** The pages of a PDF that gave no text, from 1, if there are any. */
  textlessPages?: number[]
}

/**
 * A file's text, as every tool, command and function reads it: their lines and offsets are into this. The other functions
 * read it the same way when they are given the file's name as `filename`. Rejects with `ERR_FILE`.
 */
export function readText(
  path: string,
  options?: Pick<SplitFileOptions, 'filename' | 'encoding' | 'signal'>,
): Promise<DocumentText>

export interface Heading {
  /** From 1; for a definition in source code, its depth. */
  level: number
  /** The source text without the heading's markers. */
  title: string
  /** From 0. A definition starts at its doc comment or decorators. */
  line: number
  /** For a definition in source code, its first lines up to its body, as one line, if they say more than the title. */
  signature?: string
}

/**
 * The headings of a document, the definitions of source code, or the keys of data. With no `filename`, the text is
 * Markdown. Source that is too large to parse is refused with `ERR_LIMIT`.
 */
export function parseHeadings(text: string, options?: Named): Heading[]

export interface Section {
  /** Empty for text under no heading. */
  title: string
  /** 0 for text under no heading. */
  level: number
  /** From 1. */
  startLine: number
  /** Inclusive. */
  endLine: number
  /** It starts with the heading. */
  text: string
  /** The counter's count of `text`. */
  est: number
}

/**
 * The section of `headings[index]`, up to the next heading of the same or a higher level, or to a definition's own
 * end. The heading must be one that {@link parseHeadings} finds in `text`; the list may be filtered.
 */
export function extractSection(
  text: string,
  headings: readonly Heading[],
  index: number,
  options?: Priced & Named,
): Section

/** Cuts `text` before each heading of `level` (left out: 2) or higher. The sections join back into it. */
export function splitByHeadings(text: string, options?: Priced & Named & { level?: number | undefined }): Section[]

/** Does nothing. dsh serves a package's browser script only if its main entry is a plugin. */
export function apply(): void
