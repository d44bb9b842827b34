'use strict'
// `usage`: what dsh's sessions were billed.
const { binding } = require('../native/binding')
const { runJob } = require('../native/jobs')
const { usageJob } = require('../native/thinking')
const { usageBlocks } = require('../report/usage')
const { UsageError } = require('./grammar')
const { printJson, printReport, withProgress } = require('./output')
const { checkFlags, reportFailures } = require('./sessions')

/** There may be thousands, which would scroll the largest away. */
const FILES_ON_SCREEN = 30

/** Whether `table` can be shown with no name shortened. @param {import('../report/types').Table} table */
function fitsScreen(table) {
  if (!process.stdout.isTTY) return true
  const lines = require('./terminal').terminalText([table], Infinity, false).split('\n')
  return lines.every((line) => binding().terminalWidth(line) <= (process.stdout.columns || 80))
}

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  if (paths.length > 1) throw new UsageError('usage takes one folder')
  const { since, until, project, by, prices, counter } = flags
  const [request] = checkFlags(() => usageJob({ home: paths[0], since, until, project, by, prices, counter }))
  const answer = await withProgress(voice, (onProgress) => runJob('usage', request, { onProgress }))
  const maxRows = process.stdout.isTTY && request.by === 'file' ? FILES_ON_SCREEN : Infinity
  if (flags.json) printJson([answer])
  else printReport(usageBlocks(answer, request, voice.words, { fits: fitsScreen, maxRows }))
  return reportFailures(answer.failures, voice)
}
