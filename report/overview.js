'use strict'
// The overview of many files as a report.
const { marked, percent, ratio } = require('./figures')
const { counterLine, moreLine, pageLine, title, tokensCell, warning } = require('./lines')
const { shortPath } = require('./plain')

/** @import { Block, Counted, Voice } from './types' */
/** @import { OverviewAnswer } from '../native/generated/files' */

/** @type {(value: Pick<OverviewAnswer, 'skipped' | 'skippedCount'>, voice: Voice, top?: number) => Block[]} */
function skippedLines({ skipped, skippedCount }, voice, top = Infinity) {
  const { words } = voice
  if (skipped.length === 0) return []
  const rows = skipped
    .slice(0, top)
    .map(({ path, reason }) => ({ lead: '- ', cells: [shortPath(path), words.reasons[reason]] }))
  return [title(words.skipped(skippedCount)), { columns: 'et', rows }, ...moreLine(skipped.length - top, voice)]
}

/**
 * `top` shortens each list to so many rows.
 * @type {(value: Counted & OverviewAnswer, voice: Voice, top?: number) => Block[]}
 */
function overview(value, voice, top = Infinity) {
  const { tokens, budget, largest, drop, dropTokens } = value
  const { words } = voice
  const figure = (/** @type {number} */ amount) => marked(amount, !value.exact)
  /** @type {(entries: import('..').Entry[], lead: (index: number) => string, suffix: string) => Block[]} */
  const table = (entries, lead, suffix) => {
    const rows = entries.slice(0, top).map((entry, index) => {
      const share = ratio(entry.tokens, tokens)
      const size = `${tokensCell(entry.tokens, value)} (${percent(share)})`
      return { lead: lead(index), cells: [shortPath(entry.path) + suffix, size, words.chars(entry.chars)], share }
    })
    return [{ columns: 'err', rows }, ...moreLine(entries.length - top, voice)]
  }
  const usage = budget
    ? [words.usage(budget, percent(tokens / budget), figure(Math.abs(tokens - budget)), tokens > budget)]
    : []
  return [
    title(words.overview(value.fileCount, figure(tokens), value.chars)),
    ...(drop ? usage.map(warning) : usage),
    ...pageLine(value, voice),
    ...table(value.files, (index) => `${value.first + index}. `, ''),
    ...(largest
      ? [words.largest(shortPath(largest.path), figure(largest.tokens), percent(ratio(largest.tokens, tokens)))]
      : []),
    ...(drop ? [warning(words.drop(drop, figure(dropTokens), figure(tokens - dropTokens)))] : []),
    ...(value.folders.length > 0 ? [title(words.folders), ...table(value.folders, () => '- ', '/')] : []),
    ...skippedLines(value, voice, top),
    counterLine(value, voice),
  ]
}

/**
 * Passes on an overview that counted something, and otherwise throws an error that lists what was skipped.
 * @param {OverviewAnswer} answer
 * @param {import('./types').Words} words
 */
function requireFiles(answer, words) {
  if (answer.fileCount > 0) return answer
  throw Object.assign(new Error(words.nothingReadable), { code: 'ERR_NOTHING_READ', answer })
}

module.exports = { overview, requireFiles, skippedLines }
