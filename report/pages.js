'use strict'
// Cuts a job's answer down to one page that is short enough for a tool to give.
//
// A job runs once, and gives more rows than the pages up to the wanted one can hold. A listing is sized from its real
// text: as many rows as fit the first page make the size of every page, so any page can be fetched by its number. If a
// later page's names are longer than the first's, they are shortened until it fits too.
const { largestThatFits } = require('./fit')
const { advice, SAMPLE_LEFT_OUT } = require('./leave-out')
const { overview } = require('./overview')
const { clipped, MAX_PATH_CHARS } = require('./plain')

/** @import { OverviewAnswer } from '../native/generated/files' */
/** @import { Counted, IsShort, Voice } from './types' */
/** @typedef {(value: any) => boolean} Fits */
/** @typedef {Counted & OverviewAnswer} Overview */

const MAX_TITLE_CHARS = 120
/** Of a listing in several pages, the first is filled only this far: later ones have longer line numbers. */
const PAGE_FILL = 0.75
/** No page has room for more rows of these lists. */
const MAX_ROWS = { headings: 200, sections: 120, chunks: 60, files: 70 }
/** The most that an overview's summary names of the largest files, and of the skips. */
const SUMMARY_ROWS = 5

/**
 * How many rows a job must give for any page up to this one to be cut from them.
 * @type {(list: keyof typeof MAX_ROWS, page: number) => number}
 */
const rowsThrough = (list, page) => Math.min(MAX_ROWS[list] * page, 2 ** 32 - 1)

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
  const { section, others, headings, sections, chunks, files } = value
  return {
    ...value,
    ...(section && { section: named(section), others: others.map(named) }),
    ...(headings && { headings: headings.map(named) }),
    ...(sections && { sections: sections.map(named) }),
    ...(chunks && { chunks: chunks.map(chunkRow) }),
    // A program needs paths whole, so they are shortened only as they are printed.
    ...(files && { pathChars: Math.max(1, Math.floor((chars * MAX_PATH_CHARS) / MAX_TITLE_CHARS)) }),
  }
}

/** @type {(value: any, fits: Fits) => any} */
const shortenedToFit = (value, fits) =>
  shortened(
    value,
    largestThatFits(0, MAX_TITLE_CHARS, (chars) => fits(shortened(value, chars))),
  )

/**
 * How a listing of `rowCount` rows falls into pages, after `pagesBefore` others.
 * @param {{ rowCount: number, maxRows: number, pagesBefore?: number, withRows: (start: number, end: number) => object }} listing
 * @param {Fits} fits
 */
function pagesOf({ rowCount, maxRows, pagesBefore = 0, withRows }, fits) {
  /** @type {(page: number, size: number) => object} */
  const sized = (page, size) => {
    const start = (page - pagesBefore - 1) * size
    return { ...withRows(start, start + size), page, pages: pagesBefore + Math.ceil(rowCount / size) }
  }
  const mostRows = Math.max(1, Math.min(rowCount, maxRows))
  const fitting = largestThatFits(1, mostRows, (size) => fits(shortened(sized(pagesBefore + 1, size), MAX_TITLE_CHARS)))
  const size = fitting >= rowCount ? fitting : Math.ceil(fitting * PAGE_FILL)
  const count = pagesBefore + Math.ceil(rowCount / size)
  /** @param {number} asked */
  function page(asked) {
    if (asked <= Math.max(count, 1)) return shortenedToFit(sized(asked, size), fits)
    throw noSuchPage(asked, Math.max(count, 1))
  }
  return { count, page }
}

/** @type {(asked: number, last: number) => Error} */
const noSuchPage = (asked, last) =>
  Object.assign(new RangeError('no such page'), { code: 'ERR_NO_SUCH_PART', argument: 'page', asked, last })

/**
 * One page of a document's headings, sections or chunks. An outline that does not fit one page loses levels first.
 * @type {(answer: any, list: 'headings' | 'sections' | 'chunks', page: number, fits: Fits) => object}
 */
