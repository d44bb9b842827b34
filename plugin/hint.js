'use strict'
// When dsh's `read` cuts a file short, or refuses a document that we can read, adds the top of its outline and the call
// to make. This runs inside another tool's call, so whatever goes wrong here only means that there is no hint.
const { binding } = require('../native/binding')
const { runJob } = require('../native/jobs')
const { largestThatFits } = require('../report/fit')
const { clipped, printable } = require('../report/plain')
const { isSpilled } = require('./handed')
const { hasOurTools } = require('./prompt')

/** @import { Outline, Summary } from '../native/generated/documents' */
/** @import { Words } from '../report/types' */
/** @import { Context, Execution, Folders } from './types' */

/** A hint costs at most 300 tokens. It is measured by the calibrated estimate, so a margin is left. */
const MAX_ESTIMATED_TOKENS = 240
/** The longest that `read` waits for an outline. After that the hint only names the call to make. */
const PATIENCE_MS = 1000
/** The headings among which those of a hint are chosen. */
const MAX_HEADINGS = 2000
const MAX_ROWS = 60
const MAX_TITLE_CHARS = 60
/** dsh draws its card for `read` only from one block of text that ends so. A hint therefore goes before it. */
const READ_ENDING = '\n</content>'

/**
 * The last line that `read` showed, 0 if it refused the file as no text, and nothing if no hint is due. A model that
 * asks for certain lines knows where it is going, and one that pages on has had its hint.
 * @type {(args: { offset?: number, limit?: number }, result: any) => number | undefined}
 */
function whereReadStopped({ offset, limit }, { isError, error, value }) {
  if (isError) return error.info?.code === 'FS_NOT_TEXT' ? 0 : undefined
  const { lines, totalLines } = value
  const isCutShort = (offset ?? 1) === 1 && lines.length < Math.min(totalLines, limit ?? Infinity)
  return isCutShort ? lines.length : undefined
}

/**
 * Gives nothing if it takes too long. It counts by the estimate, since a tokenizer might have to be fetched first.
 * @type {(path: string, folders: Folders, stop?: AbortSignal) => Promise<Outline | undefined>}
 */
async function promptOutline(path, folders, stop) {
  const patience = new AbortController()
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS)
  const signal = AbortSignal.any([patience.signal, ...(stop ? [stop] : [])])
  /** @type {import('../native/generated/documents').Source} */
  const source = {
    input: { file: { scope: { ...folders, confined: true }, path } },
    format: isSpilled(path, folders) ? 'markdown' : 'ofInput',
    readableTitles: true,
  }
  try {
    const request = { source, maxOutlineRows: MAX_HEADINGS, extent: { maxRows: MAX_HEADINGS } }
    return /** @type {Outline} */ (await runJob('section', request, { signal }))
  } catch (error) {
    if (signal.aborted) return undefined
    throw error
  } finally {
    clearTimeout(timer)
  }
}

/**
 * As many headings as fit, in the file's order. Higher levels have the first claim, then what `read` has not shown, then
 * the larger sections.
 * @type {(outline: Outline, lastShown: number, words: Words) => string}
 */
function hintText({ headings, count, converted }, lastShown, words) {
  const isShown = (/** @type {Summary} */ heading) => Number(!converted && heading.endLine <= lastShown)
  const ranked = headings.toSorted((a, b) => a.level - b.level || isShown(a) - isShown(b) || b.est - a.est)
  /** @param {number} rows */
  function withRows(rows) {
    if (rows === 0) return words.hintCall
    const chosen = ranked.slice(0, rows).sort((a, b) => a.startLine - b.startLine)
    const top = ranked[0]?.level ?? 1
    const lines = chosen.map(
      ({ level, startLine, title }) =>
        `${' '.repeat(level - top)}${startLine} ${printable(clipped(title, MAX_TITLE_CHARS))}`,
    )
    return [words.hintOutline(rows, count), ...lines, words.hintCall].join('\n')
  }
  const fits = (/** @type {number} */ rows) => binding().countCalibrated(withRows(rows)) <= MAX_ESTIMATED_TOKENS
  return withRows(largestThatFits(0, Math.min(ranked.length, MAX_ROWS), fits))
}

/** @type {(text: string, hint: string) => string} */
const withHint = (text, hint) =>
  text.endsWith(READ_ENDING) ? `${text.slice(0, -READ_ENDING.length)}\n\n${hint}${READ_ENDING}` : `${text}\n\n${hint}`

/**
 * @param {Context} ctx
 * @param {{ foldersOf(exec: Execution): Folders, words(): Words }} host
 */
function addHints(ctx, { foldersOf, words }) {
  /** @type {(exec: any, result: any, decision: any) => Promise<object>} */
  async function hinted(exec, result, decision) {
    // A Code Mode program gets the value, and no model reads the text.
    if (exec.parent !== undefined || decision.kind !== 'accept' || 'value' in decision) return decision
    const lastShown = whereReadStopped(exec.arguments, result)
    if (lastShown === undefined || !hasOurTools(ctx, exec.agent)) return decision
    const outline = await promptOutline(exec.arguments.file_path, foldersOf(exec), exec.signal)
    const hint = outline ? hintText(outline, lastShown, words()) : words().hintCall
    const [first, ...others] = decision.content ?? result.content
    return { ...decision, content: [{ ...first, text: withHint(first.text, hint) }, ...others] }
  }
  ctx.on('tools/post-execute', async (exec, result, next) => {
    const decision = await next()
    return exec.name === 'read' ? hinted(exec, result, decision).catch(() => decision) : decision
  })
}

module.exports = { addHints }
