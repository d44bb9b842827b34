'use strict'
// One call of a tool, for any host: from the model's arguments to the value and the words that it gets back.
const { shortWithin } = require('../native/fit')
const { errorText } = require('../report/errors')
const { counted } = require('../report/lines')
const { wordsOf } = require('../report/locale')
const { plainText } = require('../report/plain')
const { Arguments } = require('./arguments')

/** @import { Failure } from '../native/types' */
/** @import { Locale, Voice } from '../report/types' */
/** @import { Result, Setting, Tool } from './types' */

/** @type {(locale: Locale) => Voice} */
const voiceOf = (locale) => ({ words: wordsOf(locale), surface: 'tool' })

/** @type {(message: string, cause: Failure) => Error} */
const worded = (message, cause) => Object.assign(new Error(message, { cause }), { code: cause.code })

/** What a host tells the model of a tool. @param {Tool} tool */
const declarationOf = ({ name, description, parameters, required }) => ({
  name,
  description,
  parameters: { type: /** @type {const} */ ('object'), properties: parameters, ...(required && { required }) },
})

/** What the model reads. @type {(tool: Tool, value: any) => string} */
const textOf = ({ report }, value) => plainText(report(value, voiceOf(value.locale)))

/**
 * Rejects with an error that is worded for the model.
 * @type {(tool: Tool, values: unknown, setting: Setting) => Promise<Result>}
 */
async function callTool({ parameters, run }, values, { folders, counter, locale, pageBytes, signal }) {
  const voice = voiceOf(locale)
  try {
    const args = new Arguments(values, voice.words, Object.keys(parameters))
    const { page, whole } = await run({
      args,
      scope: { ...folders, confined: true },
      words: voice.words,
      counted: counted(counter),
      pageBytes,
      options: { counter, signal },
    })
    const file = 'file' in parameters ? args.string('file') : undefined
    return { value: { ...page, ...counted(counter), locale }, whole, file }
  } catch (error) {
    const failure = /** @type {Failure} */ (error)
    throw worded(errorText(failure, voice, shortWithin(pageBytes)), failure)
  }
}

module.exports = { callTool, declarationOf, textOf, voiceOf, worded }
