import type { Locale, Voice } from '../report/types'

export type Command =
  'count' | 'split' | 'section' | 'sections' | 'text' | 'find' | 'overview' | 'pack' | 'thinking' | 'usage' | 'mcp'

export interface Flags {
  budget?: number
  overlap?: number
  line?: number
  chunk?: number
  level?: number
  each?: number
  top?: number
  'break-at'?: number
  context?: boolean
  'include-secrets'?: boolean
  query?: string
  filename?: string
  title?: string
  counter?: string
  encoding?: string
  since?: string
  until?: string
  by?: string
  project?: string
  prices?: string
  locale?: Locale
  json?: boolean
  jsonl?: boolean
  markdown?: boolean
  plain?: boolean
}

export interface Invocation {
  command: Command
  paths: string[]
  flags: Flags
}

/** Runs a command and gives its exit status. */
export type Run = (invocation: Invocation, voice: Voice & { locale: Locale }) => Promise<number>
