// The addon's exports (`src/node`). All of it is internal.
import type { Counter } from '..'
import type { Jobs as DocumentJobs } from './generated/documents'
import type { Jobs as FileJobs } from './generated/files'
import type { Jobs as SessionJobs } from './generated/sessions'
import type { FoldBinding } from './thinking-binding'
import type { TokenizerBinding } from './tokenizer-binding'

export type Jobs = DocumentJobs & FileJobs & SessionJobs
export type { Scope } from './generated/documents'

export interface Loaded {
  readonly kind: 'tokenizer'
}
export interface Control {
  readonly kind: 'control'
}
/** One of the addon's `Estimator`s, or a tokenizer. */
export type NativeCounter = number | Loaded
/** `null` when the numbers were written to `scratch`. */
type Numbers = Uint32Array | null

export interface Binding extends FoldBinding, TokenizerBinding {
  Estimator: { Classic: number; Calibrated: number }
  jobDeclarations(): Record<
    string,
    { jobs: Record<string, Record<'request' | 'answer', object>>; definitions: Record<string, object> }
  >
  countClassic(text: string): number
  countCalibrated(text: string): number
  countExact(text: string, counter: NativeCounter): number
  tailOffset(text: string, tokens: number, counter: NativeCounter): number
  headLength(text: string, tokens: number, counter: NativeCounter): number
  splitByBudget(
    scratch: Uint32Array,
    text: string,
    filename: string | undefined,
    isPlain: boolean,
    budget: number,
    overlap: number,
    breakAt: number,
    context: boolean,
    counter: NativeCounter,
  ): Numbers
  parseHeadings(scratch: Uint32Array, text: string, filename: string | undefined): Numbers
  extractSection(
    scratch: Uint32Array,
    text: string,
    filename: string | undefined,
    line: number,
    level: number,
    title: string,
    twinsBefore: number,
    counter: NativeCounter,
  ): Numbers
  splitByHeadings(
    scratch: Uint32Array,
    text: string,
    filename: string | undefined,
    level: number,
    counter: NativeCounter,
  ): Numbers
  /** A probe, which only a checkout's binary has. */
  simdLevel(): string
  /** A probe too. */
  bareParse(text: string, isPython: boolean): boolean
  terminalWidth(text: string): number
  newControl(): Control
  abort(control: Control): void
  filesRead(control: Control): number
  runJob(
    name: string,
    request: string,
    inline: string | undefined,
    counter: NativeCounter,
    control: Control,
  ): Promise<{ json: string; attachment?: Buffer }>
}

export interface JobOptions {
  /** Inline text, in place of a file. */
  text?: string
  counter?: Counter
  signal?: AbortSignal
  onProgress?: (filesRead: number) => void
}

/** An error of the addon; `src/error/` lists the details that come with each code. */
export interface Failure {
  message?: string
  code?: string
  [detail: string]: any
}
