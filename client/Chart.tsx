// A bar for each of the newest turns: its output, with the thinking at the foot and estimates hatched.
import type { ThinkingView } from '..'
import { fraction, turnCells } from '../report/thinking'
import type { Translate } from './words'

/** More would be too thin to tell apart. */
const MAX_BARS = 48

const height = (part: number, whole: number) => ({ height: `${100 * fraction(part, whole)}%` })

export function Chart({ view, t }: { view: ThinkingView; t: Translate }) {
  const rows = view.turns.slice(-MAX_BARS)
  const tallest = Math.max(...rows.map((row) => row[4]))
  const first = rows[0]?.[0] ?? 0
  return (
    <figure className="tn-chart">
      <div role="img" aria-label={t('chart', { first, last: view.asOfTurn })} className="tn-bars">
        {rows.map((row) => {
          const [turn, , reported, folded, output] = row
          const [, thinkingText = '', outputText = ''] = turnCells(row, view, t)
          return (
            <div key={turn} title={t('chartTurn', { turn, thinking: thinkingText, output: outputText })}>
              <div className="tn-output" style={height(output, tallest)}>
                <div className="tn-folded" style={height(folded, output)} />
                <div className="tn-reported" style={height(reported, output)} />
              </div>
            </div>
          )
        })}
      </div>
      <figcaption>
        {rows.some((row) => row[2] > 0) && <Key swatch="tn-reported" label={t('reported')} />}
        {rows.some((row) => row[3] > 0) && <Key swatch="tn-folded" label={t('estimated')} />}
        <Key swatch="tn-output" label={t('otherOutput')} />
      </figcaption>
    </figure>
  )
}

const Key = ({ swatch, label }: { swatch: string; label: string }) => (
  <span>
    <i className={swatch} />
    {label}
  </span>
)
