'use strict'
// `overview`, which with a limit is also a check for CI.
const { runJob } = require('../native/jobs')
const { counted } = require('../report/lines')
const { overview, requireFiles } = require('../report/overview')
const { plainText } = require('../report/plain')
const { skippedTable } = require('../report/skipped')
const { counterOf } = require('./counter')
const { printJson, printReport, withProgress } = require('./output')

const TERMINAL_ROWS = 20
const NOT_ALL_COUNTED = 1
const OVER_A_LIMIT = 3

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  const { budget, each, encoding } = flags
  const counter = await counterOf(flags, voice)
  const scope = { root: '.', confined: false }
  const request = { scope, paths: paths.length > 0 ? paths : ['.'], budget, each, encoding }
  const answer = await withProgress(voice, (onProgress) => runJob('overview', request, { counter, onProgress }))
  const value = { ...requireFiles(answer, voice.words), ...counted(counter), page: 1, pages: 1 }
  const isIncomplete = (budget ?? each) !== undefined && value.missed.length > 0
  // Set before anything is written, so that a reader who closes the pipe early does not hide it.
  process.exitCode = isIncomplete ? NOT_ALL_COUNTED : value.drop > 0 || value.overEach ? OVER_A_LIMIT : 0
  if (flags.json) printJson([value])
  else printReport(overview(value, voice, flags.top ?? (process.stdout.isTTY ? TERMINAL_ROWS : Infinity)))
  if (isIncomplete)
    process.stderr.write(`dsh-tokens: ${plainText([voice.words.missed, skippedTable(value.missed, voice)])}\n`)
  return process.exitCode
}
