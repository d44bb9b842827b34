// Generated from `src/job` by `npm run generate`. Do not edit.

/**
 * Which format it is read in.
 */
export type FormatName =
  | 'markdown'
  | 'plain'
  /**
   * The one that follows from the file's name. Text with no name is Markdown.
   */
  | 'ofInput'
  /**
   * The one of a file with this name.
   */
  | {
      ofFilename: string
    }
/**
 * Where a job's text comes from.
 */
export type Input =
  | 'stdin'
  | {
      file: {
        path: string
        scope: Scope
      }
    }
  /**
   * The text that travels beside the request.
   */
  | 'inline'
export type SectionAnswer = Outline | SectionText

export interface Jobs {
  count: {
    answer: CountAnswer
    request: CountRequest
  }
  section: {
    answer: SectionAnswer
    request: SectionRequest
  }
  sections: {
    answer: SectionsAnswer
    request: SectionsRequest
  }
  split: {
    answer: SplitAnswer
    request: SplitRequest
  }
  text: {
    answer: TextAnswer
    request: TextRequest
  }
}
/**
 * The section that was picked, and the other headings that matched.
 */
export interface CountAnswer {
  /**
   * Code points.
   */
  chars: number
  /**
   * The letters of Chinese, Japanese and Korean.
   */
  cjk: number
  /**
   * By the classic rule, whatever the counter.
   */
  classic: number
  /**
   * Lines are those of its text as we read it, and not of the file itself.
   */
  converted?: boolean
  /**
   * The characters that the classic rule takes for Han.
   */
  han: number
  /**
   * `prose`, `source`, `data`, or `plain` for what cannot be outlined.
   */
  kind: string
  otherCount?: number
  others?: Match[]
  section?: Summary
  /**
   * The lines, from 1, that the parser could not read. The definitions that hold them may be missing.
   */
  syntaxErrorLines?: number[]
  /**
   * The pages of a PDF that gave no text, from 1.
   */
  textlessPages?: number[]
  tokens: number
  /**
   * It was too large or too intricate to parse, and was taken for plain text.
   */
  unparsed?: boolean
}
/**
 * A heading that a caller may mean.
 */
export interface Match {
  /**
   * From 1.
   */
  level: number
  /**
   * From 1.
   */
  line: number
  /**
   * The title above it, which tells it from others of its name.
   */
  parent?: string
  /**
   * On one line.
   */
  title: string
}
/**
 * A section without its text.
 */
export interface Summary {
  endLine: number
  /**
   * Inclusive.
   */
  endPage?: number
  est: number
  /**
   * How many headings inside it the listing leaves out.
   */
  hidden?: number
  /**
   * 0 for text under no heading.
   */
  level: number
  /**
   * In an outline of source code, a definition's first lines up to its body.
   */
  signature?: string
  startLine: number
  /**
   * From 1.
   */
  startPage?: number
  title: string
}
export interface CountRequest {
  choice?: Choice
  source: Source
}
/**
 * Which section is wanted. `line` picks one of a title's matches, or alone the section that holds that line.
 */
export interface Choice {
  level?: number
  line?: number
  title?: string
}
/**
 * A job's text, and how it is read.
 */
export interface Source {
  /**
   * A label such as `gb18030`.
   */
  encoding?: string
  format?: FormatName
  input: Input
  /**
   * Whether the same `encoding` was named for other files too.
   *
   * @default false
   */
  isAmongMany?: boolean
  /**
   * Whether titles are given without their links, tags and attributes.
   *
   * @default false
   */
  readableTitles?: boolean
}
/**
 * Where a job may read.
 */
export interface Scope {
  /**
   * Folders outside the root that may be read all the same. They need not exist yet.
   *
   * @default []
   */
  alsoReadable?: string[]
  /**
   * Whether nothing else may be read, however it is reached.
   */
  confined: boolean
  /**
   * Where relative paths start. Left out, at the root.
   */
  cwd?: string
  /**
   * The project's folder.
   */
  root: string
}
/**
 * What an answer says of how far the document could be read.
 */
export interface Outline {
  /**
   * Lines are those of its text as we read it, and not of the file itself.
   */
  converted?: boolean
  /**
   * The document's headings, or those of the level that was asked for.
   */
  count: number
  headings: Summary[]
  /**
   * `prose`, `source`, `data`, or `plain` for what cannot be outlined.
   */
  kind: string
  /**
   * The level that was asked for.
   */
  level?: number
  /**
   * The levels that the document has.
   */
  levels: number[]
  /**
   * How many of those the pages hold. The others are deeper, and hidden.
   */
  listed: number
  page: number
  pages: number
  /**
   * The same outline with one level less, then with two less, and so on, for whoever finds it too long.
   */
  shallower?: Summary[][]
  /**
   * The lines, from 1, that the parser could not read. The definitions that hold them may be missing.
   */
  syntaxErrorLines?: number[]
  /**
   * The pages of a PDF that gave no text, from 1.
   */
  textlessPages?: number[]
  /**
   * It was too large or too intricate to parse, and was taken for plain text.
   */
  unparsed?: boolean
}
/**
 * The section that was picked, and the other headings that matched.
 */
