// Tells the host which language this page is in, so that the tools' results and errors are in it too.
import type { ClientContext } from '../host'

export const localeOf = (ctx: ClientContext) => (ctx.locale.getSnapshot().active.startsWith('zh') ? 'zh' : 'en')

export function reportLanguage(ctx: ClientContext): void {
  // Nothing answers while the tools are switched off, and then nothing needs to know.
  const report = () =>
    void fetch(`api/token-native/language?locale=${localeOf(ctx)}`, { method: 'POST' }).catch(() => {})
  ctx.effect(() => {
    report()
    const unsubscribe = ctx.locale.subscribe(report)
    // While the user was elsewhere, dsh may have restarted, or another browser may have reported.
    window.addEventListener('focus', report)
    return () => {
      unsubscribe()
      window.removeEventListener('focus', report)
    }
  })
}
