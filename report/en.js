'use strict'
// The English wording of results and errors. `zh.js` has the same shape.

/** @param {number} count @param {string} noun */
const many = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`

module.exports = {
  /** @type {(counter: string, exact: boolean) => string} */
  counter: (counter, exact) => {
    if (exact) return `Counter: ${counter} (exact)`
    const rule = counter === 'classic' ? '0.6 tokens per Han character, 0.25 per other' : 'fitted to a modern tokenizer'
    return `Counter: ${counter} (an estimate: ${rule})`
  },
  /** @type {(page: number, pages: number) => string} */
  page: (page, pages) =>
    `Page ${page} of ${pages}${page < pages ? `; repeat the call with page=${page + 1} for the next` : ''}`,
  /** @type {(start: number, end: number) => string} */
  lines: (start, end) => (start === end ? `line ${start}` : `lines ${start}-${end}`),
  /** @type {(chars: number) => string} */
  chars: (chars) => many(chars, 'char'),

  /** @type {(tokens: number, exact: boolean) => string} */
  countTokens: (tokens, exact) => (exact ? `Tokens: ${tokens}` : `Estimated tokens: ~${tokens}`),
  /** @type {(tokens: number) => string} */
  countClassic: (tokens) => ` (classic rule: ~${tokens})`,
  /** @type {(chars: number) => string} */
  countChars: (chars) => `Characters: ${chars}`,
  /** @type {(han: number, share: string) => string} */
  countHan: (han, share) => `CJK characters: ${han} (${share})`,
  total: 'Total',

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
  /** @type {(count: number) => string} */
  more: (count) => `… and ${count} more`,
  /** @type {(count: number) => string} */
  progress: (count) => `Reading… ${many(count, 'file')}`,

  /** @type {(count: number, path: string) => string} */
  sessions: (count, path) => `Thinking in ${many(count, 'session')} under ${path}`,
  untitled: '(untitled)',
  sessionHint: 'For the turns of one session, run dsh-tokens thinking <id>.',

  /** @type {Record<import('..').SkipReason, string>} */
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
    'not-utf8': 'not UTF-8 (save it as UTF-8, or as UTF-16 with a byte-order mark)',
    'no-match': 'no file matches (hidden and ignored ones are left out)',
    'bad-glob': 'no such path, and not a valid glob',
  },
  textOrFile: 'Give exactly one of text or file.',
  /** @type {(name: string, kind: 'string' | 'number' | 'position') => string} */
  mustBe: (name, kind) =>
    `${name} must be ${{ string: 'a string', number: 'a number', position: 'a whole number from 1' }[kind]}.`,
  /** @type {(name: string) => string} */
  required: (name) => `${name} is required.`,
  /** @type {(problem: string) => string} */
  badConfig: (problem) => `The config of dsh-token-native/tools is wrong: ${problem}`,
  nothingReadable: 'No file could be read.',
  /** @type {(total: number) => string} */
  titles: (total) => (total ? 'The titles are:' : 'The document has no headings.'),

  /**
   * By error code. An error whose code is not here keeps the addon's own English message.
   * @type {Record<string, (error: import('../native/types').Failure) => string | undefined>}
   */
  errors: {
    ERR_TOO_MANY_CHUNKS: ({ max, workingBudget }) =>
      `More than ${max} chunks, the limit of one listing. ` +
      (workingBudget ? `budget=${workingBudget} works; or split` : 'No budget is large enough: split') +
      ' one section with title or line, or fetch one chunk with chunk.',
  },
}
