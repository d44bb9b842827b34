'use strict'
// `dsh-token-native/tools`: gives dsh the tools, and leads its model to them. Nothing here throws while dsh starts,
// since that would stop it: a missing binary or a wrong config is the error of each call.
const { isLocale, systemLocale, wordsOf } = require('../report/locale')
const { callTool, declarationOf, textOf } = require('./call')
const { cardMeta } = require('./card-meta')
const { TOOLS } = require('./catalogue')
const { Config, MAX_PAGE_BYTES } = require('./config')
const { configuredCounter } = require('./counter')
const { addHints } = require('./hint')
const { markAsRead } = require('./observe')
const { OUTPUTS } = require('./outputs')
const { addAdvice } = require('./prompt')
const { serveProblem, watchPageLocale } = require('./routes')
const { watchChosenLocale, watchFolders } = require('./services')
const { serveUsage } = require('./usage')

/** @import { Context, Execution, Options, Tool } from './types' */

exports.name = 'dsh-token-native-tools'
exports.inject = ['tools']
exports.Config = Config

/** @type {(ctx: Context, config?: Options | null) => void} */
exports.apply = (ctx, given) => {
  const config = given ?? {}
  const [chosenLocale, pageLocale] = [watchChosenLocale(ctx), watchPageLocale(ctx)]
  const currentLocale = () =>
    isLocale(config.locale) ? config.locale : (chosenLocale() ?? pageLocale() ?? systemLocale())
  const words = () => wordsOf(currentLocale())
  const foldersOf = watchFolders(ctx)
  const counterFor = configuredCounter(config)
  const pageBytes = config.pageBytes ?? MAX_PAGE_BYTES
  /** Each call's card, by its arguments. When dsh asks for one, it gives only those and the model's page. */
  const cards = /** @type {WeakMap<object, object>} */ (new WeakMap())

  /** @type {(tool: Tool, values: object, exec?: Execution) => Promise<object>} */
  async function answer(tool, values, exec) {
    const [locale, folders, signal] = [currentLocale(), foldersOf(exec), exec?.signal]
    const counter = await counterFor(locale, signal)
    const result = await callTool(tool, values, { folders, counter, locale, pageBytes, signal })
    await markAsRead(ctx, result, folders.cwd, exec)
    cards.set(values, cardMeta(tool, result, folders.cwd))
    return result.value
  }

  for (const tool of TOOLS) {
    ctx.tools.register({
      ...declarationOf(tool),
      output: {
        schema: OUTPUTS[tool.job],
        render: (_args, value) => [{ type: 'text', text: textOf(tool, value) }],
        presentationMeta: (args) => cards.get(args) ?? {},
      },
      isConcurrencySafe: () => true,
      execute: (values, exec) =>
        answer(tool, values, exec).catch((error) => {
          // dsh's reason for a stop is a plain object, which it would print as `[object Object]`.
          throw exec?.signal?.aborted ? new Error(words().stopped, { cause: error }) : error
        }),
    })
  }
  serveProblem(ctx, counterFor)
  serveUsage(ctx, config)
  if (config.hints === false) return
  addAdvice(ctx)
  addHints(ctx, { foldersOf, words })
}
