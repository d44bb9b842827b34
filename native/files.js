'use strict'
// The library's functions on many files.
const check = require('./arguments')
const { runJob } = require('./jobs')

const OVERVIEW_OPTIONS = ['counter', 'root', 'budget', 'signal']

/** @type {typeof import('..').budgetOverview} */
exports.budgetOverview = async (paths, options) => {
  const entries = []
  for (const index of check.array('paths', paths).keys()) {
    entries.push(check.string(`paths[${index}]`, check.property('paths', paths, index)))
    if (!entries[index]) throw check.wrongValue(`paths[${index}] must not be empty`)
  }
  const [counter, root = process.cwd(), budget, signal] = check.options(options, OVERVIEW_OPTIONS)
  const request = {
    paths: entries,
    scope: { root: check.string('root', root), confined: true },
    budget: budget === undefined ? undefined : check.whole('budget', budget, 0),
  }
  const answer = await runJob('overview', request, {
    counter: /** @type {import('..').Counter} */ (counter),
    signal: check.signal(signal),
  })
  const { tokens, chars, files, folders, skipped, drop } = answer
  return { tokens, chars, files, folders, skipped, drop }
}
