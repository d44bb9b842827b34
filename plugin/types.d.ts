// The little that we use of dsh. The package depends on none of dsh's, so that it suits every version.
import type { Counter } from '..'
import type { Scope } from '../native/types'
import type { Block, Counted, Locale, Voice, Words } from '../report/types'
import type { Arguments } from './arguments'

export interface Context {
  get(service: string): any
  /** Runs `setUp` if and while dsh has these services. */
  inject(services: string[], setUp: (ctx: Context & Record<string, any>) => void): unknown
  on(event: string, listener: (...args: any[]) => unknown): unknown
  emit(event: string, ...args: unknown[]): unknown
  tools: { register(tool: Registration): unknown; get(name: string, agent: unknown): object | undefined }
  sessionProjections: { register(definition: object): unknown }
  logger?: { warn(message: string): void }
}

export interface Registration {
  name: string
  description: string
  parameters: object
  output: {
    schema?: object
    /** What the model reads. */
    render(args: object, value: any): object[]
    /** What the tool's card in the page gets. dsh stores it in the session's log. */
    presentationMeta?(args: object, value: any): object
  }
  isConcurrencySafe(): boolean
  execute(args: object, exec?: Execution): Promise<object>
}

/** The config of `dsh-token-native/tools`. */
export interface Options {
  counter?: string | null
  locale?: Locale | null
  hints?: boolean | null
  pageBytes?: number | null
  /** The path of a price file, for the page of usage. */
  prices?: string | null
}

export interface Execution {
  signal?: AbortSignal
  agent?: { session?: Session }
}

export interface Session {
  header?: { cwd?: string }
  snapshotEvents?(fromSeq: number): readonly { type: string; data: unknown }[]
  events?: readonly { type: string; data: unknown }[]
}

/** Where a call may read. Relative paths start at `cwd`. */
export interface Folders {
  root: string
  cwd: string
  alsoReadable: string[]
}

/** What a host decides about a call. */
export interface Setting {
  folders: Folders
  counter: Counter
  locale: Locale
  pageBytes: number
  signal?: AbortSignal
}

/** What came of a call. Its `value` is the model's page, and how that was counted. */
export interface Result {
  value: any
  whole: any
  /** As the model named it. */
  file?: string
}

export interface Call {
  args: Arguments
  scope: Scope
  words: Words
  counted: Counted
  /** The most that one page of a section's or a chunk's text may take. */
  pageBytes: number
  options: { counter: Counter; signal?: AbortSignal }
}

export type Job = 'count' | 'split' | 'section' | 'sections' | 'overview' | 'find'

export interface Answered {
  /** The value that the model gets. */
  page: object
  /** The job's answer, with the true counts, and with more rows of each list than the pages up to this one hold. */
  whole: object
}

export interface Tool {
  name: string
  description: string
  parameters: Record<string, object>
  required?: string[]
  /** Also names its output schema. */
  job: Job
  report(value: any, voice: Voice): Block[]
  run(call: Call): Promise<Answered>
}
