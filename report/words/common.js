'use strict'
// The wording that every report shares. Users of the original plugins match on the Chinese phrases.
const { many, runs } = require('../figures')

/** @type {Record<import('../types').Locale, Record<string, (max: number) => string>>} */
const LIMITS = {
  en: {
    stringUnits: (max) => `the text is too long: the limit is ${max} UTF-16 units`,
    inlineChars: (max) => `text is too long: the limit is ${max} characters; pass a file instead`,
    fileBytes: (max) => `the input is too large: the limit is ${max >> 20} MiB`,
    promptBytes: (max) => `the prompt would be over the limit of ${max >> 20} MiB; lower budget`,
    chunks: (max) => `the split exceeds the limit of ${max} chunks; raise budget or lower overlap`,
    outputUnits: (max) => `the chunks exceed the limit of ${max} UTF-16 units in all; lower overlap`,
    sourceBytes: (max) => `the source cannot be outlined: it is over ${max >> 20} MiB, or too intricate to parse`,
    headings: (max) => `the document exceeds the limit of ${max} headings`,
    blockMarks: (max) => `a Markdown block exceeds the limit of ${max} lines and punctuation marks`,
    recountBytes: (max) =>
      `the text has so long a run with no break between words that the search passed the limit of ${max >> 20} MiB tokenized`,
    listEntries: (max) => `files exceeds the limit of ${max} entries; name a folder or a glob`,
    listExclusions: (max) => `files exceeds the limit of ${max} entries with !; leave out a folder or a glob`,
  },
  zh: {
    inlineChars: (max) => `文本过长: text 最多 ${max} 个字符，更长的内容请改用 file`,
    promptBytes: (max) => `提示词将超过 ${max >> 20} MiB 上限，请调小 budget`,
    chunks: (max) => `块数超过上限 ${max}，请调大 budget 或调小 overlap`,
    outputUnits: (max) => `各块总长超过上限 ${max} 个 UTF-16 单元，请调小 overlap`,
    headings: (max) => `标题数超过上限 ${max}`,
    blockMarks: (max) => `单个 Markdown 块的行数与标点数超过上限 ${max}`,
    listEntries: (max) => `files 超过单次上限: 最多 ${max} 个，请改用目录或通配模式`,
    listExclusions: (max) => `files 中以 ! 开头的项最多 ${max} 个，请改为排除目录或通配模式`,
  },
}

/** Only `encoding` and `query` reach a tool or the command; the library's errors are in English. @type {Record<string, string>} */
const WRONG_ARGUMENTS = {
  encoding: 'encoding must be a known label, such as gb18030, big5, shift_jis or latin1',
  query: 'query must hold a word',
  budget: "budget must be more than the tokenizer's special tokens",
  tokens: "tokens must be at least the tokenizer's special tokens",
  state: 'state must come from initThinking or applyThinking',
  headings: 'headings is not from this text, which has no such heading at that line',
}

/** @type {Record<string, string>} */
const WRONG_ARGUMENTS_ZH = {
  encoding: 'encoding 必须是已知的编码名，如 gb18030、big5、shift_jis 或 latin1',
  query: 'query 中至少要有一个词',
}

const en = {
  /** @type {(page: number, pages: number) => string} */
  page: (page, pages) =>
    `Page ${page} of ${pages}${page < pages ? `; repeat the call with page=${page + 1} for the next` : ''}`,
  /** @type {(start: number, end: number) => string} */
  lines: (start, end) => (start === end ? `line ${start}` : `lines ${start}-${end}`),
  /** @type {(start: number, end: number) => string} */
  pages: (start, end) => (start === end ? `page ${start}` : `pages ${start}-${end}`),
  /** @type {(pages: number[]) => string} */
  textless: (pages) => `no text on ${pages.length > 1 ? 'pages' : 'page'} ${runs(pages)}`,
  /** @type {(chars: number) => string} */
  chars: (chars) => many(chars, 'char'),
  total: 'Total',
  /** @type {(count: number) => string} */
  more: (count) => `… and ${count} more`,
  /** @type {(count: number) => string} */
  progress: (count) => `Reading… ${many(count, 'file')}`,
  /** @type {(name: string, known: string[]) => string} */
  unknownParameter: (name, known) => `There is no parameter ${name}. The parameters are ${known.join(', ')}.`,
  textOrFile: 'Give exactly one of text or file.',
  /** @type {(name: string, kind: 'string' | 'number' | 'position') => string} */
  mustBe: (name, kind) =>
    `${name} must be ${{ string: 'a string', number: 'a number', position: 'a whole number from 1' }[kind]}.`,
  /** @type {(name: string) => string} */
  required: (name) => `${name} is required.`,
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_LIMIT: ({ limit, max }) => LIMITS.en[limit]?.(max),
    ERR_INVALID_ARG_VALUE: ({ argument }) => WRONG_ARGUMENTS[argument],
    ABORT_ERR: () => 'the operation was aborted',
    ERR_INTERNAL: ({ detail }) => `internal error in dsh-token-native: ${detail}`,
  },
}

/** @type {typeof en} */
const zh = {
  page: (page, pages) =>
    `第 ${page} 页，共 ${pages} 页${page < pages ? `；以相同参数加 page=${page + 1} 获取下一页` : ''}`,
  lines: (start, end) => `第 ${start}~${end} 行`,
  pages: (start, end) => `第 ${start === end ? start : `${start}~${end}`} 页`,
  textless: (pages) => `第 ${runs(pages)} 页没有文字`,
  chars: (chars) => `${chars} 字符`,
  total: '合计',
  more: (count) => `… 另有 ${count} 项`,
  progress: (count) => `正在读取… ${count} 个文件`,
  unknownParameter: (name, known) => `没有名为 ${name} 的参数。可用参数: ${known.join('、')}。`,
  textOrFile: '请提供 text 或 file，且只提供其中一个。',
  mustBe: (name, kind) => `${name} 必须是${{ string: '字符串', number: '数字', position: '从 1 开始的整数' }[kind]}。`,
  required: (name) => `缺少参数 ${name}。`,
  errors: {
    ERR_LIMIT: ({ limit, max }) => LIMITS.zh[limit]?.(max),
    ERR_INVALID_ARG_VALUE: ({ argument }) => WRONG_ARGUMENTS_ZH[argument] ?? WRONG_ARGUMENTS[argument],
  },
}

module.exports = { en, zh }
