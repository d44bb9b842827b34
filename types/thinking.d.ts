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
  /** Thinking that was estimated. */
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
  /** Whether `output` and `total` rest on an estimate, because some reply had no bill that could be true. */
  outputEstimated: boolean
}

export type ThinkingRow = [
  turn: number,
  thinking: number,
  reported: number,
  folded: number,
  output: number,
  labelIndices: number[],
  /** There only if it is true. */
  outputEstimated?: boolean,
]

export interface ModelThinking {
  label: string
  thinking: number
  output: number
  turns: number
  thinkingEstimated: boolean
  outputEstimated: boolean
}

export interface ThinkingOptions {
  /**
   * How thinking is estimated where the provider reports no count: `calibrated` shares out the bill, and `classic`
   * prices the text by the original plugin's densities. Left out: `calibrated`.
   */
  counter?: 'calibrated' | 'classic' | undefined
}

export interface ThinkingView {
  /** The newest turn; 0 if there is none. */
  asOfTurn: number
  /** Every turn, listed or not. */
  turnCount: number
  /** `provider/model`. Any models after the first 100 share the label `…`. */
  labels: string[]
  totals: ThinkingTotals
  /** Oldest first. {@link viewThinking} gives the newest 200. */
  turns: ThinkingRow[]
  /** False when inherited history was left out. */
  whole: boolean
  /** The newest turn has not ended. */
  running: boolean
  /** Each model's messages, summed. */
  models: ModelThinking[]
  /** What made the estimates. */
  counter: 'calibrated' | 'classic'
}

/** The state before any event. Events with a `seq` below `inheritedEventCount` will be ignored. */
export function initThinking(inheritedEventCount?: number, options?: ThinkingOptions): ThinkingState

/** Folds in one dsh session event. One that changes nothing, or is malformed, gives back the same `state`. */
export function applyThinking(state: ThinkingState, event: unknown): ThinkingState

/** The figures of a state. */
export function viewThinking(state: ThinkingState): ThinkingView

/**
 * Folds a dsh session log (plain or zstd, or a session's folder) off the event loop, with every turn's row and
 * without inherited turns. A torn end is dropped. Rejects with `ERR_DAMAGED_LOG`, `ERR_NOT_A_LOG`,
 * `ERR_LOG_VERSION` or `ERR_FILE`.
 */
export function foldSessionLog(path: string, options?: ThinkingOptions): Promise<ThinkingView>

/** A model's prices for a million tokens, from some day on. */
export interface Tariff {
  /** Such as `2027-01-31`. Left out: always. */
  from?: string
  input: number
  cacheRead?: number
  cacheWrite?: number
  output: number
  /** In these `hours`, such as `09:00-12:00`, on these `days` (left out: all), every price is multiplied by `factor`. */
  peak?: { hours: string[]; days?: ('mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat' | 'sun')[]; factor: number }
}

export interface Prices {
  currency?: string
  /** Of the dates and hours, such as `Asia/Shanghai`. Left out: the system's. */
  timeZone?: string
  /** By `provider/model`, or by the model alone. */
  models: Record<string, Tariff[]>
}

export interface UsageOptions extends ThinkingOptions {
  /** dsh's home, or any folder of sessions. Left out: `$DSH_HOME`, else `~/.dsh`. */
  home?: string | undefined
  /** The first local day that counts: a date such as `2027-01-31`, or days before today such as `7d`. */
  since?: string | undefined
  /** The last, likewise. */
  until?: string | undefined
  /** Only the sessions of the project that this folder is in: its Git repository with all work trees, or else itself. */
  project?: string | undefined
  /** Left out: `day`. By `tool` and by `file`, each request's input is shared out over what it held. */
  by?: 'day' | 'month' | 'model' | 'project' | 'session' | 'tool' | 'file' | undefined
  /** Prices, or the path of a JSON file that holds them. */
  prices?: Prices | string | undefined
  signal?: AbortSignal | undefined
}

export interface UsageFigures {
  /** By tool or file, those that held something of the row's, so the rows' do not add up to the total's. */
  requests: number
  /** Without cache reads and writes. */
  input: number
  cacheRead: number
  cacheWrite: number
  /** Thinking included. */
  output: number
  thinking: number
  thinkingEstimated: boolean
  /** With `prices`, if every request has one. */
  cost?: number
  /** With `prices`, if some request has none: the cost of the others. */
  costAtLeast?: number
}

export interface UsageRow extends UsageFigures {
  /**
   * A date, a month, `provider/model`, a project's folder, a session's id, a tool's name or a file's path. By tool or
   * file, also `(system)`, `(schemas)`, `(user)`, `(assistant)` and `(other results)`. Empty if the log does not say.
   */
  key: string
  /** A session's. */
  title?: string
  /** A subagent's: one more than that of the session that it stands under, where none means 0. */
  depth?: number
  /** A session's figures with those of its subagents, if it has any. */
  subtotal?: UsageFigures
  /** By tool or file: the calls whose results the row holds. */
  calls?: number
  /** By tool or file: whether the row's input, cache and cost are shares of bills. Only the row with no key's are not. */
  estimated?: boolean
}

export interface UsageReport {
  /** Days and months in order; anything else with the most tokens first, and subagents under their parents. */
  rows: UsageRow[]
  /** The same for every grouping. */
  total: UsageFigures
  /** With `project`, the top folder of that project. */
  project?: string
  /** That of `prices`. */
  currency?: string
  /** The models that lacked a price for some request. */
  unpriced: string[]
  /** An error, with its `code` and `path`, for each log or database that was not read and is missing from the figures. */
  failures: Error[]
}

/**
 * Totals every billed request in dsh's session logs once, off the event loop. Rejects with `ERR_FILE` if `home` or the
 * price file cannot be read, and with `ERR_PRICES`.
 */
export function usageReport(options?: UsageOptions): Promise<UsageReport>
