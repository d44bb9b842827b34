'use strict'
// The tools' config: what it may hold, and the schema through which dsh's Plugins page edits it.
const { isLocale } = require('../report/locale')

/** dsh cuts the middle out of a result that is larger than this, unless its own config says less. */
const MAX_PAGE_BYTES = 50_000
const MIN_PAGE_BYTES = 4000

/** A path that is absolute or starts at the home folder. A relative one would start wherever dsh was started. */
const FULL_PATH = /^(~|[A-Za-z]:)?[/\\]./

/** Whether each option's value is allowed. A counter's name is checked further when it is opened. */
const OPTIONS = {
  counter: (/** @type {unknown} */ value) => typeof value === 'string' && value !== '',
  locale: isLocale,
  hints: (/** @type {unknown} */ value) => typeof value === 'boolean',
  pageBytes: (/** @type {unknown} */ value) =>
    Number.isInteger(value) && Number(value) >= MIN_PAGE_BYTES && Number(value) <= MAX_PAGE_BYTES,
  prices: (/** @type {unknown} */ value) => typeof value === 'string' && FULL_PATH.test(value),
}

/**
 * What is wrong with `config`, if anything. An option that is left empty in YAML has its default.
 * @type {(config: unknown, words: import('../report/types').Words) => string | undefined}
 */
function configProblem(config, words) {
  if (typeof config !== 'object' || Array.isArray(config)) return words.configNotMapping
  for (const [name, value] of Object.entries(config ?? {})) {
    if (!Object.hasOwn(OPTIONS, name)) return words.unknownOption(name, Object.keys(OPTIONS))
    const option = /** @type {keyof typeof OPTIONS} */ (name)
    if (value !== null && value !== undefined && !OPTIONS[option](value))
      return words.optionMustBe[option](MIN_PAGE_BYTES, MAX_PAGE_BYTES)
  }
  return undefined
}

/**
 * A schema in the shape of dsh's `schemastery`, which a plugin that is linked from a folder cannot import.
 * @type {(plain: object, live?: object) => object}
 */
const schema = (plain, live) => ({
  ...plain,
  ...live,
  [Symbol.for('schemastery')]: true,
  toJSON: () => structuredClone(plain),
})

/** dsh offers a form only the fields that are `volatile`. */
const FIELD = { type: 'any', meta: { volatile: true } }
/** @type {(field: object) => Record<string, object>} */
const fieldsOf = (field) => Object.fromEntries(Object.keys(OPTIONS).map((name) => [name, field]))

/**
 * It accepts anything, since a refusal would stop dsh from starting. Because the vendor is not `schemastery`, dsh
 * applies a change by loading the plugin again, so `apply` always gets plain values.
 */
const Config = schema(
  { type: 'object', meta: {}, dict: fieldsOf(FIELD) },
  {
    dict: fieldsOf(schema(FIELD)),
    '~standard': {
      version: 1,
      vendor: 'dsh-token-native',
      validate: (/** @type {unknown} */ value) => ({ value: value ?? {} }),
    },
  },
)

module.exports = { Config, configProblem, FULL_PATH, MAX_PAGE_BYTES, MIN_PAGE_BYTES, OPTIONS }
