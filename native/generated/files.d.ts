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
  /**
   * An ignore file that is past the limits on rules.
   */
  | 'too-many-rules'
  /**
   * It usually holds secrets, and was not named outright.
   */
  | 'secret'
export type Paths = string | string[]

export interface Jobs {
  overview: {
    answer: OverviewAnswer
    request: OverviewRequest
  }
  pack: {
    answer: PackAnswer
    request: PackRequest
  }
}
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
   * In those files.
   */
  dropTokens: number
  each?: number
  fileCount: number
  /**
   * Largest first.
   */
  files: Entry[]
  /**
   * The rank, from 1, of the first of `files`.
   */
  first: number
  folderCount: number
  /**
   * Largest first.
   */
  folders: Entry[]
  largest?: Entry
  /**
   * The fewest `!` entries that would make it fit the budget.
   */
  leaveOut?: LeaveOut
  /**
   * The skips that make the total too low: paths that were named, and text that could not be read.
   */
  missed: Skipped[]
  missedCount: number
  /**
   * How many files are over `each`.
   */
  overEach?: number
  /**
   * By path. In a summary, those that are also `missed` come first.
   */
  skipped: Skipped[]
  skippedByReason: ReasonCount[]
  skippedCount: number
  /**
   * In all the files.
   */
  tokens: number
  /**
   * The files and folders that best show where the tokens are. A folder comes before what it holds.
   */
  tree?: Branch[]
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
   * Relative to the working directory, with `/` between the parts.
   */
  path: string
  /**
   * By the chosen counter.
   */
  tokens: number
}
/**
 * What to leave out for the rest to fit a budget.
 */
export interface LeaveOut {
  /**
   * How many entries it takes, should the list have been cut short.
   */
  count: number
  /**
   * Such as `!docs/api`, largest first, and then the links that would bring too much back.
   */
  entries: string[]
  /**
   * In all that they leave out.
   */
  tokens: number
}
/**
 * Something that was asked for and not read.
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
export interface ReasonCount {
  count: number
  reason: Reason
}
/**
 * A file or folder in a summary.
 */
export interface Branch {
  /**
   * How many files it stands for.
   */
  files: number
  /**
   * A folder's ends in `/`.
   */
  path: string
  /**
   * In it, or in all under it.
   */
  tokens: number
}
export interface OverviewRequest {
  /**
   * For all the files together.
   */
  budget?: number
  /**
   * For any one file.
   */
  each?: number
  encoding?: string
  /**
   * The entries of `leaveOut` are cut to this length.
   */
  maxLeftOut?: number
  /**
   * Asks for a summary: each list is cut to this length, and `tree` is added.
   */
  maxRows?: number
  paths: Paths
  scope: Scope
  /**
   * Spares the work of finding `leaveOut`.
   *
   * @default false
   */
  withoutAdvice?: boolean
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
 * A prompt, and what became of each file.
 */
export interface PackAnswer {
  /**
   * The one file, outlined or omitted, whose beginning fills the room that nothing else would fit.
   */
  begun?: string
  /**
   * The skips that were named outright.
   */
  namedSkips: Skipped[]
  /**
   * The files that it had no room for. It names as many of them as it can.
   */
  omitted: string[]
  /**
   * The files that it holds as outlines.
   */
  outlined: string[]
  /**
   * What is not text, could not be read, or may hold secrets. By path.
   */
  skipped: Skipped[]
  /**
   * In the prompt, wrappers included.
   */
  tokens: number
  /**
   * The files that it holds whole, in its order.
   */
  whole: string[]
}
export interface PackRequest {
  budget: number
  encoding?: string
  paths: string[]
  scope: Scope
}
