'use strict'
// The wording of what goes wrong between dsh and the tools.

/** @typedef {Record<keyof import('../../plugin/types').Options, (min: number, max: number) => string>} OptionRules */

const en = {
  stopped: 'The call was stopped.',
  /** @type {(problem: string) => string} */
  badConfig: (problem) => `Check the config of dsh-token-native (token-native-tools): ${problem}`,
  configNotMapping: 'it must be a mapping, such as { counter: classic }',
  /** @type {(name: string, options: string[]) => string} */
  unknownOption: (name, options) => `${name} is not an option; there are ${options.join(', ')}`,
  /** @type {OptionRules} */
  optionMustBe: {
    counter: () => 'counter must be calibrated, classic, deepseek, hf:owner/model or the path of a tokenizer.json',
    locale: () => 'locale must be zh or en',
    hints: () => 'hints must be true or false',
    pageBytes: (min, max) => `pageBytes must be a whole number from ${min} to ${max}`,
    prices: () => 'prices must be the path of a price file, absolute or from ~/',
  },
  /** @type {import('../types').ErrorWords} */
  errors: {},
}

/** @type {typeof en} */
const zh = {
  stopped: '调用已停止。',
  badConfig: (problem) => `请检查 dsh-token-native 的配置（token-native-tools）: ${problem}`,
  configNotMapping: '配置必须是映射，例如 { counter: classic }',
  unknownOption: (name, options) => `没有 ${name} 这个选项；可用的有 ${options.join('、')}`,
  optionMustBe: {
    counter: () => 'counter 必须是 calibrated、classic、deepseek、hf:owner/model 或 tokenizer.json 的路径',
    locale: () => 'locale 必须是 zh 或 en',
    hints: () => 'hints 必须是 true 或 false',
    pageBytes: (min, max) => `pageBytes 必须是 ${min} 到 ${max} 之间的整数`,
    prices: () => 'prices 必须是价格文件的绝对路径，或以 ~/ 开头的路径',
  },
  errors: {},
}

module.exports = { en, zh }
