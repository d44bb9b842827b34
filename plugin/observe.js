'use strict'
// Tells dsh that the model has seen a file whose text we showed, since `edit` refuses a file that it has not.
//
// dsh remembers the file's version, and refuses again once that has changed. A search does not know beforehand which
// files it will show, so the version is taken afterwards, and counts only if the file then still holds the very text
// that was shown. That also rules out text that was decoded, or in which a secret was masked.

/** @import { Context, Execution, Result } from './types' */

/** A larger file is not read a second time, and so has to go through `read` before an edit. */
const MAX_BYTES = 8 << 20

/**
 * The pieces of text in a tool's result, by the file that they are from. A converted document's text is not the file's.
 * @type {(result: Result) => Map<string, string[]>}
 */
function shownTexts({ value, file }) {
  const pieces = value.passages ?? (file ? [{ ...value, ...value.chunks?.[0], path: file }] : [])
  const byFile = new Map()
  for (const { path, text, converted } of pieces)
    if (text && !converted) byFile.set(path, [...(byFile.get(path) ?? []), text])
  return byFile
}

/**
 * Never rejects: a host without these services goes without.
 * @type {(ctx: Context, result: Result, cwd: string, exec?: Execution) => Promise<unknown>}
 */
function markAsRead(ctx, result, cwd, exec) {
  /** @param {[string, string[]]} shown */
  async function mark([path, texts]) {
    const [fs, signal] = [ctx.get('fs'), exec?.signal]
    const target = await fs.resolve(path, { cwd, signal })
    const { version, size } = await fs.stat(target, signal)
    if (!(size <= MAX_BYTES)) return
    const contents = await fs.readText(target, signal)
    if (texts.every((text) => contents.includes(text.replace(/^\uFEFF/, ''))))
      ctx.emit('fs/observed', target, { kind: 'present', version }, exec)
  }
  return Promise.allSettled([...shownTexts(result)].map(mark))
}

module.exports = { markAsRead }
