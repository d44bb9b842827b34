'use strict'
// The tool that ranks many files.
const { runJob } = require('../native/jobs')
const { overview, requireFiles } = require('../report/overview')
const { number, page, string } = require('./parameters')

/** @type {import('./types').Tool} */
exports.overviewTool = {
  name: 'budget_overview',
  description: 'Rank files by tokens, total them per folder, and say what to drop to fit a budget.',
  parameters: {
    files: string('Up to 50 files, folders, globs or !globs to leave out, separated by commas or newlines'),
    budget: number('Total token budget'),
    page,
  },
  required: ['files'],
  job: 'overview',
  report: overview,
  async run({ args, scope, words, options }) {
    const paths = args.string('files')
    if (!paths?.trim()) throw new TypeError(words.required('files'))
    return requireFiles(
      await runJob(
        'overview',
        {
          scope: /** @type {typeof scope} */ ({ ...scope, page: undefined }),
          paths,
          budget: args.optionalBudget(),
          page: args.position('page') ?? 1,
        },
        options,
      ),
      words,
    )
  },
}
