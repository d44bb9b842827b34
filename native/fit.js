'use strict'
// Sizes a listing or an error from the text that the model will really get.
const { plainText } = require('../report/plain')
const { binding } = require('./binding')
const { nativeCounter } = require('./counter')

/** A listing costs at most 1,500 tokens. It is measured by the calibrated estimate, so a margin is left. */
const MAX_ESTIMATED_TOKENS = 1350
/** In odd names, such as hashes, an ASCII character can cost this much, and any other a token for each of its bytes. */
const ODD_ASCII_TOKENS = 0.65

/** The most that a bare list of names may cost, which can be twice its estimate. @param {string} list */
function mostTokensOf(list) {
  const others = list.replace(/\p{ASCII}/gu, '')
  return (list.length - others.length) * ODD_ASCII_TOKENS + Buffer.byteLength(others)
}

/**
 * Gives the test of whether a report is short enough for a tool to give, where the host takes `maxBytes`.
 * @type {(maxBytes?: number) => import('../report/types').IsShort}
 */
exports.shortWithin =
  (maxBytes = Infinity) =>
  (blocks, names = []) => {
    const [text, list] = [plainText(blocks), plainText(names)]
    const { countCalibrated } = binding()
    const extraTokens = Math.max(0, mostTokensOf(list) - countCalibrated(list))
    return countCalibrated(text) + extraTokens <= MAX_ESTIMATED_TOKENS && Buffer.byteLength(text) <= maxBytes
  }

/**
 * Gives the test of whether a report is within a budget that the caller has set.
 * @type {(maxTokens: number, counter: import('..').Counter, maxBytes?: number) => import('../report/types').IsShort}
 */
exports.withinTokens =
  (maxTokens, counter, maxBytes = Infinity) =>
  (blocks) => {
    const text = plainText(blocks)
    return binding().countExact(text, nativeCounter(counter)) <= maxTokens && Buffer.byteLength(text) <= maxBytes
  }
