'use strict'
// Counters as callers name them, and as the addon takes them.
const { resolve } = require('node:path')
const check = require('./arguments')
const { binding } = require('./binding')
const { makeError } = require('./errors')

/** @type {WeakMap<object, import('./types').Loaded>} */
const handles = new WeakMap()

/** Short names for tokenizers on the hub. */
const ALIASES = new Map([['deepseek', 'hf:deepseek-ai/DeepSeek-V4-Pro']])

/**
 * @param {string} pathOrHub
 * @param {boolean} specialTokens
 * @param {import('./download').OnProgress} [onProgress]
 */
async function load(pathOrHub, specialTokens, onProgress) {
  const native = binding()
  const name = ALIASES.get(pathOrHub) ?? (pathOrHub.startsWith('hf:') ? pathOrHub : resolve(pathOrHub))
  const { path, handle } = name.startsWith('hf:')
    ? await require('./hub').loadFromHub(name, (file) => native.loadTokenizer(file, specialTokens, name), onProgress)
    : { path: name, handle: await native.loadTokenizer(name, specialTokens) }
  const tokenizer = Object.freeze({ name, path })
  handles.set(tokenizer, handle)
  return /** @type {import('..').Tokenizer} */ (tokenizer)
}

/** @type {typeof import('..').loadTokenizer} */
async function loadTokenizer(pathOrHub, options) {
  check.string('path', pathOrHub)
  const [specialTokens = false] = check.options(options, ['specialTokens'])
  return load(pathOrHub, check.boolean('specialTokens', specialTokens))
}

/**
 * @param {unknown} counter
 * @returns {import('./types').NativeCounter}
 */
function nativeCounter(counter = 'calibrated') {
  if (counter === 'classic') return binding().Estimator.Classic
  if (counter === 'calibrated') return binding().Estimator.Calibrated
  const handle = handles.get(/** @type {object} */ (counter))
  if (handle) return handle
  const expected = "'classic', 'calibrated' or the result of loadTokenizer"
  throw typeof counter === 'string'
    ? check.wrongValue(`counter must be ${expected}`)
    : check.wrongType('counter', expected, counter)
}

/**
 * The counter that a line of config or a flag names: an estimator, or else a tokenizer.
 * @param {string} name
 * @param {import('./download').OnProgress} [onProgress] called while a tokenizer is fetched
 * @returns {Promise<import('..').Counter>}
 */
async function openCounter(name = 'calibrated', onProgress) {
  if (name === 'classic' || name === 'calibrated') return name
  const pathOrHub = name.replace(/^~(?=[/\\])/, () => require('node:os').homedir())
  try {
    return await load(pathOrHub, false, onProgress)
  } catch (error) {
    // With nothing there, `clasic` or `owner/model` is more likely a wrong name than a wrong path.
    const isMissing = /** @type {import('./types').Failure} */ (error).reason === 'not-found'
    if (isMissing && /^\w[^/\\]*(\/[^/\\]+)?$/.test(name) && !require('node:fs').existsSync(name))
      throw makeError({ code: 'ERR_TOKENIZER', problem: 'unknownCounter', path: name })
    throw error
  }
}

module.exports = { loadTokenizer, nativeCounter, openCounter }
