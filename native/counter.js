'use strict'
// Counters as callers name them, and as the addon takes them.
const { resolve } = require('node:path')
const { string, wrongType, wrongValue } = require('./arguments')
const { binding } = require('./binding')

/** @type {WeakMap<object, import('./types').Loaded>} */
const handles = new WeakMap()

/** @type {typeof import('..').loadTokenizer} */
async function loadTokenizer(path) {
  const absolute = resolve(string('path', path))
  const tokenizer = Object.freeze({ path: absolute })
  handles.set(tokenizer, await binding().loadTokenizer(absolute))
  return /** @type {import('..').Tokenizer} */ (tokenizer)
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
    ? wrongValue(`counter must be ${expected}`)
    : wrongType('counter', expected, counter)
}

/**
 * The counter that a line of config or a flag names: an estimator, or else the path of a tokenizer.
 * @param {string} name
 * @returns {Promise<import('..').Counter>}
 */
async function openCounter(name = 'calibrated') {
  if (name === 'classic' || name === 'calibrated') return name
  return loadTokenizer(name.replace(/^~(?=[/\\])/, () => require('node:os').homedir()))
}

module.exports = { loadTokenizer, nativeCounter, openCounter }
