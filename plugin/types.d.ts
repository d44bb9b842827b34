// The little that we use of dsh. The package depends on none of dsh's, so that it suits every version.
import type { Counter } from '..'
import type { Jobs, Scope } from '../native/types'
import type { Words } from '../report/types'
import type { Arguments } from './arguments'

export interface Context {
  get(service: string): any
  on(event: string, listener: () => unknown): unknown
  tools: { register(tool: object): unknown }
  sessionProjections: { register(definition: object): unknown }
  logger?: { warn(message: string): void }
}

export interface Execution {
  signal?: AbortSignal
  agent?: { session?: { header?: { cwd?: string } } }
}

export interface Call {
  args: Arguments
  scope: Scope
  words: Words
  options: { counter: Counter; signal?: AbortSignal }
}

export type Job = Exclude<keyof Jobs, 'thinking' | 'log'>

export interface Tool {
  name: string
  description: string
  parameters: Record<string, object>
  required?: string[]
  /** Also names its report and its output schema. */
  job: Job
  run(call: Call): Promise<object>
}
