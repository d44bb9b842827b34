// The tools' config as a form, in dsh's own frame and fields.
import {
  type FormState,
  SettingsForm,
  type SettingsFormModel,
  SettingsValueField,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { useId } from 'react'
import { MAX_PAGE_BYTES, MIN_PAGE_BYTES } from '../../plugin/config'
import type { Translate } from '../words'

/** Each language in its own words. */
const LANGUAGES: Record<string, string> = { zh: '中文', en: 'English' }

export function Form({ model, state, t }: { model: SettingsFormModel; state: FormState; t: Translate }) {
  const id = useId()
  const { edit, resetField, save, discard } = model.actions()
  const disabled = !state.writable || state.saving
  const limits = { min: MIN_PAGE_BYTES, max: MAX_PAGE_BYTES }
  const locale = model.field('locale').text

  const textField = (name: 'counter' | 'pageBytes', byDefault: string) => (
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
  const labels = {
    unavailable: t('toolsOff'),
    readOnly: t('readOnly'),
    saveFailed: t('saveFailed'),
    save: t('save'),
    saving: t('saving'),
  }
  return (
    <SettingsForm labels={labels} state={state} onSave={save} onDiscard={discard}>
      {textField('counter', 'calibrated')}
      <div className="tn-field">
        <label htmlFor={`${id}-locale`}>{t('localeLabel')}</label>
        <select
          id={`${id}-locale`}
          aria-describedby={`${id}-locale-hint`}
          value={locale}
          disabled={disabled}
          onChange={({ target }) => edit('locale', target.value)}
        >
          {/* A wrong value from the config file is listed too, so that it can be seen and changed. */}
          {[...new Set(['', ...Object.keys(LANGUAGES), locale])].map((value) => (
            <option key={value} value={value}>
              {value === '' ? t('localeOfDsh') : (LANGUAGES[value] ?? value)}
            </option>
          ))}
        </select>
        <p id={`${id}-locale-hint`}>{t('localeHint')}</p>
      </div>
      {textField('pageBytes', String(MAX_PAGE_BYTES))}
    </SettingsForm>
  )
}
