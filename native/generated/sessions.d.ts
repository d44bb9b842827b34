// Generated from `src/job` by `npm run generate`. Do not edit.

/**
 * One turn: its number, thinking, reported and folded thinking, output, and the indices of its models' labels.
 */
export type Row = [number, number, number, number, number, number[]]
export type ThinkingAnswer = Session | SessionList

export interface Jobs {
  log: {
    answer: Session
    request: LogRequest
  }
  thinking: {
    answer: ThinkingAnswer
    request: ThinkingRequest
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
  /**
   * Its figures.
   */
  view: View
}
/**
 * A session's thinking. `index.d.ts` describes each field.
 */
export interface View {
  asOfTurn: number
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
  thinking: number
  turns: number
}
/**
 * Sums over turns. `output` and `total` cover only the turns that reasoned.
 */
export interface Totals {
  folded: number
  foldedTurns: number
  output: number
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
  home: string
  path?: string
}
