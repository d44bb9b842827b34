// A tool call as dsh gives it, read into what its card needs.
import type { CardMeta, Excerpt } from '../../plugin/card'
import hostWords from '../../report/words/host'
import type { CardProps } from '../host'

export type Kind = CardMeta['kind']

export interface Call {
  kind: Kind
  state: 'running' | 'ok' | 'error' | 'stopped'
  /** As the model wrote them, so of any type. */
  args: Record<string, unknown>
  /** What the model was told. */
  told: string
  /** Missing for an error, and for a result of an earlier release. */
  meta?: CardMeta
}

const KINDS: Kind[] = ['count', 'outline', 'section', 'chunks', 'chunk', 'sections', 'overview', 'passages']
/** dsh's codes for a call that it stopped. One that our tools stopped has only its words. */
const STOP_CODES = ['interrupted', 'ABORTED', 'ABORTED_BEFORE_DISPATCH']
const STOP_TEXTS = [hostWords.en, hostWords.zh].map((words) => `Error: ${words.stopped}`)

function parsed(json = ''): Call['args'] {
  try {
    return { ...JSON.parse(json) }
  } catch {
    return {}
  }
}

/** What the call was meant to give, for when there is no result to tell. */
function kindAskedFor(tool: string, args: Call['args']): Kind {
  if (tool === 'split_text') return args.chunk ? 'chunk' : 'chunks'
  if (tool === 'extract_section') return args.title || args.line ? 'section' : 'outline'
  if (tool === 'find_passages') return 'passages'
  if (tool === 'split_by_headings') return 'sections'
  return tool === 'budget_overview' ? 'overview' : 'count'
}

/** A piece of what the model was told, or all of it if dsh has shortened it. */
export const excerptOf = (told: string, { start, end, of }: Excerpt) =>
  told.length === of ? told.slice(start, end) : told

export function readCall(tool: string, block: CardProps['block']): Call {
  const args = parsed('kind' in block ? block.call?.argsRaw : block.argsRaw)
  const kind = kindAskedFor(tool, args)
  if (!('kind' in block)) return { kind, state: 'running', args, told: '' }

  const told = block.content.map((part) => part.text ?? '').join('\n')
  if (STOP_CODES.includes(block.error?.code ?? '') || STOP_TEXTS.includes(told))
    return { kind, state: 'stopped', args, told }
  if (block.isError) return { kind, state: 'error', args, told }
  const meta = block.meta as CardMeta | undefined
  return meta && KINDS.includes(meta.kind)
    ? { kind: meta.kind, state: 'ok', args, told, meta }
    : { kind, state: 'ok', args, told }
}
