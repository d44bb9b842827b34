// Generated from `src/job` by `npm run generate`. Do not edit.

/**
 * Why a path was not read. The kebab-case names are public: they are an overview's `reason`s.
 */
export type Reason =
  /**
   * Nothing is there, or it vanished.
   */
  | 'not-found'
  /**
   * It lies outside the root, or a link leads there.
   */
  | 'outside'
  /**
   * A folder where a file is needed.
   */
  | 'folder'
  /**
   * A FIFO, socket or device.
   */
  | 'special'
  /**
   * Symbolic links that lead back to themselves.
   */
  | 'link-loop'
  /**
   * The system refused access.
   */
  | 'denied'
  /**
   * Any other failure of the system.
   */
  | 'unreadable'
  /**
   * Over [`crate::Limit::FileBytes`].
   */
  | 'too-large'
  /**
   * It holds a NUL.
   */
  | 'binary'
  /**
   * Malformed in the encoding that its byte-order mark names, else in UTF-8.
   */
  | 'not-utf8'
  /**
   * Malformed in the encoding that the user named.
   */
  | 'wrong-encoding'
  /**
   * A glob that matches nothing.
   */
  | 'no-match'
  /**
   * A glob that does not parse.
   */
  | 'bad-glob'
export type Paths = string | string[]

export interface Jobs {
  overview: {
    answer: OverviewAnswer
    request: OverviewRequest
  }
}
/**
 * The sizes of many files.
 */
export interface OverviewAnswer {
  budget?: number
  /**
   * In all the files.
   */
  chars: number
  /**
   * How many of the largest files must go for the rest to fit the budget.
   */
  drop: number
  /**
   * In the files that must go.
   */
  dropTokens: number
  fileCount: number
  /**
   * Largest first.
   */
  files: Entry[]
  /**
   * The rank, from 1, of the first file on this page.
   */
  first: number
  /**
   * Largest first.
   */
  folders: Entry[]
  largest?: Entry
  page: number
  pages: number
  /**
   * By path.
   */
  skipped: Skipped[]
  skippedCount: number
  /**
   * In all the files.
   */
  tokens: number
}
/**
 * The size of a file, or of all the counted files under a folder.
 */
export interface Entry {
  /**
   * In code points.
   */
  chars: number
  /**
   * Relative to the root, with `/` between the parts.
   */
  path: string
  /**
   * By the chosen counter.
   */
  tokens: number
}
/**
 * Something that was asked for and not counted.
 */
export interface Skipped {
  /**
   * The path, or the entry that named nothing.
   */
  path: string
  /**
   * Why.
   */
  reason: Reason
}
export interface OverviewRequest {
  budget?: number
  page?: number
  paths: Paths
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
