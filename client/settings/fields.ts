// What each field of the form accepts. An empty one takes its option out of the config.
import type { FieldSpec } from '@deepseek-ai/dsh-client-ui-primitives'
import { OPTIONS } from '../../plugin/config'

export type FieldName = keyof typeof OPTIONS

/** A relative path is refused: it would start wherever dsh was started, and is more likely a mistyped name. */
const COUNTER = /^(calibrated|classic|deepseek|hf:[\w.-]+\/[\w.-]+|(~|[A-Za-z]:)?[/\\].+)$/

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
  field('counter', (text) => COUNTER.test(text) && text),
  field('locale', (text) => text),
  field('pageBytes', Number),
]
