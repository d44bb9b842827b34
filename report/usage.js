'use strict'
// The table of what sessions were billed.
const { compact, ratio } = require('./figures')
const { note, title, warning } = require('./lines')
const { grouped } = require('./thinking')
const { firstRows, shortId, tokensOf, usageColumns, usageLines } = require('./usage-figures')

/** @import { Figures, Line } from './usage-figures' */
/** @import { Jobs } from '../native/types' */
/** @import { Block, Table, Words } from './types' */
/** @typedef {Jobs['usage']['answer']} Report */
/** @typedef {Jobs['usage']['request']} Request */

/** @typedef {{ figure: (count: number) => string, hasShares: boolean, hasBars: boolean }} Layout */

/** From the fullest to the narrowest. @type {[Layout, ...Layout[]]} */
const LAYOUTS = [
  { figure: grouped, hasShares: true, hasBars: true },
  { figure: compact, hasShares: true, hasBars: true },
  { figure: compact, hasShares: false, hasBars: true },
  { figure: compact, hasShares: false, hasBars: false },
]
/** More would bury the table. */
const MAX_NAMED_MODELS = 20

/** `2027-01-31 09:05`, in local time. @param {number} epochMs */
function localTime(epochMs) {
  const time = new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000)
  return time.toJSON()?.slice(0, 16).replace('T', ' ') ?? ''
}

/** @param {number | undefined} epochMs */
const localDate = (epochMs) => (epochMs === undefined ? undefined : localTime(epochMs).slice(0, 10))

/** What stands before a subagent's name. @param {number} depth */
const branch = (depth) => (depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : '')

/** @type {(report: Report, by: Request['by'], words: Words, layout: Layout) => Table} */
function usageTable(report, by, { billed: words, ...common }, { figure, hasShares, hasBars }) {
  const columns = usageColumns(report, figure).filter(({ name }) => hasShares || name !== 'ofOutput')
  /** @type {(name: string, figures: Figures) => import('./types').Row} */
  const tableRow = (name, figures) => ({ lead: '', cells: [name, ...columns.map(({ cell }) => cell(figures))] })
  /** @param {Line} line */
  function nameOf({ row, depth, isSubtotal }) {
    if (isSubtotal) return `${'  '.repeat(depth - 1)}= ${words.subtotal}`
    if (by === 'session') return `${branch(depth)}${shortId(row.key)} ${row.title ?? common.untitled}`
    return row.key || words.unknown
  }
  const largest = report.rows.reduce((most, row) => Math.max(most, tokensOf(row)), 0)
  return {
    columns: (by === 'session' ? 't' : 'e') + 'r'.repeat(columns.length),
    header: [words.by[by], ...columns.map(({ name }) => (name === 'cost' ? words.cost(report.currency) : words[name]))],
    rows: [
      ...usageLines(report.rows).map((line) => ({
        ...tableRow(nameOf(line), line.figures),
        ...(hasBars && !line.isSubtotal && { share: ratio(tokensOf(line.figures), largest) }),
      })),
      tableRow(common.total, report.total),
    ],
  }
}

/**
 * The table has the fullest layout that `fits`, or else the narrowest, and about `maxRows` rows at most.
 * @type {(report: Report, request: Request, words: Words, room: { fits(table: Table): boolean, maxRows: number }) => Block[]}
 */
function usageBlocks(report, { home, by, startMs, endMs }, words, { fits, maxRows }) {
  const { rows, total, unpriced, project } = report
  const heading = title(words.billed.heading(home, localDate(startMs), localDate(endMs && endMs - 1), project))
  if (rows.length === 0) return [heading, words.billed.nothing]
  const shown = { ...report, rows: firstRows(rows, maxRows) }
  let table = usageTable(shown, by, words, LAYOUTS[0])
  for (const layout of LAYOUTS.slice(1)) {
    if (fits(table)) break
    table = usageTable(shown, by, words, layout)
  }
  const names = unpriced.slice(0, MAX_NAMED_MODELS).map((label) => label || words.billed.unknown)
  if (unpriced.length > names.length) names.push(words.more(unpriced.length - names.length))
  const notes = [
    shown.rows.length < rows.length && words.billed.largestOnly(shown.rows.length, rows.length),
    rows.some((row) => row.estimated) && words.billed.sharedOut,
    rows.some((row) => row.estimated === false) && words.billed.notSharedOut,
    total.thinkingEstimated && table.header?.includes(words.billed.thinking) && words.billed.estimated,
  ]
  return [
    heading,
    table,
    ...notes.flatMap((text) => (text ? note(text) : [])),
    ...(names.length > 0 ? [warning(words.billed.unpriced(names.join(', ')))] : []),
  ]
}

module.exports = { branch, localTime, usageBlocks }
