'use strict'
// The library's two ways to split: a string on the calling thread, and a file off it.
const check = require('./arguments')
const { binding } = require('./binding')
const { nativeCounter } = require('./counter')
const { runJob } = require('./jobs')
const { Records, scratch } = require('./records')
const { anyFile, formatNamed } = require('./source')

const SPLIT_OPTIONS = ['counter', 'filename', 'markdown', 'overlap', 'breakAt', 'context']
const FILE_OPTIONS = [...SPLIT_OPTIONS, 'encoding', 'signal']

/**
 * @param {unknown} budget
 * @param {unknown[]} values in the order of {@link SPLIT_OPTIONS}
 */
function checked(budget, values) {
  const [counter, filename, markdown, overlap = 0, breakAt, context = false] = values
  return {
    counter: /** @type {import('..').Counter | undefined} */ (counter),
    filename: check.optionalString('filename', filename),
    markdown: markdown === undefined ? markdown : check.boolean('markdown', markdown),
    budget: check.whole('budget', budget, 1),
    overlap: check.whole('overlap', overlap, 0),
    breakAt: breakAt === undefined ? 0 : check.whole('breakAt', breakAt, 1, 6),
    context: check.boolean('context', context),
  }
}

/** @type {typeof import('..').splitByBudget} */
exports.splitByBudget = (text, maxTokens, options) => {
  check.string('text', text)
  const { counter, filename, markdown, budget, overlap, breakAt, context } = checked(
    maxTokens,
    check.options(options, SPLIT_OPTIONS),
  )
  // A string is plain text, unless something is asked for that only a document has.
  const isPlain = markdown === undefined ? filename === undefined && breakAt === 0 && !context : !markdown
  // Text with no name is Markdown.
  const name = markdown ? undefined : filename
  const numbers = binding().splitByBudget(
    scratch,
    text,
    name,
    isPlain,
    budget,
    overlap,
    breakAt,
    context,
    nativeCounter(counter),
  )
  return new Records(text, numbers).chunks(context)
}

/** @type {typeof import('..').splitFile} */
exports.splitFile = async (path, budget, options) => {
  const values = check.options(options, FILE_OPTIONS)
  const { counter, filename, markdown, ...sizes } = checked(budget, values)
  const [encoding, signal] = values.slice(SPLIT_OPTIONS.length)
  const source = {
    input: anyFile(check.string('path', path)),
    format: formatNamed(filename, markdown),
    encoding: check.optionalString('encoding', encoding),
  }
  const { chunks } = await runJob('split', { source, ...sizes, texts: true }, { counter, signal: check.signal(signal) })
  return chunks.map(({ index: _index, text = '', ...chunk }) => ({ text, ...chunk }))
}
