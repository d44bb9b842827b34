// What each field of the form accepts. An empty one takes its option out of the config.
import type { FieldSpec } from '@deepseek-ai/dsh-client-ui-primitives'
import { FULL_PATH, OPTIONS } from '../../plugin/config'

export type FieldName = keyof typeof OPTIONS

/** Any other counter is a path. A relative one is refused, since it is more likely a mistyped name. */
const COUNTER_NAME = /^(calibrated|classic|deepseek|hf:[\w.-]+(\/[\w.-]+)?)$/

function field(name: FieldName, read: (text: string) => unknown): FieldSpec {
  return {
    field: name,
    format: (value) => String(value ?? ''),
    parse(text) {
      if (text.trim() === '') return { kind: 'clear' }
      const value = read(text.trim())
      return OPTIONS[name](value) ? { kind: 'set', value } : undefined
    },
  }
}

export const FIELDS = [
  field('counter', (text) => (COUNTER_NAME.test(text) || FULL_PATH.test(text)) && text),
  field('locale', (text) => text),
  // Hints are on unless they are switched off, so `true` shows as the default does.
  {
    ...field('hints', (text) => text !== 'false'),
    format: (value: unknown) => (value === true ? '' : String(value ?? '')),
  },
  field('pageBytes', Number),
  field('prices', (text) => text),
]
