'use strict'
// A tool's value, cut down to what its card draws: figures and names, in no language.
const { clipped, printable, shortPath } = require('../report/plain')

/** @import { CardMeta, Excerpt, Finding, Listing, Part } from './card' */
/** @import { Jobs } from '../native/types' */
/** @import { Summary } from '../native/generated/documents' */

const MAX_PARTS = 60
/** Of folders, of files and of entries to leave out. */
const MAX_PATHS = 10
const MAX_NAME_CHARS = 120

/** @param {string} text */
const shortName = (text) => printable(clipped(text, MAX_NAME_CHARS))

/** @type {<Item>(items: Item[], partOf: (item: Item) => Part, max?: number) => Listing} */
const listing = (items, partOf, max = MAX_PARTS) => ({
  parts: items.slice(0, max).map(partOf),
  more: Math.max(0, items.length - max),
})

/** @type {(section: Summary & { hidden?: number }) => Part} */
const sectionPart = ({ title, est, startLine, endLine, level, hidden }) => ({
  name: level > 0 ? shortName(title) : '',
  tokens: est,
  lines: [startLine, endLine],
  level,
  hidden: hidden || undefined,
})

/** @type {(chunk: Jobs['split']['answer']['chunks'][number]) => Part} */
const chunkPart = (chunk) => ({
  name: shortName(chunk.headings.at(-1) ?? chunk.preview ?? ''),
  tokens: chunk.est,
  lines: [chunk.startLine, chunk.endLine],
  index: chunk.index,
})

/** @type {(entry: { path: string, tokens: number }) => Part} */
const pathPart = ({ path, tokens }) => ({ name: printable(shortPath(path)), tokens })

/** @type {(text: string, told: string) => Excerpt} */
function excerpt(text, told) {
  const start = told.lastIndexOf(text)
  return start < 0
    ? { start: 0, end: told.length, of: told.length }
    : { start, end: start + text.length, of: told.length }
}

/** @type {{ [Job in import('./types').Job]: (value: Jobs[Job]['answer'], told: () => string) => Finding }} */
const FINDINGS = {
  count: ({ tokens, chars }) => ({ kind: 'count', tokens, chars }),
  split({ chunks, count, budget }, told) {
    const [first] = chunks
    return first?.text !== undefined
      ? { kind: 'chunk', count, part: chunkPart(first), text: excerpt(first.text, told()) }
      : { kind: 'chunks', count, budget, listing: listing(chunks, chunkPart) }
  },
  section(value, told) {
    if (!('text' in value))
      return { kind: 'outline', count: value.count, listing: listing(value.headings, sectionPart) }
    const { section, otherCount, text } = value
    return { kind: 'section', part: sectionPart(section), otherCount, text: excerpt(text, told()) }
  },
  sections: ({ count, tokens, budget, over, sections }) => ({
    kind: 'sections',
    count,
    tokens,
    budget,
    over,
    listing: listing(sections, sectionPart),
  }),
  overview: ({ fileCount, tokens, budget, folders, files, skippedByReason, leaveOut }) => ({
    kind: 'overview',
    fileCount,
    tokens,
    budget,
    folders: listing(folders, pathPart, MAX_PATHS),
    files: listing(files, pathPart, MAX_PATHS),
    skipped: skippedByReason.map(({ reason, count }) => ({ reason, count })),
    leaveOut:
      leaveOut && leaveOut.count <= Math.min(MAX_PATHS, leaveOut.entries.length)
        ? leaveOut.entries.map((entry) => printable(shortPath(entry)))
        : undefined,
  }),
}

/**
 * @param {import('./types').Job} job
 * @param {any} value
 * @param {{ told: () => string, path?: string }} call what the model was told, and the file that was read
 * @returns {CardMeta}
 */
function cardMeta(job, value, { told, path }) {
  const { counter, exact, section, page, pages } = value
  const within = section && job !== 'section' ? sectionPart(section) : undefined
  const meta = { ...FINDINGS[job](value, told), counter, exact, path, within, ...(pages > 1 && { page, pages }) }
  // dsh refuses a property that is `undefined`.
  return JSON.parse(JSON.stringify(meta))
}

module.exports = { cardMeta }
