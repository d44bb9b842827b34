// Puts the form on this plugin's page in dsh's Plugins panel. dsh 0.1.0 has no such page, nor the service awaited here.
import { SettingsFormModel } from '@deepseek-ai/dsh-client-ui-primitives'
import { useSyncExternalStore } from 'react'
import type { ClientContext } from '../host'
import { NAMESPACE, type Translate } from '../words'
import { FIELDS } from './fields'
import { Form } from './Form'

const SLOT = 'plugins.bundle.config'

export function addSettings(page: ClientContext): void {
  page.inject(['configForms'], (ctx) => {
    const model = new SettingsFormModel(ctx.configForms.get('token-native-tools'), FIELDS)
    ctx.effect(() => () => model.dispose())
    const edits = model.bind(() => model.shell())
    const subscribe = (listener: () => void) => edits.subscribe(listener)

    function Entry({ t }: { t: Translate }) {
      return <Form model={model} state={useSyncExternalStore(subscribe, () => edits.getSnapshot())} t={t} />
    }
    ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, key: 'dsh-token-native', locale: NAMESPACE }, Entry))
  })
}
