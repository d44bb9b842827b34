'use strict'
// What became of each file that was packed.
const { marked, percent } = require('./figures')
const { counterLine, moreLine, note, title } = require('./lines')
const { shortPath } = require('./plain')
const { listSkipped } = require('./skipped')

/** @import { Block, Counted, Voice } from './types' */

/** A longer list would scroll the first line away. `--json` has them all. */
const MAX_ROWS = 20

/** @type {(value: Counted & import('../native/generated/files').PackAnswer & { budget: number }, voice: Voice) => Block[]} */
function packed(value, voice) {
  const { tokens, budget, whole, excerpted, outlined, omitted, namedSkips } = value
  const { words } = voice
  /** @type {(heading: string, paths: string[]) => Block[]} */
  const listed = (heading, paths) => {
    const rows = paths.slice(0, MAX_ROWS).map((path) => ({ lead: '- ', cells: [shortPath(path)] }))
    return rows.length > 0 ? [title(heading), { columns: 'e', rows }, ...moreLine(paths.length - MAX_ROWS, voice)] : []
  }
  const { masked, skipped } = value
  const hasSecrets = masked.length > 0 || skipped.some((skip) => skip.reason === 'secret')
  return [
    title(words.packed(marked(tokens, !value.exact), budget, percent(tokens / budget), whole.length)),
    ...listed(words.excerpted(excerpted.length), excerpted),
    ...listed(words.outlined(outlined.length), outlined),
    ...listed(words.omitted(omitted.length), omitted),
    ...listSkipped({ skipped, missed: namedSkips }, voice, MAX_ROWS),
    ...listed(
      words.maskedLines(masked.length),
      masked.map(({ path, line }) => `${path}:${line}`),
    ),
    ...(hasSecrets ? [note(words.secretsHint)] : []),
    counterLine(value, voice),
  ]
}

module.exports = { packed }
