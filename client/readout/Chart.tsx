// A bar for each of the newest turns: its output, with the thinking at the foot.
import type { ThinkingView } from '../..'
import type { Translate } from '../words'
import { Bars, Key } from './Bars'
import { countsOf } from './figures'

/** More would be too thin to tell apart. */
const MAX_BARS = 48

export function Chart({ view, t }: { view: ThinkingView; t: Translate }) {
  const rows = view.turns.slice(-MAX_BARS)
  const first = rows[0]?.[0] ?? 0
  // Estimates are hatched only where there is something to tell them from.
  const isMixed = rows.some((row) => row[2] > 0) && rows.some((row) => row[3] > 0)
  const bars = rows.map((row) => {
    const [turn, , reported, estimated, output] = row
    const parts = [
      { swatch: isMixed ? 'tn-hatched' : 'tn-thinking', size: estimated },
      { swatch: 'tn-thinking', size: reported },
    ]
    return { key: turn, title: t('chartTurn', { turn, ...countsOf(row) }), whole: output, parts }
  })
  return (
    <figure className="tn-chart">
      <Bars bars={bars} label={t('chart', { first, last: view.asOfTurn })} />
      <figcaption>
        <Key swatch="tn-thinking" label={t(isMixed ? 'reported' : 'columnThinking')} />
        {isMixed && <Key swatch="tn-hatched" label={t('estimated')} />}
        <Key swatch="tn-output" label={t('otherOutput')} />
        {rows.length < view.turnCount && <span>{t('newest', { count: rows.length, total: view.turnCount })}</span>}
      </figcaption>
    </figure>
  )
}
