// Without our projection: the figures that dsh has, none of which tells thinking apart, and what to do about it.
import { grouped } from '../../report/thinking'
import type { Translate } from '../words'
import { Panel, Title } from './Panel'
import { Pill } from './Pill'

/** dsh's `tokenUsage` projection. */
export type HostUsage = Record<`${'output' | 'uncachedInput' | 'cacheRead' | 'cacheWrite'}Tokens`, number>

export function Unavailable({ usage, t }: { usage: HostUsage; t: Translate }) {
  const rows = [
    [t('hostOutput'), usage.outputTokens],
    [t('hostInput'), usage.uncachedInputTokens + usage.cacheReadTokens + usage.cacheWriteTokens],
  ] as const
  return (
    <Pill text={t('unavailable')}>
      {(layer) => (
        <Panel {...layer} label={t('title')}>
          <Title text={t('title')} value="—" />
          <ul>
            {rows.map(([label, count]) => (
              <li key={label} className="tn-row">
                {label}
                <span className="tn-value">{t('tok', { count: grouped(count) })}</span>
              </li>
            ))}
          </ul>
          <p className="tn-group">{t('unavailableWhy')}</p>
        </Panel>
      )}
    </Pill>
  )
}
