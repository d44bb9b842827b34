'use strict'
// The library's functions on many files.
const { findSize } = require('../report/defaults')
const check = require('./arguments')
const { runJob } = require('./jobs')

const OPTIONS = ['counter', 'root', 'budget', 'encoding', 'signal']
const FIND_OPTIONS = [...OPTIONS, 'includeSecrets']
const PACK_OPTIONS = [...FIND_OPTIONS, 'query']

/**
 * The request and the job's options that a call's arguments come to.
 * @param {unknown} paths
 * @param {unknown[]} values of the options, in the order of {@link PACK_OPTIONS}
 */
function checked(paths, values) {
  const entries = []
  for (const index of check.array('paths', paths).keys()) {
    entries.push(check.string(`paths[${index}]`, check.property('paths', paths, index)))
    if (!entries[index]) throw check.wrongValue(`paths[${index}] must not be empty`)
  }
  const [counter, root = process.cwd(), budget, encoding, signal, includeSecrets, query] = values
  return {
    request: {
      paths: entries,
      scope: { root: check.string('root', root), confined: true },
      budget: budget === undefined ? undefined : check.whole('budget', budget, 0),
      encoding: check.optionalString('encoding', encoding),
      includeSecrets: includeSecrets === undefined ? undefined : check.boolean('includeSecrets', includeSecrets),
      query: check.optionalString('query', query),
    },
    jobOptions: { counter: /** @type {import('..').Counter} */ (counter), signal: check.signal(signal) },
  }
}

/** @type {typeof import('..').budgetOverview} */
exports.budgetOverview = async (paths, options) => {
  const { request, jobOptions } = checked(paths, check.options(options, OPTIONS))
  const answer = await runJob('overview', request, jobOptions)
  const { tokens, chars, files, folders, skipped, drop } = answer
  return { tokens, chars, files, folders, skipped, drop }
}

/** @type {typeof import('..').findPassages} */
exports.findPassages = async (query, paths = ['.'], options = undefined) => {
  const { request, jobOptions } = checked(paths, check.options(options, FIND_OPTIONS))
  const asked = { query: check.string('query', query), ...findSize(request.budget) }
  const { passages, more, tokens, absent, masked, skipped } = await runJob('find', { ...request, ...asked }, jobOptions)
  return { passages, more, tokens, absent, masked, skipped }
}

/** @type {typeof import('..').packFiles} */
exports.packFiles = async (paths, options) => {
  const { request, jobOptions } = checked(paths, check.options(options, PACK_OPTIONS))
  const budget = check.whole('budget', request.budget, 0)
  const { namedSkips: _, attachment, ...pack } = await runJob('pack', { ...request, budget }, jobOptions)
  return { text: String(attachment), ...pack }
}
