'use strict'
// A tool's result, cut down to what its card draws. Lists come from the job's whole answer, so their counts are true.
const { resolve } = require('node:path')
const { largestThatFits } = require('../report/fit')
const { advice } = require('../report/leave-out')
const { nested } = require('../report/overview')
const { clipped, printable, shortPath } = require('../report/plain')
const { textOf, voiceOf } = require('./call')

/** @import { CardMeta, Excerpt, Finding, Found, Listing, Notes, Part } from './card' */
/** @import { Jobs } from '../native/types' */
/** @import { ChunkRow, Match, Outline, Summary } from '../native/generated/documents' */
/** @import { Block, Voice } from '../report/types' */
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
/** What the rows of an outline are, by the kind of file. @type {Record<string, 'definition' | 'key'>} */
const NOUNS = { source: 'definition', data: 'key' }

/** @param {string} text */
const shortName = (text) => printable(clipped(text, MAX_NAME_CHARS))
/** @param {string} path */
const pathName = (path) => printable(shortPath(path, MAX_NAME_CHARS))

/**
 * The first of `items`, which stand for `count` in all.
 * @type {<Item, Row>(items: Item[], partOf: (item: Item) => Row, count: number, max?: number) => Listing<Row>}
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
  name: shortName(section.signature ?? section.title),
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

/** @type {(place: { path: string, converted?: boolean }, name: string, cwd: string) => Found} */
const foundIn = ({ path, converted }, name, cwd) => ({
  name: shortName(name),
  file: pathName(path),
  path: resolve(cwd, path),
  converted,
})

/** @type {(text: string, told: string) => Excerpt} */
function excerpt(text, told) {
  const start = told.lastIndexOf(text)
  return start < 0
    ? { start: 0, end: told.length, of: told.length }
    : { start, end: start + text.length, of: told.length }
}

/** An outline with as many levels as a card has rows for. @type {(whole: Outline, page: Outline) => Finding} */
function outlineFinding({ headings, shallower = [], listed, count, level, levels, kind }, page) {
  const depths = [{ rows: headings, total: listed }, ...shallower.map((rows) => ({ rows, total: rows.length }))]
  const { rows, total } = depths.reduce((chosen, next) => (chosen.total > MAX_PARTS ? next : chosen))
  const firstLine = page.page > 1 ? (page.headings[0]?.startLine ?? 0) : 0
  const start = rows.filter((row) => row.startLine < firstLine).length
  const lackedLevel = count === 0 && levels.length > 0 ? level : undefined
  return {
    kind: 'outline',
    count,
    lackedLevel,
    noun: NOUNS[kind],
    listing: listingFrom(rows, total, start, sectionPart),
  }
}

/** @type {{ [Name in Job]: (whole: Jobs[Name]['answer'], page: any, told: () => string, cwd: string) => Finding }} */
const FINDINGS = {
  find({ passages, more, tokens }, _page, told, cwd) {
    const text = told()
    /** @param {(typeof passages)[number]} passage */
    const partOf = (passage) => ({
      ...foundIn(passage, passage.headings.join(' > '), cwd),
      ...placeOf(passage),
      text: excerpt(passage.text, text),
    })
    const leads = more.slice(0, MAX_PATHS).map((lead) => ({
      ...foundIn(lead, lead.title, cwd),
      ...placeOf({ startLine: lead.line, endLine: lead.line, startPage: lead.page, endPage: lead.page }),
    }))
    return { kind: 'passages', tokens, passages: listing(passages, partOf, passages.length), leads }
  },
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
      tree: nested(branches).map((row) => ({ name: pathName(row.name), tokens: row.tokens, level: row.depth + 1 })),
      files: showsEveryFile ? { parts: [], more: 0 } : listing(files, pathPart, fileCount, MAX_PATHS),
      skipped: skippedByReason.map(({ reason, count }) => ({ reason, count })),
      missed: missed.slice(0, MAX_PATHS).map(({ path, reason }) => ({ name: pathName(path), reason })),
      leaveOut: leaveOut?.entries.slice(0, MAX_PATHS).map(pathName),
      leaveOutCount: leaveOut?.count,
      steps: leaveOut?.steps,
    }
  },
}

/**
 * What a report says of its limits: its warnings, and where it has nothing to show, all of it. An overview's card draws
 * the verdict and the entries to leave out by itself.
 * @type {(tool: Tool, value: any, voice: Voice) => string[]}
 */
function limitsOf({ job, report }, value, voice) {
  /** @type {(blocks: Block[], isWanted?: (tone: string) => boolean) => string[]} */
  const linesIn = (blocks, isWanted = () => true) =>
    blocks.flatMap((block) =>
      typeof block === 'object' && 'line' in block && isWanted(block.tone) ? [block.line] : [],
    )
  if (job === 'overview') {
    /** @type {Jobs['overview']['answer']} */
    const { leaveOut, textless } = value
    const unread = textless.map(({ path, pages }) => `${shortPath(path)}: ${voice.words.textless(pages)}`)
    return [...(leaveOut ? [] : linesIn(advice(value, voice))), ...unread]
  }
  const isEmpty = (value.headings ?? value.passages)?.length === 0
  return linesIn(report({ ...value, over: 0 }, voice), (tone) => isEmpty || tone === 'warning')
}

/** @type {(tool: Tool, value: any) => Notes | undefined} */
function notesOf(tool, value) {
  /** @param {import('../report/types').Locale} locale */
  const inLanguage = (locale) =>
    limitsOf(tool, value, voiceOf(locale))
      .slice(0, MAX_NOTES)
      .map((line) => printable(clipped(line, MAX_NOTE_CHARS)))
  const en = inLanguage('en')
  return en.length > 0 ? { en, zh: inLanguage('zh') } : undefined
}

/** @type {(tool: Tool, result: Result, cwd: string) => CardMeta} */
function cardMeta(tool, { value, whole, file }, cwd) {
  const { counter, exact, section, others = [], otherCount, page, pages, converted, unparsed, kind } = value
  /** @type {CardMeta} */
  const meta = {
    ...FINDINGS[tool.job](whole, value, () => textOf(tool, value), cwd),
    counter,
    exact,
    path: file ? resolve(cwd, file) : undefined,
    converted,
    unparsed: unparsed || kind === 'plain' || undefined,
    within: section && tool.job !== 'section' ? sectionPart(section) : undefined,
    others: otherCount ? { places: others.slice(0, MAX_PATHS).map(matchPlace), count: otherCount } : undefined,
    notes: notesOf(tool, value),
    ...(pages > 1 && { page, pages }),
  }
  // dsh refuses a property that is `undefined`.
  return JSON.parse(JSON.stringify(meta))
}

module.exports = { cardMeta }
