// A row of bars, each a whole with some parts of it marked at its foot, and the key to their colours.
import { fraction } from '../../report/thinking'

interface Bar {
  key: string | number
  title: string
  whole: number
  /** From the top down. A `swatch` is the class that colours the part. */
  parts: { swatch: string; size: number }[]
}

const height = (part: number, whole: number) => ({ height: `${100 * fraction(part, whole)}%` })

export function Bars({ bars, label }: { bars: Bar[]; label: string }) {
  const tallest = Math.max(...bars.map((bar) => bar.whole))
  return (
    <div role="img" aria-label={label} className="tn-bars">
      {bars.map(({ key, title, whole, parts }) => (
        <div key={key} title={title}>
          <div className="tn-output" style={height(whole, tallest)}>
            {parts.map(({ swatch, size }, place) => (
              <div key={place} className={swatch} style={height(size, whole)} />
            ))}
          </div>
        </div>
      ))}
    </div>
  )
}

export const Key = ({ swatch, label }: { swatch: string; label: string }) => (
  <span>
    <i className={swatch} />
    {label}
  </span>
)
