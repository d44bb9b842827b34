// Puts the Usage page in dsh's settings.
import type { ClientContext } from '../host'
import { localeOf } from '../settings/language'
import { dictionaries, NAMESPACE, type Translate } from '../words'
import { SECTION } from './link'
import { Page } from './Page'

const SLOT = 'settings.section'

export function addUsage(page: ClientContext): void {
  // dsh 0.1 has no such service, and no routes through which the page could get its figures.
  page.inject(['configForms'], (ctx) => {
    const Entry = ({ t }: { t: Translate }) => <Page t={t} locale={localeOf(ctx)} />
    const label = () => dictionaries[localeOf(ctx)].usage
    const entry = { name: SLOT, id: SECTION, order: 90, locale: NAMESPACE, label }
    ctx.slots.inject(SLOT, () => ctx.slots.register(entry, Entry))
  })
}
