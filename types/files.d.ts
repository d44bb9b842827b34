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
  /** A label such as `gb18030`, for every file with no byte-order mark. Left out: UTF-8. */
  encoding?: string | undefined
  /** An abort rejects with the signal's reason. */
  signal?: AbortSignal | undefined
}

/**
 * Counts files, folders and globs, in parallel and off the event loop; `!` before an entry leaves it out. A walk takes
 * the files that Git would show, dot-files included, and counts a file once however it is reached.
 */
export function budgetOverview(paths: readonly string[], options?: OverviewOptions): Promise<Overview>

export interface PackOptions extends OverviewOptions {
  /** The most tokens in the whole prompt, wrappers included. */
  budget: number
}

export interface Pack {
  /** The prompt. It is empty if not even a name fits. */
  text: string
  /** In `text`, by the chosen counter. Never over the budget. */
  tokens: number
  /** The paths of the files that the prompt holds whole, in its order. */
  whole: string[]
  /** Those that it holds as outlines. */
  outlined: string[]
  /** Those that it had no room for. It names as many of them as it can. */
  omitted: string[]
  /** The one file, outlined or omitted, whose beginning fills the room that nothing else would fit. */
  begun?: string
  /** What is not text, could not be read, or may hold secrets. */
  skipped: Skipped[]
}

/**
 * Packs files, folders and globs, chosen as by `budgetOverview`, into one prompt that fits. Earlier paths have the
 * first claim. A file that does not fit is given as its outline, else by name. Files that usually hold secrets are
 * skipped unless they are named outright. A prompt over 64 MiB is refused with `ERR_LIMIT`.
 */
export function packFiles(paths: readonly string[], options: PackOptions): Promise<Pack>
