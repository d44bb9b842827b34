'use strict'
// The tool that ranks many files.
const { runJob } = require('../native/jobs')
const { MAX_LEFT_OUT } = require('../report/leave-out')
const { overview, requireFiles } = require('../report/overview')
const { overviewPage, rowsThrough } = require('../report/overview-pages')
const { number, page, string } = require('./parameters')

/** @type {import('./types').Tool} */
exports.overviewTool = {
  name: 'budget_overview',
  description:
    'Before reading many files, learn their tokens, the largest folders and files, and what to leave out to fit a budget. Skips what Git ignores.',
  parameters: {
    files: string('Up to 50 files, folders, globs or !globs to leave out, separated by commas or newlines'),
    budget: number('Total token budget'),
    encoding: string('If not UTF-8, e.g. gb18030'),
    page,
  },
  required: ['files'],
  job: 'overview',
  report: overview,
  async run({ args, scope, words, options, pageBytes, counted }) {
    const paths = args.string('files')
    if (!paths?.trim()) throw new TypeError(words.required('files'))
    const wanted = args.position('page') ?? 1
    const request = {
      scope,
      paths,
      budget: args.optionalBudget(),
      encoding: args.string('encoding') || undefined,
      maxRows: rowsThrough(wanted),
      maxLeftOut: MAX_LEFT_OUT,
    }
    const answer = requireFiles(await runJob('overview', request, options), words)
    return overviewPage({ ...answer, ...counted }, wanted, { words, surface: 'tool' }, pageBytes)
  },
}
