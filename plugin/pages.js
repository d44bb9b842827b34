'use strict'
// Gets the answer of a job on one document as a page that is short enough for a tool to give.
//
// A listing is sized from its real text. The job is asked for more rows than can fit, and as many are kept as do.
// That number is the size of every page, so any page can be fetched by its number. If a later page's titles are longer
// than the first's, they are shortened until it fits too.
const { isShort, largestThatFits } = require('../report/fit')
const { clipped } = require('../report/plain')

/** @import { Paging } from '../native/generated/documents' */
/** @import { Call, Tool } from './types' */
/** @typedef {(paging: Paging) => Promise<any>} Ask */

const MAX_TITLE_CHARS = 120
/** Of a listing in several pages, the first is filled only this far: later ones have longer line numbers. */
const PAGE_FILL = 0.75
/** A page of text leaves this share of the result to the lines above it. */
const HEADER_SHARE = 0.2

/**
 * `value` with every title, and all else that only describes the text, cut down to `chars`.
 * @type {(value: any, chars: number) => any}
 */
function shortened(value, chars) {
  const clip = (/** @type {string} */ text) => clipped(text, chars)
  /** @type {(row: any) => object} */
  const named = (row) => ({ ...row, title: clip(row.title), ...(row.parent && { parent: clip(row.parent) }) })
  /** @type {(chunk: any) => object} */
  const chunkRow = (chunk) => ({
    ...chunk,
    headings: chunk.headings.map(clip),
    ...(chunk.preview && { preview: clip(chunk.preview) }),
    // A header has many names, each of which is like a title.
    ...(chunk.opening && { opening: clipped(chunk.opening, 30 * chars) }),
  })
  const { section, others, headings, sections, chunks } = value
  return {
    ...value,
    ...(section && { section: named(section), others: others.map(named) }),
    ...(headings && { headings: headings.map(named) }),
    ...(sections && { sections: sections.map(named) }),
    ...(chunks && { chunks: chunks.map(chunkRow) }),
  }
}

/** @type {(value: any, fits: (value: any) => boolean) => any} */
function shortenedToFit(value, fits) {
  let fitting
  // The last size that is tried and fits is the largest.
  largestThatFits(0, MAX_TITLE_CHARS, (chars) => {
    const tried = shortened(value, chars)
    return fits(tried) && Boolean((fitting = tried))
  })
  return fitting ?? shortened(value, 0)
}

/** @type {(call: Call, report: Tool['report'], value: any) => import('../report/types').Block[]} */
const blocksOf = ({ counted, words }, report, value) => report({ ...value, ...counted }, { words, surface: 'tool' })

/**
 * An answer that is no listing: a count, or one page of a section's or a chunk's text.
 * @type {(call: Call, report: Tool['report'], ask: Ask) => Promise<object>}
 */
async function textPage(call, report, ask) {
  const headerBytes = Math.floor(call.pageBytes * HEADER_SHARE)
  const value = await ask({ page: call.args.position('page'), textBytes: call.pageBytes - headerBytes - 1 })
  return shortenedToFit(value, (tried) => {
    const blocks = blocksOf(call, report, tried)
    return isShort('text' in tried || 'chunks' in tried ? blocks.slice(0, -1) : blocks, headerBytes)
  })
}

/**
 * One page of a listing. `key` names the answer's rows, of which no page can hold more than `maxRows`.
 * @type {(call: Call, report: Tool['report'], ask: Ask, rows: { key: string, maxRows: number }) => Promise<object>}
 */
async function listingPage(call, report, ask, { key, maxRows }) {
  const page = call.args.position('page') ?? 1
  const fits = (/** @type {any} */ value) => isShort(blocksOf(call, report, value), call.pageBytes)
  /** A listing that is whole and small keeps the original plugin's wording. @param {any} value */
  const inFull = (value) => value.pages === 1 && !(value.listed < value.count) && fits(value)

  const first = shortened(await ask({ rows: maxRows }), MAX_TITLE_CHARS)
  if (page === 1 && inFull(first)) return first
  const total = first.listed ?? first.count
  /** @param {number} rows */
  const firstPage = (rows) => ({
    ...first,
    compact: true,
    [key]: first[key].slice(0, rows),
    pages: Math.ceil(total / rows),
  })
  const fitting = largestThatFits(1, Math.max(first[key].length, 1), (rows) => fits(firstPage(rows)))
  const rows = fitting >= total ? fitting : Math.ceil(fitting * PAGE_FILL)
  // With fewer rows to a page, an outline may show fewer levels, so it is asked for again.
  const mayLoseLevels = key === 'headings' && rows < total && total <= maxRows
  const value = page === 1 && !mayLoseLevels ? firstPage(rows) : { ...(await ask({ rows, page })), compact: true }
  return shortenedToFit(value, fits)
}

module.exports = { listingPage, textPage }
