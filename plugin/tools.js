'use strict'
// `dsh-token-native/tools`: registers the five tools. Nothing here throws while dsh starts, since that would stop it:
// a missing binary or a wrong config is the error of each call.
const { openCounter } = require('../native/counter')
const { errorText } = require('../report/errors')
const { isLocale, systemLocale, wordsOf } = require('../report/locale')
const { plainText } = require('../report/plain')
const results = require('../report/results')
const { Arguments } = require('./arguments')
const { TOOLS } = require('./catalogue')
const { OUTPUTS } = require('./outputs')
const { foldersOf, watchChosenLocale } = require('./services')

/** @import { Context, Execution } from './types' */

/** @param {any} config */
function configProblem(config) {
  if (typeof config !== 'object') return 'it must be a mapping'
  const { counter, locale, ...unknown } = config
  if (counter != null && (typeof counter !== 'string' || !counter))
    return 'counter must be classic, calibrated or the path of a tokenizer'
  if (locale != null && !isLocale(locale)) return 'locale must be zh or en'
  return Object.keys(unknown).map((key) => `${key} is not an option; there are counter and locale`)[0]
}

exports.name = 'dsh-token-native-tools'
exports.inject = ['tools']

/** @type {(ctx: Context, config?: { counter?: string, locale?: string } | null) => void} */
exports.apply = (ctx, config) => {
  const problem = configProblem(config ?? {})
  const chosenLocale = watchChosenLocale(ctx)
  const currentLocale = () => (isLocale(config?.locale) ? config.locale : (chosenLocale() ?? systemLocale()))

  /** @type {Promise<import('..').Counter> | undefined} */
  let opening
  // A load that failed is tried again by the next call, so putting the file in place needs no restart.
  const counterOnce = () =>
    (opening ??= openCounter(config?.counter ?? undefined).catch((error) => {
      opening = undefined
      throw error
    }))

  for (const { name, description, parameters, required, job, run } of TOOLS) {
    /** @type {(values: unknown, exec?: Execution) => Promise<object>} */
    const execute = async (values, exec) => {
      const locale = currentLocale()
      const words = wordsOf(locale)
      try {
        if (problem) throw new Error(words.badConfig(problem))
        const args = new Arguments(values, words)
        const scope = { ...foldersOf(ctx, exec), confined: true, page: args.position('page') ?? 1 }
        const counter = await counterOnce()
        return {
          ...(await run({ args, scope, words, options: { counter, signal: exec?.signal } })),
          ...results.counted(counter),
          locale,
        }
      } catch (error) {
        if (exec?.signal?.aborted) throw error
        const failure = /** @type {import('../native/types').Failure} */ (error)
        throw Object.assign(new Error(errorText(failure, { words, surface: 'tool' }), { cause: error }), {
          code: failure.code,
        })
      }
    }
    /** @type {(args: unknown, value: any) => object[]} */
    const render = (_args, value) => [
      { type: 'text', text: plainText(results[job](value, { words: wordsOf(value.locale), surface: 'tool' })) },
    ]

    ctx.tools.register({
      name,
      description,
      parameters: { type: 'object', properties: parameters, ...(required && { required }) },
      output: { schema: OUTPUTS[job], render },
      isConcurrencySafe: () => true,
      execute,
    })
  }
}
