'use strict'
// The table of what sessions were billed.
const { compact, marked, percent, ratio } = require('./figures')
const { note, title, warning } = require('./lines')
const { grouped } = require('./thinking')

/** @import { UsageFigures, UsageRow } from '..' */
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

/** @param {string} id */
const shortId = (id) => id.replace(/^session-/, '').slice(0, 8)

/** `2027-01-31 09:05`, in local time. @param {number} epochMs */
function localTime(epochMs) {
  const time = new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000)
  return time.toJSON()?.slice(0, 16).replace('T', ' ') ?? ''
}

/** @param {number | undefined} epochMs */
const localDate = (epochMs) => (epochMs === undefined ? undefined : localTime(epochMs).slice(0, 10))

/** @param {UsageFigures} figures */
const tokensOf = ({ input, cacheRead, cacheWrite, output }) => input + cacheRead + cacheWrite + output

/**
 * Two decimals, or as many as give the smallest cost two digits, up to six.
 * @param {UsageFigures[]} rows
 */
function decimalsFor(rows) {
  const smallest = rows.reduce((least, row) => Math.min(least, row.cost || row.costAtLeast || 1), 1)
  return Math.min(6, Math.max(2, 1 - Math.floor(Math.log10(smallest))))
}

/** @type {(figures: UsageFigures, decimals: number) => string} */
const costText = ({ cost, costAtLeast }, decimals) =>
  cost?.toFixed(decimals) ?? (costAtLeast ? `≥${costAtLeast.toFixed(decimals)}` : '?')

/** @type {(report: Report, by: Request['by'], words: Words, layout: Layout) => Table} */
function usageTable({ rows, total, currency }, by, { billed: words, ...common }, { figure, hasShares, hasBars }) {
  const decimals = decimalsFor(rows)
  /** @type {[header: string, cell: (figures: UsageFigures) => string, isShown?: boolean][]} */
  const allColumns = [
    [words.requests, (row) => figure(row.requests)],
    [words.input, (row) => figure(row.input)],
    [words.cacheRead, (row) => figure(row.cacheRead)],
    [words.cacheWrite, (row) => figure(row.cacheWrite), total.cacheWrite > 0],
    [words.output, (row) => figure(row.output)],
    [words.thinking, (row) => marked(figure(row.thinking), row.thinkingEstimated)],
    [words.ofOutput, (row) => marked(percent(ratio(row.thinking, row.output)), row.thinkingEstimated), hasShares],
    [words.cost(currency), (row) => costText(row, decimals), 'cost' in total || 'costAtLeast' in total],
  ]
  const columns = allColumns.filter(([, , isShown = true]) => isShown)
  /** @type {(name: string, figures: UsageFigures) => import('./types').Row} */
  const line = (name, figures) => ({ lead: '', cells: [name, ...columns.map(([, cell]) => cell(figures))] })
  /** @param {UsageRow} row */
  const nameOf = (row) =>
    by === 'session' ? `${shortId(row.key)} ${row.title ?? common.untitled}` : row.key || words.unknown
  const largest = rows.reduce((most, row) => Math.max(most, tokensOf(row)), 0)
  return {
    columns: (by === 'session' ? 't' : 'e') + 'r'.repeat(columns.length),
    header: [words.by[by], ...columns.map(([header]) => header)],
    rows: [
      ...rows.map((row) => ({ ...line(nameOf(row), row), ...(hasBars && { share: ratio(tokensOf(row), largest) }) })),
      line(common.total, total),
    ],
  }
}

/**
 * The table has the fullest layout that `fits`, or else the narrowest.
 * @type {(report: Report, request: Request, words: Words, fits: (table: Table) => boolean) => Block[]}
 */
function usageBlocks(report, { home, by, startMs, endMs }, words, fits) {
  const { rows, total, unpriced } = report
  const heading = title(words.billed.heading(home, localDate(startMs), localDate(endMs && endMs - 1)))
  if (rows.length === 0) return [heading, words.billed.nothing]
  let table = usageTable(report, by, words, LAYOUTS[0])
  for (const layout of LAYOUTS.slice(1)) {
    if (fits(table)) break
    table = usageTable(report, by, words, layout)
  }
  const names = unpriced.slice(0, MAX_NAMED_MODELS).map((label) => label || words.billed.unknown)
  if (unpriced.length > names.length) names.push(words.more(unpriced.length - names.length))
  return [
    heading,
    table,
    ...(total.thinkingEstimated ? [note(words.billed.estimated)] : []),
    ...(names.length > 0 ? [warning(words.billed.unpriced(names.join(', ')))] : []),
  ]
}

module.exports = { localTime, shortId, usageBlocks }
