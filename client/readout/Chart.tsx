// A bar for each of the newest turns: its output, with the thinking at the foot.
import type { ThinkingView } from '../..'
import { fraction } from '../../report/thinking'
import type { Translate } from '../words'
import { countsOf } from './figures'

/** More would be too thin to tell apart. */
const MAX_BARS = 48

const height = (part: number, whole: number) => ({ height: `${100 * fraction(part, whole)}%` })

const Key = ({ swatch, label }: { swatch: string; label: string }) => (
  <span>
    <i className={swatch} />
    {label}
  </span>
)

export function Chart({ view, t }: { view: ThinkingView; t: Translate }) {
  const rows = view.turns.slice(-MAX_BARS)
  const tallest = Math.max(...rows.map((row) => row[4]))
  const first = rows[0]?.[0] ?? 0
  // Estimates are hatched only where there is something to tell them from.
  const isMixed = rows.some((row) => row[2] > 0) && rows.some((row) => row[3] > 0)
  return (
    <figure className="tn-chart">
      <div role="img" aria-label={t('chart', { first, last: view.asOfTurn })} className="tn-bars">
        {rows.map((row) => {
          const [turn, , reported, estimated, output] = row
          return (
            <div key={turn} title={t('chartTurn', { turn, ...countsOf(row) })}>
              <div className="tn-output" style={height(output, tallest)}>
                <div className={isMixed ? 'tn-hatched' : 'tn-thinking'} style={height(estimated, output)} />
                <div className="tn-thinking" style={height(reported, output)} />
              </div>
            </div>
          )
        })}
      </div>
      <figcaption>
        <Key swatch="tn-thinking" label={t(isMixed ? 'reported' : 'columnThinking')} />
        {isMixed && <Key swatch="tn-hatched" label={t('estimated')} />}
        <Key swatch="tn-output" label={t('otherOutput')} />
        {rows.length < view.turnCount && <span>{t('newest', { count: rows.length, total: view.turnCount })}</span>}
      </figcaption>
    </figure>
  )
}