export interface SectionText {
  /**
   * The line that was asked for, if `section` is only the lines around it, out of a long text under no heading.
   */
  around?: number
  /**
   * Lines are those of its text as we read it, and not of the file itself.
   */
  converted?: boolean
  /**
   * `prose`, `source`, `data`, or `plain` for what cannot be outlined.
   */
  kind: string
  otherCount: number
  others: Match[]
  page: number
  pages: number
  section: Summary
  /**
   * The lines, from 1, that the parser could not read. The definitions that hold them may be missing.
   */
  syntaxErrorLines?: number[]
  text: string
  /**
   * The pages of a PDF that gave no text, from 1.
   */
  textlessPages?: number[]
  /**
   * It was too large or too intricate to parse, and was taken for plain text.
   */
  unparsed?: boolean
}
export interface SectionRequest {
  choice?: Choice
  extent?: Extent
  /**
   * An outline leaves out the levels that would take it past so many rows, and also gives its `shallower` forms.
   */
  maxOutlineRows?: number
  source: Source
}
/**
 * How much is wanted. The default is an answer in one piece.
 */
export interface Extent {
  /**
   * A listing ends after so many rows.
   */
  maxRows?: number
  /**
   * Which page of a text, from 1.
   */
  page?: number
  /**
   * The most bytes on a page of text.
   */
  textBytes?: number
}
/**
 * The section that was picked, and the other headings that matched.
 */
export interface SectionsAnswer {
  budget?: number
  /**
   * Lines are those of its text as we read it, and not of the file itself.
   */
  converted?: boolean
  count: number
  /**
   * The number, from 1, of the first section on this page.
   */
  first: number
  /**
   * `prose`, `source`, `data`, or `plain` for what cannot be outlined.
   */
  kind: string
  level: number
  otherCount?: number
  others?: Match[]
  /**
   * How many sections exceed the budget.
   */
  over: number
  page: number
  pages: number
  section?: Summary
  sections: Summary[]
  /**
   * The lines, from 1, that the parser could not read. The definitions that hold them may be missing.
   */
  syntaxErrorLines?: number[]
  /**
   * The pages of a PDF that gave no text, from 1.
   */
  textlessPages?: number[]
  /**
   * Of the whole text, or of the section that was picked.
   */
  tokens: number
  /**
   * It was too large or too intricate to parse, and was taken for plain text.
   */
  unparsed?: boolean
}
export interface SectionsRequest {
  budget?: number
  choice?: Choice
  extent?: Extent
  /**
   * Cut at headings of this level and higher. Left out, a section is cut at the highest headings inside it.
   */
  level?: number
  source: Source
}
/**
 * The section that was picked, and the other headings that matched.
 */
export interface SplitAnswer {
  budget: number
  chunks: ChunkRow[]
  /**
   * Lines are those of its text as we read it, and not of the file itself.
   */
  converted?: boolean
  count: number
  /**
   * `prose`, `source`, `data`, or `plain` for what cannot be outlined.
   */
  kind: string
  otherCount?: number
  others?: Match[]
  overlap: number
  page: number
  pages: number
  section?: Summary
  /**
   * The lines, from 1, that the parser could not read. The definitions that hold them may be missing.
   */
  syntaxErrorLines?: number[]
  /**
   * The pages of a PDF that gave no text, from 1.
   */
  textlessPages?: number[]
  /**
   * It was too large or too intricate to parse, and was taken for plain text.
   */
  unparsed?: boolean
}
/**
 * A chunk, with either its `text` or a `preview` of it.
 */
export interface ChunkRow {
  end: number
  endLine: number
  /**
   * Inclusive.
   */
  endPage?: number
  est: number
  headings: string[]
  /**
   * From 1.
   */
  index: number
  /**
   * Without `context`, for the one chunk that was fetched: the table header or the fence that it starts under.
   */
  opening?: string
  /**
   * With `context`. `est` counts it.
   */
  prefix?: string
  preview?: string
  start: number
  startLine: number
  /**
   * From 1.
   */
  startPage?: number
  text?: string
}
export interface SplitRequest {
  /**
   * @default 0
   */
  breakAt?: number
  budget: number
  cap?: Cap
  choice?: Choice
  /**
   * Only this chunk, from 1, with its text.
   */
  chunk?: number
  /**
   * @default false
   */
  context?: boolean
  extent?: Extent
  overlap: number
  source: Source
  /**
   * Every chunk with its text.
   *
   * @default false
   */
  texts?: boolean
}
/**
 * The bounds on a tool's listing.
 */
export interface Cap {
  maxBudget: number
  maxChunks: number
}
/**
 * What an answer says of a document that is not a text file.
 */
export interface TextAnswer {
  /**
   * Lines are those of its text as we read it, and not of the file itself.
   */
  converted?: boolean
  /**
   * Such as `markdown`, `python` or `pdf`.
   */
  format: string
  /**
   * The pages of a PDF that gave no text, from 1.
   */
  textlessPages?: number[]
}
export interface TextRequest {
  source: Source
}
