'use strict'
// The library. It checks arguments and shapes results; `index.d.ts` documents it, and the addon does the work.
const check = require('./native/arguments')
const { binding } = require('./native/binding')
const { loadTokenizer, nativeCounter } = require('./native/counter')
const files = require('./native/files')
const { Records, scratch } = require('./native/records')
const thinking = require('./native/thinking')

const PRICED = ['counter']
const SPLIT_OPTIONS = ['counter', 'overlap', 'markdown']
const SECTION_OPTIONS = ['counter', 'level']

/** @param {unknown} options */
const counterIn = (options) => nativeCounter(check.options(options, PRICED)[0])

/** @type {typeof import('.').estimateTokens} */
exports.estimateTokens = (text) => binding().countClassic(check.string('text', text))

/** @type {typeof import('.').countTokens} */
exports.countTokens = (text, counter = 'calibrated') => {
  check.string('text', text)
  if (counter === 'classic') return binding().countClassic(text)
  if (counter === 'calibrated') return binding().countCalibrated(text)
  return binding().countExact(text, nativeCounter(counter))
}

exports.loadTokenizer = loadTokenizer

/** @type {typeof import('.').tailTokens} */
exports.tailTokens = (text, tokens, options) =>
  check.string('text', text).slice(binding().tailOffset(text, check.whole('tokens', tokens, 0), counterIn(options)))

/** @type {typeof import('.').splitByBudget} */
exports.splitByBudget = (text, budget, options) => {
  check.string('text', text)
  const [counter, overlap = 0, markdown = false] = check.options(options, SPLIT_OPTIONS)
  if (typeof markdown !== 'boolean') throw check.wrongType('markdown', 'a boolean', markdown)
  const budgetTokens = check.whole('budget', budget, 1)
  const overlapTokens = check.whole('overlap', overlap, 0)
  return new Records(
    text,
    binding().splitByBudget(
      scratch,
      text,
      undefined,
      markdown,
      budgetTokens,
      overlapTokens,
      0,
      false,
      nativeCounter(counter),
    ),
  ).chunks(false)
}

/** @type {typeof import('.').parseHeadings} */
exports.parseHeadings = (markdown) =>
  new Records(markdown, binding().parseHeadings(scratch, check.string('markdown', markdown), undefined)).headings()

/** @type {typeof import('.').extractSection} */
exports.extractSection = (markdown, headings, index, options) => {
  check.string('markdown', markdown)
  check.whole('index', index, 0, check.array('headings', headings).length - 1)
  const heading = check.property('headings', headings, index)
  const name = `headings[${index}]`
  const line = check.whole(`${name}.line`, check.property(name, heading, 'line'), 0)
  const level = check.whole(`${name}.level`, check.property(name, heading, 'level'), 1, 6)
  const title = check.string(`${name}.title`, check.property(name, heading, 'title'))
  return new Records(
    markdown,
    binding().extractSection(scratch, markdown, undefined, line, level, title, counterIn(options)),
  ).section()
}

/** @type {typeof import('.').splitByHeadings} */
exports.splitByHeadings = (markdown, options) => {
  check.string('markdown', markdown)
  const [counter, level = 2] = check.options(options, SECTION_OPTIONS)
  const numbers = binding().splitByHeadings(
    scratch,
    markdown,
    undefined,
    check.whole('level', level, 1, 6),
    nativeCounter(counter),
  )
  return new Records(markdown, numbers).sections()
}

exports.budgetOverview = files.budgetOverview
exports.packFiles = files.packFiles

exports.initThinking = thinking.initThinking
exports.applyThinking = thinking.applyThinking
exports.viewThinking = thinking.viewThinking
exports.foldSessionLog = thinking.foldSessionLog
exports.usageReport = thinking.usageReport

/** @type {typeof import('.').apply} */
exports.apply = () => {}
