// The addon's exports in `src/node/thinking.rs`.
import type { ThinkingState, ThinkingView } from '..'

export interface FoldBinding {
  initThinking(inherited: number): ThinkingState
  applyThinking(state: unknown, event: unknown): ThinkingState
  viewThinking(state: unknown): ThinkingView
  isThinkingState(json: string): boolean
  isThinkingView(json: string): boolean
}
