// The body of a Budget card: the verdict, what to leave out, and where the tokens are.
import { percent } from '../../report/figures'
import { fraction, grouped } from '../../report/thinking'
import { Bar, type DrawingOf, Parts } from './Parts'
import { amount, tokensOf, verdictOf } from './summary'

function Advice({ meta, t }: DrawingOf<'overview'>) {
  const { leaveOut, leaveOutCount = 0, steps = [] } = meta
  if (!leaveOut) return null
  const entries = leaveOut.map((entry) => entry.replace(/^!(\.\/)?/, '')).join(', ')
  const more = leaveOutCount - leaveOut.length
  return (
    <div>
      <p>{more > 0 ? t('leaveOutMore', { entries, count: grouped(more) }) : t('leaveOut', { entries })}</p>
      {steps.map(({ role, tokens, files }) => (
        <p key={role} className="tn-step">
          {t('step', { role: t(`role-${role}`), tokens: tokensOf(tokens, meta, t), files: amount(files, 'file', t) })}
        </p>
      ))}
    </div>
  )
}

export function Overview({ meta, t }: DrawingOf<'overview'>) {
  const { tokens, budget, tree, missed = [], skipped } = meta
  const verdict = verdictOf(meta, t)
  const lists = [
    ['tree', tree && { parts: tree, more: 0 }],
    ['folders', meta.folders],
    [tree ? 'largestFiles' : 'files', meta.files],
  ] as const
  /** A path that was missed is named, and so is not counted again among the skips. */
  const unnamed = skipped
    .map(({ reason, count }) => ({ reason, count: count - missed.filter((path) => path.reason === reason).length }))
    .filter(({ count }) => count > 0)
  return (
    <>
      {budget && verdict && (
        <div className="tn-verdict">
          <span>{t('budgetUsed', { share: percent(tokens / budget), budget: grouped(budget) })}</span>
          <span className={verdict.isWarning ? 'tn-over' : undefined}>{verdict.text}</span>
          <Bar share={fraction(tokens, budget)} isOver={verdict.isWarning} />
          <Advice meta={meta} t={t} />
        </div>
      )}
      {missed.map(({ name, reason }) => (
        <p key={name} className="tn-limit tn-over">
          {t('missed', { name, reason: t(reason) })}
        </p>
      ))}
      {lists.map(
        ([label, listing]) =>
          listing?.parts[0] && (
            <section key={label}>
              <p>{t(label)}</p>
              <Parts meta={meta} t={t} listing={listing} label={t(label)} full={tokens} showsShares />
            </section>
          ),
      )}
      {unnamed.map(({ reason, count }) => (
        <p key={reason}>{t('skipped', { count: grouped(count), reason: t(reason) })}</p>
      ))}
    </>
  )
}
