// What a tool's card in dsh's page is drawn from. dsh stores it in the session's log, so every later release must draw
// what an earlier one wrote: add only optional fields, or a new `kind`. A card shows an unknown kind as plain text.
import type { SkipReason } from '..'

/** A heading, a section, a chunk, a folder or a file. */
export interface Part {
  /** Empty for text under no heading. */
  name: string
  tokens: number
  /** The first and the last, from 1. */
  lines?: [number, number]
  /** A heading's level. */
  level?: number
  /** How many headings below this one are not listed. */
  hidden?: number
  /** A chunk's number. */
  index?: number
}

/** The first of the parts that the model was told of, and how many more it was told of. */
export interface Listing {
  parts: Part[]
  more: number
}

/** Where the user's text is in what the model was told, which the log already holds and so is not stored twice. */
export interface Excerpt {
  start: number
  end: number
  /** The length of the whole. If dsh shortened the result, it differs and the offsets do not hold. */
  of: number
}

export type Finding =
  | { kind: 'count'; tokens: number; chars: number }
  | { kind: 'outline'; count: number; listing: Listing }
  | { kind: 'section'; part: Part; otherCount: number; text: Excerpt }
  | { kind: 'chunks'; count: number; budget: number; listing: Listing }
  | { kind: 'chunk'; count: number; part: Part; text: Excerpt }
  | { kind: 'sections'; count: number; tokens: number; budget?: number; over: number; listing: Listing }
  | {
      kind: 'overview'
      fileCount: number
      tokens: number
      budget?: number
      folders: Listing
      files: Listing
      skipped: { reason: SkipReason; count: number }[]
      /** The `!` entries that would make it fit, if they are few. */
      leaveOut?: string[]
    }

export type CardMeta = Finding & {
  counter: string
  exact: boolean
  /** The file that was read, as an absolute path: the working directory may have moved since. */
  path?: string
  /** The section that was counted or split, if it was not the whole text. */
  within?: Part
  page?: number
  pages?: number
}
