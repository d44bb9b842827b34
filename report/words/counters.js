'use strict'
// The wording of counters, and of a tokenizer or a binary that does not load.
const files = require('./files')

const en = {
  /** @type {(counter: string, exact: boolean) => string} */
  counter: (counter, exact) => {
    if (exact) return `Counter: ${counter} (exact)`
    const rule = counter === 'classic' ? '0.6 tokens per Han character, 0.25 per other' : 'fitted to a modern tokenizer'
    return `Counter: ${counter} (an estimate: ${rule})`
  },
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_TOKENIZER: ({ path, problem, reason, detail }) => {
      if (problem === 'unread')
        return `tokenizer ${path}: ${files.en.reasons[/** @type {import('../..').SkipReason} */ (reason)]}`
      return `tokenizer ${path}: ${problem === 'unusable' ? `not a usable tokenizer.json (${detail})` : detail}`
    },
  },
}

/** @type {typeof en} */
const zh = {
  counter: (counter, exact) => {
    if (exact) return `计数器: ${counter}（精确）`
    return `计数器: ${counter}（估算口径: ${counter === 'classic' ? 'CJK 约 0.6 token/字，其他约 0.25/字符' : '按现代 tokenizer 校准'}）`
  },
  errors: {
    ERR_TOKENIZER: ({ path, reason, detail }) =>
      `无法使用 tokenizer ${path}: ${detail ?? files.zh.reasons[/** @type {import('../..').SkipReason} */ (reason)]}`,
    ERR_NO_BINARY: ({ platform }) =>
      `dsh-token-native 没有可在 ${platform} 上加载的二进制文件。若发布的 tarball 覆盖此平台，请安装它；` +
      '否则请安装 Rust（https://rustup.rs），在仓库的克隆中运行 `npm run build`，再安装该目录。',
  },
}

module.exports = { en, zh }
