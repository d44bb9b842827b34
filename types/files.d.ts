// The library's functions on many files.
import type { Priced } from './counters'

export interface Entry {
  /** Relative to the root, with `/` between the parts. */
  path: string
  tokens: number
  /** Code points. */
  chars: number
}

export type SkipReason =
  | 'not-found'
  | 'outside'
  | 'folder'
  | 'special'
  | 'link-loop'
  | 'denied'
  | 'unreadable'
  | 'too-large'
  | 'binary'
  | 'not-utf8'
  | 'wrong-encoding'
  | 'no-match'
  | 'bad-glob'

export interface Overview {
  tokens: number
  chars: number
  /** Largest first. */
  files: Entry[]
  /** Each folder below the root, with everything counted under it. Largest first. */
  folders: Entry[]
  skipped: { path: string; reason: SkipReason }[]
  /** How many of the largest files must go for the rest to fit the budget. */
  drop: number
}

export interface OverviewOptions extends Priced {
  /** Paths start here, and nothing outside it is read. Left out: `process.cwd()`. */
  root?: string | undefined
  budget?: number | undefined
  /** An abort rejects with the signal's reason. */
  signal?: AbortSignal | undefined
}

/**
 * Counts files, folders and globs, in parallel and off the event loop; `!` before an entry leaves it out. Walks
 * honour `.gitignore` files under the root, leave out hidden files, and count a file once however it is reached.
 */
export function budgetOverview(paths: readonly string[], options?: OverviewOptions): Promise<Overview>
