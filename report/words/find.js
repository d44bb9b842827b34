'use strict'
// The wording of a search's answer.
const { many } = require('../figures')

const en = {
  /** @type {(files: number) => string} */
  noPassage: (files) => `Nothing found in ${many(files, 'file')}.`,
  noRoomForPassage: 'No passage fits the budget.',
  /** @type {(words: string) => string} */
  absentWords: (words) => `Found nowhere: ${words}`,
  /** @type {(files: string) => string} */
  notSearched: (files) => `Not searched: ${files}`,
  /** @type {(places: string) => string} */
  masked: (places) => `Secrets were masked at ${places}`,
  /** @type {(places: string) => string} */
  morePlaces: (places) => `More: ${places}`,
  /** @type {import('../types').ErrorWords} */
  errors: {},
}

/** @type {typeof en} */
const zh = {
  noPassage: (files) => `在 ${files} 个文件中没有找到。`,
  noRoomForPassage: '预算放不下任何段落。',
  absentWords: (words) => `未出现的词: ${words}`,
  notSearched: (files) => `未搜索: ${files}`,
  masked: (places) => `已遮盖密钥: ${places}`,
  morePlaces: (places) => `更多: ${places}`,
  errors: {},
}

module.exports = { en, zh }
