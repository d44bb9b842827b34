'use strict'
// The wording of counts, chunks, outlines and sections.
const { many } = require('../figures')
const { clipped } = require('../plain')

/** What a request named, as `"title" level=2 line=5`. @param {import('../../native/types').Failure} error */
const wanted = ({ title, level, line }) =>
  [title && `"${clipped(title, 120)}"`, level && `level=${level}`, line && `line=${line}`].filter(Boolean).join(' ')

const en = {
  /** @type {(tokens: number, exact: boolean) => string} */
  countTokens: (tokens, exact) => (exact ? `Tokens: ${tokens}` : `Estimated tokens: ~${tokens}`),
  /** @type {(tokens: number) => string} */
  countClassic: (tokens) => ` (classic rule: ~${tokens})`,
  /** @type {(chars: number) => string} */
  countChars: (chars) => `Characters: ${chars}`,
  /** @type {(count: number, share: string) => string} */
  countCjk: (count, share) => `CJK characters: ${count} (${share})`,
  /** @type {(count: number, budget: number, overlap: number) => string} */
  split: (count, budget, overlap) =>
    `Split into ${many(count, 'chunk')} (budget ${budget} tokens${overlap ? `, overlap ${overlap}` : ''})`,
  /** @type {(index: number, count: number, budget: number) => string} */
  chunk: (index, count, budget) => `Chunk ${index} of ${count} (budget ${budget} tokens)`,
  splitHint: {
    tool: 'Repeat the call with chunk=n for the whole text of a chunk.',
    cli: 'Add --chunk N for the whole text of a chunk, or --jsonl for all of them.',
  },
  opening: 'It starts under this header:',
  unparsed: 'This source is over 4 MiB or too intricate to parse, so it is taken for plain text.',
  /** @type {(count: number, listed: number) => string} */
  outline: (count, listed) =>
    count
      ? `Outline: ${many(count, 'heading')}${listed < count ? `, of which the outer ${listed} are listed` : ''}`
      : 'Outline: no headings',
  /** @type {(level: number, levels: number[]) => string} */
  noSuchLevel: (level, levels) => `Outline: no heading has level ${level}; the levels are ${levels.join(', ')}`,
  noHeadings: 'The document has no headings.',
  noHeadingsHint: {
    tool: 'split_text cuts it into chunks.',
    cli: 'split cuts it into chunks; --filename or --markdown reads it as another format.',
  },
  compactHint:
    'Rows: line, title, tokens, +headings inside. With line=N, extract_section returns one and split_by_headings lists what is in it.',
  compactOver: ' ! is over the budget.',
  /** @type {(parent: string) => string} */
  under: (parent) => `in ${parent}`,
  between: '(between definitions)',
  /** @type {(line: number) => string} */
  around: (line) => `(around line ${line})`,
  section: 'Section: ',
  /** @type {(count: number, surface: 'tool' | 'cli') => string} */
  others: (count, surface) =>
    `${many(count, 'other heading')} also matched; pick one with ${surface === 'tool' ? 'line' : '--line'}:`,
  /** @type {(count: number, level: number, tokens: string, budget?: number) => string} */
  sections: (count, level, tokens, budget) =>
    `Split by headings: ${many(count, 'section')} (level ≤ H${level}, ${tokens} tokens in all)${budget ? `, budget ${budget} tokens each` : ''}`,
  preamble: '(preamble)',
  wholeText: '(whole text)',
  overBudget: '⚠ over budget',
  /** @type {(over: number, budget: number, surface: 'tool' | 'cli') => string} */
  overHint: (over, budget, surface) =>
    `Hint: ${many(over, 'section')} over the budget of ${budget} tokens; ` +
    `${surface === 'tool' ? 'split_text with title or line' : 'split with --title or --line'} cuts one into chunks.`,
  titles: 'The titles are:',
  nearest: 'The nearest titles:',
  holding: 'Sections whose text holds the words:',
  /** @type {(total: number, surface: 'tool' | 'cli') => string} */
  noMatchHint: (total, surface) =>
    surface === 'tool'
      ? `Pick one with line alone, or call extract_section with no title for the outline of all ${total}.`
      : `Pick one with --line, or run section with no --title for the outline of all ${total}.`,
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_NO_HEADING: (error) =>
      error.title
        ? `no heading matches ${wanted(error)}`
        : `no section of level ${error.level} holds line ${error.line}`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} is out of range: the last is ${last}`,
    ERR_TOO_MANY_CHUNKS: ({ max, count, workingBudget }) =>
      `${count ? `${count} chunks, more` : 'More chunks'} than the limit of ${max} for a listing. ` +
      (workingBudget ? `budget=${workingBudget} works; or split` : 'No budget is large enough: split') +
      ' one section with title or line, or fetch any one with chunk=n.',
  },
}

/** @type {typeof en} */
const zh = {
  countTokens: (tokens, exact) => `${exact ? '精确' : '估算'} tokens: ${tokens}`,
  countClassic: (tokens) => `（classic 口径: ~${tokens}）`,
  countChars: (chars) => `总字符数: ${chars}`,
  countCjk: (count, share) => `CJK 字符: ${count}（占 ${share}）`,
  split: (count, budget, overlap) =>
    `分块完成: 共 ${count} 块（预算 ${budget} tokens${overlap ? `，重叠 ${overlap}` : ''}）`,
  chunk: (index, count, budget) => `第 ${index} 块，共 ${count} 块（预算 ${budget} tokens）`,
  splitHint: {
    tool: '以相同参数加 chunk=n 可取得某一块的全文。',
    cli: '加 --chunk N 可取得某一块的全文，加 --jsonl 可取得全部。',
  },
  opening: '此块位于以下表头或代码围栏之下:',
  unparsed: '此源文件超过 4 MiB 或过于复杂而无法解析，已按纯文本处理。',
  outline: (count, listed) => `标题目录: 共 ${count} 个${listed < count ? `，列出外层的 ${listed} 个` : ''}`,
  noSuchLevel: (level, levels) => `标题目录: 没有 ${level} 级标题；现有级别为 ${levels.join('、')}`,
  noHeadings: '文档中没有标题。',
  noHeadingsHint: {
    tool: '可用 split_text 将其切块。',
    cli: '可用 split 将其切块，或用 --filename、--markdown 按其他格式读取。',
  },
  compactHint:
    '每行依次为: 行号、标题、tokens、+内含标题数。传入 line=N，extract_section 返回该节，split_by_headings 列出其下各节。',
  compactOver: '! 表示超出预算。',
  under: (parent) => `位于 ${parent}`,
  between: '(定义之间)',
  around: (line) => `(第 ${line} 行附近)`,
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
  titles: '现有标题:',
  nearest: '最接近的标题:',
  holding: '正文含有这些词的章节:',
  noMatchHint: (total, surface) =>
    surface === 'tool'
      ? `可只用 line 选择其一，或不带 title 调用 extract_section 查看全部 ${total} 个标题的目录。`
      : `可用 --line 选择其一，或不带 --title 运行 section 查看全部 ${total} 个标题的目录。`,
  errors: {
    ERR_NO_HEADING: (error) =>
      error.title ? `未找到标题 ${wanted(error)}` : `第 ${error.line} 行不在任何 ${error.level} 级章节之内`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} 超出范围: 最大为 ${last}`,
    ERR_TOO_MANY_CHUNKS: ({ max, count, workingBudget }) =>
      `${count ? `共 ${count} 块，` : ''}块数超过单次上限 ${max}。${workingBudget ? `请调大 budget（budget=${workingBudget} 可行），或` : '调大 budget 也不够，请'}` +
      '用 title 或 line 只切分一节，或用 chunk 直接取某一块。',
  },
}

module.exports = { en, zh }
