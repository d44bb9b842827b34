// The browser entry: the tools' cards, the thinking readout, the settings form and the Usage page.
import { addCards } from './cards'
import cardStyles from './cards/styles.css'
import type { ClientContext } from './host'
import { addReadout } from './readout'
import readoutStyles from './readout/styles.css'
import { addSettings } from './settings'
import settingsStyles from './settings/styles.css'
import { addUsage } from './usage'
import usageStyles from './usage/styles.css'
import { dictionaries, NAMESPACE } from './words'

export const inject = ['slots', 'locale']

export function apply(ctx: ClientContext): void {
  ctx.effect(() => {
    const sheet = document.head.appendChild(document.createElement('style'))
    sheet.textContent = [cardStyles, readoutStyles, settingsStyles, usageStyles].join('')
    return () => sheet.remove()
  })
  ctx.effect(() => ctx.locale.register(NAMESPACE, dictionaries))
  addCards(ctx)
  addReadout(ctx)
  addSettings(ctx)
  addUsage(ctx)
}
