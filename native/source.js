'use strict'
// Where a document comes from and in which format it is read, and the library's function that gives its text.
const check = require('./arguments')
const { runJob } = require('./jobs')

/** @import { FormatName, Input } from './generated/documents' */

/** A file that the user has named, and which may therefore lie anywhere. @type {(path: string) => Input} */
const anyFile = (path) => ({ file: { scope: { root: process.cwd(), confined: false }, path } })

/** The format that the public options come to. @type {(filename?: string, markdown?: boolean) => FormatName} */
function formatNamed(filename, markdown) {
  if (markdown !== undefined) return markdown ? 'markdown' : 'plain'
  return filename === undefined ? 'ofInput' : { ofFilename: filename }
}

/** @type {typeof import('..').readText} */
async function readText(path, options) {
  const [filename, encoding, signal] = check.options(options, ['filename', 'encoding', 'signal'])
  const source = {
    input: anyFile(check.string('path', path)),
    format: formatNamed(check.optionalString('filename', filename)),
    encoding: check.optionalString('encoding', encoding),
  }
  const { attachment, format, textlessPages } = await runJob('text', { source }, { signal: check.signal(signal) })
  return { text: String(attachment), format, ...(textlessPages && { textlessPages }) }
}

module.exports = { anyFile, formatNamed, readText }
