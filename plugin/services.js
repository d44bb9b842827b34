'use strict'
// What the tools ask of dsh besides its tool registry. All of it is optional: a profile may leave a service out, and a
// later dsh may change one. So every answer is checked, and one that cannot be had never fails a call.
const { dirname, isAbsolute, resolve, sep } = require('node:path')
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
const isPath = (value) => typeof value === 'string' && isAbsolute(value)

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

/** dsh's shell tools, which spill a command's long output to files of their own. */
const SHELLS = ['bash', 'pwsh']

/**
 * Gives a function that tells where a call may read. `root` is the session's project, which under `dsh web` is not the
 * process's directory. Relative paths start at `cwd`, which the model can move. `alsoReadable` is where dsh has put
 * results that were too long for the model. No service names the shells' folder, so it is learnt from their results.
 * @param {Context} ctx
 * @returns {(exec?: Execution) => { root: string, cwd: string, alsoReadable: string[] }}
 */
function watchFolders(ctx) {
  /** @type {Set<string>} */
  const shellSpills = new Set()
  ctx.on('tools/result', (call, result) => {
    for (const stream of ['stdout', 'stderr']) {
      const file = ask(() => SHELLS.includes(call.name) && result.value?.[stream]?.spillPath, isPath)
      if (file) shellSpills.add(dirname(file))
    }
  })
  return (exec) => {
    const session = exec?.agent?.session
    const working = ask(() => session && ctx.get('workingDirectory')?.get(session), isPath)
    const root = ask(() => session?.header?.cwd, isPath) ?? working ?? process.cwd()
    const spills = ask(() => ctx.get('spillStore')?.root, isPath)
    return { root, cwd: working ?? root, alsoReadable: [...(spills ? [spills] : []), ...shellSpills] }
  }
}

/**
 * Whether `file` is a result that dsh spilled. Its name ends in `.txt` or `.log` whatever it holds, so it tells no format.
 * @type {(file: string, scope: { cwd?: string, alsoReadable?: string[] }) => boolean}
 */
const isSpilled = (file, { cwd = '', alsoReadable = [] }) =>
  alsoReadable.some((folder) => resolve(cwd, file).startsWith(folder + sep))

module.exports = { isSpilled, watchChosenLocale, watchFolders }
