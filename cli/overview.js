'use strict'
// `overview`.
const { runJob } = require('../native/jobs')
const { counted } = require('../report/lines')
const { overview, requireFiles } = require('../report/overview')
const { counterOf } = require('./counter')
const { printJson, printReport, withProgress } = require('./output')

const TERMINAL_ROWS = 20
const OVER_BUDGET = 3

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  const counter = await counterOf(flags, voice)
  const request = {
    scope: { root: '.', confined: false },
    paths: paths.length > 0 ? paths : ['.'],
    budget: flags.budget,
  }
  const answer = await withProgress(voice, (onProgress) => runJob('overview', request, { counter, onProgress }))
  const value = { ...requireFiles(answer, voice.words), ...counted(counter) }
  // Set before anything is written, so that a reader who closes the pipe early does not hide it.
  process.exitCode = value.drop > 0 ? OVER_BUDGET : 0
  if (flags.json) printJson([value])
  else printReport(overview(value, voice, flags.top ?? (process.stdout.isTTY ? TERMINAL_ROWS : Infinity)))
  return process.exitCode
}
