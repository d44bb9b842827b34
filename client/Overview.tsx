// The session's totals, its chart, its models, and what the figures cover.
import { type Fact, facts, modelRows, scope, tokensText } from '../report/thinking'
import { Chart } from './Chart'
import { Help } from './Help'
import { ChevronIcon } from './icons'
import type { Reading } from './reading'
import type { Translate } from './words'

export function Overview({
  reading: { totals, view },
  t,
  onTurns,
}: {
  reading: Reading
  t: Translate
  onTurns(): void
}) {
  const covered: Fact[] = view ? scope(view, t) : [{ label: t('fallback'), help: 'fallbackHelp' }]
  const models = view ? modelRows(view, t) : []
  return (
    <>
      <header className="tn-row tn-head">
        <h2>{t('title')}</h2>
        <span className="tn-value">{tokensText(totals.thinking, totals.folded > 0, t)}</span>
      </header>
      {view && view.turns.length > 1 && <Chart view={view} t={t} />}
      <ul className="tn-group">
        {facts(totals, t).map((fact) => (
          <li key={fact.help} className="tn-row">
            <span className={fact.value ? undefined : 'tn-estimate'}>
              {fact.label}
              <Help fact={fact} t={t} />
            </span>
            <span className="tn-value">{fact.value}</span>
          </li>
        ))}
      </ul>
      {models.length > 1 && (
        <ul className="tn-group" aria-label={t('models')}>
          {models.map(({ cells: [label, ...figures] }) => (
            <li key={label} className="tn-row" title={`${label} · ${figures.at(-1)}`}>
              <span className="tn-clip">{label}</span>
              <span className="tn-value">{figures.slice(0, -1).join(' · ')}</span>
            </li>
          ))}
        </ul>
      )}
      <p className="tn-group tn-scope">
        {covered.map((fact) => (
          <span key={fact.help}>
            {fact.label}
            <Help fact={fact} t={t} />
          </span>
        ))}
      </p>
      {view && (
        <button type="button" className="tn-row tn-link" onClick={onTurns}>
          {t('perTurn')}
          <ChevronIcon />
        </button>
      )}
    </>
  )
}
