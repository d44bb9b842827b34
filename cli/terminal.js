'use strict'
// Lays a report out for a terminal: aligned columns, share bars and colour.
const { binding } = require('../native/binding')
const { printable } = require('../report/plain')

const BAR_CELLS = 12
const GAP = '  '
/** An elastic column is never squeezed below this. */
const MIN_ELASTIC_CELLS = 12
const STYLES = { title: 1, note: 2, warning: 33, bar: 36 }

/** @typedef {(text: string, style: keyof typeof STYLES) => string} Paint */

/** @param {string} text */
const width = (text) => binding().terminalWidth(text)
/** @param {string[]} texts */
const widest = (texts) => texts.reduce((most, text) => Math.max(most, width(text)), 0)

/**
 * Shortens `text` at its end, or else in its middle: a path is told by its end and a title by its start.
 * @type {(text: string, cells: number, atEnd: boolean) => string}
 */
function shorten(text, cells, atEnd) {
  if (width(text) <= cells) return text
  const characters = [...text]
  let [head, tail] = ['', '']
  while (characters.length > 0) {
    const growsHead = atEnd || width(head) <= width(tail)
    const [nextHead, nextTail] = growsHead ? [head + characters.shift(), tail] : [head, characters.pop() + tail]
    if (width(nextHead) + width(nextTail) >= cells || nextHead.length > 4 * cells) break
    ;[head, tail] = [nextHead, nextTail]
  }
  return `${head}…${tail}`
}

/** @type {(text: string, cells: number, right: boolean) => string} */
function pad(text, cells, right) {
  const space = ' '.repeat(Math.max(0, cells - width(text)))
  return right ? space + text : text + space
}

/** @param {number} share */
function bar(share) {
  const eighths = Math.round(share * BAR_CELLS * 8)
  return ('█'.repeat(eighths >> 3) + ' ▏▎▍▌▋▊▉'.charAt(eighths & 7)).slice(0, BAR_CELLS).padEnd(BAR_CELLS)
}

/**
 * Takes cells from the widest elastic column until the row fits.
 * @type {(widths: number[], columns: string, room: number) => void}
 */
function squeeze(widths, columns, room) {
  const elastic = () => widths.map((cells, index) => ('et'.includes(columns.charAt(index)) ? cells : 0))
  for (const [index, cells] of elastic().entries()) if (cells > room) widths[index] = Math.max(room, MIN_ELASTIC_CELLS)
  for (
    let excess = widths.reduce((sum, cells) => sum + (cells && cells + GAP.length), 0) - GAP.length - room;
    excess > 0;
    excess--
  ) {
    const most = Math.max(...elastic())
    if (most <= MIN_ELASTIC_CELLS) return
    widths[elastic().indexOf(most)] = most - 1
  }
}

/** @type {(table: import('../report/types').Table, screenCells: number, paint: Paint) => string[]} */
function tableLines({ rows, columns, header }, screenCells, paint) {
  /** @type {import('../report/types').Row[]} */
  const all = [...(header ? [{ lead: '', cells: header }] : []), ...rows].map((row) => ({
    ...row,
    cells: row.cells.map(printable),
  }))
  const leadCells = widest(all.map((row) => row.lead))
  const hasBars = all.some((row) => row.share !== undefined)
  const warningCells = widest(all.map((row) => (row.warning ? GAP + row.warning : '')))
  const widths = [...columns].map((_, index) => widest(all.map((row) => row.cells[index] ?? '')))
  squeeze(widths, columns, screenCells - leadCells - warningCells - (hasBars ? BAR_CELLS + GAP.length : 0))
  return all.map(({ lead, cells, share, warning }, index) => {
    const parts = widths
      .map((room, column) =>
        pad(shorten(cells[column] ?? '', room, columns[column] === 't'), room, columns[column] === 'r'),
      )
      .filter(Boolean)
    if (share !== undefined) parts.push(paint(warning ? bar(share) : bar(share).trimEnd(), warning ? 'warning' : 'bar'))
    if (warning) parts.push(paint(warning, 'warning'))
    const line = (pad(lead, leadCells, true) + parts.join(GAP)).trimEnd()
    return header && index === 0 ? paint(line, 'note') : line
  })
}

/** @type {(blocks: import('../report/types').Block[], screenCells: number, colour: boolean) => string} */
function terminalText(blocks, screenCells, colour) {
  /** @type {Paint} */
  const paint = (text, style) => (colour && text ? `\x1B[${STYLES[style]}m${text}\x1B[0m` : text)
  const lines = blocks.flatMap((block) => {
    if (typeof block === 'string') return printable(block)
    if ('line' in block) return paint(printable(block.line), block.tone)
    if ('body' in block) return block.body.split(/\r?\n/).map((line) => line.split('\t').map(printable).join('\t'))
    return tableLines(block, screenCells, paint)
  })
  return lines.join('\n')
}

module.exports = { terminalText }
