'use strict'
// The wording of overviews, and of files that were not read.
const { many } = require('../figures')
const convert = require('./convert')

const en = {
  /** @type {(files: number, tokens: string, chars: number) => string} */
  overview: (files, tokens, chars) =>
    `Token budget overview: ${many(files, 'file')}, ${tokens} tokens / ${many(chars, 'char')} in all`,
  /** @type {(budget: number, used: string, gap: string, over: boolean) => string} */
  budgetUsed: (budget, used, gap, over) =>
    `Budget ${budget} tokens → ${used} used (${gap} tokens ${over ? 'over' : 'left'})`,
  /** @type {(path: string, tokens: string, share: string) => string} */
  largest: (path, tokens, share) => `Largest: ${path} (${tokens} tokens, ${share})`,
  /** @type {(entries: string, dropped: string, rest: string) => string} */
  leaveOut: (entries, dropped, rest) =>
    `To fit the budget, leave out ${dropped} tokens, which brings the total to ${rest}, by adding: ${entries}`,
  /** @type {(count: number, entries: string) => string} */
  leaveOutMany: (count, entries) =>
    `To fit the budget, ${count} files or folders would have to go, so name just what is needed. The first: ${entries}`,
  /** @type {Record<import('../../native/generated/files').Step['role'], string>} */
  roles: {
    guide: 'guides',
    source: 'source',
    named: 'files that were named',
    docs: 'docs',
    tests: 'tests and examples',
    rest: 'data, settings, changelogs and generated files',
  },
  /** @type {(tokens: string) => string} */
  saves: (tokens) => `saves ${tokens} tokens`,
  /** @type {(tokens: string, surface: 'tool' | 'cli') => string} */
  sourceIsOver: (tokens, surface) =>
    `The source alone is over the budget, at ${tokens} tokens. ` +
    (surface === 'tool'
      ? 'find_passages gives just the parts that answer a question, and dsh-tokens pack a prompt that fits.'
      : 'pack makes a prompt that fits, and find gives just the parts that answer a question.'),
  leaveOutNone: 'To fit the budget, name just what is needed, or read the large files in parts.',
  /** @type {(count: number, each: number) => string} */
  overEach: (count, each) =>
    count === 0 ? `No file is over ${each} tokens.` : `${many(count, 'file')} over ${each} tokens each`,
  overEachMark: '⚠ over',
  /** @type {(count: number) => string} */
  incomplete: (count) => `Incomplete: ${many(count, 'path')} could not be counted, so the total may be too low.`,
  useRead: 'Use read for it.',
  /** @type {(tokens: string, budget: number, share: string, whole: number) => string} */
  packed: (tokens, budget, share, whole) =>
    `Packed ${tokens} of ${budget} tokens (${share}), with ${many(whole, 'file')} whole`,
  /** @type {(count: number) => string} */
  outlined: (count) => `As outlines, ${count}:`,
  /** @type {(count: number) => string} */
  omitted: (count) => `No room for ${count}:`,
  /** @type {(count: number) => string} */
  excerpted: (count) => `As passages, ${count}:`,
  /** @type {(count: number) => string} */
  maskedLines: (count) => `Secrets were masked on ${many(count, 'line')}:`,
  secretsHint: '--include-secrets keeps secrets in.',
  folders: 'Folders:',
  branches: 'Largest folders and files:',
  largestFiles: 'Largest files:',
  /** @type {(count: number) => string} */
  fileCount: (count) => many(count, 'file'),
  goDown: {
    tool: 'To go down into a folder, name it in files.',
    cli: 'To go down into a folder, name it. --top N lists the N largest files and folders.',
  },
  /** @type {(count: number, afterSome: boolean) => string} */
  skippedAlike: (count, afterSome) => `(${count}${afterSome ? ' more' : ''})`,
  missed: 'the check fails, since not everything was counted. Mend these, or leave them out with !path:',
  /** @type {(count: number) => string} */
  skipped: (count) => `Skipped ${count}:`,
  nothingReadable: 'No file could be read.',
  /** @type {Record<import('../..').SkipReason, string>} */
  reasons: {
    'not-found': 'no such file or folder',
    outside: 'outside the workspace',
    folder: 'a folder, not a file',
    special: 'not a regular file (a pipe, socket or device)',
    'link-loop': 'a loop of symbolic links',
    denied: 'permission denied',
    unreadable: 'could not be read',
    'too-large': 'larger than the limit of 64 MiB',
    binary: 'binary (it holds NUL or other control bytes; so does UTF-16 without a byte-order mark)',
    'not-utf8': 'not UTF-8 (name its encoding, such as gb18030, or save it as UTF-8)',
    'wrong-encoding': 'not in the encoding that was named',
    'no-match': 'no file matches (those that Git ignores are left out)',
    'bad-glob': 'no such path, and not a valid glob',
    'too-many-rules': 'past the limits on ignore rules: 1 MiB of them in force in one folder, 16 wildcards in one rule',
    secret: 'may hold secrets',
    ...convert.en.reasons,
  },
  /** @type {import('../types').ErrorWords} */
  errors: {
    /** @returns {string} */
    ERR_FILE: ({ path, reason }) => `${path}: ${en.reasons[/** @type {import('../..').SkipReason} */ (reason)]}`,
  },
}

