'use strict'
// The wording of counts, chunks, outlines and sections.
const { many } = require('../figures')

const en = {
  /** @type {(tokens: number, exact: boolean) => string} */
  countTokens: (tokens, exact) => (exact ? `Tokens: ${tokens}` : `Estimated tokens: ~${tokens}`),
  /** @type {(tokens: number) => string} */
  countClassic: (tokens) => ` (classic rule: ~${tokens})`,
  /** @type {(chars: number) => string} */
  countChars: (chars) => `Characters: ${chars}`,
  /** @type {(han: number, share: string) => string} */
  countHan: (han, share) => `CJK characters: ${han} (${share})`,
  /** @type {(count: number, budget: number, overlap: number) => string} */
  split: (count, budget, overlap) =>
    `Split into ${many(count, 'chunk')} (budget ${budget} tokens${overlap ? `, overlap ${overlap}` : ''})`,
  /** @type {(index: number, count: number, budget: number) => string} */
  chunk: (index, count, budget) => `Chunk ${index} of ${count} (budget ${budget} tokens)`,
  splitHint: {
    tool: 'Repeat the call with chunk=n for the whole text of a chunk.',
    cli: 'Add --chunk N for the whole text of a chunk, or --jsonl for all of them.',
  },
  /** @type {(count: number) => string} */
  outline: (count) => (count ? `Outline: ${many(count, 'heading')}` : 'Outline: no headings'),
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
  /** @type {(total: number) => string} */
  titles: (total) => (total ? 'The titles are:' : 'The document has no headings.'),
  /** @type {import('../types').ErrorWords} */
  errors: {
    ERR_NO_HEADING: ({ wanted }) => `no heading matches ${wanted}`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} is out of range: the last is ${last}`,
    ERR_TOO_MANY_CHUNKS: ({ max, workingBudget }) =>
      `More than ${max} chunks, the limit of one listing. ` +
      (workingBudget ? `budget=${workingBudget} works; or split` : 'No budget is large enough: split') +
      ' one section with title or line, or fetch one chunk with chunk.',
  },
}

/** @type {typeof en} */
const zh = {
  countTokens: (tokens, exact) => `${exact ? '精确' : '估算'} tokens: ${tokens}`,
  countClassic: (tokens) => `（classic 口径: ~${tokens}）`,
  countChars: (chars) => `总字符数: ${chars}`,
  countHan: (han, share) => `CJK 字符: ${han}（占 ${share}）`,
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
  titles: (total) => (total ? '现有标题:' : '文档中没有标题。'),
  errors: {
    ERR_NO_HEADING: ({ wanted }) => `未找到标题 ${wanted}`,
    ERR_NO_SUCH_PART: ({ argument, asked, last }) => `${argument} ${asked} 超出范围: 最大为 ${last}`,
    ERR_TOO_MANY_CHUNKS: ({ max, workingBudget }) =>
      `块数超过单次上限 ${max}。${workingBudget ? `请调大 budget（budget=${workingBudget} 可行），或` : '调大 budget 也不够，请'}` +
      '用 title 或 line 只切分一节，或用 chunk 直接取某一块。',
  },
}

module.exports = { en, zh }
