'use strict'
// `text`: a document's text as we read it, which for a PDF or a Word file is Markdown.
const { runJob } = require('../native/jobs')
const { anyFile, formatNamed } = require('../native/source')
const { printable } = require('../report/plain')
const { UsageError } = require('./grammar')
const { printJson, printText } = require('./output')

/** @type {import('./types').Run} */
exports.run = async ({ paths, flags: { filename, encoding, json } }, { words }) => {
  const [file = '-'] = paths
  if (paths.length > 1 || (paths.length === 0 && require('node:tty').isatty(0)))
    throw new UsageError('text takes one file')
  /** @type {import('../native/generated/documents').Source} */
  const source = { input: file === '-' ? 'stdin' : anyFile(file), format: formatNamed(filename), encoding }
  const { attachment: text, ...answer } = await runJob('text', { source })
  if (json) printJson([{ file, text: String(text), ...answer }])
  else printText(text)
  if (answer.textlessPages && !json)
    process.stderr.write(`dsh-tokens: ${printable(file)}: ${words.textless(answer.textlessPages)}\n`)
  return 0
}
