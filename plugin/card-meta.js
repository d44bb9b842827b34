'use strict'
// A tool's result, cut down to what its card draws. Lists come from the job's whole answer, so their counts are true.
const { resolve } = require('node:path')
const { largestThatFits } = require('../report/fit')
const { clipped, printable, shortPath } = require('../report/plain')
const { textOf, voiceOf } = require('./call')

/** @import { CardMeta, Excerpt, Finding, Listing, Notes, Part } from './card' */
/** @import { Jobs } from '../native/types' */
/** @import { ChunkRow, Match, Outline, Summary } from '../native/generated/documents' */
/** @import { Branch } from '../native/generated/files' */
/** @import { Job, Result, Tool } from './types' */

const MAX_PARTS = 60
/** dsh keeps every card in the session's log. */
const MAX_LISTING_BYTES = 12_000
/** Of files, of entries to leave out, and of other matches. */
const MAX_PATHS = 10
const MAX_BRANCHES = 20
const MAX_NAME_CHARS = 120
const MAX_NOTES = 6
const MAX_NOTE_CHARS = 300

/** @param {string} text */
const shortName = (text) => printable(clipped(text, MAX_NAME_CHARS))
/** @param {string} path */
const pathName = (path) => printable(shortPath(path, MAX_NAME_CHARS))

/**
 * The first of `items`, which stand for `count` in all.
 * @type {<Item>(items: Item[], partOf: (item: Item) => Part, count: number, max?: number) => Listing}
 */
function listing(items, partOf, count, max = MAX_PARTS) {
  const all = items.slice(0, max).map(partOf)
  const fits = (/** @type {number} */ rows) =>
    Buffer.byteLength(JSON.stringify(all.slice(0, rows))) <= MAX_LISTING_BYTES
  const parts = all.slice(0, largestThatFits(0, all.length, fits))
  return { parts, more: count - parts.length }
}

/**
 * The rows of a document's listing from where the model's page begins.
 * @type {<Row extends { startLine: number }>(rows: Row[], count: number, start: number, partOf: (row: Row) => Part) => Listing}
 */
const listingFrom = (rows, count, start, partOf) => listing(rows.slice(start), partOf, count - start)

/** @type {(row: { startLine: number, endLine: number, startPage?: number, endPage?: number }) => Pick<Part, 'lines' | 'pages'>} */
const placeOf = ({ startLine, endLine, startPage, endPage }) => ({
  lines: [startLine, endLine],
  pages: startPage && endPage ? [startPage, endPage] : undefined,
})

/** @type {(section: Summary) => Part} */
const sectionPart = (section) => ({
  name: section.level > 0 ? shortName(section.title) : '',
  tokens: section.est,
  ...placeOf(section),
  level: section.level,
  hidden: section.hidden || undefined,
})

/** @type {(chunk: ChunkRow) => Part} */
const chunkPart = (chunk) => ({
  name: shortName(chunk.headings.at(-1) ?? chunk.preview ?? ''),
  tokens: chunk.est,
  ...placeOf(chunk),
  index: chunk.index,
})

/** @type {(match: Match) => import('./card').Place} */
const matchPlace = ({ title, parent, line }) => ({ name: shortName(parent ? `${parent} > ${title}` : title), line })

/** @type {(entry: { path: string, tokens: number }) => Part} */
const pathPart = ({ path, tokens }) => ({ name: pathName(path), tokens })

/**
 * Each branch under its folder and named from there.
 * @type {(branches: Branch[], from?: string, level?: number) => Part[]}
 */
function treeParts(branches, from = '', level = 1) {
  const holds = (/** @type {Branch} */ folder, /** @type {Branch} */ other) =>
    folder !== other && folder.path.endsWith('/') && other.path.startsWith(folder.path)
  return branches
    .filter((branch) => !branches.some((folder) => holds(folder, branch)))
    .flatMap((branch) => {
      const inside = branches.filter((other) => holds(branch, other))
      const part = { name: pathName(branch.path.slice(from.length)), tokens: branch.tokens, level }
      return [part, ...treeParts(inside, branch.path, level + 1)]
    })
}

/** @type {(text: string, told: string) => Excerpt} */
function excerpt(text, told) {
  const start = told.lastIndexOf(text)
  return start < 0
    ? { start: 0, end: told.length, of: told.length }
    : { start, end: start + text.length, of: told.length }
}

