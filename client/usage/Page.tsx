// The Usage page: a period's totals, its bars, and a table of where the tokens went.
import { type ReactNode, useState } from 'react'
import type { PageReport } from '../../plugin/usage'
import { compact, marked, percent, ratio } from '../../report/figures'
import { costWriter, hasPrices, inputOf, tokensOf } from '../../report/usage-figures'
import { inFull } from '../readout/figures'
import type { Translate } from '../words'
import { type Grouping, useReport } from './report'
import { Table } from './Table'
import { Timeline } from './Timeline'

/** In days. The last is all time, whose bars are months. */
const PERIODS = [1, 7, 30, 90, undefined]
const GROUPINGS = ['model', 'project', 'session', 'tool', 'file', 'day'] as const

interface ChoiceProps<Value> {
  label: string
  values: readonly Value[]
  chosen: Value
  nameOf(value: Value): string
  onChoose(value: Value): void
}

function Choice<Value>({ label, values, chosen, nameOf, onChoose }: ChoiceProps<Value>) {
  return (
    <div role="group" aria-label={label} className="tn-chips">
      {values.map((value) => (
        <button
          key={nameOf(value)}
          type="button"
          className="tn-chip"
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
        >
          {nameOf(value)}
        </button>
      ))}
    </div>
  )
}

const Total = ({ label, exact, children }: { label: string; exact?: string; children: ReactNode }) => (
  <div>
    <dt>{label}</dt>
    <dd title={exact}>{children}</dd>
  </div>
)

function Totals({ report: { total, currency }, t }: { report: PageReport; t: Translate }) {
  return (
    <dl className="tn-totals">
      <Total label={t('usageTokens')} exact={inFull(tokensOf(total), false)}>
        {compact(tokensOf(total))}
      </Total>
      <Total label={t('usageCached')}>{percent(ratio(total.cacheRead, inputOf(total)))}</Total>
      <Total label={t('usageThought')}>
        {marked(percent(ratio(total.thinking, total.output)), total.thinkingEstimated)}
      </Total>
      {hasPrices(total) && (
        <Total label={currency ? t('usageCostIn', { currency }) : t('usage.cost')}>
          {costWriter([total], 4)(total)}
        </Total>
      )}
    </dl>
  )
}

/** What the figures lack. */
function Problems({ report: { problems, unpriced }, t }: { report: PageReport; t: Translate }) {
  const models = unpriced.map((label) => label || t('usage.unknown')).join(', ')
  return (
    <>
      {problems.length > 0 && (
        <details className="tn-missing" open={problems.length <= 3}>
          <summary>{t('usageProblems', { count: problems.length })}</summary>
          <ul>
            {problems.map((problem) => (
              <li key={problem}>{problem}</li>
            ))}
          </ul>
        </details>
      )}
      {models && <p className="tn-missing">{t('usageUnpriced', { models })}</p>}
    </>
  )
}

export function Page({ t, locale }: { t: Translate; locale: string }) {
  const [days, setDays] = useState<number | undefined>(30)
  const [by, setBy] = useState<Grouping>('model')
  const timeline = useReport({ by: days ? 'day' : 'month', days, locale })
  const table = useReport({ by, days, locale })
  const failure = [timeline.outcome, table.outcome].find((outcome) => outcome && !outcome.report)
  const periodName = (count: number | undefined) =>
    t(count === 1 ? 'usageToday' : count ? 'usageDays' : 'usageAll', { count: count ?? 0 })

  function figures() {
    if (failure && !failure.report) return <p role="alert">{failure.error ?? t('usageNoAnswer')}</p>
    if (!timeline.outcome?.report) return <p role="status">{t('usageReading')}</p>
    const { report, question } = timeline.outcome
    if (report.rowCount === 0) return <p role="status">{t('usage.nothing')}</p>
    return (
      <>
        <section aria-busy={timeline.isBusy}>
          <Totals report={report} t={t} />
          {question.days !== 1 && <Timeline report={report} days={question.days} t={t} />}
        </section>
        <Choice<Grouping>
          label={t('usageBy')}
          values={GROUPINGS}
          chosen={by}
          nameOf={(name) => t(`usageBy.${name}`)}
          onChoose={setBy}
        />
        <section aria-busy={table.isBusy}>
          {table.outcome?.report && <Table report={table.outcome.report} by={table.outcome.question.by} t={t} />}
        </section>
        <p>{hasPrices(report.total) ? t('usageScope') : `${t('usageScope')} ${t('usageNoPrices')}`}</p>
      </>
    )
  }
  return (
    <div className="tn-page">
      <header>
        <h2>{t('usage')}</h2>
        <Choice label={t('usagePeriod')} values={PERIODS} chosen={days} nameOf={periodName} onChoose={setDays} />
      </header>
      {timeline.outcome?.report && <Problems report={timeline.outcome.report} t={t} />}
      {figures()}
    </div>
  )
}
