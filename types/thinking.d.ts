// The library's functions on a session's events and logs.

/** Strict JSON that is never mutated. Store and restore it whole; its fields may change in any release. */
export interface ThinkingState {
  readonly head: string
  readonly rows: readonly unknown[]
}

export interface ThinkingTotals {
  /** `reported + folded`. */
  thinking: number
  /** Thinking that the provider counted. */
  reported: number
  /** Thinking estimated from its text. */
  folded: number
  /** The output of the turns that reasoned, thinking included. */
  output: number
  /** Input, output and cache tokens of the turns that reasoned. */
  total: number
  turns: number
  /** Turns that have a message. */
  settledTurns: number
  reasoningTurns: number
  /** Turns with `folded > 0`. */
  foldedTurns: number
}

export type ThinkingRow = [
  turn: number,
  thinking: number,
  reported: number,
  folded: number,
  output: number,
  labelIndices: number[],
]

export interface ThinkingView {
  /** The newest turn; 0 if there is none. */
  asOfTurn: number
  /** Every turn, listed or not. */
  turnCount: number
  /** `provider/model`. */
  labels: string[]
  totals: ThinkingTotals
  /** Oldest first. {@link viewThinking} gives the newest 200. */
  turns: ThinkingRow[]
  /** False when inherited history was left out. */
  whole: boolean
  /** The newest turn has not ended. */
  running: boolean
  /** Each model's messages, summed. */
  models: { label: string; thinking: number; output: number; turns: number }[]
}

/** The state before any event. Events with a `seq` below `inheritedEventCount` will be ignored. */
export function initThinking(inheritedEventCount?: number): ThinkingState

/** Folds in one dsh session event. One that changes nothing, or is malformed, gives back the same `state`. */
export function applyThinking(state: ThinkingState, event: unknown): ThinkingState

/** The figures of a state. */
export function viewThinking(state: ThinkingState): ThinkingView

/**
 * Folds a dsh session log (plain or zstd, or a session's folder) off the event loop, with every turn's row and
 * without inherited turns. A torn end is dropped. Rejects with `ERR_DAMAGED_LOG`, `ERR_NOT_A_LOG`,
 * `ERR_LOG_VERSION` or `ERR_FILE`.
 */
export function foldSessionLog(path: string): Promise<ThinkingView>
