'use strict'
// `find`: the passages that answer a question.
const { withinTokens } = require('../native/fit')
const { runJob } = require('../native/jobs')
const { findSize } = require('../report/defaults')
const { found, foundWithin } = require('../report/find')
const { counted } = require('../report/lines')
const { requireFiles } = require('../report/skipped')
const { counterOf } = require('./counter')
const { printJson, printReport, withProgress } = require('./output')

/** @type {import('./types').Run} */
exports.run = async ({ paths: [query = '', ...paths], flags }, voice) => {
  const { budget, encoding } = flags
  const counter = await counterOf(flags, voice)
  const request = {
    scope: { root: '.', confined: false },
    paths: paths.length > 0 ? paths : ['.'],
    query,
    ...findSize(budget),
    encoding,
    includeSecrets: flags['include-secrets'],
  }
  const answer = await withProgress(voice, (onProgress) => runJob('find', request, { counter, onProgress }))
  // A line break ends what is printed.
  const value = foundWithin(requireFiles(answer, voice.words), voice, withinTokens(answer.maxTokens - 1, counter))
  // Set before anything is written, so that a reader who closes the pipe early does not hide it.
  process.exitCode = answer.missed.some((skip) => paths.includes(skip.path)) ? 1 : 0
  if (flags.json) printJson([{ ...value, ...counted(counter) }])
  else printReport(found(value, voice))
  return process.exitCode
}
