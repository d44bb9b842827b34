'use strict'
// `overview`.
const { openCounter } = require('../native/counter')
const { runJob } = require('../native/jobs')
const { requireFiles } = require('../report/errors')
const results = require('../report/results')
const { printJson, printReport, withProgress } = require('./output')

const TERMINAL_ROWS = 20
const OVER_BUDGET = 3

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  const counter = await openCounter(flags.counter)
  const request = { root: '.', confined: false, paths: paths.length > 0 ? paths : ['.'], budget: flags.budget }
  const answer = await withProgress(voice, (onProgress) => runJob('overview', request, { counter, onProgress }))
  const value = { ...requireFiles(answer, voice.words), ...results.counted(counter) }
  // Set before anything is written, so that a reader who closes the pipe early does not hide it.
  process.exitCode = value.drop > 0 ? OVER_BUDGET : 0
  if (flags.json) printJson([value])
  else printReport(results.overview(value, voice, flags.top ?? (process.stdout.isTTY ? TERMINAL_ROWS : Infinity)))
  return process.exitCode
}
