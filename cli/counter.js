'use strict'
// Opens the counter that `--counter` names.
const { openCounter } = require('../native/counter')
const { withProgress } = require('./output')

/** @type {(flags: import('./types').Flags, voice: import('../report/types').Voice) => Promise<import('..').Counter>} */
exports.counterOf = (flags, voice) => {
  /** @type {number | undefined} */
  let totalBytes
  /** Here the progress line counts bytes, not files. @param {number} receivedBytes */
  const progress = (receivedBytes) => voice.words.fetchingTokenizer(receivedBytes, totalBytes)
  return withProgress({ ...voice, words: { ...voice.words, progress } }, (show) =>
    openCounter(flags.counter, (receivedBytes, total) => {
      totalBytes = total
      show?.(receivedBytes)
    }),
  )
}
