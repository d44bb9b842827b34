'use strict'
// `usage`: what dsh's sessions were billed.
const { runJob } = require('../native/jobs')
const { usageJob } = require('../native/thinking')
const { usageBlocks } = require('../report/usage')
const { UsageError } = require('./grammar')
const { printJson, printReport, withProgress } = require('./output')
const { checkFlags, reportFailures } = require('./sessions')

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  if (paths.length > 1) throw new UsageError('usage takes one folder')
  const { since, until, by, prices, counter } = flags
  const [request] = checkFlags(() => usageJob({ home: paths[0], since, until, by, prices, counter }))
  const answer = await withProgress(voice, (onProgress) => runJob('usage', request, { onProgress }))
  if (flags.json) printJson([answer])
  else printReport(usageBlocks(answer, request, voice.words, process.stdout.isTTY ? process.stdout.columns : Infinity))
  return reportFailures(answer.failures, voice)
}
