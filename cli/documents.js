'use strict'
// `count`, `split`, `section` and `sections`: one job for each file, or for standard input.
const { runJob } = require('../native/jobs')
const { DEFAULT_BUDGET, DEFAULT_LEVEL } = require('../report/defaults')
const reports = require('../report/documents')
const { counted, title } = require('../report/lines')
const { counterOf } = require('./counter')
const { complain, printJson, printReport } = require('./output')
const { UsageError } = require('./grammar')

const STANDARD_INPUT = '-'

/** @type {(invocation: import('./types').Invocation) => object} */
function requestOf({ command, flags }) {
  const { budget, overlap = 0, title, line, level, chunk, json, jsonl, markdown, plain } = flags
  if (command === 'count') return {}
  if (command === 'split') {
    return {
      budget: budget ?? DEFAULT_BUDGET,
      overlap,
      choice: { title, line },
      chunk,
      texts: json || jsonl || false,
      markdown: plain ? false : markdown,
    }
  }
  return command === 'sections' ? { level: level ?? DEFAULT_LEVEL, budget } : { choice: { title, line, level } }
}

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
    const source = { scope: { root: '.', confined: false }, file: file === STANDARD_INPUT ? undefined : file }
    try {
      const answer = await runJob(job, { source, ...requestOf(invocation) }, { counter })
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
