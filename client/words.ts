// All of the page's wording. dsh falls back to English.
import * as cards from './cards/words'
import * as readout from './readout/words'
import * as settings from './settings/words'
import * as usage from './usage/words'

/** The name under which dsh keeps these dictionaries. */
export const NAMESPACE = 'token-native'

export const dictionaries = {
  en: { ...cards.en, ...readout.en, ...settings.en, ...usage.en },
  zh: { ...cards.zh, ...readout.zh, ...settings.zh, ...usage.zh },
}
export type Key = keyof typeof dictionaries.en
export type Translate = (key: Key, values?: Record<string, string | number>) => string
