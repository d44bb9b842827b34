'use strict'
// The advice on what to leave out, as `!` entries that are ready to be typed.
const { marked } = require('./figures')
const { warning } = require('./lines')
const { shortPath, UNSAFE } = require('./plain')

/** @import { Block, Counted, Voice } from './types' */
/** @import { OverviewAnswer } from '../native/generated/files' */

/** A longer list of files and folders is no advice, and no tool's answer has room for it. */
const MAX_LEFT_OUT = 300
/** Of too many, so many are shown. */
const SAMPLE_LEFT_OUT = 3
/** A glob may have 4,096 bytes, and a UTF-16 unit takes at most three. */
const MAX_GLOB_UNITS = 1300

/** What a glob, or the tool's list, gives a meaning to. In a folder that exists, `*`, `?` and brackets have none. */
const SPECIAL = /[{}\\,，、]|[*?[\]][^/]*$/
/** What a report does not print, and the space that the tool trims off. */
const UNTYPEABLE = new RegExp(`${UNSAFE.source}|\\s$`, 'gu')

/**
 * An entry that has characters which cannot be typed back becomes a glob, with a `?` for each of their bytes.
 * @param {string} entry
 */
function typeable(entry) {
  if (entry.search(UNTYPEABLE) < 0) return entry
  return entry
    .replace(/[*?[\]{}]/g, '[$&]')
    .replace(UNTYPEABLE, (character) => '?'.repeat(Buffer.byteLength(character)))
}

/**
 * The same entries, with those in one folder as one glob: `!src/a` and `!src/b` become `!src/{a,b}`.
 * @param {string[]} entries
 */
function joinedByFolder(entries) {
  /** @type {{ folder: string, names: string[], room: number }[]} */
  const groups = []
  for (const entry of entries) {
    const folder = entry.slice(0, entry.lastIndexOf('/') + 1)
    const name = entry.slice(folder.length)
    const mayJoin = folder !== '' && !SPECIAL.test(entry) && typeable(entry) === entry
    let group = groups.find((other) => mayJoin && other.folder === folder && other.room > name.length)
    if (!group) groups.push((group = { folder, names: [], room: mayJoin ? MAX_GLOB_UNITS - folder.length : 0 }))
    group.names.push(name)
    group.room -= name.length + 1
  }
  return groups.map(({ folder, names }) =>
    names.length > 1 ? `${folder}{${names.join(',')}}` : typeable(folder + names[0]),
  )
}

/**
 * The lines of the entries as they are typed: for a shell, or for the tool. There a path that has a comma or a brace of
 * its own needs a line to itself.
 * @type {(entries: string[], voice: Voice) => string[]}
 */
function typed(entries, { surface }) {
  const joined = joinedByFolder(entries)
  if (surface === 'cli') return [joined.map((entry) => `'${entry.replaceAll("'", "'\\''")}'`).join(' ')]
  return entries.some((path) => /[,，、{]/.test(path)) ? ['', ...joined] : [joined.join(', ')]
}

/**
 * What to add for the files to fit. Where that is too much to list, how many would have to go, and the first.
 * @type {(value: Counted & Pick<OverviewAnswer, 'leaveOut' | 'tokens' | 'drop' | 'sourceTokens'>, voice: Voice) => Block[]}
 */
function advice({ leaveOut, tokens: total, drop, sourceTokens, exact }, voice) {
  if (sourceTokens) return [warning(voice.words.sourceIsOver(marked(sourceTokens, !exact), voice.surface))]
  if (!leaveOut) return drop > 0 ? [warning(voice.words.leaveOutNone)] : []
  const { entries, count, tokens } = leaveOut
  const rows = leaveOut.steps.map((step) => ({
    lead: '- ',
    cells: [
      voice.words.roles[step.role],
      voice.words.saves(marked(step.tokens, !exact)),
      voice.words.fileCount(step.files),
    ],
  }))
  const steps = { columns: 'lrr', rows }
  if (entries.length < count || count > MAX_LEFT_OUT) {
    const sample = entries.slice(0, SAMPLE_LEFT_OUT).map((entry) => shortPath(entry))
    return [warning(voice.words.leaveOutMany(count, sample.join(', ') || '…')), steps]
  }
  const [sameLine = '', ...ownLines] = typed(entries, voice)
  const line = voice.words.leaveOut(sameLine, marked(tokens, !exact), marked(total - tokens, !exact))
  return [warning(line.trimEnd()), ...ownLines, steps]
}

module.exports = { advice, MAX_LEFT_OUT, SAMPLE_LEFT_OUT }
