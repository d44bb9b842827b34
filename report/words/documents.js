'use strict'
// The wording of counts, chunks, outlines and sections.
const { many, runs } = require('../figures')
const { clipped } = require('../plain')

/** What a request named, as `"title" level=2 line=5`. @param {import('../../native/types').Failure} error */
const wanted = ({ title, level, line }) =>
  [title && `"${clipped(title, 120)}"`, level && `level=${level}`, line && `line=${line}`].filter(Boolean).join(' ')

/** What the parts of an outline are called, by the kind of file. */
const PARTS = {
  en: /** @type {Record<string, string>} */ ({ source: 'definition', data: 'key' }),
  zh: /** @type {Record<string, string>} */ ({ source: '定义', data: '键' }),
}
const part = (kind = '') => PARTS.en[kind] ?? 'heading'
const partZh = (kind = '') => PARTS.zh[kind] ?? '标题'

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
  /** @type {(lines: number[]) => string} */
  syntaxErrors: (lines) =>
    `Could not parse ${lines.length > 1 ? 'lines' : 'line'} ${runs(lines)} (a syntax error?); a definition there may be missing or cut short.`,
  /** @type {(pages: string) => string} */
  hasTextless: (pages) => `There is ${pages}.`,
  /** @type {(count: number, listed: number, kind?: string) => string} */
  outline: (count, listed, kind) =>
    `Outline: ${many(count, part(kind))}${listed < count ? `, of which the outer ${listed} are listed` : ''}`,
  /** @type {(level: number, levels: number[], kind?: string) => string} */
  noSuchLevel: (level, levels, kind) =>
    `Outline: no ${part(kind)} has level ${level}; the levels are ${levels.join(', ')}`,
  /** @type {(kind?: string) => string} */
  noHeadings: (kind) => `Outline: no ${part(kind)}s`,
  noOutline: 'This file cannot be outlined.',
  noHeadingsHint: {
    tool: 'find_passages searches it, line gives the text around a line, and split_text cuts it into chunks.',
    cli: 'find searches it, and split cuts it into chunks; --filename or --markdown reads it as another format.',
  },
  compactHint:
    'Rows: line, title, tokens, +parts inside. With line=N, extract_section returns one and split_by_headings lists what is in it.',
  compactOver: ' ! is over the budget.',
  /** @type {(parent: string) => string} */
  under: (parent) => `in ${parent}`,
  /** @type {(kind?: string) => string} */
  between: (kind) => `(between ${part(kind)}s)`,
  /** @type {(line: number) => string} */
  around: (line) => `(around line ${line})`,
  /** @type {(kind?: string) => string} */
  section: (kind) => (kind === 'source' ? 'Definition: ' : 'Section: '),
  /** @type {(count: number, kind: string | undefined, surface: 'tool' | 'cli') => string} */
  others: (count, kind, surface) =>
    `${many(count, `other ${part(kind)}`)} also matched; pick one with ${surface === 'tool' ? 'line' : '--line'}:`,
  /** @type {(count: number, level: number, tokens: string, budget?: number, kind?: string) => string} */
  sections: (count, level, tokens, budget, kind = '') =>
    `Split by ${part(kind)}s: ${many(count, 'section')} (level ≤ ${kind in PARTS.en ? '' : 'H'}${level}, ${tokens} tokens in all)${budget ? `, budget ${budget} tokens each` : ''}`,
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
        ? `no ${part(error.kind)} matches ${wanted(error)}`
        : `no section of level ${error.level} holds line ${error.line}`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} is out of range: the last is ${last}`,
    ERR_TEXTLESS_PAGE: ({ page }) => `page ${page} has no text; it may be blank, or a picture`,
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
  syntaxErrors: (lines) => `第 ${runs(lines)} 行无法解析（语法错误？），其所在的定义可能缺失或不完整。`,
  hasTextless: (pages) => `${pages}。`,
  outline: (count, listed, kind) =>
    `${partZh(kind)}目录: 共 ${count} 个${listed < count ? `，列出外层的 ${listed} 个` : ''}`,
  noSuchLevel: (level, levels, kind) =>
    `${partZh(kind)}目录: 没有 ${level} 级${partZh(kind)}；现有级别为 ${levels.join('、')}`,
  noHeadings: (kind) => `${partZh(kind)}目录: 共 0 个`,
  noOutline: '无法为此文件生成目录。',
  noHeadingsHint: {
    tool: '可用 find_passages 搜索，用 line 取某行附近的文字，或用 split_text 将其切块。',
    cli: '可用 find 搜索，用 split 将其切块，或用 --filename、--markdown 按其他格式读取。',
  },
  compactHint:
    '每行依次为: 行号、标题、tokens、+内含项数。传入 line=N，extract_section 返回该节，split_by_headings 列出其下各节。',
  compactOver: '! 表示超出预算。',
  under: (parent) => `位于 ${parent}`,
  between: (kind) => `(${partZh(kind)}之间)`,
  around: (line) => `(第 ${line} 行附近)`,
  section: (kind) => (kind === 'source' ? '定义: ' : '章节: '),
  others: (count, kind, surface) =>
    `另有 ${count} 个${partZh(kind)}也匹配，可用 ${surface === 'tool' ? 'line' : '--line'} 选择:`,
  sections: (count, level, tokens, budget, kind = '') =>
    `按${partZh(kind)}切分完成: 共 ${count} 节（切分级别 ≤ ${kind in PARTS.zh ? '' : 'H'}${level}，合计 ${tokens} tokens）${budget ? `，单节预算 ${budget} tokens` : ''}`,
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
      error.title
        ? `未找到${partZh(error.kind)} ${wanted(error)}`
        : `第 ${error.line} 行不在任何 ${error.level} 级章节之内`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} 超出范围: 最大为 ${last}`,
    ERR_TEXTLESS_PAGE: ({ page }) => `第 ${page} 页没有文字，可能是空白页或图片`,
    ERR_TOO_MANY_CHUNKS: ({ max, count, workingBudget }) =>
      `${count ? `共 ${count} 块，` : ''}块数超过单次上限 ${max}。${workingBudget ? `请调大 budget（budget=${workingBudget} 可行），或` : '调大 budget 也不够，请'}` +
      '用 title 或 line 只切分一节，或用 chunk 直接取某一块。',
  },
}

module.exports = { en, zh }
