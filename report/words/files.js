'use strict'
// The wording of overviews, and of files that were not read.
const { many } = require('../figures')

const en = {
  /** @type {(files: number, tokens: string, chars: number) => string} */
  overview: (files, tokens, chars) =>
    `Token budget overview: ${many(files, 'file')}, ${tokens} tokens / ${many(chars, 'char')} in all`,
  /** @type {(budget: number, used: string, gap: string, over: boolean) => string} */
  usage: (budget, used, gap, over) =>
    `Budget ${budget} tokens → ${used} used (${gap} tokens ${over ? 'over' : 'left'})`,
  /** @type {(path: string, tokens: string, share: string) => string} */
  largest: (path, tokens, share) => `Largest: ${path} (${tokens} tokens, ${share})`,
  /** @type {(count: number, dropped: string, left: string) => string} */
  drop: (count, dropped, left) =>
    `To fit the budget, drop the ${count === 1 ? 'largest file' : `${count} largest files`} (${dropped} tokens), which leaves ${left}.`,
  folders: 'Folders:',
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
    binary: 'binary (it holds NUL bytes; so does UTF-16 without a byte-order mark)',
    'not-utf8': 'not UTF-8 (name its encoding, such as gb18030, or save it as UTF-8)',
    'wrong-encoding': 'not in the encoding that was named',
    'no-match': 'no file matches (hidden and ignored ones are left out)',
    'bad-glob': 'no such path, and not a valid glob',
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
  usage: (budget, used, gap, over) =>
    `总预算 ${budget} tokens → 占用 ${used}（${over ? '超出' : '剩余'} ${gap.replace('~', '')} tokens）`,
  largest: (path, tokens, share) => `最大占用: ${path}（${tokens} tokens，占 ${share}）`,
  drop: (count, dropped, left) => `去掉最大的 ${count} 个文件（${dropped} tokens）即可放入预算，剩余 ${left} tokens。`,
  folders: '目录合计:',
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
    binary: '二进制文件（含 NUL 字节；不带 BOM 的 UTF-16 也是如此）',
    'not-utf8': '不是 UTF-8 编码（请用 encoding 指明编码，如 gb18030，或另存为 UTF-8）',
    'wrong-encoding': '不符合 encoding 指定的编码',
    'no-match': '没有匹配的文件（不含隐藏和被忽略的文件）',
    'bad-glob': '路径不存在，也不是有效的通配模式',
  },
  errors: {
    ERR_FILE: ({ path, reason }) => `${path}: ${zh.reasons[/** @type {import('../..').SkipReason} */ (reason)]}`,
  },
}

module.exports = { en, zh }
