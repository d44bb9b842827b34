// Follows whether the user has switched the thinking figures off. dsh would leave their last values in the page.
import { useSyncExternalStore } from 'react'
import type { ClientContext } from '../host'

const MODULE = 'dsh-token-native/thinking'

interface Remote {
  $on(event: string, listener: () => void): unknown
  pluginInventory: { list(): Promise<{ value?: { entries: { moduleName: string; enabled: boolean }[] } }> }
}

/** Gives the hook that tells. Where dsh does not say, the figures are taken to be on. */
export function watchSwitch(page: ClientContext): () => boolean {
  let isOff = false
  const listeners = new Set<() => void>()
  page.inject(['remote', 'remote.pluginInventory'], (ctx) => {
    const { remote } = ctx as ClientContext & { remote: Remote }
    const ask = async () => {
      const rows = (await remote.pluginInventory.list()).value?.entries.filter((row) => row.moduleName === MODULE) ?? []
      isOff = rows.length > 0 && rows.every((row) => !row.enabled)
      for (const listener of listeners) listener()
    }
    const refresh = () => void ask().catch(() => {})
    refresh()
    ctx.effect(() => remote.$on('plugin-manager/changed', refresh))
  })
  const subscribe = (listener: () => void) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }
  return function useIsOff() {
    return useSyncExternalStore(subscribe, () => isOff)
  }
}
