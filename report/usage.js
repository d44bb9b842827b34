'use strict'
// The table of what sessions were billed.
const { compact, marked, percent, ratio } = require('./figures')
const { note, title, warning } = require('./lines')
const { grouped } = require('./thinking')

/** @import { UsageFigures, UsageRow } from '..' */
/** @import { Jobs } from '../native/types' */
/** @import { Block, Words } from './types' */

/** A narrower screen gets figures such as 12.3M. */
const CELLS_FOR_FULL_FIGURES = 120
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

/** @type {(report: Jobs['usage']['answer'], request: Jobs['usage']['request'], words: Words, screenCells: number) => Block[]} */
function usageBlocks(
  { rows, total, currency, unpriced },
  { home, by, startMs, endMs },
  { usage: words, ...common },
  screenCells,
) {
  const heading = title(words.heading(home, localDate(startMs), localDate(endMs && endMs - 1)))
  if (rows.length === 0) return [heading, words.nothing]

  const figure = screenCells >= CELLS_FOR_FULL_FIGURES ? grouped : compact
  const decimals = decimalsFor(rows)
  /** @type {[header: string, cell: (figures: UsageFigures) => string, isShown?: boolean][]} */
  const allColumns = [
    [words.requests, (row) => figure(row.requests)],
    [words.input, (row) => figure(row.input)],
    [words.cacheRead, (row) => figure(row.cacheRead)],
    [words.cacheWrite, (row) => figure(row.cacheWrite), total.cacheWrite > 0],
    [words.output, (row) => figure(row.output)],
    [words.thinking, (row) => marked(figure(row.thinking), row.thinkingEstimated)],
    [words.ofOutput, (row) => marked(percent(ratio(row.thinking, row.output)), row.thinkingEstimated)],
    [words.cost(currency), (row) => costText(row, decimals), 'cost' in total || 'costAtLeast' in total],
  ]
  const columns = allColumns.filter(([, , isShown = true]) => isShown)
  /** @type {(name: string, figures: UsageFigures) => string[]} */
  const cellsOf = (name, figures) => [name, ...columns.map(([, cell]) => cell(figures))]
  /** @param {UsageRow} row */
  const nameOf = (row) =>
    by === 'session' ? `${shortId(row.key)} ${row.title ?? common.untitled}` : row.key || words.unknown

  const largest = rows.reduce((most, row) => Math.max(most, tokensOf(row)), 0)
  const table = {
    columns: (by === 'session' ? 't' : 'e') + 'r'.repeat(columns.length),
    header: [words.by[by], ...columns.map(([header]) => header)],
    rows: [
      ...rows.map((row) => ({ lead: '', cells: cellsOf(nameOf(row), row), share: ratio(tokensOf(row), largest) })),
      { lead: '', cells: cellsOf(common.total, total) },
    ],
  }
  const names = unpriced.slice(0, MAX_NAMED_MODELS).map((label) => label || words.unknown)
  if (unpriced.length > names.length) names.push(common.more(unpriced.length - names.length))
  return [
    heading,
    table,
    ...(total.thinkingEstimated ? [note(words.estimated)] : []),
    ...(names.length > 0 ? [warning(words.unpriced(names.join(', ')))] : []),
  ]
}

module.exports = { localTime, shortId, usageBlocks }
