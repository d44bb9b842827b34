'use strict'
// What a job on many files did not read.
const { title } = require('./lines')
const { shortPath } = require('./plain')

/** @import { Block, Voice } from './types' */
/** @import { OverviewAnswer } from '../native/generated/files' */
/** @typedef {Pick<OverviewAnswer, 'skipped' | 'skippedCount' | 'skippedByReason'>} Skips */

/** @type {(skipped: Skips['skipped'], voice: Voice) => import('./types').Table} */
const skippedTable = (skipped, { words }) => ({
  columns: 'et',
  rows: skipped.map(({ path, reason }) => ({ lead: '- ', cells: [shortPath(path), words.reasons[reason]] })),
})

/**
 * The first `top` skips by name, and the others as a count for each reason.
 * @type {(value: Skips, voice: Voice, top?: number) => Block[]}
 */
function listSkipped({ skipped, skippedCount, skippedByReason }, voice, top = Infinity) {
  if (skippedCount === 0) return []
  const named = skipped.slice(0, top)
  const others = skippedByReason.flatMap(({ reason, count }) => {
    const left = count - named.filter((skip) => skip.reason === reason).length
    return left > 0 ? [{ path: voice.words.skippedAlike(left, left < count), reason }] : []
  })
  return [title(voice.words.skipped(skippedCount)), skippedTable([...named, ...others], voice)]
}

module.exports = { listSkipped, skippedTable }
