// The addon's exports in `src/node/thinking.rs`.

/** The new head; or that and, as JSON, the row that was closed; or nothing, if nothing changed. */
export type Stepped = string | [head: string, row: string] | undefined

export interface FoldBinding {
  STORED_ROWS: number
  PUBLISHED_ROWS: number
  MAX_BLOCKS: number
  initHead(inherited: number, isClassic: boolean): string
  foldMark(head: string, seq: number, turn: number, step: number, type: string): Stepped
  foldMessage(
    head: string,
    seq: number,
    turn: number,
    step: number,
    provider: string,
    model: string,
    inputTokens: number,
    cacheReadTokens: number,
    cacheWriteTokens: number,
    outputTokens: number,
    reasoningTokens: number,
    hasReasoning: boolean,
    reasoning: string,
    reply: string,
    /** Each call's name and then its arguments. */
    calls: string[] | undefined,
  ): Stepped
  viewHead(head: string): string
  isThinkingState(json: string): boolean
  isThinkingView(json: string): boolean
}
