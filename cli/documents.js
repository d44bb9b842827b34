'use strict'
// `count`, `split`, `section` and `sections`: one job for each file, or for standard input.
const { runJob } = require('../native/jobs')
const { anyFile, formatNamed } = require('../native/source')
const { DEFAULT_BUDGET } = require('../report/defaults')
const reports = require('../report/documents')
const { counted, title } = require('../report/lines')
const { counterOf } = require('./counter')
const { complain, printJson, printReport } = require('./output')
const { UsageError } = require('./grammar')

const STANDARD_INPUT = '-'

/** @type {(invocation: import('./types').Invocation) => object} */
function requestOf({ command, flags }) {
  const { budget, overlap = 0, title, line, level, chunk, json, jsonl, context } = flags
  if (command === 'count') return { choice: { title, line } }
  if (command === 'section') return { choice: { title, line, level } }
  if (command === 'sections') return { choice: { title, line }, level, budget }
  const texts = json || jsonl
  return {
    choice: { title, line },
    budget: budget ?? DEFAULT_BUDGET,
    overlap,
    breakAt: flags['break-at'],
    context,
    chunk,
    texts,
  }
}

/** @type {(file: string, flags: import('./types').Flags) => import('../native/generated/documents').Source} */
const sourceOf = (file, { filename, encoding, markdown, plain, json, jsonl }) => ({
  input: file === STANDARD_INPUT ? 'stdin' : anyFile(file),
  format: formatNamed(filename, plain ? false : markdown),
  encoding,
  readableTitles: !json && !jsonl,
})

/** @type {import('./types').Run} */
exports.run = async (invocation, voice) => {
  const { paths, flags } = invocation
  const job = /** @type {'count' | 'split' | 'section' | 'sections'} */ (invocation.command)
  if (paths.length === 0 && require('node:tty').isatty(0))
    throw new UsageError(`${job} needs a file, or text on standard input`)
  const counter = await counterOf(flags, voice)
  const several = paths.length > 1
  /** @type {any[]} */
  const values = []
  let status = 0
  for (const file of paths.length > 0 ? paths : [STANDARD_INPUT]) {
    try {
      const answer = await runJob(
        job,
        { source: { ...sourceOf(file, flags), isAmongMany: several }, ...requestOf(invocation) },
        { counter },
      )
      /** @type {any} */
      const value = { file, ...answer, ...counted(counter) }
      if (flags.jsonl) printJson(value.chunks.map((/** @type {object} */ chunk) => ({ file, ...chunk })))
      else if (flags.json || (several && job === 'count')) values.push(value)
      else printReport([...(several ? [title(`==> ${file} <==`)] : []), ...reports[job](value, voice)])
    } catch (error) {
      status = complain(error, voice)
    }
  }
  if (flags.json) printJson(several ? [values] : values)
  else if (values.length > 0) printReport(reports.counts(values, voice))
  return status
}
