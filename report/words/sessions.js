'use strict'
// The wording of the command line's reports on session logs.
const { many } = require('../figures')

const en = {
  /** @type {(count: number, path: string) => string} */
  sessions: (count, path) => `Thinking in ${many(count, 'session')} under ${path}`,
  untitled: '(untitled)',
  sessionHint: 'For the turns of one session, run dsh-tokens thinking <id>.',
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_NOT_A_LOG: ({ path }) => `${path}: not a dsh session log`,
    ERR_LOG_VERSION: ({ path, version }) =>
      `${path}: session log version ${version} is newer than this package reads; upgrade dsh-token-native`,
    ERR_DAMAGED_LOG: ({ path, line, detail }) => `${path}: the session log is damaged at line ${line}: ${detail}`,
    ERR_AMBIGUOUS_ID: ({ id, count }) => `id ${id} fits ${count} sessions; give more of it`,
  },
}

/** @type {typeof en} */
const zh = {
  sessions: (count, path) => `${path} 下 ${count} 个会话的思考`,
  untitled: '(无标题)',
  sessionHint: '运行 dsh-tokens thinking <id> 可查看某个会话的逐轮数据。',
  errors: {
    ERR_NOT_A_LOG: ({ path }) => `${path}: 不是 dsh 会话日志`,
    ERR_LOG_VERSION: ({ path, version }) => `${path}: 会话日志版本 ${version} 过新，请升级 dsh-token-native`,
    ERR_DAMAGED_LOG: ({ path, line, detail }) => `${path}: 会话日志在第 ${line} 行损坏（${detail}）`,
    ERR_AMBIGUOUS_ID: ({ id, count }) => `有 ${count} 个会话的 id 以 ${id} 开头，请多给出几位`,
  },
}

module.exports = { en, zh }
