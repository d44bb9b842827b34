'use strict'
// Errors in the reader's language.
const { plainText, shortPath } = require('./plain')
const { moreLine } = require('./lines')
const { skippedLines } = require('./overview')

/**
 * @param {import('../native/types').Failure} error
 * @param {import('./types').Voice} voice
 */
function errorText(error, voice) {
  const { words } = voice
  const line = words.errors[error.code ?? '']?.(error) ?? String(error.message)
  /** @type {import('./types').Block[]} */
  const blocks = [error.path ? line.replace(error.path, () => shortPath(error.path)) : line]
  if (error.code === 'ERR_NO_HEADING') {
    const titles = error.titles.map((/** @type {string} */ title) => `- ${title}`)
    blocks.push(words.titles(error.total), ...titles, ...moreLine(error.total - titles.length, voice))
  } else if (error.code === 'ERR_NOTHING_READ') {
    blocks.push(...skippedLines(error.answer, voice))
  }
  return plainText(blocks)
}

module.exports = { errorText }
