'use strict'
// What the tools ask of dsh besides its tool registry. All of it is optional: a profile may leave a service out, and a
// later dsh may change one. So every answer is checked, and one that cannot be had never fails a call.
const { isAbsolute } = require('node:path')
const { isLocale } = require('../report/locale')
const { Handed, isSpilled } = require('./handed')

/** @import { Context, Execution, Session } from './types' */

/**
 * What `question` gives, or nothing if it throws.
 * @param {() => unknown} question
 */
function attempt(question) {
  try {
    return question()
  } catch {
    return undefined
  }
}

/**
 * @template Answer
 * @param {() => unknown} question
 * @param {(answer: unknown) => answer is Answer} isUsable
 * @returns {Answer | undefined}
 */
function ask(question, isUsable) {
  const answer = attempt(question)
  return isUsable(answer) ? answer : undefined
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
 * process's directory. Relative paths start at `cwd`, which the model can move. `alsoReadable` is what dsh has handed
 * to the session.
 * @param {Context} ctx
 * @returns {(exec?: Execution) => import('./types').Folders}
 */
function watchFolders(ctx) {
  /** @type {WeakMap<Session, InstanceType<typeof Handed>>} */
  const bySession = new WeakMap()
  /** @param {Session} session */
  function handedTo(session) {
    const handed = bySession.get(session) ?? new Handed()
    bySession.set(session, handed)
    return handed
  }
  // A Code Mode program gets a command's value, which the session's events do not hold.
  ctx.on('tools/result', (call, result) => {
    if (!SHELLS.includes(call.name)) return
    for (const stream of ['stdout', 'stderr'])
      attempt(() => handedTo(call.agent.session).add(result.value[stream].spillPath))
  })
  return (exec) => {
    const session = exec?.agent?.session
    const working = ask(() => session && ctx.get('workingDirectory')?.get(session), isPath)
    const root = ask(() => session?.header?.cwd, isPath) ?? working ?? process.cwd()
    const handed = session && handedTo(session)
    if (handed) attempt(() => handed.catchUp(session, ctx.get('attachments')))
    return { root, cwd: working ?? root, alsoReadable: handed?.paths ?? [] }
  }
}

module.exports = { isSpilled, watchChosenLocale, watchFolders }
