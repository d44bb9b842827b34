// The session's totals, its chart, its models, and what the figures cover.
import type { ThinkingView } from '../..'
import { facts, modelRows, scope } from '../../report/thinking'
import { ChevronIcon } from '../icons'
import type { Translate } from '../words'
import { Chart } from './Chart'
import { inFull, modelNamer } from './figures'
import { Help } from './Help'
import { Title } from './Panel'

interface Props {
  view: ThinkingView
  isFork: boolean
  t: Translate
  onTurns(): void
  /** Missing where dsh has no Usage page. */
  onUsage: (() => void) | undefined
}

function Models({ view, t }: Pick<Props, 'view' | 't'>) {
  const nameOf = modelNamer(view)
  const models = new Map(view.models.map((model) => [model.label, model]))
  return (
    <ul className="tn-group" aria-label={t('models')}>
      {modelRows(view, t).map(({ cells: [label = '', , share, turns] }) => {
        const { thinking = 0, thinkingEstimated = false } = models.get(label) ?? {}
        return (
          <li key={label} className="tn-row" title={`${label} · ${turns}`}>
            <span className="tn-model">{nameOf(label)}</span>
            <span className="tn-value">{`${t('tok', { count: inFull(thinking, thinkingEstimated) })} · ${share}`}</span>
          </li>
        )
      })}
    </ul>
  )
}

const Link = ({ label, onClick }: { label: string; onClick(): void }) => (
  <button type="button" className="tn-row tn-link" onClick={onClick}>
    {label}
    <ChevronIcon />
  </button>
)

export function Overview({ view, isFork, t, onTurns, onUsage }: Props) {
  const { totals } = view
  return (
    <>
      <Title text={t('title')} value={t('tok', { count: inFull(totals.thinking, totals.folded > 0) })} />
      {view.turns.length > 1 && <Chart view={view} t={t} />}
      <ul>
        {facts(totals, t).map((fact) => (
          <li key={fact.help} className="tn-row">
            <Help fact={fact} t={t} />
            <span className="tn-value">{fact.value}</span>
          </li>
        ))}
      </ul>
      {view.models.length > 1 && <Models view={view} t={t} />}
      <p className="tn-group tn-scope">
        {scope(view, t, isFork).map((fact) => (
          <Help key={fact.help} fact={fact} t={t} />
        ))}
      </p>
      <div className="tn-links">
        <Link label={t('perTurn')} onClick={onTurns} />
        {onUsage && <Link label={t('usageLink')} onClick={onUsage} />}
      </div>
    </>
  )
}
