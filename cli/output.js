'use strict'
// Writes results, errors and progress.
const { plainText, printable, UNSAFE } = require('../report/plain')

process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  // A reader such as `head` has seen enough.
  if (error.code === 'EPIPE') process.exit(process.exitCode ?? 0)
  process.stderr.write(`dsh-tokens: ${error.message}\n`)
  process.exit(1)
})

/** @param {string} text */
function printLine(text) {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`)
}

/** Files' text as it is, but on a terminal with symbols for its control characters. @param {Buffer} text */
function printText(text) {
  process.stdout.write(process.stdout.isTTY ? String(text).replace(/[^\t\r\n]+|\r(?!\n)/g, printable) : text)
}

/**
 * On a terminal in columns, with bars and colour; otherwise just as the tools word it.
 * @param {import('../report/types').Block[]} blocks
 */
function printReport(blocks) {
  if (!process.stdout.isTTY) return printLine(plainText(blocks))
  const colour = !process.env.NO_COLOR && process.env.TERM !== 'dumb'
  printLine(require('./terminal').terminalText(blocks, process.stdout.columns || 80, colour))
}

/**
 * Each value on a line of its own.
 * @param {unknown[]} values
 */
function printJson(values) {
  const escape = (/** @type {string} */ character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  let batch = ''
  for (const value of values) {
    const json = JSON.stringify(value)
    batch += `${process.stdout.isTTY ? json.replace(UNSAFE, escape) : json}\n`
    if (batch.length < 1 << 16) continue
    printLine(batch)
    batch = ''
  }
  if (batch) printLine(batch)
}

/**
 * Reports an error and gives the exit status for it.
 * @param {unknown} error
 * @param {import('../report/types').Voice} voice
 */
function complain(error, voice) {
  const text = require('../report/errors').errorText(/** @type {import('../native/types').Failure} */ (error), voice)
  process.stderr.write(`dsh-tokens: ${text}\n`)
  return 1
}

/**
 * Shows on a terminal how far a long job has got, and clears the line afterwards.
 * @template T
 * @param {import('../report/types').Voice} voice
 * @param {(onProgress?: (filesRead: number) => void) => Promise<T>} work
 */
async function withProgress({ words }, work) {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work()
  let shown = false
  try {
    return await work((filesRead) => {
      shown = true
      process.stderr.write(`\r${words.progress(filesRead)}\x1B[K`)
    })
  } finally {
    if (shown) process.stderr.write('\r\x1B[K')
  }
}

module.exports = { complain, printJson, printLine, printReport, printText, withProgress }
