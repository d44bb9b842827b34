'use strict'
// Reports as plain text, in which a user's text cannot forge a line or drive a terminal.

/** Control characters, line separators, and the marks that reverse the direction of text. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu
const MAX_PATH_CHARS = 300

/**
 * `text` on one line, with a visible symbol for each control character.
 * @param {string} text
 */
const printable = (text) =>
  text.replace(UNSAFE, (character) =>
    character < ' ' ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : '\uFFFD',
  )

/**
 * A path cut down to its end, which keeps any one row of a page small.
 * @param {string} path
 */
const shortPath = (path, maxChars = MAX_PATH_CHARS) =>
  path.length > maxChars ? `…${[...path].slice(-maxChars).join('')}` : path

/**
 * The first `maxChars` of `text`, and an ellipsis if there are more.
 * @type {(text: string, maxChars: number) => string}
 */
function clipped(text, maxChars) {
  if (text.length <= maxChars) return text
  const characters = Array.from(text.slice(0, 2 * maxChars + 1))
  return characters.length > maxChars ? `${characters.slice(0, maxChars).join('')}…` : text
}

/** @param {import('./types').Row} row */
function rowText({ lead, cells, warning }) {
  let text = ''
  for (const cell of cells) if (cell) text += text ? ` | ${cell}` : cell
  return lead + text + (warning ? `  ${warning}` : '')
}

/** @param {import('./types').Block} block */
function blockText(block) {
  if (typeof block === 'string') return [printable(block)]
  if ('line' in block) return [printable(block.line)]
  if ('body' in block) return [block.body]
  const lines = block.rows.map(rowText)
  if (block.header) lines.unshift(block.header.join(' | '))
  // One search of a long table costs far less than one for each row, and nearly always finds nothing.
  const isSafe = lines.join('').search(UNSAFE) < 0
  return lines.length === 0 ? [] : [(isSafe ? lines : lines.map(printable)).join('\n')]
}

/** @param {import('./types').Block[]} blocks */
const plainText = (blocks) => blocks.flatMap(blockText).join('\n')

module.exports = { clipped, MAX_PATH_CHARS, plainText, printable, shortPath, UNSAFE }
