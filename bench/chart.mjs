// The README's chart: how many times faster than the peer, on the slower of English and Chinese.
import { figure } from './measure.mjs'

const JOBS = [
  'Count, `calibrated`, 500 KB',
  '`dsh-tokens find`',
  'Outline of a 250-page PDF',
  '`dsh-tokens overview`',
  '`dsh-tokens pack`, into 128K tokens',
  'Exact count, unseen 500 KB',
  'Split, `calibrated`, `markdown`, 500 KB',
  '`estimateTokens`, 500 KB',
  'Exact split, repeated 500 KB',
  '500-turn log, format 0',
  'Split, `classic`, 500 KB',
  '`parseHeadings`, 500 KB',
]
const [WIDTH, LABELS, ROW] = [760, 400, 26]

/** @param {Map<string, { peer: string, ratio: number }>} ratios */
export function chart(ratios) {
  const bars = [...ratios].filter(([job]) => JOBS.includes(job)).sort(([, a], [, b]) => b.ratio - a.ratio)
  const scale = (WIDTH - LABELS - 50) / Math.max(...bars.map(([, { ratio }]) => ratio))
  const rows = bars.map(([job, { peer, ratio }], index) => {
    const [y, width] = [40 + index * ROW, Math.round(ratio * scale)]
    return `<text x="${LABELS - 10}" y="${y + 13}" text-anchor="end">${job} <tspan fill="#6b7280">vs ${peer}</tspan></text>
<rect x="${LABELS}" y="${y}" width="${width}" height="18" rx="3" fill="#4176e6"/><text x="${LABELS + width + 6}" y="${y + 13}">${figure(ratio)}x</text>`
  })
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${50 + bars.length * ROW}" font-family="system-ui, sans-serif" font-size="12" fill="#111827">
<rect width="100%" height="100%" rx="8" fill="#fff"/><text x="${LABELS}" y="24" font-weight="600">Times faster than the peer</text>
${rows.join('\n').replaceAll('`', '')}
</svg>
`
}
