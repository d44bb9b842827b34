'use strict'
// The answers of the jobs on one document as reports, summary first.
//
// A listing that a tool had to cut down is `compact`: its rows drop their labels, and a line under the summary says what
// they mean and what to call for more.
const { marked, percent, ratio } = require('./figures')
const { counterLine, moreLine, note, pageLine, title, tokensCell, warning } = require('./lines')

/** @import { Block, Counted, Voice } from './types' */
/** @import { CountAnswer, Match, Outline, SectionAnswer, SectionsAnswer, SectionText, SplitAnswer, Summary } from '../native/generated/documents' */
/** @typedef {Counted & { compact?: boolean }} Shown */

/** Only a document's heading has a level to show. @type {(heading: { level: number, title: string, signature?: string }, kind?: string) => string} */
const headingCell = ({ level, title: name, signature }, kind) =>
  kind === 'source' || kind === 'data' ? (signature ?? name) : `[H${level}] ${name}`

/** A page has a title, and no level. @type {(section: Summary, value: { kind?: string }, voice: Voice) => string} */
const unheaded = ({ title: name, startLine }, { kind }, { words }) =>
  name || (startLine === 1 ? words.preamble : words.between(kind))

/** @type {(place: { startLine: number, endLine: number, startPage?: number, endPage?: number }, voice: Voice) => string} */
const placeCell = ({ startLine, endLine, startPage, endPage }, { words }) =>
  (startPage ? `${words.pages(startPage, endPage ?? startPage)}, ` : '') + words.lines(startLine, endLine)

/** @type {(section: Summary, value: Counted & { kind?: string }, voice: Voice) => string[]} */
const sectionCells = (section, value, voice) => [
  section.level > 0 ? headingCell(section, value.kind) : unheaded(section, value, voice),
  placeCell(section, voice),
  tokensCell(section.est, value),
]

/**
 * Such as `120 Install ~340 +12`, indented by level.
 * @type {(sections: Summary[], value: Counted & { budget?: number, kind?: string }, voice: Voice) => Block}
 */
function compactRows(sections, { exact, budget = Infinity, kind }, voice) {
  const top = Math.min(...sections.map(({ level }) => level || Infinity))
  const rows = sections.map((section) => {
    const { level, startLine, startPage, est, hidden } = section
    const name = level > 0 ? (section.signature ?? section.title) : unheaded(section, { kind }, voice)
    const marks = `${startPage ? ` p${startPage}` : ''}${hidden ? ` +${hidden}` : ''}${est > budget ? ' !' : ''}`
    return {
      lead: ' '.repeat(Math.max(level - top, 0)),
      cells: [`${startLine} ${name} ${marked(est, !exact)}${marks}`],
    }
  })
  return { columns: 'e', rows }
}

/** @type {(matches: Match[], kind: string | undefined, voice: Voice, withParents?: boolean) => Block} */
const matchRows = (matches, kind, { words }, withParents = true) => ({
  columns: 'elt',
  rows: matches.map((match) => ({
    lead: '- ',
    cells: [
      headingCell(match, kind),
      `line=${match.line}`,
      withParents && match.parent ? words.under(match.parent) : '',
    ],
  })),
})

/** @type {(value: Counted & Pick<CountAnswer, 'section' | 'others' | 'otherCount'> & { around?: number, kind?: string, text?: string }, voice: Voice) => Block[]} */
function pickedLines(value, voice) {
  const { section, others = [], otherCount = 0 } = value
  const { words, surface } = voice
  if (!section) return []
  const [name, place, size] = sectionCells(section, value, voice)
  // A section's text has its size on a line of its own.
  const cells = [value.around ? words.around(value.around) : name, place, ...(value.text === undefined ? [size] : [])]
  const line = title(words.section(value.kind) + cells.join(' | '))
  if (otherCount === 0) return [line]
  return [
    line,
    words.others(otherCount, value.kind, surface),
    matchRows(others, value.kind, voice),
    ...moreLine(otherCount - others.length, voice),
  ]
}

/**
 * How far the document could be read.
 * @type {(value: { unparsed?: boolean, syntaxErrorLines?: number[], textlessPages?: number[] }, voice: Voice) => Block[]}
 */
const caveats = ({ unparsed, syntaxErrorLines, textlessPages }, { words }) =>
  [
    ...(unparsed ? [words.unparsed] : []),
    ...(syntaxErrorLines?.length ? [words.syntaxErrors(syntaxErrorLines)] : []),
    ...(textlessPages?.length ? [words.hasTextless(words.textless(textlessPages))] : []),
  ].map(warning)

/**
 * Why there are no headings, and what to use instead.
 * @type {(value: { unparsed?: boolean, kind?: string }, voice: Voice) => [string, string]}
 */
const withoutHeadings = ({ unparsed, kind }, { words, surface }) => [
  unparsed || kind === 'plain' ? words.noOutline : words.noHeadings(kind),
  words.noHeadingsHint[surface],
]

/** @type {(value: Counted & CountAnswer, voice: Voice) => Block[]} */
function count(value, voice) {
  const { tokens, classic, chars, cjk, exact } = value
  const { words } = voice
  return [
    title(words.countTokens(tokens, exact) + (tokens === classic ? '' : words.countClassic(classic))),
    words.countChars(chars),
    words.countCjk(cjk, percent(ratio(cjk, chars))),
    ...pickedLines(value, voice),
    ...caveats(value, voice),
    counterLine(value, voice),
  ]
}

