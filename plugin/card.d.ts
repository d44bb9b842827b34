// What a tool's card in dsh's page is drawn from. dsh stores it in the session's log, so every later release must draw
// what an earlier one wrote: add only optional fields, or a new `kind`. A card shows an unknown kind as plain text.
import type { SkipReason } from '..'
import type { Role } from '../native/generated/files'

/** A heading, a section, a chunk, a folder or a file. */
export interface Part {
  /** Empty for text under no heading. In an outline of source code, a signature. */
  name: string
  tokens: number
  /** The first and the last, from 1. */
  lines?: [number, number]
  /** Likewise, in a PDF. */
  pages?: [number, number]
  /** A heading's level, or the depth in a tree of folders. */
  level?: number
  /** How many headings below this one are not listed. */
  hidden?: number
  /** The line that was asked for, if these are only the lines around it. */
  around?: number
  /** A chunk's number. */
  index?: number
}

/** A heading that was only named. */
export interface Place {
  name: string
  line: number
}

/** Sentences, in each language that the page may be in. */
export type Notes = Record<'en' | 'zh', string[]>

/** Some parts, and how many more follow them. */
export interface Listing<Row = Part> {
  parts: Row[]
  more: number
}

/** Where the user's text is in what the model was told, which the log already holds and so is not stored twice. */
export interface Excerpt {
  start: number
  end: number
  /** The length of the whole. If dsh shortened the result, it differs and the offsets do not hold. */
  of: number
}

/** A place that a search found. Its `name` is that of its section. */
export interface Found extends Pick<Part, 'name' | 'lines' | 'pages'> {
  /** As the model was told it. */
  file: string
  /** Absolute. */
  path: string
  converted?: boolean
}

export type Finding =
  | { kind: 'passages'; tokens: number; passages: Listing<Found & { text: Excerpt }>; leads: Found[] }
  | { kind: 'count'; tokens: number; chars: number }
  | {
      kind: 'outline'
      count: number
      listing: Listing
      /** The level that was asked for, if the headings are all of others. */
      lackedLevel?: number
      /** What its rows are, if not headings. */
      noun?: 'definition' | 'key'
    }
  | { kind: 'section'; part: Part; otherCount: number; text: Excerpt }
  | { kind: 'chunks'; count: number; budget: number; listing: Listing }
  | {
      kind: 'chunk'
      count: number
      part: Part
      text: Excerpt
      /** The table header or the fence that it starts under. */
      opening?: string
    }
  | { kind: 'sections'; count: number; tokens: number; budget?: number; over: number; listing: Listing }
  | {
      kind: 'overview'
      fileCount: number
      tokens: number
      budget?: number
      tree?: Part[]
      /** What older cards have in place of the tree. */
      folders?: Listing
      /** The largest. */
      files: Listing
      skipped: { reason: SkipReason; count: number }[]
      /** Skips that make the total too low. */
      missed?: { name: string; reason: SkipReason }[]
      /** The first of the `!` entries that would make it fit, and how many there are. */
      leaveOut?: string[]
      leaveOutCount?: number
      /** What those save, by the role of the files. */
      steps?: { role: Role; tokens: number; files: number }[]
    }

export type CardMeta = Finding & {
  counter: string
  exact: boolean
  /** The file that was read, as an absolute path: the working directory may have moved since. */
  path?: string
  /** The section that was counted or split, if it was not the whole text. */
  within?: Part
  /** It is a document that was read as Markdown, so its lines are not the file's. */
  converted?: boolean
  /** It is of no format that we outline, or was taken for plain text. */
  unparsed?: boolean
  /** The first of the other headings that matched the title. */
  others?: { places: Place[]; count: number }
  /** What the model was told of the result's limits. */
  notes?: Notes
  page?: number
  pages?: number
}
