'use strict'
// The wording of what passes between a host and the tools.

/** @typedef {Record<keyof import('../../plugin/types').Options, (min: number, max: number) => string>} OptionRules */

const en = {
  /** @type {(shown: number, count: number) => string} */
  hintOutline: (shown, count) => `Outline (line, title)${shown < count ? `, ${shown} of ${count}` : ''}:`,
  hintCall: 'For one part of this file, call extract_section with its title or line; to search it, call find_passages.',
  /** @type {(given: string) => string} */
  mcpNeedsFolder: (given) => `mcp serves one folder, and ${given} is not one`,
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
  hintOutline: (shown, count) => `大纲（行号、标题）${shown < count ? `，共 ${count} 项，列出 ${shown} 项` : ''}:`,
  hintCall: '只需此文件的某一部分时，用 title 或 line 调用 extract_section；要在其中搜索，调用 find_passages。',
  mcpNeedsFolder: (given) => `mcp 只服务一个目录，而 ${given} 不是一个目录`,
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
