'use strict'
// The parts of a request that say where a document comes from, and in which format it is read.

/** @import { FormatName, Input } from './generated/documents' */

/** A file that the user has named, and which may therefore lie anywhere. @type {(path: string) => Input} */
const anyFile = (path) => ({ file: { scope: { root: process.cwd(), confined: false }, path } })

/** The format that the public options come to. @type {(filename?: string, markdown?: boolean) => FormatName} */
function formatNamed(filename, markdown) {
  if (markdown !== undefined) return markdown ? 'markdown' : 'plain'
  return filename === undefined ? 'ofInput' : { ofFilename: filename }
}

module.exports = { anyFile, formatNamed }
