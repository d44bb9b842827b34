'use strict'
// `overview`, which with a limit is also a check for CI.
const { shortWithin } = require('../native/fit')
const { runJob } = require('../native/jobs')
const { counted, moreLine } = require('../report/lines')
const { overview } = require('../report/overview')
const { overviewPage, rowsThrough } = require('../report/pages')
const { plainText } = require('../report/plain')
const { requireFiles, skippedTable } = require('../report/skipped')
const { counterOf } = require('./counter')
const { printJson, printReport, withProgress } = require('./output')

const LISTED_ROWS = 20
const NOT_ALL_COUNTED = 1
const OVER_A_LIMIT = 3

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  const { budget, each, encoding } = flags
  const counter = await counterOf(flags, voice)
  const scope = { root: '.', confined: false }
  // A check of each file lists all that fail it.
  const top = flags.top ?? (each && LISTED_ROWS)
  const maxRows = flags.json || top ? undefined : rowsThrough('files', 1)
  const request = { scope, paths: paths.length > 0 ? paths : ['.'], budget, each, encoding, maxRows }
  const answer = await withProgress(voice, (onProgress) => runJob('overview', request, { counter, onProgress }))
  const value = { ...requireFiles(answer, voice.words), ...counted(counter), page: 1, pages: 1 }
  const isIncomplete = (budget ?? each) !== undefined && value.missed.length > 0
  // Set before anything is written, so that a reader who closes the pipe early does not hide it.
  process.exitCode = isIncomplete ? NOT_ALL_COUNTED : value.drop > 0 || value.overEach ? OVER_A_LIMIT : 0
  if (flags.json) printJson([value])
  else if (top) printReport(overview(value, voice, top))
  else printReport(overview({ ...overviewPage(value, 1, voice, shortWithin()), leaveOut: value.leaveOut }, voice))
  if (isIncomplete)
    process.stderr.write(
      `dsh-tokens: ${plainText([voice.words.missed, skippedTable(value.missed, voice), ...moreLine(value.missedCount - value.missed.length, voice)])}\n`,
    )
  return process.exitCode
}
