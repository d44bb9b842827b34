'use strict'
// Serves the Usage page its figures. No log is read until the page asks, and then off the event loop.
const { join, resolve } = require('node:path')
const { defaultHome, usageReport } = require('../native/thinking')
const { errorText } = require('../report/errors')
const { isLocale, systemLocale, wordsOf } = require('../report/locale')
const { localTime } = require('../report/usage')
const { firstRows } = require('../report/usage-figures')
const { route } = require('./routes')

/** @import { UsageOptions, UsageReport } from '..' */
/** @import { Context, Options } from './types' */

/**
 * The largest rows, out of `rowCount`. `problems` says what is missing from the figures, and `today` is the host's date.
 * @typedef {Omit<UsageReport, 'failures'> & { rowCount: number, problems: string[], today: string }} PageReport
 */
/** @typedef {PageReport | { error: string }} PageAnswer */

/** More rows would be slow to draw, and nobody would read them. */
const MAX_ROWS = 200

/** dsh's home, or the folder to which its config has moved the logs. @param {Context} ctx */
function logsFolder(ctx) {
  const [home, root] = [resolve(defaultHome()), ctx.get('sessionPersistence')?.root]
  return typeof root === 'string' && root !== join(home, 'sessions') ? root : home
}

/**
 * A price file that cannot be used costs the page its money, and not its tokens.
 * @type {(options: UsageOptions) => Promise<UsageReport>}
 */
async function reportDespitePrices(options) {
  try {
    return await usageReport(options)
  } catch (error) {
    if (options.prices === undefined) throw error
    const report = await usageReport({ ...options, prices: undefined })
    return { ...report, failures: [/** @type {Error} */ (error), ...report.failures] }
  }
}

/** @type {(request: Request, settings: UsageOptions) => Promise<PageAnswer>} */
async function answer({ url, signal }, settings) {
  const { since, by, locale } = Object.fromEntries(new URL(url).searchParams)
  const words = wordsOf(isLocale(locale) ? locale : systemLocale())
  /** @param {any} error */
  const worded = (error) => errorText(error, { words, surface: 'tool' })
  try {
    const options = /** @type {UsageOptions} */ ({ ...settings, since, by, signal })
    const { rows, failures, ...rest } = await reportDespitePrices(options)
    return {
      ...rest,
      rows: by === 'day' || by === 'month' ? rows : firstRows(rows, MAX_ROWS),
      rowCount: rows.length,
      problems: failures.map(worded),
      today: localTime(Date.now()).slice(0, 10),
    }
  } catch (error) {
    return { error: worded(error) }
  }
}

/** @type {(ctx: Context, config?: Options | null) => void} */
exports.serveUsage = (ctx, config) => {
  // One report at a time, so that however many pages are open, the tools' calls find a free thread.
  /** @type {Promise<unknown>} */
  let previous = Promise.resolve()
  route(ctx, 'usage', 'GET', (request) => {
    const next = () => answer(request, { home: logsFolder(ctx), prices: config?.prices ?? undefined })
    return (previous = previous.then(next, next))
  })
}
