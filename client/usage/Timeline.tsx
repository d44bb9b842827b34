// A bar for each day or month. Input is many times the size of output, so each has a chart with its own scale.
import type { UsageFigures } from '../..'
import type { PageReport } from '../../plugin/usage'
import { compact } from '../../report/figures'
import { inputOf } from '../../report/usage-figures'
import { Bars, Key } from '../readout/Bars'
import { inFull } from '../readout/figures'
import type { Translate } from '../words'

/** Ten years of months. A log with a wrong clock can start in 1970. */
const MAX_BARS = 120

const CHARTS = [
  {
    name: 'usageAllInput',
    whole: inputOf,
    // A cache write is input that the cache did not serve.
    part: (row: UsageFigures) => inputOf(row) - row.cacheRead,
    isEstimate: () => false,
    swatch: 'tn-uncached',
    labels: ['usageUncached', 'usage.cacheRead'],
  },
  {
    name: 'usage.output',
    whole: (row: UsageFigures) => row.output,
    part: (row: UsageFigures) => row.thinking,
    isEstimate: (row: UsageFigures) => row.thinkingEstimated,
    swatch: 'tn-thinking',
    labels: ['usage.thinking', 'otherOutput'],
  },
] as const

/** Every day of the period, billed or not; or with no `days`, every month since the first bill. */
function keysOf({ rows, today }: PageReport, days: number | undefined): string[] {
  const [year = 0, month = 0, day = 0] = today.split('-').map(Number)
  const dateOf = (months: number, date: number) => new Date(Date.UTC(year, months - 1, date)).toISOString()
  const keyBefore = (back: number) =>
    days ? dateOf(month, day - back).slice(0, 10) : dateOf(month - back, 1).slice(0, 7)
  const keys = Array.from({ length: days ?? MAX_BARS }, (_, back) => keyBefore(back)).reverse()
  return days ? keys : keys.filter((key) => key >= (rows[0]?.key ?? ''))
}

export function Timeline({ report, days, t }: { report: PageReport; days: number | undefined; t: Translate }) {
  const keys = keysOf(report, days)
  const rows = new Map(report.rows.map((row) => [row.key, row]))
  const [first = '', last = ''] = [keys[0], keys.at(-1)]
  return (
    <div className="tn-timeline">
      {CHARTS.map(({ name, whole, part, isEstimate, swatch, labels }) => {
        const bars = keys.map((key) => {
          const row = rows.get(key)
          const [all, some, estimated] = row ? [whole(row), part(row), isEstimate(row)] : [0, 0, false]
          const title = `${key}\n${t(labels[0])} ${inFull(some, estimated)}\n${t(labels[1])} ${inFull(all - some, estimated)}`
          return { key, title, whole: all, parts: [{ swatch, size: some }] }
        })
        const peak = compact(Math.max(0, ...bars.map((bar) => bar.whole)))
        return (
          <figure key={name} className="tn-chart">
            <figcaption>
              <b>{t(name)}</b>
              <Key swatch={swatch} label={t(labels[0])} />
              <Key swatch="tn-output" label={t(labels[1])} />
              <span className="tn-peak">{t('usagePeak', { peak })}</span>
            </figcaption>
            <Bars bars={bars} label={t('usageChart', { name: t(name), first, last })} />
          </figure>
        )
      })}
      <p className="tn-row" aria-hidden="true">
        <span>{first}</span>
        {keys.length > 1 && <span>{last}</span>}
      </p>
    </div>
  )
}
