'use strict'
// All the wording of one language. Each subject has a file with both languages, side by side.
const common = require('./common')
const counters = require('./counters')
const documents = require('./documents')
const files = require('./files')
const find = require('./find')
const host = require('./host')
const sessions = require('./sessions')

const SUBJECTS = [common, counters, documents, files, find, host, sessions]

/**
 * @typedef {typeof common.en & typeof counters.en & typeof documents.en & typeof files.en & typeof find.en & typeof host.en &
 *   typeof sessions.en} Words
 */

/**
 * An error that has no wording in `locale` keeps its English one.
 * @type {(locale: import('../types').Locale) => Words}
 */
function merged(locale) {
  const parts = SUBJECTS.map((subject) => subject[locale])
  const errors = [...SUBJECTS.map((subject) => subject.en), ...parts].map((part) => part.errors)
  return Object.assign({}, ...parts, { errors: Object.assign({}, ...errors) })
}

module.exports = { en: merged('en'), zh: merged('zh') }
