// Puts the form on this plugin's page in dsh's Plugins panel. dsh 0.1.0 has no such page, nor the service awaited here.
import { type RowConfig, SettingsFormModel } from '@deepseek-ai/dsh-client-ui-primitives'
import { useSyncExternalStore } from 'react'
import type { ClientContext } from '../host'
import { NAMESPACE, type Translate } from '../words'
import { FIELDS } from './fields'
import { Form } from './Form'
import { localeOf, reportLanguage } from './language'
import { useProblem } from './problem'

const SLOT = 'plugins.bundle.config'

/**
 * Saves on top of whatever the config has become. dsh's form saves against the version at which the edits began, and so
 * would fail for ever once the config had changed elsewhere. Only the edited options are written, so the others stay.
 */
const onTopOfChanges = (config: RowConfig): RowConfig => ({
  getSnapshot: () => config.getSnapshot(),
  subscribe: (listener) => config.subscribe(listener),
  // A refusal makes dsh's page fetch the newest version.
  mutate: async (changes) => (await config.mutate(changes)) || config.mutate(changes),
})

export function addSettings(page: ClientContext): void {
  page.inject(['configForms'], (ctx) => {
    reportLanguage(ctx)
    const config = ctx.configForms.get('token-native-tools')
    const model = new SettingsFormModel(onTopOfChanges(config), FIELDS)
    ctx.effect(() => () => model.dispose())
    const edits = model.bind(() => model.shell())
    const subscribe = (listener: () => void) => edits.subscribe(listener)

    function Entry({ t }: { t: Translate }) {
      const state = useSyncExternalStore(subscribe, () => edits.getSnapshot())
      const problem = useProblem(config.getSnapshot(), localeOf(ctx))
      return <Form model={model} state={state} problem={problem} t={t} />
    }
    ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, key: 'dsh-token-native', locale: NAMESPACE }, Entry))
  })
}
