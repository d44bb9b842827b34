// A card's one line: what was asked, and what was found.
import type { CardMeta, Part } from '../../plugin/card'
import { marked } from '../../report/figures'
import { shortPath } from '../../report/plain'
import { grouped } from '../../report/thinking'
import type { Translate } from '../words'
import type { Call } from './call'

/** More of an inline text than any window shows. */
const MAX_SUBJECT_CHARS = 200

type Noun = 'token' | 'character' | 'heading' | 'section' | 'chunk' | 'file' | 'definition' | 'key' | 'passage'

/** `1 heading`, `1,200 headings`. */
export const amount = (count: number, noun: Noun, t: Translate, shown = grouped(count)) =>
  t(count === 1 ? `${noun}One` : `${noun}Many`, { count: shown })

export const tokensOf = (count: number, { exact }: CardMeta, t: Translate) =>
  amount(count, 'token', t, marked(grouped(count), !exact))

export function nameOf({ name, level, around }: Part, t: Translate): string {
  if (around) return t('around', { line: around })
  return level === 0 && !name ? t('preamble') : name
}

/** The question, the file, the paths or the start of the text that the call was about. */
export function subjectOf({ args }: Call, t: Translate, cwd?: string): string {
  const { query, file, files, text } = args
  const quoted = (words: string) => `“${words.slice(0, MAX_SUBJECT_CHARS).trim()}”`
  if (typeof query === 'string') return quoted(query)
  if (typeof file === 'string' && file) return cwd && file.startsWith(`${cwd}/`) ? file.slice(cwd.length + 1) : file
  if (files === '.') return t('thisFolder')
  if (typeof files === 'string') return files.slice(0, MAX_SUBJECT_CHARS).trim().replaceAll('\n', ', ')
  return typeof text === 'string' ? quoted(text) : ''
}

/** How a result stands against the budget that it was given. A total that lacks files is never said to fit. */
export function verdictOf(meta: CardMeta, t: Translate): { text: string; isWarning: boolean } | undefined {
  if (meta.kind === 'sections' && meta.over > 0) return { text: t('someOver', { count: meta.over }), isWarning: true }
  if (meta.kind !== 'overview') return undefined
  const { tokens, budget, missed = [] } = meta
  const gap = marked(grouped(Math.abs(tokens - (budget ?? 0))), !meta.exact)
  if (budget && tokens > budget) return { text: t('overBudget', { gap }), isWarning: true }
  if (missed.length > 0) return { text: t('incomplete'), isWarning: true }
  return budget ? { text: t('withinBudget', { gap }), isWarning: false } : undefined
}

function findings(meta: CardMeta, t: Translate): string[] {
  switch (meta.kind) {
    case 'count':
      return [tokensOf(meta.tokens, meta, t)]
    case 'outline':
      if (meta.lackedLevel) return [t('noneOfLevel', { level: meta.lackedLevel })]
      return [meta.unparsed ? t('notOutlined') : amount(meta.count, meta.noun ?? 'heading', t)]
    case 'section':
      return [nameOf(meta.part, t), tokensOf(meta.part.tokens, meta, t)]
    case 'chunks':
      return [amount(meta.count, 'chunk', t), t('eachUpTo', { budget: grouped(meta.budget) })]
    case 'chunk':
      return [t('chunkOf', { index: meta.part.index ?? 1, count: meta.count }), tokensOf(meta.part.tokens, meta, t)]
    case 'sections':
      return [amount(meta.count, 'section', t), tokensOf(meta.tokens, meta, t)]
    case 'passages': {
      const count = meta.passages.parts.length + meta.passages.more
      return count === 0 ? [t('nothingFound')] : [amount(count, 'passage', t), tokensOf(meta.tokens, meta, t)]
    }
    case 'overview':
      return [amount(meta.fileCount, 'file', t), tokensOf(meta.tokens, meta, t)]
  }
}

/** What came of the call, a phrase at a time, but for the verdict. */
export function outcomeOf({ state, meta, told, args }: Call, t: Translate): string[] {
  if (state === 'stopped') return [t('stopped')]
  if (!meta) {
    const [firstLine = ''] = told.replace(/^Error: /, '').split('\n', 1)
    // The row has named the file already, and a long path would leave no room for the reason.
    const named = `${shortPath(String(args.file))}: `
    return [firstLine.startsWith(named) ? firstLine.slice(named.length) : firstLine].filter(Boolean)
  }
  const page = meta.pages ? t('page', { page: meta.page ?? 1, pages: meta.pages }) : ''
  const others = meta.others ? t('otherMatches', { count: grouped(meta.others.count) }) : ''
  return [meta.within ? nameOf(meta.within, t) : '', ...findings(meta, t), others, page].filter(Boolean)
}