/** @type {typeof en} */
const zh = {
  overview: (files, tokens, chars) => `Token 预算看板: ${files} 个文件，合计 ${tokens} tokens / ${chars} 字符`,
  // The original prints the gap with no ~, and its users match on that.
  budgetUsed: (budget, used, gap, over) =>
    `总预算 ${budget} tokens → 占用 ${used}（${over ? '超出' : '剩余'} ${gap.replace('~', '')} tokens）`,
  largest: (path, tokens, share) => `最大占用: ${path}（${tokens} tokens，占 ${share}）`,
  leaveOut: (entries, dropped, rest) =>
    `去掉 ${dropped} tokens 即可放入预算（去掉后合计 ${rest} tokens），请追加: ${entries}`,
  leaveOutMany: (count, entries) =>
    `需去掉 ${count} 个文件或目录才能放入预算，建议只指定需要的部分。首先是: ${entries}`,
  roles: {
    guide: '项目说明',
    source: '源代码',
    named: '直接指定的文件',
    docs: '文档',
    tests: '测试与示例',
    rest: '数据、配置、更新日志与生成的文件',
  },
  saves: (tokens) => `可省 ${tokens} tokens`,
  sourceIsOver: (tokens, surface) =>
    `仅源代码就已超出预算（${tokens} tokens）。` +
    (surface === 'tool'
      ? 'find_passages 只返回能回答问题的段落，dsh-tokens pack 可生成符合预算的提示词。'
      : 'pack 可生成符合预算的提示词，find 只返回能回答问题的段落。'),
  leaveOutNone: '要放入预算，请只指定需要的部分，或分段读取大文件。',
  overEach: (count, each) => (count === 0 ? `没有文件超过 ${each} tokens。` : `${count} 个文件各自超过 ${each} tokens`),
  overEachMark: '⚠ 超限',
  incomplete: (count) => `结果不完整: 有 ${count} 个路径未能统计，合计可能偏低。`,
  useRead: '请改用 read 读取。',
  packed: (tokens, budget, share, whole) => `已打包 ${tokens} / ${budget} tokens（${share}），完整收录 ${whole} 个文件`,
  outlined: (count) => `仅收录大纲 ${count} 个:`,
  omitted: (count) => `放不下 ${count} 个:`,
  excerpted: (count) => `仅收录相关段落 ${count} 个:`,
  maskedLines: (count) => `已遮盖 ${count} 行中的密钥:`,
  secretsHint: '加 --include-secrets 可保留密钥。',
  folders: '目录合计:',
  branches: '占用最多的目录与文件:',
  largestFiles: '最大的文件:',
  fileCount: (count) => `${count} 个文件`,
  goDown: {
    tool: '在 files 中指定某个目录，可查看其内部。',
    cli: '指定某个目录可查看其内部；加 --top N 可列出最大的 N 个文件与目录。',
  },
  skippedAlike: (count, afterSome) => `（${afterSome ? '另有 ' : ''}${count} 项）`,
  missed: '检查未通过: 有内容未被统计。请修正以下各项，或用 !路径 将其排除:',
  skipped: (count) => `已跳过 ${count} 项:`,
  nothingReadable: '没有可读取的文件。',
  reasons: {
    'not-found': '文件或目录不存在',
    outside: '位于工作目录之外',
    folder: '是目录，不是文件',
    special: '不是普通文件（管道、套接字或设备）',
    'link-loop': '符号链接构成循环',
    denied: '没有读取权限',
    unreadable: '无法读取',
    'too-large': '内容过长，超过 64 MiB 上限',
    binary: '二进制文件（含 NUL 等控制字节；不带 BOM 的 UTF-16 也是如此）',
    'not-utf8': '不是 UTF-8 编码（请用 encoding 指明编码，如 gb18030，或另存为 UTF-8）',
    'wrong-encoding': '不符合 encoding 指定的编码',
    'no-match': '没有匹配的文件（不含被 Git 忽略的文件）',
    'bad-glob': '路径不存在，也不是有效的通配模式',
    'too-many-rules': '忽略规则超过上限: 单个目录适用的规则最多 1 MiB，单条规则最多 16 个通配符',
    secret: '可能含有密钥',
    ...convert.zh.reasons,
  },
  errors: {
    ERR_FILE: ({ path, reason }) => `${path}: ${zh.reasons[/** @type {import('../..').SkipReason} */ (reason)]}`,
  },
}

module.exports = { en, zh }
