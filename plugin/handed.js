'use strict'
// The files outside its project that dsh handed to a session: attachments, and results that were too long for the model.
//
// They are found in the session's own events. So they are still known after a restart, a fork has its parent's, and no
// session has another's. Only a notice in a result's text names a spilled file, and a project's text can imitate one,
// so a path counts only if it is also named as dsh names such files.
const { isAbsolute, join, resolve, sep } = require('node:path')

/** @import { Session } from './types' */
/** @typedef {{ root?: string, fileHostPath(attachment: unknown): string | undefined }} Attachments */

/** How the path of a spilled file ends: one of a tool's result, or one of a command's output. */
const SPILL_ENDING = String.raw`[/\\](?:session-[\da-f]{12}[/\\]+[\da-f]{12}-[\w.~-]+\.txt|dsh-subprocess-\d+-\d+-[\da-f]{12}-std(?:out|err)\.log)`
const SPILL = new RegExp(`${SPILL_ENDING}$`)
/** dsh's notices, of which one lists several files. */
const NOTICE = new RegExp(
  String.raw`(?<=stored at: |full output: |\.log, |"locator": ?")[^\n"]{1,500}?${SPILL_ENDING}`,
  'g',
)
/** The folder of one attachment, below the store's `files`. */
const ATTACHMENT_FOLDER = /^[\da-f]{2}[/\\][\da-f]{64}/

/**
 * A message's blocks. dsh 0.1 nests those of a tool's result.
 * @type {(message: any) => any[]}
 */
const blocksOf = (message) =>
  Array.isArray(message?.content)
    ? message.content.flatMap((/** @type {any} */ block) => [block, ...blocksOf(block)])
    : []

/**
 * The attachments that a prompt names by their path, as dsh tells a model to do when it hands one to a subagent.
 * @type {(text: string, attachments?: Attachments) => string[]}
 */
function namedAttachments(text, attachments) {
  if (!attachments?.root) return []
  const store = join(attachments.root, 'files', sep)
  const folders = text.split(store).slice(1)
  return folders.flatMap((rest) => ATTACHMENT_FOLDER.exec(rest)?.map((folder) => store + folder) ?? [])
}

/** @type {(event: { type: string, data: any }, attachments?: Attachments) => (string | undefined)[]} */
function handedBy({ type, data }, attachments) {
  const isPrompt = type === 'user/message'
  if (!isPrompt && type !== 'tool/result') return []
  return blocksOf(isPrompt ? data : data.message).flatMap((block) => {
    if (block.type === 'file') return [attachments?.fileHostPath(block.attachment)]
    if (block.type !== 'text') return []
    return [...(block.text.match(NOTICE) ?? []), ...(isPrompt ? namedAttachments(block.text, attachments) : [])]
  })
}

/** What has been handed to one session. Each event is looked at once. */
class Handed {
  /** @type {Set<string>} */
  #paths = new Set()
  #eventsSeen = 0

  /** @param {unknown} path */
  add(path) {
    if (typeof path === 'string' && isAbsolute(path)) this.#paths.add(resolve(path))
  }

  /**
   * @param {Session} session
   * @param {Attachments} [attachments] dsh's store
   */
  catchUp(session, attachments) {
    // The first is dsh 0.2's, and the second is 0.1's.
    const events = session.snapshotEvents?.(this.#eventsSeen) ?? session.events?.slice(this.#eventsSeen) ?? []
    for (const event of events) {
      this.#eventsSeen++
      for (const path of handedBy(event, attachments)) this.add(path)
    }
  }

  get paths() {
    return [...this.#paths]
  }
}

/**
 * Whether `file` is a result that dsh spilled. Its name ends in `.txt` or `.log` whatever it holds, so it tells no format.
 * @type {(file: string, scope: { cwd?: string, alsoReadable?: string[] }) => boolean}
 */
function isSpilled(file, { cwd = '', alsoReadable = [] }) {
  const path = resolve(cwd, file)
  return SPILL.test(path) && alsoReadable.includes(path)
}

module.exports = { Handed, isSpilled }
