'use strict'
// A search's answer: the passages, and a few short lines on what else there is. An agent pays for each token of it.
const { largestThatFits } = require('./fit')
const { note, title, warning } = require('./lines')
const { clipped, shortPath } = require('./plain')

/** @import { FindAnswer, Passage } from '../native/generated/files' */
/** @import { Block, IsShort, Voice } from './types' */

/** Of the words, the secrets and the skips that a note names. */
const MAX_NAMED = 5
const MAX_WORD_CHARS = 40

/** Such as `a, b, c, d, e, +2`. @type {<Item>(items: Item[], nameOf: (item: Item) => string) => string} */
const few = (items, nameOf) =>
  [
    ...items.slice(0, MAX_NAMED).map(nameOf),
    ...(items.length > MAX_NAMED ? [`+${items.length - MAX_NAMED}`] : []),
  ].join(', ')

/** @type {(path: string, first: number, last: number) => string} */
const placeOf = (path, first, last) => `${path}:${first}${last > first ? `-${last}` : ''}`

/** @type {(passage: Passage, voice: Voice) => Block[]} */
function passageBlocks({ path, startLine, endLine, startPage, endPage, headings, text }, { words }) {
  const place = placeOf(path, startLine, endLine)
  const pages = startPage ? words.pages(startPage, endPage ?? startPage) : ''
  return [title(`==> ${[place, pages, headings.join(' > ')].filter(Boolean).join(' | ')}`), { body: text }]
}

/** @type {(value: FindAnswer, voice: Voice) => Block[]} */
function found({ passages, more, absent, masked, missed, skipped, textless, fileCount, hasMatch }, voice) {
  const { words } = voice
  // A secret is left out on purpose, which is worth a line only where it may be the reason for a word that is found nowhere.
  const unread = [...missed, ...skipped.filter(({ reason }) => absent.length > 0 && reason === 'secret')]
  /** @type {(items: unknown[], line: string) => Block[]} */
  const ifAny = (items, line) => (items.length > 0 ? [warning(line)] : [])
  const leads = more.map(
    ({ path, line, endLine, title: name }) => `${placeOf(shortPath(path), line, endLine)}${name && ` ${name}`}`,
  )
  const notes = [
    ...(passages.length === 0 ? [title(hasMatch ? words.noRoomForPassage : words.noPassage(fileCount))] : []),
    ...ifAny(absent, words.absentWords(few(absent, (word) => clipped(word, MAX_WORD_CHARS)))),
    ...ifAny(
      unread,
      words.notSearched(few(unread, ({ path, reason }) => `${shortPath(path)} (${words.reasons[reason]})`)),
    ),
    ...ifAny(
      textless,
      few(textless, ({ path, pages }) => `${shortPath(path)}: ${words.textless(pages)}`),
    ),
    ...ifAny(masked, words.masked(few(masked, ({ path, line }) => `${shortPath(path)}:${line}`))),
    ...(leads.length > 0 ? [note(words.morePlaces(leads.join('; ')))] : []),
  ]
  return [...passages.flatMap((passage) => [...passageBlocks(passage, voice), '']), ...notes].slice(
    0,
    notes.length > 0 ? undefined : -1,
  )
}

/**
 * The answer with as much as `fits`. The places that it only names go first, then its last passages, and then its notes.
 * @type {<Answer extends FindAnswer>(answer: Answer, voice: Voice, fits: IsShort) => Answer}
 */
function foundWithin(answer, voice, fits) {
  const { passages, more, absent, missed, textless } = answer
  const notes = Math.min(MAX_NAMED, Math.max(absent.length, missed.length, textless.length))
  /** @param {number} size */
  const sized = (size) => {
    const kept = passages.slice(0, Math.max(0, size - notes))
    return {
      ...answer,
      ...(size < notes && {
        absent: absent.slice(0, size),
        missed: missed.slice(0, size),
        textless: textless.slice(0, size),
      }),
      passages: kept,
      more: more.slice(0, Math.max(0, size - notes - passages.length)),
      masked: answer.masked.filter(({ path, line }) =>
        kept.some((one) => one.path === path && one.startLine <= line && line <= one.endLine),
      ),
      tokens: kept.reduce((sum, { est }) => sum + est, 0),
    }
  }
  return sized(largestThatFits(0, notes + passages.length + more.length, (size) => fits(found(sized(size), voice))))
}

module.exports = { found, foundWithin }
