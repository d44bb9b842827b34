'use strict'
// Errors in the reader's language.
const { caveats, matchRows, withoutHeadings } = require('./documents')
const { largestThatFits } = require('./fit')
const { clipped, plainText, shortPath } = require('./plain')
const { listSkipped } = require('./skipped')

/** @import { Match } from '../native/generated/documents' */
/** @import { Failure } from '../native/types' */
/** @import { Block, IsShort, Voice } from './types' */

/** An error's own line may quote what the caller gave, which can be of any length. */
const MAX_LINE_CHARS = 700
const MAX_TITLE_CHARS = 120

/**
 * What to try in place of a title that matched nothing, with titles of at most `chars`.
 * @type {(error: Failure, voice: Voice, chars: number) => Block[]}
 */
function suggestions({ total, unparsed, syntaxErrorLines, kind, titles, nearest, holding }, voice, chars) {
  const { words, surface } = voice
  /** @type {(heading: string, matches: Match[], withParents?: boolean) => Block[]} */
  const list = (heading, matches, withParents) => {
    const short = matches.map((match) => ({
      ...match,
      title: clipped(match.title, chars),
      parent: match.parent && clipped(match.parent, chars / 2),
    }))
    return matches.length > 0 ? [heading, matchRows(short, kind, voice, withParents)] : []
  }
  const faults = caveats({ unparsed, syntaxErrorLines }, voice)
  if (total === 0) return [...faults, ...withoutHeadings({ unparsed, kind }, voice)]
  return [
    ...faults,
    ...(titles.length > 0 ? list(words.titles, titles, false) : list(words.nearest, nearest)),
    ...list(words.holding, holding),
    ...(titles.length > 0 ? [] : [words.noMatchHint(total, surface)]),
  ]
}

/** @type {(error: Failure, voice: Voice, isShort?: IsShort) => string} */
function errorText(error, voice, isShort = () => true) {
  const worded = voice.words.errors[error.code ?? '']?.(error) ?? String(error.message)
  const line = clipped(error.path ? worded.replace(error.path, () => shortPath(error.path)) : worded, MAX_LINE_CHARS)
  if (error.code === 'ERR_NOTHING_READ') {
    const withSkips = (/** @type {number} */ rows) => [line, ...listSkipped(error.answer, voice, rows)]
    return plainText(withSkips(largestThatFits(0, error.answer.skipped.length, (rows) => isShort(withSkips(rows)))))
  }
  if (error.reason === 'outside' && voice.surface === 'tool') return plainText([line, voice.words.useRead])
  if (error.code !== 'ERR_NO_HEADING') return plainText([line])
  const blocks = (/** @type {number} */ chars) => [line, ...suggestions(error, voice, chars)]
  return plainText(blocks(largestThatFits(0, MAX_TITLE_CHARS, (chars) => isShort(blocks(chars)))))
}

module.exports = { errorText }
