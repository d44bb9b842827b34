// The library's functions on many files.
import type { Reason } from '../native/generated/files'
import type { Priced } from './counters'

export interface Entry {
  /** Relative to the root, with `/` between the parts. */
  path: string
  tokens: number
  /** Code points. */
  chars: number
}

export type SkipReason = Reason

export interface Skipped {
  path: string
  reason: SkipReason
}

export interface Overview {
  tokens: number
  chars: number
  /** Largest first. */
  files: Entry[]
  /** Each folder below the root, with everything counted under it. Largest first. */
  folders: Entry[]
  skipped: Skipped[]
  /** How many of the largest files must go for the rest to fit the budget. */
  drop: number
}

export interface OverviewOptions extends Priced {
  /** Paths start here, and no file outside it is counted. Left out: `process.cwd()`. */
  root?: string | undefined
  budget?: number | undefined
  /** A label such as `gb18030`, for the files that are not UTF-8 and have no byte-order mark. */
  encoding?: string | undefined
  /** An abort rejects with the signal's reason. */
  signal?: AbortSignal | undefined
}

/**
 * Counts files, folders and globs, in parallel and off the event loop; `!` before an entry leaves it out. A walk takes
 * the files that Git would show, dot-files included, and counts a file once however it is reached.
 */
export function budgetOverview(paths: readonly string[], options?: OverviewOptions): Promise<Overview>

/** Where a text has `[secret]` in place of a private key, a token or a password. */
export interface Masked {
  path: string
  /** From 1. */
  line: number
}

export interface FindOptions extends OverviewOptions {
  /** The most tokens in the passages, with a line for each one's path and headings. Left out, only the strong matches are given, within 2,000. */
  budget?: number | undefined
  /** Reads the files that usually hold secrets too, and masks none. Left out: false. */
  includeSecrets?: boolean | undefined
}

export interface Passage {
  path: string
  /** From 1. */
  startLine: number
  /** Inclusive. */
  endLine: number
  /** The titles of the sections or definitions that it starts in, outermost first; at most the inner four. */
  headings: string[]
  /** Those lines, without the last line break. Of a very long line it may hold only a part. */
  text: string
  /** The counter's count of `text`. */
  est: number
  /** In a PDF, from 1. */
  startPage?: number
  /** Inclusive. */
  endPage?: number
  /** The lines are those of {@link readText}, and not of the file itself. */
  converted?: boolean
}

export interface Findings {
  /** The best first. */
  passages: Passage[]
  /** The next best places. `title` is empty under no heading. */
  more: { path: string; line: number; endLine: number; title: string; page?: number; converted?: boolean }[]
  /** The sum of the passages' `est`. */
  tokens: number
  /** The words of the query that no file holds. */
  absent: string[]
  masked: Masked[]
  /** What is not text, could not be read, or may hold secrets. */
  skipped: Skipped[]
}

/**
 * The passages that best answer `query`, which is a question, some words or a name. `paths` are chosen as by
 * `budgetOverview`; left out, the root is searched. It needs no index, and the same call gives the same answer.
 */
export function findPassages(query: string, paths?: readonly string[], options?: FindOptions): Promise<Findings>

export interface PackOptions extends FindOptions {
  /** The most tokens in the whole prompt, wrappers included. An estimate fills at most 95% of it. */
  budget: number
  /** The passages that answer it have the first claim. */
  query?: string | undefined
}

export interface Pack {
  /** The prompt. It is empty if there is no room even to say that files are missing. */
  text: string
  /** In `text`, by the chosen counter. Never over the budget. */
  tokens: number
  /** The paths of the files that the prompt holds whole, in its order. */
  whole: string[]
  /** Those of which it holds the passages that answer `query`. */
  excerpted: string[]
  /** Those that it holds as outlines. */
  outlined: string[]
  /** Those that it had no room for. It names or counts them. */
  omitted: string[]
  masked: Masked[]
  /** What is not text, could not be read, or may hold secrets. */
  skipped: Skipped[]
}

/**
 * Packs files, folders and globs, chosen as by `budgetOverview`, into one prompt that fits. Earlier paths have the
 * first claim, and within each the guides and the source. A file that does not fit is given as its outline, else by name.
 * Secrets are left out or masked. A prompt over 64 MiB is refused with `ERR_LIMIT`.
 */
export function packFiles(paths: readonly string[], options: PackOptions): Promise<Pack>
