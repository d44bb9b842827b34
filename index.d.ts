// A wrong argument throws a TypeError or a RangeError that names it. Every error carries a stable `code`.
import type { Priced } from './types/counters'

export * from './types/counters'
export * from './types/files'
export * from './types/thinking'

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

/** Does nothing. dsh serves a package's browser script only if its main entry is a plugin. */
export function apply(): void
