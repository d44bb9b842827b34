'use strict'
// `dsh-token-native/tools`: registers the five tools. Nothing here throws while dsh starts, since that would stop it:
// a missing binary or a wrong config is the error of each call.
const { resolve: resolvePath } = require('node:path')
const { openCounter } = require('../native/counter')
const { shortWithin } = require('../native/fit')
const { errorText } = require('../report/errors')
const { counted } = require('../report/lines')
const { isLocale, systemLocale, wordsOf } = require('../report/locale')
const { plainText } = require('../report/plain')
const { Arguments } = require('./arguments')
const { cardMeta } = require('./card-meta')
const { TOOLS } = require('./catalogue')
const { Config, configProblem, MAX_PAGE_BYTES } = require('./config')
const { OUTPUTS } = require('./outputs')
const { serveProblem, watchPageLocale } = require('./routes')
const { watchChosenLocale, watchFolders } = require('./services')

/** @import { Failure } from '../native/types' */
/** @import { Locale, Voice } from '../report/types' */
/** @import { Context, Execution, Options, Tool } from './types' */

/** @type {(locale: Locale) => Voice} */
const voiceOf = (locale) => ({ words: wordsOf(locale), surface: 'tool' })

/** @type {(message: string, cause: Failure) => Error} */
const worded = (message, cause) => Object.assign(new Error(message, { cause }), { code: cause.code })

/**
 * Gives a function that opens the counter when it is first needed. After a failure the next call tries again, so putting
 * a tokenizer in place needs no restart. A call that is stopped does not wait for a download, which goes on for the next.
 * @param {string | undefined} name
 * @returns {(signal?: AbortSignal) => Promise<import('..').Counter>}
 */
function counterOpener(name) {
  /** @type {Promise<import('..').Counter> | undefined} */
  let opening
  return (signal) =>
    new Promise((resolve, reject) => {
      opening ??= openCounter(name).catch((error) => {
        opening = undefined
        throw error
      })
      signal?.addEventListener('abort', reject)
      opening.then(resolve, reject).finally(() => signal?.removeEventListener('abort', reject))
    })
}

exports.name = 'dsh-token-native-tools'
exports.inject = ['tools']
exports.Config = Config

/** @type {(ctx: Context, config?: Options | null) => void} */
exports.apply = (ctx, config) => {
  const chosenLocale = watchChosenLocale(ctx)
  const pageLocale = watchPageLocale(ctx)
  const currentLocale = () =>
    isLocale(config?.locale) ? config.locale : (chosenLocale() ?? pageLocale() ?? systemLocale())
  const foldersOf = watchFolders(ctx)
  const counterOnce = counterOpener(config?.counter ?? undefined)
  /** The file that each call read, by its arguments: dsh asks for a card's data without saying where the call ran. */
  const filesRead = /** @type {WeakMap<object, string>} */ (new WeakMap())
  const pageBytes = config?.pageBytes ?? MAX_PAGE_BYTES

  /** @type {(voice: Voice, signal?: AbortSignal) => Promise<import('..').Counter>} */
  async function configuredCounter(voice, signal) {
    const problem = configProblem(config ?? {}, voice.words)
    if (problem) throw new Error(voice.words.badConfig(problem))
    return counterOnce(signal).catch((error) => {
      const text = errorText(error, voice, shortWithin(pageBytes))
      throw worded(error.code === 'ERR_TOKENIZER' ? voice.words.badConfig(text) : text, error)
    })
  }

  /** @type {(tool: Tool, values: unknown, exec?: Execution) => Promise<object>} */
  async function answer({ parameters, run }, values, exec) {
    const locale = currentLocale()
    const voice = voiceOf(locale)
    const counter = await configuredCounter(voice, exec?.signal)
    try {
      const args = new Arguments(values, voice.words, Object.keys(parameters))
      const scope = { ...foldersOf(exec), confined: true }
      const file = 'file' in parameters && args.string('file')
      if (file) filesRead.set(/** @type {object} */ (values), resolvePath(scope.cwd, file))
      const { page } = await run({
        args,
        scope,
        words: voice.words,
        counted: counted(counter),
        pageBytes,
        options: { counter, signal: exec?.signal },
      })
      return { ...page, ...counted(counter), locale }
    } catch (error) {
      const failure = /** @type {Failure} */ (error)
      throw worded(errorText(failure, voice, shortWithin(pageBytes)), failure)
    }
  }

  serveProblem(ctx, (locale) => configuredCounter(voiceOf(locale)))

  for (const tool of TOOLS) {
    const { name, description, parameters, required, job, report } = tool
    /** @type {(values: unknown, exec?: Execution) => Promise<object>} */
    const execute = (values, exec) =>
      answer(tool, values, exec).catch((error) => {
        // dsh's reason for a stop is a plain object, which it would print as `[object Object]`.
        throw exec?.signal?.aborted ? new Error(wordsOf(currentLocale()).stopped, { cause: error }) : error
      })
    /** @type {(value: any) => string} */
    const textOf = (value) => plainText(report(value, voiceOf(value.locale)))

    ctx.tools.register({
      name,
      description,
      parameters: { type: 'object', properties: parameters, ...(required && { required }) },
      output: {
        schema: OUTPUTS[job],
        render: (_args, value) => [{ type: 'text', text: textOf(value) }],
        presentationMeta: (args, value) =>
          cardMeta(job, value, { told: () => textOf(value), path: filesRead.get(args) }),
      },
      isConcurrencySafe: () => true,
      execute,
    })
  }
}
