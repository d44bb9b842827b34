'use strict'
// Sizes a tool's listing or error from the text that the model will really get.
const { binding } = require('../native/binding')
const { plainText } = require('./plain')

/** @import { Block } from './types' */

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
 * Whether a report is short enough for a tool to give. `names` are those of its blocks that are a bare list of names.
 * @type {(blocks: Block[], pageBytes?: number, names?: Block[]) => boolean}
 */
function isShort(blocks, pageBytes = Infinity, names = []) {
  const [text, list] = [plainText(blocks), plainText(names)]
  const { countCalibrated } = binding()
  const extraTokens = Math.max(0, mostTokensOf(list) - countCalibrated(list))
  return countCalibrated(text) + extraTokens <= MAX_ESTIMATED_TOKENS && Buffer.byteLength(text) <= pageBytes
}

/**
 * The largest whole number from `least` to `most` that `fits`, or `least` if none does. A smaller number must fit
 * whenever a larger one does.
 * @type {(least: number, most: number, fits: (size: number) => boolean) => number}
 */
function largestThatFits(least, most, fits) {
  if (most <= least || fits(most)) return most
  let [fitting, tooLarge] = [least, most]
  while (tooLarge - fitting > 1) {
    const middle = (fitting + tooLarge) >> 1
    if (fits(middle)) fitting = middle
    else tooLarge = middle
  }
  return fitting
}

module.exports = { isShort, largestThatFits }
