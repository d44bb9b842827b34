'use strict'
// What became of each file that was packed.
const { marked, percent } = require('./figures')
const { counterLine, moreLine, title } = require('./lines')
const { shortPath } = require('./plain')
const { skippedTable } = require('./skipped')

/** @import { Block, Counted, Voice } from './types' */

/** A longer list would scroll the first line away. `--json` has them all. */
const MAX_ROWS = 20

/** @type {(value: Counted & import('../native/generated/files').PackAnswer & { budget: number }, voice: Voice) => Block[]} */
function packed(value, voice) {
  const { tokens, budget, whole, outlined, omitted, namedSkips } = value
  const { words } = voice
  /** @type {(heading: string, paths: string[]) => Block[]} */
  const listed = (heading, paths) => {
    const rows = paths.slice(0, MAX_ROWS).map((path) => ({ lead: '- ', cells: [shortPath(path)] }))
    return rows.length > 0 ? [title(heading), { columns: 'e', rows }, ...moreLine(paths.length - MAX_ROWS, voice)] : []
  }
  // Images and the like come last, so that they hide no skip that the user must know of.
  const isExpected = (/** @type {(typeof namedSkips)[0]} */ { path, reason }) =>
    reason === 'binary' && !namedSkips.some((skip) => skip.path === path)
  const skipped = [...value.skipped.filter((skip) => !isExpected(skip)), ...value.skipped.filter(isExpected)]
  const skips = [title(words.skipped(skipped.length)), skippedTable(skipped.slice(0, MAX_ROWS), voice)]
  return [
    title(words.packed(marked(tokens, !value.exact), budget, percent(tokens / budget), whole.length)),
    ...listed(words.outlined(outlined.length), outlined),
    ...listed(words.omitted(omitted.length), omitted),
    ...(value.begun ? [words.begun(shortPath(value.begun))] : []),
    ...(skipped.length > 0 ? [...skips, ...moreLine(skipped.length - MAX_ROWS, voice)] : []),
    counterLine(value, voice),
  ]
}

module.exports = { packed }
