'use strict'
// The advice on what to leave out, as `!` entries that are ready to be typed.
const { marked } = require('./figures')
const { warning } = require('./lines')
const { shortPath } = require('./plain')

/** @import { Block, Counted, Voice } from './types' */
/** @import { OverviewAnswer } from '../native/generated/files' */

/** A longer list of files and folders is no advice, and no tool's answer has room for it. */
const MAX_LEFT_OUT = 300
/** Of too many, so many are shown. */
const SAMPLE_LEFT_OUT = 3
/** The tool takes no more `!` entries than this. */
const MAX_TYPED_ENTRIES = 50
/** A glob may have 4,096 bytes, and a UTF-16 unit takes at most three. */
const MAX_GLOB_UNITS = 1300

/** What a glob, or the tool's list, gives a meaning to. */
const SPECIAL = /[*?[\]{}\\,，、]/

/**
 * The same entries, with those in one folder as one glob: `!src/a` and `!src/b` become `!src/{a,b}`.
 * @param {string[]} entries each with a `/`
 */
function joinedByFolder(entries) {
  /** @type {{ folder: string, names: string[], room: number }[]} */
  const groups = []
  for (const entry of entries) {
    const folder = entry.slice(0, entry.lastIndexOf('/') + 1)
    const name = entry.slice(folder.length)
    const mayJoin = !SPECIAL.test(entry)
    let group = groups.find((other) => mayJoin && other.folder === folder && other.room > name.length)
    if (!group) groups.push((group = { folder, names: [], room: mayJoin ? MAX_GLOB_UNITS - folder.length : 0 }))
    group.names.push(name)
    group.room -= name.length + 1
  }
  return groups.map(({ folder, names }) => folder + (names.length > 1 ? `{${names.join(',')}}` : names[0]))
}

/**
 * The lines of the entries as they are typed: for a shell, or for the tool. There a path with a comma or a brace needs a
 * line of its own.
 * @type {(entries: string[], needOwnLines: boolean, voice: Voice) => string[]}
 */
function typed(entries, needOwnLines, { surface }) {
  if (surface === 'cli') return [entries.map((entry) => `'${entry.replaceAll("'", "'\\''")}'`).join(' ')]
  return needOwnLines ? ['', ...entries] : [entries.join(', ')]
}

/**
 * What to add for the files to fit. Where that is too much to list, how many would have to go, and the largest.
 * @type {(value: Counted & Pick<OverviewAnswer, 'leaveOut' | 'tokens'>, voice: Voice) => Block[]}
 */
function advice({ leaveOut, tokens: total, exact }, voice) {
  if (!leaveOut) return []
  const { entries, count, tokens } = leaveOut
  const joined = entries.length === count && count <= MAX_LEFT_OUT ? joinedByFolder(entries) : undefined
  if (!joined || joined.length > MAX_TYPED_ENTRIES) {
    const sample = entries.slice(0, SAMPLE_LEFT_OUT).map((entry) => shortPath(entry))
    return [warning(voice.words.leaveOutMany(count, sample.join(', ') || '…'))]
  }
  const [sameLine = '', ...ownLines] = typed(joined, /[,，、{]/.test(entries.join('')), voice)
  const line = voice.words.leaveOut(sameLine, marked(tokens, !exact), marked(total - tokens, !exact))
  return [warning(line.trimEnd()), ...ownLines]
}

module.exports = { advice, MAX_LEFT_OUT, SAMPLE_LEFT_OUT }
