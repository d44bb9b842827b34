'use strict'
// Cuts an overview down to what a tool may say. The first page is the whole overview if that is short, and otherwise a
// summary. Later pages go on with the files, then the skips, then the folders, so that the pages hold each just once.
const { isShort, largestThatFits } = require('./fit')
const { advice, SAMPLE_LEFT_OUT } = require('./leave-out')
const { overview } = require('./overview')

/** @import { Counted, Voice } from './types' */
/** @import { OverviewAnswer } from '../native/generated/files' */
/** @typedef {Counted & OverviewAnswer} Answer */

/** No first page has room for a longer list. */
const FIRST_PAGE_ROWS = 70
/** The most that a summary names of the largest files, and of the skips. */
const SUMMARY_ROWS = 5
/** Later pages have a fixed number of rows, so that they can be counted without fetching every row. */
const LATER_PAGE_ROWS = 25
/** Where the host's cap is low, a later page has one row for each so many bytes. */
const BYTES_PER_ROW = 250

/** How much of each list the pages up to this one can hold. @param {number} page */
const rowsThrough = (page) => Math.min(FIRST_PAGE_ROWS + (page - 1) * LATER_PAGE_ROWS, 2 ** 32 - 1)

/**
 * The summary whose tree has `size` rows. Its other lists shrink along with the tree, but last.
 * @type {(answer: Answer, size: number, rowsPerPage: number) => Answer & { page: number, pages: number }}
 */
function summaryOf(answer, size, rowsPerPage) {
  const { skippedCount } = answer
  const few = Math.min(SUMMARY_ROWS, size)
  const missed = answer.missed.slice(0, few)
  const files = answer.files.slice(0, few)
  const skipped = skippedCount <= few ? answer.skipped : missed
  const folders = answer.folders.slice(0, size)
  const rowsLeft = answer.fileCount + skippedCount + answer.folderCount - files.length - skipped.length - folders.length
  return {
    ...answer,
    files,
    folders,
    skipped,
    missed,
    tree: answer.tree?.slice(0, size) ?? [],
    page: 1,
    pages: 1 + Math.ceil(rowsLeft / rowsPerPage),
  }
}

/** The answer with only the first few of what to leave out. @type {(answer: Answer, count: number) => Answer} */
const withSampleOfAdvice = ({ leaveOut, ...rest }, count) =>
  leaveOut ? { ...rest, leaveOut: { ...leaveOut, entries: leaveOut.entries.slice(0, count) } } : rest

/**
 * In a summary, the whole of the advice is worth more than all but the first rows of the tree.
 * @type {(answer: Answer, voice: Voice, rowsPerPage: number, pageBytes: number) => ReturnType<typeof summaryOf>}
 */
function firstPage(answer, voice, rowsPerPage, pageBytes) {
  /** @param {ReturnType<typeof summaryOf>} value */
  const fits = (value) => isShort(overview(value, voice), pageBytes, advice(value, voice))
  if (Math.max(answer.fileCount, answer.folderCount, answer.skippedCount) <= FIRST_PAGE_ROWS) {
    const { tree: _, ...whole } = { ...answer, page: 1, pages: 1 }
    if (fits(whole)) return whole
  }
  const adviceFits = fits(summaryOf(answer, SUMMARY_ROWS, rowsPerPage))
  const sized = (/** @type {number} */ size) =>
    summaryOf(adviceFits ? answer : withSampleOfAdvice(answer, Math.min(size, SAMPLE_LEFT_OUT)), size, rowsPerPage)
  return sized(largestThatFits(0, FIRST_PAGE_ROWS / 2, (size) => fits(sized(size))))
}

/**
 * The value of one page.
 * @param {Answer} answer with `rowsThrough(page)` rows in each list
 * @param {number} page
 * @param {Voice} voice
 */
function overviewPage(answer, page, voice, pageBytes = Infinity) {
  const rowsPerPage = Math.max(1, Math.min(LATER_PAGE_ROWS, Math.floor(pageBytes / BYTES_PER_ROW)))
  const first = firstPage(answer, voice, rowsPerPage, pageBytes)
  if (page === 1) return first
  if (page > first.pages) {
    const details = { code: 'ERR_NO_SUCH_PART', argument: 'page', asked: page, last: first.pages }
    throw Object.assign(new RangeError('no such page'), details)
  }
  // How many rows of the lists still to come lie on earlier pages; below zero once this page has begun.
  let passed = (page - 2) * rowsPerPage
  /** @type {<Row>(rows: Row[], onFirstPage: Row[], count: number) => Row[]} */
  const next = (rows, { length: start }, count) => {
    const shown = rows.slice(start + Math.max(0, passed), start + Math.max(0, passed + rowsPerPage))
    passed -= count - start
    return shown
  }
  const { tree: _, ...totals } = first
  return {
    ...totals,
    page,
    first: first.files.length + passed + 1,
    files: next(answer.files, first.files, answer.fileCount),
    skipped: next(answer.skipped, first.skipped, answer.skippedCount),
    folders: next(answer.folders, first.folders, answer.folderCount),
  }
}

module.exports = { overviewPage, rowsThrough }