/** An outline with as many levels as a card has rows for. @type {(whole: Outline, page: Outline) => Finding} */
function outlineFinding({ headings, shallower = [], listed, count, level, levels }, page) {
  const depths = [{ rows: headings, total: listed }, ...shallower.map((rows) => ({ rows, total: rows.length }))]
  const { rows, total } = depths.reduce((chosen, next) => (chosen.total > MAX_PARTS ? next : chosen))
  const firstLine = page.page > 1 ? (page.headings[0]?.startLine ?? 0) : 0
  const start = rows.filter((row) => row.startLine < firstLine).length
  const lackedLevel = count === 0 && levels.length > 0 ? level : undefined
  return { kind: 'outline', count, lackedLevel, listing: listingFrom(rows, total, start, sectionPart) }
}

/** @type {{ [Name in Job]: (whole: Jobs[Name]['answer'], page: any, told: () => string) => Finding }} */
const FINDINGS = {
  find: () => /** @type {any} */ ({ kind: 'passages' }),
  count: ({ tokens, chars }) => ({ kind: 'count', tokens, chars }),
  split({ chunks, count, budget }, page, told) {
    const [first] = page.chunks
    if (first?.text === undefined)
      return { kind: 'chunks', count, budget, listing: listingFrom(chunks, count, (first?.index ?? 1) - 1, chunkPart) }
    const opening = first.opening && clipped(first.opening.trimEnd(), MAX_NOTE_CHARS)
    return { kind: 'chunk', count, part: chunkPart(first), text: excerpt(first.text, told()), opening }
  },
  section(whole, page, told) {
    if (!('text' in whole)) return outlineFinding(whole, page)
    const { section, otherCount, text, around } = whole
    return { kind: 'section', part: { ...sectionPart(section), around }, otherCount, text: excerpt(text, told()) }
  },
  sections: ({ count, tokens, budget, over, sections }, page) => ({
    kind: 'sections',
    count,
    tokens,
    budget,
    over,
    listing: listingFrom(sections, count, page.first - 1, sectionPart),
  }),
  overview({ fileCount, tokens, budget, tree = [], files, skippedByReason, missed, leaveOut }) {
    const branches = tree.slice(0, MAX_BRANCHES)
    const showsEveryFile = branches.filter(({ path }) => !path.endsWith('/')).length === fileCount
    return {
      kind: 'overview',
      fileCount,
      tokens,
      budget,
      tree: treeParts(branches),
      files: showsEveryFile ? { parts: [], more: 0 } : listing(files, pathPart, fileCount, MAX_PATHS),
      skipped: skippedByReason.map(({ reason, count }) => ({ reason, count })),
      missed: missed.slice(0, MAX_PATHS).map(({ path, reason }) => ({ name: pathName(path), reason })),
      leaveOut: leaveOut?.entries.slice(0, MAX_PATHS).map(pathName),
      leaveOutCount: leaveOut?.count,
    }
  },
}

/**
 * The warnings that the model was given, in both languages, and why an outline has no rows.
 * @type {(tool: Tool, value: any) => Notes | undefined}
 */
function notesOf({ job, report }, value) {
  // A card draws the verdict on a budget by itself.
  if (job === 'overview') return undefined
  const whyEmpty = value.levels?.length > 0 ? 'title' : 'note'
  const tones = value.headings?.length === 0 ? ['warning', whyEmpty] : ['warning']
  /** @param {import('../report/types').Locale} locale */
  const inLanguage = (locale) =>
    report({ ...value, over: 0 }, voiceOf(locale))
      .flatMap((block) => (typeof block === 'object' && 'line' in block ? [block] : []))
      .filter(({ tone }) => tones.includes(tone))
      .slice(0, MAX_NOTES)
      .map(({ line }) => printable(clipped(line, MAX_NOTE_CHARS)))
  const en = inLanguage('en')
  return en.length > 0 ? { en, zh: inLanguage('zh') } : undefined
}

/** @type {(tool: Tool, result: Result, cwd: string) => CardMeta} */
function cardMeta(tool, { value, whole, file }, cwd) {
  const { counter, exact, section, others = [], otherCount, page, pages, converted, unparsed } = value
  /** @type {CardMeta} */
  const meta = {
    ...FINDINGS[tool.job](whole, value, () => textOf(tool, value)),
    counter,
    exact,
    path: file ? resolve(cwd, file) : undefined,
    converted,
    unparsed,
    within: section && tool.job !== 'section' ? sectionPart(section) : undefined,
    others: otherCount ? { places: others.slice(0, MAX_PATHS).map(matchPlace), count: otherCount } : undefined,
    notes: notesOf(tool, value),
    ...(pages > 1 && { page, pages }),
  }
  // dsh refuses a property that is `undefined`.
  return JSON.parse(JSON.stringify(meta))
}

module.exports = { cardMeta }