function listingPage({ shallower = [], ...answer }, list, page, fits) {
  /** @type {(value: any) => ReturnType<typeof pagesOf>} */
  const compactPages = (value) => {
    /** @type {(start: number, end: number) => object} */
    const withRows = (start, end) => ({
      ...value,
      compact: true,
      [list]: value[list].slice(start, end),
      ...('first' in value && { first: start + 1 }),
    })
    return pagesOf({ rowCount: value.listed ?? value.count, maxRows: MAX_ROWS[list], withRows }, fits)
  }
  // A listing that is whole and small keeps the original plugin's wording.
  if (answer[list].length === answer.count && answer.count <= MAX_ROWS[list]) {
    const whole = shortened(answer, MAX_TITLE_CHARS)
    if (answer.count === 0 || fits(whole)) {
      if (page > 1) throw noSuchPage(page, 1)
      return whole
    }
  }
  // Signatures go before any row does.
  if (answer[list].some((/** @type {{ signature?: string }} */ row) => row.signature)) {
    const pages = compactPages(answer)
    if (pages.count === 1) return pages.page(page)
    /** @type {(rows: { signature?: string }[]) => object[]} */
    const bare = (rows) => rows.map(({ signature: _signature, ...row }) => row)
    return listingPage({ ...answer, [list]: bare(answer[list]), shallower: shallower.map(bare) }, list, page, fits)
  }
  let pages = compactPages(answer)
  for (const headings of shallower) {
    if (pages.count > 1) pages = compactPages({ ...answer, headings, listed: headings.length })
  }
  return pages.page(page)
}

/** Binary files are only counted. @param {Overview} answer */
const listedSkips = ({ skippedCount, binaryCount }) => skippedCount - binaryCount

/**
 * The summary whose tree has `size` rows. Its other lists shrink along with the tree, but last.
 * @type {(answer: Overview, size: number) => Overview & { page: number, pages: number }}
 */
function summaryOf(answer, size) {
  const few = Math.min(SUMMARY_ROWS, size)
  const missed = answer.missed.slice(0, few)
  return {
    ...answer,
    files: answer.files.slice(0, few),
    folders: answer.folders.slice(0, size),
    skipped: listedSkips(answer) <= few ? answer.skipped : missed,
    missed,
    tree: answer.tree?.slice(0, size) ?? [],
    page: 1,
    // No count of pages has more digits.
    pages: 2 + answer.fileCount + answer.skippedCount + answer.folderCount,
  }
}

/** The answer with only the first few of what to leave out. @type {(answer: Overview, count: number) => Overview} */
const withSampleOfAdvice = ({ leaveOut, ...rest }, count) =>
  leaveOut ? { ...rest, leaveOut: { ...leaveOut, entries: leaveOut.entries.slice(0, count) } } : rest

/**
 * The whole overview if that is short, and otherwise a summary. There the whole of the advice is worth more than all but
 * the first rows of the tree.
 * @type {(answer: Overview, fits: Fits) => ReturnType<typeof summaryOf>}
 */
function overviewFront(answer, fits) {
  if (Math.max(answer.fileCount, answer.folderCount, listedSkips(answer)) <= MAX_ROWS.files) {
    const { tree: _, ...whole } = { ...answer, page: 1, pages: 1 }
    if (fits(whole)) return whole
  }
  const adviceFits = fits(summaryOf(answer, SUMMARY_ROWS))
  const sized = (/** @type {number} */ size) =>
    summaryOf(adviceFits ? answer : withSampleOfAdvice(answer, Math.min(size, SAMPLE_LEFT_OUT)), size)
  return sized(largestThatFits(0, MAX_ROWS.files / 2, (size) => fits(sized(size))))
}

/**
 * One page of an overview. Those after the first go on with the files, then the skips, then the folders, so that the
 * pages hold each just once.
 * @type {(answer: Overview, page: number, voice: Voice, isShort: IsShort) => ReturnType<typeof summaryOf>}
 */
function overviewPage(answer, page, voice, isShort) {
  /** @type {Fits} */
  const fits = (value) => isShort(overview(value, voice), value.page === 1 ? advice(value, voice) : [])
  const front = overviewFront(answer, fits)
  const { tree: _, ...totals } = front
  const counts = { files: answer.fileCount, skipped: listedSkips(answer), folders: answer.folderCount }
  const lists = /** @type {(keyof typeof counts)[]} */ (Object.keys(counts))
  const rowsLeft = (/** @type {keyof typeof counts} */ list) => counts[list] - front[list].length
  /** @type {(start: number, end: number) => object} */
  function withRows(start, end) {
    let rowsBefore = 0
    const shown = lists.map((list) => {
      const rows = answer[list].slice(front[list].length)
      const onPage = rows.slice(Math.max(0, start - rowsBefore), Math.max(0, end - rowsBefore))
      rowsBefore += rowsLeft(list)
      return [list, onPage]
    })
    return { ...totals, ...Object.fromEntries(shown), first: front.files.length + start + 1 }
  }
  const rowCount = lists.reduce((sum, list) => sum + rowsLeft(list), 0)
  const later = pagesOf({ rowCount, maxRows: MAX_ROWS.files, pagesBefore: 1, withRows }, fits)
  return page === 1 ? { ...front, pages: later.count } : later.page(page)
}

module.exports = { listingPage, MAX_ROWS, overviewPage, rowsThrough, shortenedToFit }