/** @type {(values: (Counted & CountAnswer & { file: string })[], voice: Voice) => Block[]} */
function counts(values, voice) {
  const [first] = values
  if (!first) return []
  const sum = (/** @type {'tokens' | 'chars'} */ key) => values.reduce((total, value) => total + value[key], 0)
  const total = { file: voice.words.total, tokens: sum('tokens'), chars: sum('chars') }
  const rows = [...values, total].map(({ file, tokens, chars }) => ({
    lead: '',
    cells: [file, tokensCell(tokens, first), voice.words.chars(chars)],
    share: ratio(tokens, total.tokens),
  }))
  return [{ columns: 'err', rows }, counterLine(first, voice)]
}

/** @type {(value: Shown & SplitAnswer, voice: Voice) => Block[]} */
function split(value, voice) {
  const { chunks, budget, compact } = value
  const { words, surface } = voice
  const rows = chunks.map((chunk) => ({
    lead: `${chunk.index}. `,
    cells: [
      `[${tokensCell(chunk.est, value)}]`,
      placeCell(chunk, voice),
      chunk.headings.slice(compact ? -1 : 0).join(' > '),
      chunk.preview ?? '',
    ],
  }))
  const about = [...caveats(value, voice), ...pageLine(value, voice), ...pickedLines(value, voice)]
  const table = { columns: 'rlet', rows }
  const [only] = chunks
  if (only?.text !== undefined) {
    // The command prints a prefix as part of the text. A header that was not asked for stands apart from it.
    const opening = only.opening ? [note(words.opening), { body: only.opening.trimEnd() }] : []
    const body = (only.prefix ?? '') + only.text
    return [
      title(words.chunk(only.index, value.count, budget)),
      ...about,
      table,
      counterLine(value, voice),
      ...opening,
      '',
      { body },
    ]
  }
  const hint = only ? [note(words.splitHint[surface])] : []
  return [title(words.split(value.count, budget, value.overlap)), ...about, table, ...hint, counterLine(value, voice)]
}

/** @type {(value: Shown & Outline, voice: Voice) => Block} */
function outlineRows(value, voice) {
  const largest = value.headings.reduce((most, heading) => Math.max(most, heading.est), 0)
  const rows = value.headings.map((heading) => {
    const [name, ...rest] = sectionCells(heading, value, voice)
    return {
      lead: '',
      cells: [`${'  '.repeat(heading.level - 1)}- ${name}`, ...rest],
      share: ratio(heading.est, largest),
    }
  })
  return { columns: 'elr', rows }
}

/** @type {(value: Shown & Outline, voice: Voice) => Block[]} */
function outline(value, voice) {
  const { count, listed, level, levels } = value
  const { words } = voice
  if (count === 0 && level && levels.length > 0) return [title(words.noSuchLevel(level, levels, value.kind))]
  if (count === 0) {
    const [cause, hint] = withoutHeadings(value, voice)
    return [title(cause), ...caveats(value, voice), note(hint)]
  }
  return [
    title(words.outline(count, listed, value.kind)),
    ...caveats(value, voice),
    ...pageLine(value, voice),
    ...(value.compact
      ? [note(words.compactHint), compactRows(value.headings, value, voice)]
      : [outlineRows(value, voice)]),
    counterLine(value, voice),
  ]
}

/** What is wrong elsewhere in the document is of no concern to the reader of one section. @param {SectionText} value */
const ownCaveats = ({
  unparsed,
  syntaxErrorLines,
  textlessPages,
  section: { startLine, endLine, startPage = 0, endPage = 0 },
}) => ({
  unparsed,
  syntaxErrorLines: syntaxErrorLines?.filter((line) => startLine <= line && line <= endLine),
  textlessPages: textlessPages?.filter((page) => startPage <= page && page <= endPage),
})

/** @type {(value: Shown & SectionAnswer, voice: Voice) => Block[]} */
function section(value, voice) {
  if (!('text' in value)) return outline(value, voice)
  const picked = pickedLines(value, voice)
  return [
    ...picked.slice(0, 1),
    voice.words.countTokens(value.section.est, value.exact),
    ...picked.slice(1),
    ...caveats(ownCaveats(value), voice),
    ...pageLine(value, voice),
    counterLine(value, voice),
    '',
    { body: value.text },
  ]
}

/** @type {(value: Shown & SectionsAnswer, voice: Voice) => Block} */
function sectionsRows(value, voice) {
  const { budget, tokens } = value
  const rows = value.sections.map((part, index) => {
    // Each section is rounded up by itself, so a lone large one could pass the whole.
    const share = Math.min(1, ratio(part.est, tokens))
    const [name = '', lines = '', size] = sectionCells(part, value, voice)
    const isWhole = part.level === 0 && value.count === 1 && !value.section
    return {
      lead: `${value.first + index}. `,
      cells: [isWhole ? voice.words.wholeText : name, lines, `${size} (${percent(share)})`],
      share,
      warning: budget && part.est > budget ? voice.words.overBudget : undefined,
    }
  })
  return { columns: 'elr', rows }
}

/** @type {(value: Shown & SectionsAnswer, voice: Voice) => Block[]} */
function sections(value, voice) {
  const { budget, over, tokens } = value
  const { words, surface } = voice
  const overHint = budget && over ? [warning(words.overHint(over, budget, surface))] : []
  return [
    title(words.sections(value.count, value.level, marked(tokens, !value.exact), budget, value.kind)),
    ...caveats(value, voice),
    ...pageLine(value, voice),
    ...pickedLines(value, voice),
    ...(value.compact
      ? [
          ...overHint,
          note(words.compactHint + (over ? words.compactOver : '')),
          compactRows(value.sections, value, voice),
        ]
      : [sectionsRows(value, voice), ...overHint.flatMap((hint) => ['', hint])]),
    counterLine(value, voice),
  ]
}

module.exports = { caveats, count, counts, matchRows, section, sections, split, withoutHeadings }
