// Puts the thinking readout in the dock under the composer.
import type { ClientContext, DockProps } from '../host'
import { usageOpener } from '../usage/link'
import { NAMESPACE } from '../words'
import { Readout } from './Readout'
import { watchSwitch } from './switch'

const SLOT = 'conversation.composer.dock'

export function addReadout(ctx: ClientContext): void {
  const useIsOff = watchSwitch(ctx)
  /** Keyed by session, so that an open panel and its filters never carry over to another conversation. */
  const Entry = (props: DockProps) =>
    !useIsOff() && (
      <Readout
        key={props.sessionId}
        {...props}
        loaded={() => ctx.get('sessions')?.binding(props.sessionId)?.session}
        usageOpener={() => usageOpener(ctx)}
      />
    )
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: 'token-native-thinking', order: 10, locale: NAMESPACE }, Entry),
  )
}
