'use strict'
// `pack`. The prompt goes to standard output, and what became of each file to standard error.
const { runJob } = require('../native/jobs')
const { counted } = require('../report/lines')
const { packed } = require('../report/pack')
const { plainText } = require('../report/plain')
const { counterOf } = require('./counter')
const { UsageError } = require('./grammar')
const { printJson, printText, withProgress } = require('./output')

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  const { budget, encoding, query } = flags
  if (budget === undefined) throw new UsageError('pack needs --budget')
  const counter = await counterOf(flags, voice)
  const request = {
    scope: { root: '.', confined: false },
    paths: paths.length > 0 ? paths : ['.'],
    budget,
    encoding,
    query,
    includeSecrets: flags['include-secrets'],
  }
  const { attachment: prompt, ...answer } = await withProgress(voice, (onProgress) =>
    runJob('pack', request, { counter, onProgress }),
  )
  const value = { ...answer, budget, ...counted(counter) }
  const holdsNoFile = value.whole.length + value.excerpted.length + value.outlined.length === 0
  // Set before anything is written, so that a reader who closes the pipe early does not hide it.
  process.exitCode = value.namedSkips.length > 0 || holdsNoFile ? 1 : 0
  if (flags.json) printJson([{ text: String(prompt), ...value }])
  else {
    printText(prompt)
    process.stderr.write(`${plainText(packed(value, voice))}\n`)
  }
  return process.exitCode
}
