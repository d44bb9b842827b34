'use strict'
// The answers of the five jobs as reports, summary first.
const { marked, percent, ratio } = require('./figures')
const { shortPath } = require('./plain')

/** @import { Block, Counted, Voice } from './types' */
/** @import { CountAnswer, OverviewAnswer, Page, Picked, SectionAnswer, SectionsAnswer, SplitAnswer, Summary } from '../native/types' */

/** @type {(counter: import('..').Counter) => Counted} */
const counted = (counter) =>
  typeof counter === 'string' ? { counter, exact: false } : { counter: counter.path, exact: true }

/** @type {(line: string) => Block} */
const title = (line) => ({ line, tone: 'title' })
/** @type {(line: string) => Block} */
const note = (line) => ({ line, tone: 'note' })
/** @type {(line: string) => Block} */
const warning = (line) => ({ line, tone: 'warning' })

/** @type {(value: Counted, voice: Voice) => Block} */
const counterLine = ({ counter, exact }, { words }) => note(words.counter(shortPath(counter), exact))
/** @type {(value: Page, voice: Voice) => Block[]} */
const pageLine = ({ page, pages }, { words }) => (pages > 1 ? [words.page(page, pages)] : [])
/** @type {(tokens: number, value: Counted) => string} */
const tokensCell = (tokens, { exact }) => `${marked(tokens, !exact)} tokens`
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

/** @type {(count: number, voice: Voice) => Block[]} */
const moreLine = (count, { words }) => (count > 0 ? [note(words.more(count))] : [])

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

/** @type {(value: Pick<OverviewAnswer, 'skipped' | 'skippedCount'>, voice: Voice, top?: number) => Block[]} */
function skippedLines({ skipped, skippedCount }, voice, top = Infinity) {
  const { words } = voice
  if (skipped.length === 0) return []
  const rows = skipped
    .slice(0, top)
    .map(({ path, reason }) => ({ lead: '- ', cells: [shortPath(path), words.reasons[reason]] }))
  return [title(words.skipped(skippedCount)), { columns: 'et', rows }, ...moreLine(skipped.length - top, voice)]
}

/**
 * `top` shortens each list to so many rows.
 * @type {(value: Counted & OverviewAnswer, voice: Voice, top?: number) => Block[]}
 */
function overview(value, voice, top = Infinity) {
  const { tokens, budget, largest, drop, dropTokens } = value
  const { words } = voice
  const figure = (/** @type {number} */ amount) => marked(amount, !value.exact)
  /** @type {(entries: import('..').Entry[], lead: (index: number) => string, suffix: string) => Block[]} */
  const table = (entries, lead, suffix) => {
    const rows = entries.slice(0, top).map((entry, index) => {
      const share = ratio(entry.tokens, tokens)
      const size = `${tokensCell(entry.tokens, value)} (${percent(share)})`
      return { lead: lead(index), cells: [shortPath(entry.path) + suffix, size, words.chars(entry.chars)], share }
    })
    return [{ columns: 'err', rows }, ...moreLine(entries.length - top, voice)]
  }
  const usage = budget
    ? [words.usage(budget, percent(tokens / budget), figure(Math.abs(tokens - budget)), tokens > budget)]
    : []
  return [
    title(words.overview(value.fileCount, figure(tokens), value.chars)),
    ...(drop ? usage.map(warning) : usage),
    ...pageLine(value, voice),
    ...table(value.files, (index) => `${value.first + index}. `, ''),
    ...(largest
      ? [words.largest(shortPath(largest.path), figure(largest.tokens), percent(ratio(largest.tokens, tokens)))]
      : []),
    ...(drop ? [warning(words.drop(drop, figure(dropTokens), figure(tokens - dropTokens)))] : []),
    ...(value.folders.length > 0 ? [title(words.folders), ...table(value.folders, () => '- ', '/')] : []),
    ...skippedLines(value, voice, top),
    counterLine(value, voice),
  ]
}

module.exports = {
  count,
  counted,
  counts,
  moreLine,
  note,
  overview,
  section,
  sections,
  skippedLines,
  split,
  title,
  warning,
}
