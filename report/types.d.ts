// A report is a list of blocks, which the tools join as plain text and the command line may lay out for a terminal.
import type { Failure } from '../native/types'
import type { Words } from './words'

export type Locale = 'en' | 'zh'
export type { Words }
/** By error code. */
export type ErrorWords = Record<string, (error: Failure) => string | undefined>

export interface Row {
  /** What marks the row: a number, or an indented dash. */
  lead: string
  cells: string[]
  /** From 0 to 1; a terminal draws it as a bar. */
  share?: number
  warning?: string
}

export interface Table {
  rows: Row[]
  /** One letter for each cell: `l`eft, `r`ight, `e`lastic (shortened in the middle to fit) or `t`runcated to fit. */
  columns: string
  header?: string[]
}

/** A line, a table, or the user's own text. */
export type Block = string | { line: string; tone: 'title' | 'note' | 'warning' } | Table | { body: string }

/** Whether a report is short enough to give. `names` are those of its blocks that are a bare list of names. */
export type IsShort = (blocks: Block[], names?: Block[]) => boolean

/** What every result says about how it was counted. */
export interface Counted {
  /** `classic`, `calibrated`, or the path of a tokenizer. */
  counter: string
  exact: boolean
}

export interface Voice {
  words: Words
  /** Whether hints speak of tool parameters or of flags. */
  surface: 'tool' | 'cli'
}
