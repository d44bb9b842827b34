// Asks the host for a report.
import { useEffect, useState } from 'react'
import type { UsageOptions } from '../..'
import type { PageAnswer, PageReport } from '../../plugin/usage'

export type Grouping = NonNullable<UsageOptions['by']>

export interface Question {
  by: Grouping
  /** Today and the days before it. Left out: all time. */
  days: number | undefined
  locale: string
}

/** A report and what it answers; or why there is none, which the host says unless it did not answer. */
type Outcome = { question: Question; report: PageReport } | { question: Question; report?: never; error?: string }

/** The last outcome stays while the next is on its way, so that the page does not jump. */
export function useReport({ by, days, locale }: Question): { outcome: Outcome | undefined; isBusy: boolean } {
  const [outcome, setOutcome] = useState<Outcome>()
  useEffect(() => {
    const [question, outdated] = [{ by, days, locale }, new AbortController()]
    const query = new URLSearchParams({ by, locale, ...(days && { since: `${days - 1}d` }) })
    fetch(`api/token-native/usage?${query}`, { signal: outdated.signal })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .then((answer: PageAnswer) =>
        setOutcome('error' in answer ? { question, ...answer } : { question, report: answer }),
      )
      .catch(() => outdated.signal.aborted || setOutcome({ question }))
    return () => outdated.abort()
  }, [by, days, locale])
  return { outcome, isBusy: outcome?.question.by !== by || outcome.question.days !== days }
}
