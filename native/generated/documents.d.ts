// Generated from `src/job` by `npm run generate`. Do not edit.

export type SectionAnswer =
  /**
   * Which page an answer is.
   */
  | {
      count: number
      headings: Summary[]
      page: number
      pages: number
    }
  /**
   * The section that was picked, and the other headings that matched.
   */
  | {
      otherCount: number
      others: Match[]
      page: number
      pages: number
      section: Summary
      text: string
    }
export type Row = {
  end: number
  endLine: number
  est: number
  headings: string[]
  index: number
  start: number
  startLine: number
} & (
  | {
      preview: string
    }
  | {
      text: string
    }
)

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
}
export interface CountAnswer {
  /**
   * Code points.
   */
  chars: number
  /**
   * By the classic rule, whatever the counter.
   */
  classic: number
  han: number
  tokens: number
}
export interface CountRequest {
  source: Source
}
/**
 * Where a job's text comes from.
 */
export interface Source {
  /**
   * With neither this nor inline text, standard input is read.
   */
  file?: string
  /**
   * The page, from 1, of an answer that must fit a tool result. Without it the answer is whole.
   */
  page?: number
  scope: Scope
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
 * A section without its text.
 */
export interface Summary {
  endLine: number
  est: number
  level: number
  startLine: number
  title: string
}
export interface Match {
  level: number
  line: number
  title: string
}
export interface SectionRequest {
  choice: Choice
  source: Source
}
/**
 * Which heading is wanted. `line` picks one of a title's matches, or alone the section that holds that line.
 */
export interface Choice {
  level?: number
  line?: number
  title?: string
}
/**
 * Which page an answer is.
 */
export interface SectionsAnswer {
  budget?: number
  count: number
  /**
   * The number, from 1, of the first section on this page.
   */
  first: number
  level: number
  /**
   * How many sections exceed the budget.
   */
  over: number
  page: number
  pages: number
  sections: Summary[]
  /**
   * Of the whole text.
   */
  tokens: number
}
/**
 * How to cut a document into sections.
 */
export interface SectionsRequest {
  budget?: number
  level: number
  source: Source
}
/**
 * The section that was picked, and the other headings that matched.
 */
export interface SplitAnswer {
  budget: number
  chunks: Row[]
  count: number
  otherCount?: number
  others?: Match[]
  overlap: number
  page: number
  pages: number
  section?: Summary
}
export interface SplitRequest {
  budget: number
  cap?: Cap
  choice: Choice
  /**
   * Only this chunk, from 1, with its text.
   */
  chunk?: number
  /**
   * Left out, it follows from the file's name.
   */
  markdown?: boolean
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
