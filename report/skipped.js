'use strict'
// What a job on many files did not read.
const { title } = require('./lines')
const { shortPath } = require('./plain')

/** @import { Skipped } from '../native/generated/files' */
/** @import { Block, Voice } from './types' */
/**
 * Where the list has been cut short, `skippedByReason` counts them all. `missed` are among them.
 * @typedef {{ skipped: Skipped[], missed: Skipped[], skippedByReason?: { reason: Skipped['reason'], count: number }[] }} Skips
 */

/** @type {(skipped: Skipped[], voice: Voice) => import('./types').Table} */
const skippedTable = (skipped, { words }) => ({
  columns: 'et',
  rows: skipped.map(({ path, reason }) => ({ lead: '- ', cells: [shortPath(path), words.reasons[reason]] })),
})

/** @type {(skipped: Skipped[]) => NonNullable<Skips['skippedByReason']>} */
function countsByReason(skipped) {
  const reasons = [...new Set(skipped.map((skip) => skip.reason))]
  return reasons.map((reason) => ({ reason, count: skipped.filter((skip) => skip.reason === reason).length }))
}

/**
 * The first `top` skips by name, and the others as a count for each reason. Binary files that nobody named are only counted.
 * @type {(value: Skips, voice: Voice, top?: number) => Block[]}
 */
function listSkipped({ skipped, missed, skippedByReason = countsByReason(skipped) }, voice, top = Infinity) {
  const total = skippedByReason.reduce((sum, { count }) => sum + count, 0)
  if (total === 0) return []
  const missedPaths = new Set(missed.map((skip) => skip.path))
  const named = skipped.filter(({ path, reason }) => reason !== 'binary' || missedPaths.has(path)).slice(0, top)
  const others = skippedByReason.flatMap(({ reason, count }) => {
    const left = count - named.filter((skip) => skip.reason === reason).length
    return left > 0 ? [{ path: voice.words.skippedAlike(left, left < count), reason }] : []
  })
  return [title(voice.words.skipped(total)), skippedTable([...named, ...others], voice)]
}

/**
 * Passes on an answer that has some file in it, and otherwise throws an error that lists what was skipped.
 * @template {Skips & { fileCount: number }} Answer
 * @param {Answer} answer
 * @param {import('./types').Words} words
 */
function requireFiles(answer, words) {
  if (answer.fileCount > 0) return answer
  throw Object.assign(new Error(words.nothingReadable), { code: 'ERR_NOTHING_READ', answer })
}

module.exports = { listSkipped, requireFiles, skippedTable }
