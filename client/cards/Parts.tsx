// A list of headings, sections, chunks, folders or files, each with its size as a bar.
import type { CardMeta, Listing, Part } from '../../plugin/card'
import { marked, percent } from '../../report/figures'
import { fraction, grouped } from '../../report/thinking'
import type { Translate } from '../words'
import { PathName } from './PathName'
import { nameOf } from './summary'

/** Deeper headings are drawn at this depth, which leaves room for their names. */
const MAX_DEPTH = 8

export interface Drawing {
  meta: CardMeta
  t: Translate
  /** Opens a file: by default the one that was read. It is missing where there is none to open. */
  openAt?(line?: number, path?: string): void
}

export type DrawingOf<Kind> = Drawing & { meta: Extract<CardMeta, { kind: Kind }> }

interface Props extends Drawing {
  listing: Listing
  label: string
  /** What a full bar stands for. */
  full: number
  /** Whether `full` is the sum of the parts, so that each has a share of it. */
  showsShares?: boolean
  /** A part with more tokens is marked. */
  limit?: number
}

/** Each part's depth in the tree: how many of the parts before it it is inside. */
function depthsOf(parts: Part[]): number[] {
  let around: number[] = []
  return parts.map(({ level }) => {
    if (!level) return 0
    around = [...around.filter((outer) => outer < level), level]
    return Math.min(around.length - 1, MAX_DEPTH)
  })
}

/** Where a part is. The lines of a converted document mean nothing to its reader, so it has pages or no place. */
export function Lines({ part: { lines, pages }, meta, t, openAt }: { part: Pick<Part, 'lines' | 'pages'> } & Drawing) {
  if (pages)
    return <span>{t(pages[0] === pages[1] ? 'pdfPage' : 'pdfPages', { first: pages[0], last: pages[1] })}</span>
  if (!lines || meta.converted) return null
  const [first, last] = lines
  const text = t(first === last ? 'line' : 'lines', { first, last })
  if (!openAt) return <span>{text}</span>
  return (
    <button type="button" className="tn-file" onClick={() => openAt(first)}>
      {text}
    </button>
  )
}

export const Bar = ({ share, isOver }: { share: number; isOver: boolean }) => (
  <span className="tn-share" data-over={isOver || undefined}>
    <span style={{ width: `${100 * share}%` }} />
  </span>
)

export function Parts({
  listing: { parts, more },
  label,
  full,
  showsShares,
  limit = Infinity,
  meta,
  t,
  openAt,
}: Props) {
  if (parts.length === 0) return null
  const depths = depthsOf(parts)
  return (
    <table className="tn-parts" aria-label={label}>
      <tbody>
        {parts.map((part, index) => {
          const share = fraction(part.tokens, full)
          const isOver = part.tokens > limit
          const name = nameOf(part, t)
          return (
            <tr key={index}>
              <th scope="row" title={name}>
                <span className="tn-branch" style={{ width: `${depths[index]}em` }} />
                {part.index && <small>{part.index}</small>}
                {meta.kind === 'overview' ? <PathName path={name} /> : <bdi>{name}</bdi>}
                {part.hidden && <small>{t('hiddenBelow', { count: grouped(part.hidden) })}</small>}
                {isOver && <small className="tn-over">{t('isOver')}</small>}
              </th>
              <td>
                <Lines part={part} meta={meta} t={t} openAt={openAt} />
              </td>
              <td className="tn-gauge">
                <Bar share={share} isOver={isOver} />
              </td>
              <td>{marked(grouped(part.tokens), !meta.exact)}</td>
              {showsShares && <td className="tn-optional">{percent(share)}</td>}
            </tr>
          )
        })}
        {more > 0 && (
          <tr>
            <td className="tn-more">{t('more', { count: grouped(more) })}</td>
          </tr>
        )}
      </tbody>
    </table>
  )
}
