'use strict'
// The Chinese wording of results and errors. Users of the original plugin match on these phrases.

/** @type {import('./types').Words['reasons']} */
const reasons = {
  'not-found': '文件或目录不存在',
  outside: '位于工作目录之外',
  folder: '是目录，不是文件',
  special: '不是普通文件（管道、套接字或设备）',
  'link-loop': '符号链接构成循环',
  denied: '没有读取权限',
  unreadable: '无法读取',
  'too-large': '内容过长，超过 64 MiB 上限',
  binary: '二进制文件（含 NUL 字节；不带 BOM 的 UTF-16 也是如此）',
  'not-utf8': '不是 UTF-8 编码（请另存为 UTF-8，或带 BOM 的 UTF-16）',
  'no-match': '没有匹配的文件（不含隐藏和被忽略的文件）',
  'bad-glob': '路径不存在，也不是有效的通配模式',
}

/** @type {Record<string, (max: number) => string>} */
const limits = {
  inlineChars: (max) => `文本过长: text 最多 ${max} 个字符，更长的内容请改用 file`,
  chunks: (max) => `块数超过上限 ${max}，请调大 budget 或调小 overlap`,
  outputUnits: (max) => `各块总长超过上限 ${max} 个 UTF-16 单元，请调小 overlap`,
  headings: (max) => `标题数超过上限 ${max}`,
  blockMarks: (max) => `单个 Markdown 块的行数与标点数超过上限 ${max}`,
  listEntries: (max) => `files 超过单次上限: 最多 ${max} 个，请改用目录或通配模式`,
}

/** @type {import('./types').Words} */
module.exports = {
  counter: (counter, exact) => {
    if (exact) return `计数器: ${counter}（精确）`
    return `计数器: ${counter}（估算口径: ${counter === 'classic' ? 'CJK 约 0.6 token/字，其他约 0.25/字符' : '按现代 tokenizer 校准'}）`
  },
  page: (page, pages) =>
    `第 ${page} 页，共 ${pages} 页${page < pages ? `；以相同参数加 page=${page + 1} 获取下一页` : ''}`,
  lines: (start, end) => `第 ${start}~${end} 行`,
  chars: (chars) => `${chars} 字符`,

  countTokens: (tokens, exact) => `${exact ? '精确' : '估算'} tokens: ${tokens}`,
  countClassic: (tokens) => `（classic 口径: ~${tokens}）`,
  countChars: (chars) => `总字符数: ${chars}`,
  countHan: (han, share) => `CJK 字符: ${han}（占 ${share}）`,
  total: '合计',

  split: (count, budget, overlap) =>
    `分块完成: 共 ${count} 块（预算 ${budget} tokens${overlap ? `，重叠 ${overlap}` : ''}）`,
  chunk: (index, count, budget) => `第 ${index} 块，共 ${count} 块（预算 ${budget} tokens）`,
  splitHint: {
    tool: '以相同参数加 chunk=n 可取得某一块的全文。',
    cli: '加 --chunk N 可取得某一块的全文，加 --jsonl 可取得全部。',
  },

  outline: (count) => `标题目录: 共 ${count} 个`,
  section: '章节: ',
  others: (count, surface) => `另有 ${count} 个标题也匹配，可用 ${surface === 'tool' ? 'line' : '--line'} 选择:`,

  sections: (count, level, tokens, budget) =>
    `按标题切分完成: 共 ${count} 节（切分级别 ≤ H${level}，合计 ${tokens} tokens）${budget ? `，单节预算 ${budget} tokens` : ''}`,
  preamble: '(前言)',
  wholeText: '(全文)',
  overBudget: '⚠ 超预算',
  overHint: (over, budget, surface) =>
    `提示: ${over} 节超出预算 ${budget} tokens，可对超预算节` +
    `${surface === 'tool' ? '调用 split_text（用 title 或 line 指定该节）' : '运行 split（用 --title 或 --line 指定该节）'}继续按 token 切块。`,

  overview: (files, tokens, chars) => `Token 预算看板: ${files} 个文件，合计 ${tokens} tokens / ${chars} 字符`,
  // The original prints the gap with no ~, and its users match on that.
  usage: (budget, used, gap, over) =>
    `总预算 ${budget} tokens → 占用 ${used}（${over ? '超出' : '剩余'} ${gap.replace('~', '')} tokens）`,
  largest: (path, tokens, share) => `最大占用: ${path}（${tokens} tokens，占 ${share}）`,
  drop: (count, dropped, left) => `去掉最大的 ${count} 个文件（${dropped} tokens）即可放入预算，剩余 ${left} tokens。`,
  folders: '目录合计:',
  skipped: (count) => `已跳过 ${count} 项:`,
  more: (count) => `… 另有 ${count} 项`,
  progress: (count) => `正在读取… ${count} 个文件`,

  sessions: (count, path) => `${path} 下 ${count} 个会话的思考`,
  untitled: '(无标题)',
  sessionHint: '运行 dsh-tokens thinking <id> 可查看某个会话的逐轮数据。',

  reasons,
  textOrFile: '请提供 text 或 file，且只提供其中一个。',
  mustBe: (name, kind) => `${name} 必须是${{ string: '字符串', number: '数字', position: '从 1 开始的整数' }[kind]}。`,
  required: (name) => `缺少参数 ${name}。`,
  badConfig: (problem) => `dsh-token-native/tools 的配置有误: ${problem}`,
  nothingReadable: '没有可读取的文件。',
  titles: (total) => (total ? '现有标题:' : '文档中没有标题。'),

  errors: {
    ERR_FILE: ({ path, reason }) => `${path}: ${reasons[/** @type {import('..').SkipReason} */ (reason)]}`,
    ERR_LIMIT: ({ limit, max }) => limits[limit]?.(max),
    ERR_NO_HEADING: ({ wanted }) => `未找到标题 ${wanted}`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} 超出范围: 最大为 ${last}`,
    ERR_TOO_MANY_CHUNKS: ({ max, workingBudget }) =>
      `块数超过单次上限 ${max}。${workingBudget ? `请调大 budget（budget=${workingBudget} 可行），或` : '调大 budget 也不够，请'}` +
      '用 title 或 line 只切分一节，或用 chunk 直接取某一块。',
    ERR_TOKENIZER: ({ path, detail }) => `无法使用 tokenizer ${path}: ${detail}`,
    ERR_NOT_A_LOG: ({ path }) => `${path}: 不是 dsh 会话日志`,
    ERR_LOG_VERSION: ({ path, version }) => `${path}: 会话日志版本 ${version} 过新，请升级 dsh-token-native`,
    ERR_DAMAGED_LOG: ({ path, line, detail }) => `${path}: 会话日志在第 ${line} 行损坏（${detail}）`,
    ERR_NO_BINARY: ({ platform }) =>
      `dsh-token-native 没有可在 ${platform} 上加载的二进制文件。若发布的 tarball 覆盖此平台，请安装它；` +
      '否则请安装 Rust（https://rustup.rs），在仓库的克隆中运行 `npm run build`，再安装该目录。',
  },
}
