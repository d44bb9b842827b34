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
   * It holds a NUL, or is not UTF-8 and is full of control characters.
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
   * It usually holds secrets, and the caller did not ask for those.
   */
  | 'secret'
  /**
   * A PDF whose pages are pictures, with no text.
   */
  | 'scanned'
  /**
   * A document that needs a password, or is under DRM.
   */
  | 'encrypted'
  /**
   * A document that is cut short or corrupt.
   */
  | 'damaged'
  /**
   * A document with no bytes, or with nothing written in it.
   */
  | 'empty'
  /**
   * It is not the kind of file that its name says.
   */
  | 'misnamed'
  /**
   * A document that unpacks to more bytes than the limits allow.
   */
  | 'unpacks-too-large'
  /**
   * A document with more pages, elements or levels of nesting than the limits allow.
   */
  | 'too-complex'
  /**
   * A document past the limit on those that one walk converts.
   */
  | 'too-many-documents'
export type Paths = string | string[]
/**
 * From the first to the last.
 */
export type Role =
  /**
   * The README and the manifest at the top, and instructions for agents.
   */
  | 'guide'
  /**
   * Code, and what is in a folder that was named for its docs, tests or data.
   */
  | 'source'
  /**
   * Any other file that was named outright.
   */
  | 'named'
  /**
   * Manuals, and any other prose.
   */
  | 'docs'
  /**
   * With examples, benchmarks and fixtures.
   */
  | 'tests'
  /**
   * Changelogs, licences, lock files, settings, data, and generated, vendored or minified files.
   */
  | 'rest'

export interface Jobs {
  find: {
    answer: FindAnswer
    request: FindRequest
  }
  overview: {
    answer: OverviewAnswer
    request: OverviewRequest
  }
  pack: {
    answer: PackAnswer
    request: PackRequest
  }
}
export interface FindAnswer {
  /**
   * The words of the question that no file holds.
   */
  absent: string[]
  /**
   * How many files were searched.
   */
  fileCount: number
  /**
   * Whether anything matched, though it may have had no room.
   */
  hasMatch: boolean
  /**
   * The secrets that the passages lack.
   */
  masked: Masked[]
  /**
   * The most that the answer may cost as it is printed. With an estimate it is less than the budget.
   */
  maxTokens: number
  /**
   * The skips that could have held the answer: paths that were named, and text that could not be read.
   */
  missed: Skipped[]
  /**
   * The next best places.
   */
  more: Lead[]
  /**
   * The best first.
   */
  passages: Passage[]
  /**
   * By path.
   */
  skipped: Skipped[]
  /**
   * The pages that had no text to search.
   */
  textless: Textless[]
  /**
   * In the passages' texts.
   */
  tokens: number
}
/**
 * Where a secret was, in place of which a text has `[secret]`.
 */
export interface Masked {
  /**
   * From 1.
   */
  line: number
  /**
   * The file.
   */
  path: string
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
/**
 * A place that matches, and had no room.
 */
export interface Lead {
  /**
   * As of a passage.
   */
  converted?: boolean
  /**
   * Inclusive.
   */
  endLine: number
  /**
   * From 1.
   */
  line: number
  /**
   * In a PDF, from 1.
   */
  page?: number
  /**
   * Its file.
   */
  path: string
  /**
   * That of its section, or empty.
   */
  title: string
}
/**
 * Some of a file's own lines.
 */
export interface Passage {
  /**
   * Whether its lines are those of a document's text as we read it, and not of the file itself.
   */
  converted?: boolean
  /**
   * Inclusive.
   */
  endLine: number
  /**
   * Inclusive.
   */
  endPage?: number
  /**
   * The tokens in `text`.
   */
  est: number
  /**
   * The titles of the sections that it starts in, outermost first.
   */
  headings: string[]
  /**
   * Its file.
   */
  path: string
  /**
   * From 1.
   */
  startLine: number
  /**
   * From 1.
   */
  startPage?: number
  /**
   * Without the last line's break. Of a very long line it may hold only a part.
   */
  text: string
}
/**
 * A PDF of which some pages gave no text.
 */
export interface Textless {
  /**
   * From 1.
   */
  pages: number[]
  path: string
}
export interface FindRequest {
  budget: number
  encoding?: string
  /**
   * @default false
   */
  includeSecrets?: boolean
  /**
   * Whether the answer ends with the strong matches, though the budget has room for weaker ones.
   */
  isBrief: boolean
  paths: Paths
  query: string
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
export interface OverviewAnswer {
  /**
   * How many of those are binary files that nobody named.
   */
  binaryCount: number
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
   * The `!` entries that would make it fit the budget, and leave the source.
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
   * By path. In a summary, those that are also `missed` come first, and other binary files are only counted.
   */
  skipped: Skipped[]
  skippedByReason: ReasonCount[]
  skippedCount: number
  /**
   * In the guides and the source, if those alone are over the budget.
   */
  sourceTokens?: number
  /**
   * The pages that had no text to count.
   */
  textless: Textless[]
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
   * Such as `!tests/data`, step by step.
   */
  entries: string[]
  /**
   * The last role first.
   */
  steps: Step[]
  /**
   * In all that they leave out.
   */
  tokens: number
}
/**
 * The files of one role that go.
 */
export interface Step {
  files: number
  role: Role
  /**
   * What it saves.
   */
  tokens: number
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
}
/**
 * A prompt, and what became of each file.
 */
export interface PackAnswer {
  /**
   * The files of which it holds the passages that a query found.
   */
  excerpted: string[]
  /**
   * Where it has `[secret]` in place of a key, a token or a password.
   */
  masked: Masked[]
  /**
   * The skips that were named outright, but for secrets, which are left out on purpose.
   */
  namedSkips: Skipped[]
  /**
   * The files that it had no room for. It names or counts them.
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
  /**
   * @default false
   */
  includeSecrets?: boolean
  paths: string[]
  /**
   * The passages that answer it have the first claim.
   */
  query?: string
  scope: Scope
}
