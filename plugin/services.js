'use strict'
// What the tools ask of dsh besides its tool registry. All of it is optional: a profile may leave a service out, and a
// later dsh may change one. So every answer is checked, and one that cannot be had never fails a call.
const { isAbsolute } = require('node:path')
const { isLocale } = require('../report/locale')

/** @import { Context, Execution } from './types' */

/**
 * @template Answer
 * @param {() => unknown} question
 * @param {(answer: unknown) => answer is Answer} isUsable
 * @returns {Answer | undefined}
 */
function ask(question, isUsable) {
  try {
    const answer = question()
    return isUsable(answer) ? answer : undefined
  } catch {
    return undefined
  }
}

/**
 * @param {unknown} value
 * @returns {value is string}
 */
const isFolder = (value) => typeof value === 'string' && isAbsolute(value)

/**
 * Gives a function that tells the language that the user picked in dsh's settings. There is none until they pick one,
 * and none in headless. To describe its settings dsh reads the whole profile from disk, so the answer is kept until
 * they change.
 * @param {Context} ctx
 */
function watchChosenLocale(ctx) {
  /** @type {{ ns: string, value?: { preference?: unknown } }[] | undefined} */
  let settings
  ctx.on('settings/document-updated', () => (settings = undefined))
  return () => {
    settings ??= ask(() => ctx.get('settings')?.describe(), Array.isArray)
    return ask(() => settings?.find(({ ns }) => ns === 'locale')?.value?.preference, isLocale)
  }
}

/**
 * Where a call may read. `root` is the session's project, which under `dsh web` is not the process's directory. Relative
 * paths start at `cwd`, which the model can move. dsh writes results that are too long for the model to its spill folder.
 * @type {(ctx: Context, exec?: Execution) => { root: string, cwd: string, alsoReadable: string[] }}
 */
function foldersOf(ctx, exec) {
  const session = exec?.agent?.session
  const working = ask(() => session && ctx.get('workingDirectory')?.get(session), isFolder)
  const root = ask(() => session?.header?.cwd, isFolder) ?? working ?? process.cwd()
  const spill = ask(() => ctx.get('spillStore')?.root, isFolder)
  return { root, cwd: working ?? root, alsoReadable: spill ? [spill] : [] }
}

module.exports = { foldersOf, watchChosenLocale }
