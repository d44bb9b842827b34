'use strict'
// The counter that the tools' config names. To ask for it is also to check the config.
const { openCounter } = require('../native/counter')
const { errorText } = require('../report/errors')
const { voiceOf, worded } = require('./call')
const { configProblem } = require('./config')

/** @import { Counter } from '..' */

/**
 * Gives a function that opens the counter when it is first needed. After a failure the next call tries again, so putting
 * a tokenizer in place needs no restart. A call that is stopped does not wait for a download, which goes on for the next.
 * @param {string | undefined} name
 * @returns {(signal?: AbortSignal) => Promise<Counter>}
 */
function counterOpener(name) {
  /** @type {Promise<Counter> | undefined} */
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

/**
 * Gives a function that gives the counter, or rejects with what is wrong with the config.
 * @param {import('./types').Options} config
 * @returns {(locale: import('../report/types').Locale, signal?: AbortSignal) => Promise<Counter>}
 */
function configuredCounter(config) {
  const open = counterOpener(config.counter ?? undefined)
  return async (locale, signal) => {
    const voice = voiceOf(locale)
    const problem = configProblem(config, voice.words)
    if (problem) throw new Error(voice.words.badConfig(problem))
    return open(signal).catch((error) => {
      const text = errorText(error, voice)
      throw worded(error.code === 'ERR_TOKENIZER' ? voice.words.badConfig(text) : text, error)
    })
  }
}

module.exports = { configuredCounter }
