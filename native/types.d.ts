// The addon's exports (`src/node`), and the requests and answers of its jobs (`src/job`). All of it is internal.
import type { Chunk, Counter, Entry, Overview, Section, ThinkingState, ThinkingTotals, ThinkingView } from '..'

export interface Loaded {
  readonly kind: 'tokenizer'
}
export interface Control {
  readonly kind: 'control'
}
/** `false` for the classic rule, `true` for the calibrated one. */
export type NativeCounter = boolean | Loaded
/** `null` when the numbers were written to `scratch`. */
type Numbers = Uint32Array | null

export interface Binding {
  countClassic(text: string): number
  countCalibrated(text: string): number
  countExact(text: string, counter: NativeCounter): number
  tailOffset(text: string, tokens: number, counter: NativeCounter): number
  splitByBudget(
    scratch: Uint32Array,
    text: string,
    budget: number,
    overlap: number,
    markdown: boolean,
    counter: NativeCounter,
  ): Numbers
  parseHeadings(scratch: Uint32Array, markdown: string): Numbers
  extractSection(
    scratch: Uint32Array,
    markdown: string,
    line: number,
    level: number,
    title: string,
    counter: NativeCounter,
  ): Numbers
  splitByHeadings(scratch: Uint32Array, markdown: string, level: number, counter: NativeCounter): Numbers
  terminalWidth(text: string): number
  loadTokenizer(path: string): Promise<Loaded>
  newControl(): Control
  abort(control: Control): void
  filesRead(control: Control): number
  runJob(request: string, inline: string | undefined, counter: NativeCounter, control: Control): Promise<string>
  initThinking(inherited: number): ThinkingState
  applyThinking(state: unknown, event: unknown): ThinkingState
  viewThinking(state: unknown): ThinkingView
  isThinkingState(json: string): boolean
  isThinkingView(json: string): boolean
}

export interface JobOptions {
  /** Inline text, in place of a file. */
  text?: string
  counter?: Counter
  signal?: AbortSignal
  onProgress?: (filesRead: number) => void
}

export interface Scope {
  root: string
  confined: boolean
  /** With neither this nor inline text, standard input is read. */
  file?: string
  /** From 1. Left out, the answer is whole and its titles are not shortened. */
  page?: number
}
interface Choice {
  title?: string
  line?: number
  level?: number
}

export interface Page {
  page: number
  pages: number
}
export type Summary = Omit<Section, 'text'>
export interface Picked {
  section: Summary
  others: { level: number; title: string; line: number }[]
  otherCount: number
}

export interface CountAnswer {
  tokens: number
  classic: number
  chars: number
  han: number
}
export interface SplitAnswer extends Page, Partial<Picked> {
  count: number
  budget: number
  overlap: number
  chunks: (Omit<Chunk, 'text'> & { index: number; preview?: string; text?: string })[]
}
export type SectionAnswer = Page & ({ count: number; headings: Summary[] } | (Picked & { text: string }))
export interface SectionsAnswer extends Page {
  count: number
  level: number
  tokens: number
  budget?: number
  over: number
  first: number
  sections: Summary[]
}
export interface OverviewAnswer extends Overview, Page {
  budget?: number
  fileCount: number
  skippedCount: number
  dropTokens: number
  largest?: Entry
  first: number
}

export interface About {
  path: string
  id: string
  title: string | null
  cwd: string | null
  createdAt: number
  parent: string | null
  subagent: boolean
}
export interface Session extends About {
  view: ThinkingView
}
export interface SessionList {
  sessions: (About & { totals: ThinkingTotals; depth: number })[]
  totals: ThinkingTotals
  failures: Failure[]
}

/** An error of the addon; `src/error.rs` lists the details that come with each code. */
export interface Failure {
  message: string
  code?: string
  [detail: string]: any
}

export interface Jobs {
  count: { request: Scope; answer: CountAnswer }
  split: {
    request: Scope &
      Choice & {
        budget: number
        overlap: number
        markdown?: boolean
        chunk?: number
        texts?: boolean
        cap?: { maxChunks: number; maxBudget: number }
      }
    answer: SplitAnswer
  }
  section: { request: Scope & Choice; answer: SectionAnswer }
  sections: { request: Scope & { level: number; budget?: number }; answer: SectionsAnswer }
  overview: { request: Scope & { paths: string | string[]; budget?: number }; answer: OverviewAnswer }
  thinking: { request: { path?: string; home: string }; answer: Session | SessionList }
  log: { request: { path: string }; answer: Session }
}
