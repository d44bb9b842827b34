// The table of where the tokens went.
import type { UsageRow } from '../..'
import type { PageReport } from '../../plugin/usage'
import { compact, ratio } from '../../report/figures'
import { grouped } from '../../report/thinking'
import { type Figures, type Line, shortId, tokensOf, usageColumns, usageLines } from '../../report/usage-figures'
import { dictionaries, type Key, type Translate } from '../words'
import type { Grouping } from './report'

/** More would be noise, in a table whose tokens are rounded. */
const COST_DECIMALS = 4

/** A row's name, and in fainter type what tells it from others of that name. */
function nameOf({ key, title }: UsageRow, by: Grouping, t: Translate): [name: string, detail?: string | undefined] {
  if (by === 'session') return [title ?? t('usageUntitled'), shortId(key)]
  const ownName = `usageRow.${key}`
  if ((by === 'tool' || by === 'file') && ownName in dictionaries.en) return [t(ownName as Key)]
  // A path's last name, or a model's name without its provider.
  const [, start, name] = (by !== 'tool' && /^(.+)[/\\]([^/\\]+)$/.exec(key)) || []
  return [name ?? (key || t('usage.unknown')), start]
}

export function Table({ report, by, t }: { report: PageReport; by: Grouping; t: Translate }) {
  const { total, rowCount } = report
  const rows = by === 'day' ? [...report.rows].reverse() : report.rows
  const columnsWith = (figure: (count: number) => string) =>
    usageColumns(report, figure, COST_DECIMALS).filter(({ name }) => name !== 'ofOutput')
  const [columns, exactColumns] = [columnsWith(compact), columnsWith(grouped)]
  const cells = (figures: Figures) =>
    columns.map(({ name, cell }, index) => (
      <td key={name} data-label={t(`usage.${name}`)} title={exactColumns[index]?.cell(figures)}>
        {cell(figures)}
      </td>
    ))

  function tableRow({ row, depth, figures, isSubtotal }: Line) {
    const [name, detail] = isSubtotal ? [t('usage.subtotal')] : nameOf(row, by, t)
    return (
      <tr key={`${isSubtotal} ${row.key}`}>
        <th scope="row" style={{ paddingLeft: 14 * Math.min(depth, 4) }}>
          {isSubtotal ? <small>{name}</small> : name} {detail && <small>{detail}</small>}
          {!isSubtotal && <i style={{ width: `${100 * ratio(tokensOf(figures), tokensOf(total))}%` }} />}
        </th>
        {cells(figures)}
      </tr>
    )
  }
  const notes = [
    rows.length < rowCount && t('usageLargest', { count: rows.length, total: rowCount }),
    rows.some((row) => row.estimated) && t('usage.sharedOut'),
    rows.some((row) => row.estimated === false) && t('usage.notSharedOut'),
    total.thinkingEstimated && columns.some(({ name }) => name === 'thinking') && t('usage.estimated'),
  ]
  return (
    <>
      <table className="tn-usage">
        <thead>
          <tr>
            <th scope="col">{t(`usageBy.${by}`)}</th>
            {columns.map(({ name }) => (
              <th key={name} scope="col">
                {t(`usage.${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{usageLines(rows).map(tableRow)}</tbody>
        <tfoot>
          <tr>
            <th scope="row">{t('usageTotal')}</th>
            {cells(total)}
          </tr>
        </tfoot>
      </table>
      <p>{notes.filter(Boolean).join(' ')}</p>
    </>
  )
}
