// The table of turns, newest first, with its filters and pages.
import { useState } from 'react'
import type { ThinkingRow, ThinkingView } from '..'
import { COLUMNS, turnCells } from '../report/thinking'
import { ChevronIcon, JumpIcon } from './icons'
import { jumpToTurn } from './jump'
import type { Translate } from './words'

const PAGE_ROWS = 100
const MODEL_COLUMN = COLUMNS.indexOf('columnModel')

/** A turn with both kinds of thinking passes either of the first two. */
const FILTERS = {
  reported: (row: ThinkingRow) => row[2] > 0,
  estimated: (row: ThinkingRow) => row[3] > 0,
  none: (row: ThinkingRow) => row[1] === 0,
}
type Filter = keyof typeof FILTERS
const FILTER_NAMES = Object.keys(FILTERS) as Filter[]

interface Props {
  view: ThinkingView
  t: Translate
  onBack(): void
  onJumped(): void
}

function Row({ row, view, t, onJump }: { row: ThinkingRow; view: ThinkingView; t: Translate; onJump(): void }) {
  const label = t('jump', { turn: row[0] })
  return (
    <tr>
      {turnCells(row, view, t).map((cell, column) =>
        column === MODEL_COLUMN ? (
          <td key={column} className="tn-clip" title={cell}>
            {cell}
          </td>
        ) : (
          <td key={column} className={cell.startsWith('~') ? 'tn-estimate' : undefined}>
            {cell}
          </td>
        ),
      )}
      <td>
        <button type="button" className="tn-icon" aria-label={label} title={label} onClick={onJump}>
          <JumpIcon />
        </button>
      </td>
    </tr>
  )
}

export function Turns({ view, t, onBack, onJumped }: Props) {
  const [shown, setShown] = useState<Record<Filter, boolean>>({ reported: true, estimated: true, none: false })
  const [wantedPage, setPage] = useState(1)
  const [missedTurn, setMissedTurn] = useState<number>()

  const rows = view.turns.filter((row) => FILTER_NAMES.some((name) => shown[name] && FILTERS[name](row))).reverse()
  const pages = Math.max(1, Math.ceil(rows.length / PAGE_ROWS))
  const page = Math.min(wantedPage, pages)
  const hiddenCount = shown.none ? 0 : view.turns.filter(FILTERS.none).length

  const toggle = (name: Filter) => {
    setShown({ ...shown, [name]: !shown[name] })
    setPage(1)
  }
  // `aria-disabled`, since a button that became `disabled` under the keyboard would drop the focus.
  const pager = (label: 'newer' | 'older', target: number) => {
    const exists = target >= 1 && target <= pages
    return (
      <button type="button" className="tn-chip" aria-disabled={!exists} onClick={() => exists && setPage(target)}>
        {t(label)}
      </button>
    )
  }
  return (
    <>
      <header className="tn-head tn-bar">
        <button type="button" className="tn-icon tn-back" aria-label={t('back')} title={t('back')} onClick={onBack}>
          <ChevronIcon />
        </button>
        <h2>{t('perTurn')}</h2>
        <div role="group" aria-label={t('filters')} className="tn-filters">
          {FILTER_NAMES.map((name) => (
            <button
              key={name}
              type="button"
              className="tn-chip"
              aria-pressed={shown[name]}
              onClick={() => toggle(name)}
            >
              {t(name)}
              {name === 'none' && hiddenCount > 0 && ` · ${t('hidden', { count: hiddenCount })}`}
            </button>
          ))}
        </div>
      </header>
      <div key={page} className="tn-scroll">
        <table>
          <thead>
            <tr>
              {COLUMNS.map((key) => (
                <th key={key} scope="col">
                  {t(key)}
                </th>
              ))}
              <th scope="col" aria-label={t('jumpColumn')} />
            </tr>
          </thead>
          <tbody>
            {rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((row) => (
              <Row
                key={row[0]}
                row={row}
                view={view}
                t={t}
                onJump={() => (jumpToTurn(row[0]) ? onJumped() : setMissedTurn(row[0]))}
              />
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <p className="tn-empty">{t('empty')}</p>}
      </div>
      <p role="status" className="tn-estimate tn-status">
        {missedTurn !== undefined && t('unreachable', { turn: missedTurn })}
      </p>
      {pages > 1 && (
        <footer className="tn-row tn-pager">
          {pager('newer', page - 1)}
          <span aria-live="polite">{t('page', { page, pages })}</span>
          {pager('older', page + 1)}
        </footer>
      )}
    </>
  )
}
