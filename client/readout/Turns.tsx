// The table of turns, newest first, with its filters and pages.
import { type MutableRefObject, useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { ThinkingRow, ThinkingView } from '../..'
import { COLUMNS, turnCells } from '../../report/thinking'
import { shortId } from '../../report/usage-figures'
import { ChevronIcon, JumpIcon } from '../icons'
import type { Translate } from '../words'
import { countsOf, modelNamer } from './figures'

const PAGE_ROWS = 100

/** A turn with both kinds of thinking passes either of the first two. */
const FILTERS = {
  reported: (row: ThinkingRow) => row[2] > 0,
  estimated: (row: ThinkingRow) => row[3] > 0,
  none: (row: ThinkingRow) => row[1] === 0,
}
type Filter = keyof typeof FILTERS
const FILTER_NAMES = Object.keys(FILTERS) as Filter[]

/** The filters that are on, and the page. */
type Choice = Record<Filter, boolean> & { page: number }
export const FIRST_CHOICE: Choice = { reported: true, estimated: true, none: false, page: 1 }

const ROW_PX = 28
/** The panel's padding, its bar of filters, the column heads and the foot. */
const FRAME_PX = 132

/** Room for every turn, up to a dozen. If the panel followed the filters, they would move from under the pointer. */
export const tableHeight = (view: ThinkingView) => FRAME_PX + ROW_PX * Math.min(Math.max(view.turns.length, 3), 12)

interface Props {
  view: ThinkingView
  t: Translate
  sessionId: string
  choice: Choice
  /** How far the rows are scrolled. It outlives the table. */
  scrollRef: MutableRefObject<number>
  onChoose(choice: Choice): void
  onBack(): void
  /** Gives whether the turn was found. */
  onJump(turn: number, signal: AbortSignal): Promise<boolean>
}

interface RowProps extends Pick<Props, 'view' | 't'> {
  row: ThinkingRow
  nameOf(label: string): string
  onJump(): void
}

function Row({ row, view, t, nameOf, onJump }: RowProps) {
  const [turn, thinking, output, source, labels, share] = turnCells(row, view, t)
  const counts = countsOf(row)
  const models = row[5].map((index) => nameOf(view.labels[index] ?? '')).join(', ')
  const jumpLabel = t('jump', { turn: row[0] })
  return (
    <tr>
      <td>{turn}</td>
      <td>{row[1] > 0 ? counts.thinking : thinking}</td>
      <td>{row[4] > 0 ? counts.output : output}</td>
      <td>{source}</td>
      <td className="tn-model" title={labels}>
        {models || labels}
      </td>
      <td>{share}</td>
      <td>
        <button type="button" className="tn-icon" aria-label={jumpLabel} title={jumpLabel} onClick={onJump}>
          <JumpIcon />
        </button>
      </td>
    </tr>
  )
}

/** Gives what to say of the latest jump, and a function that starts one. A new jump, or closing the table, ends the last. */
function useJump({ t, onJump }: Props) {
  const [progress, setProgress] = useState<{ turn: number; state: 'seeking' | 'unreachable' }>()
  const latest = useRef<AbortController>()
  useEffect(() => () => latest.current?.abort(), [])
  const start = async (turn: number) => {
    latest.current?.abort()
    const { signal } = (latest.current = new AbortController())
    setProgress({ turn, state: 'seeking' })
    // The search uses parts of dsh that are not a public API.
    const isFound = await onJump(turn, signal).catch(() => false)
    if (!isFound && !signal.aborted) setProgress({ turn, state: 'unreachable' })
  }
  return [progress && t(progress.state, { turn: progress.turn }), start] as const
}

export function Turns(props: Props) {
  const { view, t, sessionId, choice, scrollRef, onBack } = props
  const body = useRef<HTMLTableSectionElement>(null)
  useLayoutEffect(() => {
    body.current?.scrollTo(0, scrollRef.current)
  }, [choice, scrollRef])
  const onChoose = (chosen: Choice) => {
    scrollRef.current = 0
    props.onChoose(chosen)
  }
  // dsh 0.2 never reports a count, so there the first filter would have nothing to hide.
  const filters = FILTER_NAMES.filter((name) => name === 'none' || view.turns.some(FILTERS[name]))
  const isCut = view.turns.length < view.turnCount
  const [jumpStatus, jump] = useJump(props)
  const nameOf = modelNamer(view)
  const rows = view.turns.filter((row) => FILTER_NAMES.some((name) => choice[name] && FILTERS[name](row))).reverse()
  const pages = Math.max(1, Math.ceil(rows.length / PAGE_ROWS))
  const page = Math.min(choice.page, pages)
  const leftOut = [
    isCut && t('newest', { count: view.turns.length, total: view.turnCount }),
    rows.length < view.turns.length && t('hidden', { count: view.turns.length - rows.length }),
  ]

  // `aria-disabled`, since a button that became `disabled` under the keyboard would drop the focus.
  const pager = (label: 'newer' | 'older', target: number) => {
    const exists = target >= 1 && target <= pages
    const turnPage = () => exists && onChoose({ ...choice, page: target })
    return (
      <button type="button" className="tn-chip" aria-disabled={!exists} onClick={turnPage}>
        {t(label)}
      </button>
    )
  }
  return (
    <>
      <header className="tn-bar">
        <button type="button" className="tn-icon tn-back" aria-label={t('back')} title={t('back')} onClick={onBack}>
          <ChevronIcon />
        </button>
        <h2>{t('perTurn')}</h2>
        <div role="group" aria-label={t('filters')} className="tn-chips">
          {filters.map((name) => (
            <button
              key={name}
              type="button"
              className="tn-chip"
              aria-pressed={choice[name]}
              onClick={() => onChoose({ ...choice, [name]: !choice[name], page: 1 })}
            >
              {t(name)}
            </button>
          ))}
        </div>
      </header>
      <table className="tn-table">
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
        <tbody ref={body} tabIndex={0} onScroll={({ currentTarget }) => (scrollRef.current = currentTarget.scrollTop)}>
          {rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((row) => (
            <Row key={row[0]} row={row} view={view} t={t} nameOf={nameOf} onJump={() => jump(row[0])} />
          ))}
        </tbody>
      </table>
      <footer className="tn-bar">
        <p role="status">{jumpStatus ?? (rows.length > 0 ? leftOut.filter(Boolean).join(' · ') : t('empty'))}</p>
        {pages > 1 && (
          <div className="tn-chips">
            {pager('newer', page - 1)}
            <span aria-live="polite">{t('page', { page, pages })}</span>
            {pager('older', page + 1)}
          </div>
        )}
      </footer>
      {isCut && (
        <p>
          {t('everyTurn')} <code>dsh plugin --profile web exec dsh-tokens thinking {shortId(sessionId)}</code>
        </p>
      )}
    </>
  )
}
