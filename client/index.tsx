// The browser entry: puts the readout in the dock under the composer.
import type { ClientContext, DockProps } from './host'
import { Readout } from './Readout'
import styles from './styles.css'
import { dictionaries } from './words'

const SLOT = 'conversation.composer.dock'
const NAME = 'token-native-thinking'

export const inject = ['slots', 'locale']

/** Keyed by session, so that an open panel and its filters never carry over to another conversation. */
const Entry = (props: DockProps) => <Readout key={props.sessionId} {...props} />

export function apply(ctx: ClientContext): void {
  ctx.effect(() => {
    const sheet = document.head.appendChild(document.createElement('style'))
    sheet.textContent = styles
    return () => sheet.remove()
  })
  ctx.effect(() => ctx.locale.register(NAME, dictionaries))
  ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, id: NAME, order: 10, locale: NAME }, Entry))
}
