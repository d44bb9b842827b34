'use strict'
// What our part of dsh's page asks of the host. dsh checks the page's login before a request gets here.
const { isLocale, systemLocale } = require('../report/locale')

/** @import { Locale } from '../report/types' */
/** @import { Context } from './types' */

/**
 * Answers the page's requests for `api/token-native/<name>` with JSON. Headless has no page, and dsh 0.1 no such routes.
 * @type {(ctx: Context, name: string, method: 'GET' | 'POST', answer: (request: Request) => unknown) => void}
 */
function route(ctx, name, method, answer) {
  ctx.inject(['connection'], ({ connection }) => {
    connection.fetch?.register({
      path: `/api/token-native/${name}`,
      methods: [method],
      requestBody: 'buffered',
      fetch: async (/** @type {Request} */ request) => Response.json((await answer(request)) ?? {}),
    })
  })
}

/** @param {Request} request */
function localeIn(request) {
  const locale = new URL(request.url).searchParams.get('locale')
  return isLocale(locale) ? locale : undefined
}

/** It outlives the plugin, which dsh loads again whenever the config is saved. @type {Locale | undefined} */
let pageLocale

/**
 * Gives a function that tells the language of the page that was last in use. Until the user picks a language the page
 * follows the browser's, of which dsh's host knows nothing.
 * @param {Context} ctx
 */
function watchPageLocale(ctx) {
  route(ctx, 'language', 'POST', (request) => void (pageLocale = localeIn(request)))
  return () => pageLocale
}

/**
 * Lets the form ask what is wrong with the config that is in force.
 * @type {(ctx: Context, check: (locale: Locale) => Promise<unknown>) => void}
 */
function serveProblem(ctx, check) {
  route(ctx, 'problem', 'GET', (request) =>
    check(localeIn(request) ?? systemLocale()).then(
      () => ({}),
      (error) => ({ problem: error.message }),
    ),
  )
}

module.exports = { route, serveProblem, watchPageLocale }
