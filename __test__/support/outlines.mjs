// Tests of what a file's outline is.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { extractSection, parseHeadings } from '../../index.js'
import { runJob } from '../../native/jobs.js'
import { folderWith } from './files.mjs'

/** Each heading as `level title first-last`. */
function outline(filename, text) {
  const headings = parseHeadings(text, { filename })
  return headings.map((_, index) => {
    const { level, title, startLine, endLine } = extractSection(text, headings, index, { filename })
    return `${level} ${title} ${startLine}-${endLine}`
  })
}

/** By behaviour: a file's name, its text, and its outline. */
export function testOutlines(outlines) {
  for (const [behaviour, [filename, text, ...expected]] of Object.entries(outlines)) {
    test(behaviour, () => {
      assert.deepEqual(outline(filename, text), expected)
      assert.deepEqual(outline(filename, `\uFEFF${text.replaceAll('\n', '\r\n')}`), expected)
    })
  }
}

/** What the tools are told of a file: its outline, or the section that `choice` names. */
export function sectionOf(path, text, choice = {}) {
  const scope = { root: folderWith({ [path]: text }), confined: true }
  return runJob('section', { source: { input: { file: { scope, path } } }, choice })
}
