// The tools' config as a form, in dsh's own frame and fields.
import {
  type FormState,
  SettingsForm,
  type SettingsFormModel,
  SettingsValueField,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type KeyboardEvent, useId, useState } from 'react'
import { MAX_PAGE_BYTES, MIN_PAGE_BYTES } from '../../plugin/config'
import type { Translate } from '../words'

interface Props {
  model: SettingsFormModel
  state: FormState
  /** Why every call fails under the config that is saved. */
  problem?: string
  t: Translate
}

export function Form({ model, state, problem, t }: Props) {
  const id = useId()
  const [isSaved, setSaved] = useState(false)
  const { edit, resetField, discard } = model.actions()
  const disabled = !state.writable || state.saving
  const limits = { min: MIN_PAGE_BYTES, max: MAX_PAGE_BYTES }

  async function save() {
    if (!state.dirty) return
    await model.save()
    setSaved(!model.shell().dirty)
  }
  function saveOnEnter({ key, target, nativeEvent }: KeyboardEvent) {
    // In an input method, Enter only picks the characters.
    if (key === 'Enter' && target instanceof HTMLInputElement && !nativeEvent.isComposing) void save()
  }

  const textField = (name: 'counter' | 'pageBytes' | 'prices', byDefault: string) => (
    <SettingsValueField
      {...model.field(name)}
      id={`${id}-${name}`}
      label={t(`${name}Label`)}
      hint={t(`${name}Hint`, limits)}
      invalidLabel={t(`${name}Invalid`, limits)}
      placeholder={byDefault}
      overriddenLabel={t('changed')}
      resetLabel={t('reset')}
      disabled={disabled}
      onEdit={(text) => edit(name, text)}
      onReset={() => resetField(name)}
    />
  )
  /** `labels` has each choice by its value. The empty value takes the option out of the config. */
  function choice(name: 'locale' | 'hints', labels: Record<string, string>) {
    const chosen = model.field(name).text
    return (
      <div className="tn-field">
        <label htmlFor={`${id}-${name}`}>{t(`${name}Label`)}</label>
        <select
          id={`${id}-${name}`}
          aria-describedby={`${id}-${name}-hint`}
          value={chosen}
          disabled={disabled}
          onChange={({ target }) => edit(name, target.value)}
        >
          {/* A wrong value from the config file is listed too, so that it can be seen and changed. */}
          {Object.entries({ ...labels, [chosen]: labels[chosen] ?? chosen }).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <p id={`${id}-${name}-hint`}>{t(`${name}Hint`)}</p>
      </div>
    )
  }
  const labels = {
    unavailable: t('toolsOff'),
    readOnly: t('readOnly'),
    saveFailed: t('saveFailed'),
    save: t('save'),
    saving: t('saving'),
  }
  return (
    <div className="tn-form" onKeyDown={saveOnEnter}>
      <SettingsForm labels={labels} state={state} onSave={save} onDiscard={discard}>
        {textField('counter', 'calibrated')}
        {choice('locale', { '': t('localeOfDsh'), zh: '中文', en: 'English' })}
        {choice('hints', { '': t('hintsOn'), false: t('hintsOff') })}
        {textField('pageBytes', String(MAX_PAGE_BYTES))}
        {textField('prices', '')}
        {problem && (
          <p className="tn-problem" role="alert">
            <strong>{t('callsFail')}</strong> {problem}
          </p>
        )}
      </SettingsForm>
      <p className="tn-saved" role="status">
        {isSaved && !state.dirty && t('saved')}
      </p>
    </div>
  )
}
