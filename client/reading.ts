// What there is to show: our projection, or failing that the host's own figures.
import type { ThinkingTotals, ThinkingView } from '..'
import type { DockProps } from './host'

export interface Reading {
  totals: ThinkingTotals
  /** Missing when the totals are the host's. */
  view?: ThinkingView
}

type HostUsage = Partial<
  Record<`${'reasoning' | 'output' | 'uncachedInput' | 'cacheRead' | 'cacheWrite'}Tokens`, number>
>

function hostTotals(usage: HostUsage): ThinkingTotals {
  const {
    reasoningTokens: thinking = 0,
    outputTokens: output = 0,
    uncachedInputTokens = 0,
    cacheReadTokens = 0,
    cacheWriteTokens = 0,
  } = usage
  const total = uncachedInputTokens + cacheReadTokens + cacheWriteTokens + output
  // The host does not say which turns thought, so no turns are claimed.
  return {
    thinking,
    reported: thinking,
    folded: 0,
    output,
    total,
    turns: 0,
    settledTurns: 0,
    reasoningTurns: 0,
    foldedTurns: 0,
  }
}

/** Gives nothing when there was no thinking. */
export function useReading(useProjection: DockProps['useProjection']): Reading | undefined {
  const view = useProjection('thinkingStats') as ThinkingView | undefined
  const usage = useProjection('tokenUsage') as HostUsage | undefined
  const reading = view ? { totals: view.totals, view } : { totals: hostTotals(usage ?? {}) }
  return reading.totals.thinking > 0 ? reading : undefined
}
