'use strict'
// The wording of what goes wrong between dsh and the tools.

const en = {
  /** @type {(problem: string) => string} */
  badConfig: (problem) => `The config of dsh-token-native/tools is wrong: ${problem}`,
  /** @type {import('../types').ErrorWords} */
  errors: {},
}

/** @type {typeof en} */
const zh = {
  badConfig: (problem) => `dsh-token-native/tools 的配置有误: ${problem}`,
  errors: {},
}

module.exports = { en, zh }
