'use strict'
// The lines and cells that every report is made of.
const { marked } = require('./figures')
const { shortPath } = require('./plain')

/** @import { Block, Counted, Voice } from './types' */

/** @type {(counter: import('..').Counter) => Counted} */
const counted = (counter) =>
  typeof counter === 'string' ? { counter, exact: false } : { counter: counter.name, exact: true }

/** @type {(line: string) => Block} */
const title = (line) => ({ line, tone: 'title' })
/** @type {(line: string) => Block} */
const note = (line) => ({ line, tone: 'note' })
/** @type {(line: string) => Block} */
const warning = (line) => ({ line, tone: 'warning' })

/** @type {(value: Counted, voice: Voice) => Block} */
const counterLine = ({ counter, exact }, { words }) => note(words.counter(shortPath(counter), exact))
/** @type {(value: { page: number, pages: number }, voice: Voice) => Block[]} */
const pageLine = ({ page, pages }, { words }) => (pages > 1 ? [words.page(page, pages)] : [])
/** @type {(tokens: number, value: Counted) => string} */
const tokensCell = (tokens, { exact }) => `${marked(tokens, !exact)} tokens`
/** @type {(count: number, voice: Voice) => Block[]} */
const moreLine = (count, { words }) => (count > 0 ? [note(words.more(count))] : [])

module.exports = { counted, counterLine, moreLine, note, pageLine, title, tokensCell, warning }
