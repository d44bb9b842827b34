'use strict'
// The library's functions on many files.
const check = require('./arguments')
const { runJob } = require('./jobs')

const OPTIONS = ['counter', 'root', 'budget', 'encoding', 'signal']

/**
 * The request and the job's options that a call's arguments come to.
 * @param {unknown} paths
 * @param {unknown} options
 */
function checked(paths, options) {
  const entries = []
  for (const index of check.array('paths', paths).keys()) {
    entries.push(check.string(`paths[${index}]`, check.property('paths', paths, index)))
    if (!entries[index]) throw check.wrongValue(`paths[${index}] must not be empty`)
  }
  const [counter, root = process.cwd(), budget, encoding, signal] = check.options(options, OPTIONS)
  return {
    request: {
      paths: entries,
      scope: { root: check.string('root', root), confined: true },
      budget: budget === undefined ? undefined : check.whole('budget', budget, 0),
      encoding: check.optionalString('encoding', encoding),
    },
    jobOptions: { counter: /** @type {import('..').Counter} */ (counter), signal: check.signal(signal) },
  }
}

/** @type {typeof import('..').budgetOverview} */
exports.budgetOverview = async (paths, options) => {
  const { request, jobOptions } = checked(paths, options)
  const answer = await runJob('overview', { ...request, withoutAdvice: true }, jobOptions)
  const { tokens, chars, files, folders, skipped, drop } = answer
  return { tokens, chars, files, folders, skipped, drop }
}

/** @type {typeof import('..').packFiles} */
exports.packFiles = async (paths, options) => {
  const { request, jobOptions } = checked(paths, options)
  const budget = check.whole('budget', request.budget, 0)
  const { namedSkips: _, attachment, ...pack } = await runJob('pack', { ...request, budget }, jobOptions)
  return { text: String(attachment), ...pack }
}
