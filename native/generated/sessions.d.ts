// Generated from `src/job` by `npm run generate`. Do not edit.

/**
 * How thinking is estimated when the provider reports no count of it.
 */
export type Estimator =
  /**
   * From the bill, which calibrated counts share out.
   */
  | 'calibrated'
  /**
   * From the text, by the original plugin's densities.
   */
  | 'classic'
/**
 * One turn: its number, thinking, reported and estimated thinking, output, the indices of its models' labels, and a
 * `true` that is there only if the output is estimated.
 */
export type Row = [number, number, number, number, number, number[], boolean]
/**
 * One session, or all those under a folder.
 */
export type Found = Session | SessionList
/**
 * What the requests of a row have in common.
 */
export type Grouping = 'day' | 'month' | 'model' | 'project' | 'session' | 'tool' | 'file'

export interface Jobs {
  log: {
    answer: Session
    request: LogRequest
  }
  thinking: {
    answer: Found
    request: ThinkingRequest
  }
  usage: {
    answer: UsageReport
    request: UsageRequest
  }
}
/**
 * A session and its thinking, with every turn's row.
 */
export interface Session {
  /**
   * In milliseconds since the epoch.
   */
  createdAt: number
  cwd: string | null
  id: string
  /**
   * The session that this one was forked from or works for.
   */
  parent: string | null
  path: string
  subagent: boolean
  title: string | null
  view: View
}
/**
 * A session's thinking. `types/thinking.d.ts` describes each field.
 */
export interface View {
  asOfTurn: number
  counter: Estimator
  labels: string[]
  models: ModelTotals[]
  running: boolean
  totals: Totals
  turnCount: number
  turns: Row[]
  whole: boolean
}
/**
 * One model's messages, summed.
 */
export interface ModelTotals {
  label: string
  output: number
  outputEstimated: boolean
  thinking: number
  thinkingEstimated: boolean
  turns: number
}
/**
 * Sums over turns. `output` and `total` cover only the turns that reasoned.
 */
export interface Totals {
  folded: number
  foldedTurns: number
  output: number
  /**
   * Whether `output` and `total` rest on an estimate.
   */
  outputEstimated: boolean
  reasoningTurns: number
  reported: number
  settledTurns: number
  thinking: number
  total: number
  turns: number
}
/**
 * One session.
 */
export interface LogRequest {
  estimator: Estimator
  path: string
}
/**
 * The sessions under a folder.
 */
export interface SessionList {
  /**
   * What could not be read, and so is missing from the totals.
   */
  failures: unknown[]
  /**
   * Newest first, each subagent's after its parent.
   */
  sessions: Listed[]
  totals: Totals
}
/**
 * What a log says of its session.
 */
export interface Listed {
  /**
   * In milliseconds since the epoch.
   */
  createdAt: number
  cwd: string | null
  /**
   * 0, or for a subagent one more than its parent's.
   */
  depth: number
  id: string
  /**
   * The session that this one was forked from or works for.
   */
  parent: string | null
  path: string
  subagent: boolean
  title: string | null
  totals: Totals
}
/**
 * One session, or all those under a folder: by default, dsh's home.
 */
export interface ThinkingRequest {
  estimator: Estimator
  home: string
  path?: string
}
/**
 * What was billed. `types/thinking.d.ts` describes each field.
 */
export interface UsageReport {
  currency?: string
  failures: unknown[]
  project?: string
  rows: UsageRow[]
  total: Figures
  unpriced: string[]
}
/**
 * `types/thinking.d.ts` describes each field.
 */
export interface UsageRow {
  cacheRead: number
  cacheWrite: number
  calls?: number
  cost?: number
  /**
   * In place of `cost`, if some request has no price.
   */
  costAtLeast?: number
  depth?: number
  estimated?: boolean
  input: number
  key: string
  output: number
  requests: number
  subtotal?: Figures
  thinking: number
  thinkingEstimated: boolean
  title?: string
}
/**
 * Sums as they are reported.
 */
export interface Figures {
  cacheRead: number
  cacheWrite: number
  cost?: number
  /**
   * In place of `cost`, if some request has no price.
   */
  costAtLeast?: number
  input: number
  output: number
  requests: number
  thinking: number
  thinkingEstimated: boolean
}
/**
 * What the sessions under dsh's home were billed. Prices that are not in a file come as the inline text.
 */
export interface UsageRequest {
  by: Grouping
  /**
   * The first moment that no longer does.
   */
  endMs?: number
  estimator: Estimator
  home: string
  pricesPath?: string
  /**
   * A folder of the one project that counts, as an absolute path.
   */
  project?: string
  /**
   * The first moment that counts, in milliseconds since the epoch.
   */
  startMs?: number
}
