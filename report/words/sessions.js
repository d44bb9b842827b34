'use strict'
// The wording of the command line's reports on session logs.
const { many } = require('../figures')

/** @type {Record<import('../types').Locale, Record<string, string>>} */
const DAMAGE = {
  en: {
    compression: 'its compressed data is corrupt',
    'not-utf8': 'it is not UTF-8',
    'not-json': 'it is not JSON',
    'not-event': 'it is not an event',
    malformed: 'its event is malformed',
    'bad-number': 'a count of tokens, or another of its figures, is not a valid number',
    'too-long': 'it is longer than the limit of 64 MiB',
    'too-many-blocks': 'its message exceeds the limit of 100000 blocks',
    'endless-fork': "the fork's inherited history has no end",
  },
  zh: {
    compression: '压缩数据已损坏',
    'not-utf8': '不是 UTF-8',
    'not-json': '不是 JSON',
    'not-event': '不是事件',
    malformed: '事件格式不对',
    'bad-number': 'token 数或其他数值不是有效的数字',
    'too-long': '超过 64 MiB 的上限',
    'too-many-blocks': '消息的内容块超过上限 100000',
    'endless-fork': '分叉继承的历史没有结束标记',
  },
}

const en = {
  /** @type {(count: number, path: string) => string} */
  sessions: (count, path) => `Thinking in ${many(count, 'session')} under ${path}`,
  untitled: '(untitled)',
  sessionHint: 'For the turns of one session, run dsh-tokens thinking <id>.',
  billed: {
    /** @type {(path: string, since?: string, until?: string, project?: string) => string} */
    heading: (path, since, until, project) =>
      `Billed tokens under ${path}${project ? ` for ${project}` : ''}${since ? ` from ${since}` : ''}${until ? ` up to ${until}` : ''}`,
    nothing: 'No billed requests.',
    by: {
      day: 'Day',
      month: 'Month',
      model: 'Model',
      project: 'Project',
      session: 'Session',
      tool: 'Tool',
      file: 'File',
    },
    unknown: '(unknown)',
    subtotal: 'With its subagents',
    requests: 'Requests',
    calls: 'Calls',
    input: 'Input',
    cacheRead: 'Cache read',
    cacheWrite: 'Cache write',
    output: 'Output',
    thinking: 'Thinking',
    ofOutput: 'Of output',
    /** @type {(currency?: string) => string} */
    cost: (currency) => (currency ? `Cost (${currency})` : 'Cost'),
    estimated: 'Output includes thinking. ~ marks an estimate: the provider reported no count.',
    sharedOut:
      "~ marks an estimate: each request's input is shared out over what it held, so a result is charged again by every request that carried it.",
    notSharedOut: '(unknown) holds the requests whose logs do not tell what they held.',
    /** @type {(shown: number, all: number) => string} */
    largestOnly: (shown, all) => `The largest ${shown} of ${all} rows. Piped output has them all.`,
    /** @type {(models: string) => string} */
    unpriced: (models) => `No price for some or all requests to: ${models}. Their cost is not included.`,
  },
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_NOT_A_LOG: ({ path }) => `${path}: not a dsh session log`,
    ERR_LOG_VERSION: ({ path, version }) =>
      `${path}: session log version ${version} is newer than this package reads; upgrade dsh-token-native`,
    ERR_DAMAGED_LOG: ({ path, line, damage }) =>
      `${path}: the session log is damaged at line ${line}: ${DAMAGE.en[damage]}`,
    ERR_AMBIGUOUS_ID: ({ id, count }) => `id ${id} fits ${count} sessions; give more of it`,
    ERR_SQLITE_SESSIONS: ({ path }) =>
      `${path}: dsh keeps sessions in SQLite here; only JSONL logs are read, so those are not counted`,
    ERR_PRICES: ({ path, detail }) => `${path ?? 'prices'}: not a valid list of prices: ${detail}`,
  },
}

/** @type {typeof en} */
const zh = {
  sessions: (count, path) => `${path} 下 ${count} 个会话的思考`,
  untitled: '(无标题)',
  sessionHint: '运行 dsh-tokens thinking <id> 可查看某个会话的逐轮数据。',
  billed: {
    heading: (path, since, until, project) =>
      `${path} 下计费的 token${project ? `，项目 ${project}` : ''}${since ? `，自 ${since} 起` : ''}${until ? `，截至 ${until}` : ''}`,
    nothing: '没有计费的请求。',
    by: { day: '日期', month: '月份', model: '模型', project: '项目', session: '会话', tool: '工具', file: '文件' },
    unknown: '(未知)',
    subtotal: '含子代理小计',
    requests: '请求数',
    calls: '调用数',
    input: '输入',
    cacheRead: '缓存读取',
    cacheWrite: '缓存写入',
    output: '输出',
    thinking: '思考',
    ofOutput: '占输出比',
    cost: (currency) => (currency ? `费用 (${currency})` : '费用'),
    estimated: '输出已包含思考。~ 表示估算：提供商没有报告计数。',
    sharedOut: '~ 表示估算：每次请求的输入按其内容分摊，所以一个结果每被请求携带一次，就再计一次。',
    notSharedOut: '(未知) 是日志中看不出其内容的请求。',
    largestOnly: (shown, all) => `共 ${all} 行，仅列最大的 ${shown} 行。通过管道输出可得到全部。`,
    unpriced: (models) => `以下模型的部分或全部请求没有价格，其费用未计入：${models}`,
  },
  errors: {
    ERR_NOT_A_LOG: ({ path }) => `${path}: 不是 dsh 会话日志`,
    ERR_LOG_VERSION: ({ path, version }) => `${path}: 会话日志版本 ${version} 过新，请升级 dsh-token-native`,
    ERR_DAMAGED_LOG: ({ path, line, damage }) => `${path}: 会话日志在第 ${line} 行损坏（${DAMAGE.zh[damage]}）`,
    ERR_AMBIGUOUS_ID: ({ id, count }) => `有 ${count} 个会话的 id 以 ${id} 开头，请多给出几位`,
    ERR_SQLITE_SESSIONS: ({ path }) => `${path}: dsh 在这里用 SQLite 保存会话；只能读取 JSONL 日志，这些会话未计入`,
    ERR_PRICES: ({ path, detail }) => `${path ?? 'prices'}: 价格表有误（${detail}）`,
  },
}

module.exports = { en, zh }
