'use strict'
// The library's functions on a session's events and logs.
const { join, resolve } = require('node:path')
const check = require('./arguments')
const { binding } = require('./binding')
const { makeError } = require('./errors')
const { applyThinking, viewThinking } = require('./fold')
const { runJob } = require('./jobs')

const ESTIMATORS = /** @type {const} */ (['calibrated', 'classic'])
const GROUPINGS = /** @type {const} */ (['day', 'month', 'model', 'project', 'session', 'tool', 'file'])
const USAGE_OPTIONS = ['home', 'since', 'until', 'project', 'by', 'prices', 'counter', 'signal']

/** A path with the user's home for a leading `~`, as dsh reads those in its environment. @param {string} path */
const expandHome = (path) => (/^~($|[/\\])/.test(path) ? join(require('node:os').homedir(), path.slice(2)) : path)

/** Like dsh, this takes a blank `DSH_HOME` for none. */
const defaultHome = () => expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh')

/** @type {(name: string, value: unknown) => string} */
const pathOption = (name, value) => expandHome(check.string(name, value))

/**
 * Left out, it is the first of `choices`.
 * @type {<Choice extends string>(name: string, choices: readonly Choice[], value: unknown) => Choice}
 */
function oneOf(name, choices, value = choices[0]) {
  const given = check.string(name, value)
  const choice = choices.find((known) => known === given)
  if (!choice) throw check.wrongValue(`${name} must be one of ${choices.join(', ')}; got "${given}"`)
  return choice
}

/** @param {unknown} options */
const estimatorIn = (options) => oneOf('counter', ESTIMATORS, check.options(options, ['counter'])[0])

/**
 * The local midnight that starts the day that `value` names, or one `daysLater`.
 * @type {(name: string, value: unknown, daysLater: number) => number | undefined}
 */
function midnightMs(name, value, daysLater) {
  if (value === undefined) return undefined
  const text = check.string(name, value)
  const isDaysBack = /^\d{1,5}d$/.test(text)
  // `Date` takes 30 February for a day in March, so a date must also come back as it was written.
  const isDate = /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)
  if (!isDaysBack && !isDate)
    throw check.wrongValue(`${name} must be a date such as 2027-01-31, or days back such as 7d; got "${text}"`)
  const day = isDate ? new Date(`${text}T12:00`) : new Date()
  day.setDate(day.getDate() - (isDate ? 0 : parseInt(text)) + daysLater)
  return day.setHours(0, 0, 0, 0)
}

/**
 * Checks the options of a usage report, and gives the request and the options of its job.
 * @type {(options: unknown) => [import('./types').Jobs['usage']['request'], import('./types').JobOptions]}
 */
function usageJob(options) {
  const [home = defaultHome(), since, until, project, by, prices, counter, signal] = check.options(
    options,
    USAGE_OPTIONS,
  )
  const [startMs, endMs] = [midnightMs('since', since, 0), midnightMs('until', until, 1)]
  if ((startMs ?? -Infinity) >= (endMs ?? Infinity)) throw check.wrongValue('since must not be later than until')
  const isObject = typeof prices === 'object' && prices !== null
  const request = {
    home: pathOption('home', home),
    startMs,
    endMs,
    project: project === undefined ? undefined : resolve(pathOption('project', project)),
    by: oneOf('by', GROUPINGS, by),
    pricesPath: prices === undefined || isObject ? undefined : pathOption('prices', prices),
    estimator: oneOf('counter', ESTIMATORS, counter),
  }
  return [request, { text: isObject ? JSON.stringify(prices) : undefined, signal: check.signal(signal) }]
}

/** @type {typeof import('..').initThinking} */
function initThinking(inheritedEventCount = 0, options = undefined) {
  const inherited = check.whole('inheritedEventCount', inheritedEventCount, 0)
  return { head: binding().initHead(inherited, estimatorIn(options) === 'classic'), rows: [] }
}

/** @type {typeof import('..').foldSessionLog} */
const foldSessionLog = async (path, options) =>
  (await runJob('log', { path: pathOption('path', path), estimator: estimatorIn(options) })).view

/** @type {typeof import('..').usageReport} */
async function usageReport(options) {
  const report = await runJob('usage', ...usageJob(options))
  return { ...report, failures: /** @type {import('./types').Failure[]} */ (report.failures).map(makeError) }
}

module.exports = {
  applyThinking,
  defaultHome,
  estimatorIn,
  foldSessionLog,
  initThinking,
  usageJob,
  usageReport,
  viewThinking,
}
