'use strict'
// The library. It checks arguments and shapes results; `index.d.ts` documents it, and the addon does the work.
const check = require('./native/arguments')
const { binding } = require('./native/binding')
const { loadTokenizer, nativeCounter } = require('./native/counter')
const { readText } = require('./native/source')
const { splitByBudget, splitFile } = require('./native/split')
const files = require('./native/files')
const { Records, scratch } = require('./native/records')
const thinking = require('./native/thinking')

const PRICED = ['counter']
const NAMED = ['filename']
const EXTRACT_OPTIONS = ['counter', 'filename']
const SECTION_OPTIONS = ['counter', 'filename', 'level']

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

/** @type {typeof import('.').headTokens} */
exports.headTokens = (text, tokens, options) =>
  check.string('text', text).slice(0, binding().headLength(text, check.whole('tokens', tokens, 0), counterIn(options)))

exports.splitByBudget = splitByBudget
exports.splitFile = splitFile
exports.readText = readText

/** @type {typeof import('.').parseHeadings} */
exports.parseHeadings = (text, options) => {
  check.string('text', text)
  const filename = check.optionalString('filename', check.options(options, NAMED)[0])
  return new Records(text, binding().parseHeadings(scratch, text, filename)).outline()
}

/** @type {typeof import('.').extractSection} */
exports.extractSection = (text, headings, index, options) => {
  check.string('text', text)
  check.whole('index', index, 0, check.array('headings', headings).length - 1)
  const heading = check.property('headings', headings, index)
  const name = `headings[${index}]`
  const line = check.whole(`${name}.line`, check.property(name, heading, 'line'), 0)
  const level = check.whole(`${name}.level`, check.property(name, heading, 'level'), 1, 255)
  const title = check.string(`${name}.title`, check.property(name, heading, 'title'))
  // Minified JSON has many keys of one name and level on one line.
  let twinsBefore = 0
  for (let before = index - 1; headings[before]?.line === line; before--)
    twinsBefore += Number(headings[before]?.level === level && headings[before]?.title === title)
  const [counter, filename] = check.options(options, EXTRACT_OPTIONS)
  const named = check.optionalString('filename', filename)
  return new Records(
    text,
    binding().extractSection(scratch, text, named, line, level, title, twinsBefore, nativeCounter(counter)),
  ).section()
}

/** @type {typeof import('.').splitByHeadings} */
exports.splitByHeadings = (text, options) => {
  check.string('text', text)
  const [counter, filename, level = 2] = check.options(options, SECTION_OPTIONS)
  const named = check.optionalString('filename', filename)
  const deepest = check.whole('level', level, 1, 6)
  return new Records(text, binding().splitByHeadings(scratch, text, named, deepest, nativeCounter(counter))).sections()
}

exports.budgetOverview = files.budgetOverview
exports.findPassages = files.findPassages
exports.packFiles = files.packFiles

exports.initThinking = thinking.initThinking
exports.applyThinking = thinking.applyThinking
exports.viewThinking = thinking.viewThinking
exports.foldSessionLog = thinking.foldSessionLog
exports.usageReport = thinking.usageReport

/** @type {typeof import('.').apply} */
exports.apply = () => {}
