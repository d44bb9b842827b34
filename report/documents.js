'use strict'
// The answers of the jobs on one document as reports, summary first.
const { marked, percent, ratio } = require('./figures')
const { counterLine, moreLine, note, pageLine, title, tokensCell, warning } = require('./lines')

/** @import { Block, Counted, Voice } from './types' */
/** @import { CountAnswer, Picked, SectionAnswer, SectionsAnswer, SplitAnswer, Summary } from '../native/generated/documents' */

/** @type {(heading: { level: number, title: string }) => string} */
const headingCell = (heading) => `[H${heading.level}] ${heading.title}`

/** @type {(section: Summary, value: Counted, voice: Voice) => string[]} */
const sectionCells = (section, value, { words }) => [
  section.level > 0 ? headingCell(section) : words.preamble,
  words.lines(section.startLine, section.endLine),
  tokensCell(section.est, value),
]

/** @type {(value: Counted & Partial<Picked>, voice: Voice) => Block[]} */
function pickedLines(value, voice) {
  const { section, others = [], otherCount = 0 } = value
  const { words, surface } = voice
  if (!section) return []
  const line = title(words.section + sectionCells(section, value, voice).join(' | '))
  if (otherCount === 0) return [line]
  const rows = others.map((other) => ({ lead: '- ', cells: [headingCell(other), `line=${other.line}`] }))
  return [
    line,
    words.others(otherCount, surface),
    { columns: 'el', rows },
    ...moreLine(otherCount - others.length, voice),
  ]
}

/** @type {(value: Counted & CountAnswer, voice: Voice) => Block[]} */
function count(value, voice) {
  const { tokens, classic, chars, han, exact } = value
  const { words } = voice
  return [
    title(words.countTokens(tokens, exact) + (tokens === classic ? '' : words.countClassic(classic))),
    words.countChars(chars),
    words.countHan(han, percent(ratio(han, chars))),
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

/** @type {(value: Counted & SplitAnswer, voice: Voice) => Block[]} */
function split(value, voice) {
  const { chunks, budget } = value
  const { words, surface } = voice
  const rows = chunks.map((chunk) => ({
    lead: `${chunk.index}. `,
    cells: [
      `[${tokensCell(chunk.est, value)}]`,
      words.lines(chunk.startLine, chunk.endLine),
      chunk.headings.join(' > '),
      chunk.preview ?? '',
    ],
  }))
  const context = [...pageLine(value, voice), ...pickedLines(value, voice), { columns: 'rlet', rows }]
  const [only] = chunks
  if (only?.text !== undefined) {
    return [
      title(words.chunk(only.index, value.count, budget)),
      ...context,
      counterLine(value, voice),
      '',
      { body: only.text },
    ]
  }
  const hint = only ? [note(words.splitHint[surface])] : []
  return [title(words.split(value.count, budget, value.overlap)), ...context, ...hint, counterLine(value, voice)]
}

/** @type {(value: Counted & SectionAnswer, voice: Voice) => Block[]} */
function section(value, voice) {
  if ('text' in value) {
    return [
      ...pickedLines(value, voice),
      ...pageLine(value, voice),
      counterLine(value, voice),
      '',
      { body: value.text },
    ]
  }
  const largest = value.headings.reduce((most, heading) => Math.max(most, heading.est), 0)
  const rows = value.headings.map((heading) => {
    const [name, ...rest] = sectionCells(heading, value, voice)
    return {
      lead: '',
      cells: [`${'  '.repeat(heading.level - 1)}- ${name}`, ...rest],
      share: ratio(heading.est, largest),
    }
  })
  return [
    title(voice.words.outline(value.count)),
    ...pageLine(value, voice),
    { columns: 'elr', rows },
    counterLine(value, voice),
  ]
}

/** @type {(value: Counted & SectionsAnswer, voice: Voice) => Block[]} */
function sections(value, voice) {
  const { budget, over, tokens } = value
  const { words, surface } = voice
  const rows = value.sections.map((part, index) => {
    // Each section is rounded up by itself, so a lone large one could pass the whole.
    const share = Math.min(1, ratio(part.est, tokens))
    const [name = '', lines = '', size] = sectionCells(part, value, voice)
    return {
      lead: `${value.first + index}. `,
      cells: [part.level === 0 && value.count === 1 ? words.wholeText : name, lines, `${size} (${percent(share)})`],
      share,
      warning: budget && part.est > budget ? words.overBudget : undefined,
    }
  })
  return [
    title(words.sections(value.count, value.level, marked(tokens, !value.exact), budget)),
    ...pageLine(value, voice),
    { columns: 'elr', rows },
    ...(budget && over ? ['', warning(words.overHint(over, budget, surface))] : []),
    counterLine(value, voice),
  ]
}

module.exports = { count, counts, section, sections, split }
