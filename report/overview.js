'use strict'
// The overview of many files as a report: lists of everything, as the original prints them, or a summary.
const { marked, percent, ratio } = require('./figures')
const { advice } = require('./leave-out')
const { counterLine, moreLine, note, pageLine, title, tokensCell, warning } = require('./lines')
const { shortPath } = require('./plain')
const { listSkipped, skippedTable } = require('./skipped')

/** @import { Block, Counted, Row, Voice } from './types' */
/** @import { Branch, Entry, OverviewAnswer } from '../native/generated/files' */
/** @typedef {Counted & OverviewAnswer & { page: number, pages: number, pathChars?: number }} Value */

/** Of the PDF files that have pages with no text, so many are named. */
const MAX_TEXTLESS = 3
/** After a list of more rows than this, advice would be off the screen, so it goes before. */
const SCREEN_ROWS = 20

/** @type {(tokens: number, value: Value) => string} */
const figure = (tokens, { exact }) => marked(tokens, !exact)

/** @type {(lead: string, name: string, tokens: number, detail: string, value: Value) => Row} */
function sizeRow(lead, name, tokens, detail, value) {
  const share = ratio(tokens, value.tokens)
  return { lead, cells: [shortPath(name), `${tokensCell(tokens, value)} (${percent(share)})`, detail], share }
}

/** @type {(files: Entry[], value: Value, voice: Voice) => Block} */
function fileTable(files, value, { words }) {
  const rows = files.map(({ path, tokens, chars }, index) => {
    const row = sizeRow(`${value.first + index}. `, path, tokens, words.chars(chars), value)
    if (tokens > (value.each ?? Infinity)) row.warning = words.overEachMark
    return row
  })
  return { columns: 'err', rows }
}

/** @type {(value: Value, voice: Voice, top: number) => Block[]} */
function folderLines(value, voice, top) {
  const rows = value.folders
    .slice(0, top)
    .map(({ path, tokens, chars }) => sizeRow('- ', `${path}/`, tokens, voice.words.chars(chars), value))
  if (rows.length === 0) return []
  return [title(voice.words.folders), { columns: 'err', rows }, ...moreLine(value.folders.length - top, voice)]
}

/**
 * The total, and the verdict on each limit.
 * @type {(value: Value, voice: Voice) => Block[]}
 */
function verdict(value, { words }) {
  const { tokens, budget, each, overEach = 0 } = value
  const blocks = [title(words.overview(value.fileCount, figure(tokens, value), value.chars))]
  const add = (/** @type {string} */ line, /** @type {boolean} */ isOver) => blocks.push(isOver ? warning(line) : line)
  if (budget) {
    const gap = figure(Math.abs(tokens - budget), value)
    add(words.budgetUsed(budget, percent(tokens / budget), gap, tokens > budget), tokens > budget)
  }
  if (each) add(words.overEach(overEach, each), overEach > 0)
  if ((budget || each) && value.missedCount > 0) add(words.incomplete(value.missedCount), true)
  return blocks
}

/** @type {(value: Value, voice: Voice, top?: number) => Block[]} */
const uncounted = (value, voice, top) => [
  ...listSkipped(value, voice, top),
  ...value.textless
    .slice(0, MAX_TEXTLESS)
    .map(({ path, pages }) => `${shortPath(path)}: ${voice.words.textless(pages)}`),
  ...moreLine(value.textless.length - MAX_TEXTLESS, voice),
]

/**
 * The branches in the order of a tree: each under its folder and named from there, largest first.
 * @type {(branches: Branch[], from?: string, depth?: number) => (Branch & { name: string, depth: number })[]}
 */
function nested(branches, from = '', depth = 0) {
  const holds = (/** @type {Branch} */ folder, /** @type {Branch} */ other) =>
    folder !== other && folder.path.endsWith('/') && other.path.startsWith(folder.path)
  return branches
    .filter((branch) => !branches.some((folder) => holds(folder, branch)))
    .flatMap((branch) => {
      const inside = branches.filter((other) => holds(branch, other))
      return [{ ...branch, name: branch.path.slice(from.length), depth }, ...nested(inside, branch.path, depth + 1)]
    })
}

/** @type {(branches: Branch[], value: Value, voice: Voice) => Row[]} */
const treeRows = (branches, value, { words }) =>
  nested(branches).map(({ name, depth, tokens, files }) =>
    sizeRow(`${'  '.repeat(depth)}- `, name, tokens, name.endsWith('/') ? words.fileCount(files) : '', value),
  )

/**
 * The first page of an overview that is too large to list.
 * @type {(tree: Branch[], value: Value, voice: Voice) => Block[]}
 */
function summary(tree, value, voice) {
  const { words, surface } = voice
  const showsLargest = value.files.every((file) => tree.some((branch) => branch.path === file.path))
  return [
    ...verdict(value, voice),
    ...uncounted(value, voice),
    ...(tree.length > 0 ? [title(words.branches), { columns: 'err', rows: treeRows(tree, value, voice) }] : []),
    ...(showsLargest ? [] : [title(words.largestFiles), fileTable(value.files, value, voice)]),
    ...advice(value, voice),
    ...(value.folderCount > 0 || surface === 'cli' ? [note(words.goDown[surface])] : []),
    ...(surface === 'tool' ? pageLine(value, voice) : []),
    counterLine(value, voice),
  ]
}

/**
 * A page that goes on with the lists.
 * @type {(value: Value, voice: Voice) => Block[]}
 */
function laterPage(value, voice) {
  /** @type {<Row extends { path: string }>(rows: Row[]) => Row[]} */
  const cut = (rows) => rows.map((row) => ({ ...row, path: shortPath(row.path, value.pathChars) }))
  const skips = [title(voice.words.skipped(value.skippedCount)), skippedTable(cut(value.skipped), voice)]
  return [
    ...verdict(value, voice),
    ...pageLine(value, voice),
    fileTable(cut(value.files), value, voice),
    ...(value.skipped.length > 0 ? skips : []),
    ...folderLines({ ...value, folders: cut(value.folders) }, voice, Infinity),
    counterLine(value, voice),
  ]
}

/**
 * `top` shortens each list to so many rows, but hides no file that is over `each`.
 * @type {(value: Value, voice: Voice, top?: number) => Block[]}
 */
function overview(value, voice, top = Infinity) {
  if (value.page > 1) return laterPage(value, voice)
  if (value.tree) return summary(value.tree, value, voice)
  const { largest } = value
  const files = value.files.slice(0, Math.max(top, value.overEach ?? 0))
  const isLong = files.length > SCREEN_ROWS
  const largestLine = (/** @type {Entry} */ { path, tokens }) =>
    voice.words.largest(shortPath(path), figure(tokens, value), percent(ratio(tokens, value.tokens)))
  return [
    ...verdict(value, voice),
    ...(isLong ? advice(value, voice) : []),
    fileTable(files, value, voice),
    ...moreLine(value.files.length - files.length, voice),
    ...(largest ? [largestLine(largest)] : []),
    ...(isLong ? [] : advice(value, voice)),
    ...folderLines(value, voice, top),
    ...uncounted(value, voice, top),
    counterLine(value, voice),
  ]
}

module.exports = { nested, overview }
