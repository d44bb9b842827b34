// Opens dsh's settings at the Usage page. dsh has no API for this, so it goes by the store of the settings' own entry.
import type { ClientContext } from '../host'

export const SECTION = 'token-native-usage'

interface Entry {
  options: { id?: string }
  store?: { create?(): { actions?: { openSection?(id: string): void } } }
}

/** Gives nothing if this dsh has no Usage page, or its settings are not as we know them. */
export function usageOpener(ctx: ClientContext): (() => void) | undefined {
  const slots: object & { entries?(slot: string): Entry[] } = ctx.slots
  if (!slots.entries?.('settings.section').some(({ options }) => options.id === SECTION)) return undefined
  const openSection = slots.entries('sidebar.settings')[0]?.store?.create?.().actions?.openSection
  return openSection && (() => openSection(SECTION))
}
