'use strict'
// The rows and columns of a usage report, which the browser and the terminal each draw in their own way.
const { marked, percent, ratio } = require('./figures')

/** @import { UsageFigures, UsageReport, UsageRow } from '..' */
/** @typedef {UsageFigures & Pick<UsageRow, 'calls' | 'estimated'>} Figures */
/** @typedef {'requests' | 'calls' | 'input' | 'cacheRead' | 'cacheWrite' | 'output' | 'thinking' | 'ofOutput' | 'cost'} ColumnName */
/** @typedef {{ name: ColumnName, cell: (figures: Figures) => string }} Column */
/** @typedef {{ row: UsageRow, depth: number, figures: Figures, isSubtotal: boolean }} Line */

/** @param {UsageFigures} figures */
const inputOf = ({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite
/** @param {UsageFigures} figures */
const tokensOf = (figures) => inputOf(figures) + figures.output

/** @param {string} id */
const shortId = (id) => id.replace(/^session-/, '').slice(0, 8)

/**
 * Gives the function that writes a cost: with two decimals, or as many as give the smallest of `rows` two digits.
 * @type {(rows: UsageFigures[], maxDecimals: number) => (figures: Figures) => string}
 */
function costWriter(rows, maxDecimals) {
  const smallest = rows.reduce((least, row) => Math.min(least, row.cost || row.costAtLeast || 1), 1)
  const decimals = Math.min(maxDecimals, Math.max(2, 1 - Math.floor(Math.log10(smallest))))
  return ({ cost, costAtLeast, estimated = false }) => {
    if (cost !== undefined) return marked(cost.toFixed(decimals), estimated)
    return costAtLeast ? `≥${costAtLeast.toFixed(decimals)}` : '?'
  }
}

/** @param {UsageFigures} figures */
const hasPrices = (figures) => 'cost' in figures || 'costAtLeast' in figures

/**
 * The columns that have something to say. `figure` writes a count.
 * @type {(report: Pick<UsageReport, 'rows' | 'total'>, figure: (count: number) => string, maxDecimals?: number) => Column[]}
 */
function usageColumns({ rows, total }, figure, maxDecimals = 6) {
  const isSharedOut = rows.some((row) => row.calls !== undefined)
  /** @type {(name: 'input' | 'cacheRead' | 'cacheWrite') => Column['cell']} */
  const share = (name) => (row) => marked(figure(row[name]), row[name] > 0 && row.estimated === true)
  /** @type {[name: ColumnName, cell: Column['cell'], isShown?: boolean][]} */
  const all = [
    ['requests', (row) => figure(row.requests), !isSharedOut],
    ['calls', (row) => (row.calls ? figure(row.calls) : ''), isSharedOut],
    ['input', share('input')],
    ['cacheRead', share('cacheRead')],
    ['cacheWrite', share('cacheWrite'), total.cacheWrite > 0],
    ['output', (row) => figure(row.output)],
    ['thinking', (row) => marked(figure(row.thinking), row.thinkingEstimated), !isSharedOut],
    ['ofOutput', (row) => marked(percent(ratio(row.thinking, row.output)), row.thinkingEstimated), !isSharedOut],
    ['cost', costWriter(rows, maxDecimals), hasPrices(total)],
  ]
  return all.filter(([, , isShown = true]) => isShown).map(([name, cell]) => ({ name, cell }))
}

/**
 * A line for each row, and after a session's subagents one for its subtotal.
 * @type {(rows: UsageRow[]) => Line[]}
 */
function usageLines(rows) {
  /** @type {Line[]} */
  const lines = []
  /** The subtotals whose subagents have not all come, the innermost last. @type {Line[]} */
  const open = []
  for (const row of rows) {
    const { depth = 0, subtotal } = row
    lines.push(...open.splice(depth).reverse(), { row, depth, figures: row, isSubtotal: false })
    if (subtotal) open.push({ row, depth: depth + 1, figures: subtotal, isSubtotal: true })
  }
  return [...lines, ...open.reverse()]
}

/**
 * The first `count` rows, and any more that are subagents of the last, so that no subtotal lacks a part.
 * @type {(rows: UsageRow[], count: number) => UsageRow[]}
 */
function firstRows(rows, count) {
  let end = count
  while (rows[end]?.depth) end += 1
  return rows.slice(0, end)
}

module.exports = { costWriter, firstRows, hasPrices, inputOf, shortId, tokensOf, usageColumns, usageLines }
