'use strict'
// The live fold. Events are taken apart here, where reading a property is cheap, and the addon gets their fields.
const { binding } = require('./binding')
const { makeError } = require('./errors')

/** @import { ThinkingState } from '..' */
/** @import { Stepped } from './thinking-binding' */

/** @param {unknown} value */
const number = (value) => (typeof value === 'number' ? value : NaN)
/** @param {unknown} value */
const text = (value) => (typeof value === 'string' ? value : '')

/** @param {any} state @returns {ThinkingState} */
function partsOf(state) {
  try {
    const { head, rows } = state
    if (typeof head === 'string' && Array.isArray(rows)) return { head, rows }
  } catch {
    // Whatever threw is no state.
  }
  throw makeError({ code: 'ERR_INVALID_ARG_VALUE', argument: 'state' })
}

/**
 * Reads an event, and gives the call that folds it into a head. For a malformed event it throws or gives nothing.
 * @type {(type: string, event: any) => ((head: string) => Stepped) | undefined}
 */
function stepOf(type, { seq, data: { turn, step, message, usage } }) {
  if (type !== 'assistant/message')
    return (head) => binding().foldMark(head, number(seq), number(turn), number(step), type)
  const [blocks, bill] = [message.content ?? [], usage ?? {}]
  if (typeof message !== 'object' || typeof bill !== 'object') return undefined
  if (!Array.isArray(blocks) || blocks.length > binding().MAX_BLOCKS) return undefined

  let [hasReasoning, reasoning, reply] = [false, '', '']
  /** @type {string[] | undefined} */
  let calls
  for (const block of blocks) {
    const kind = block?.type
    if (kind === 'reasoning') reasoning += text(block.text)
    else if (kind === 'text') reply += text(block.text)
    else if (kind === 'tool-call') (calls ??= []).push(text(block.name), text(block.arguments))
    hasReasoning ||= kind === 'reasoning'
  }
  const { provider, model } = message.source ?? {}
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, reasoningTokens } = bill
  return (head) =>
    binding().foldMessage(
      head,
      number(seq),
      number(turn),
      number(step),
      text(provider),
      text(model),
      number(inputTokens),
      number(cacheReadTokens),
      number(cacheWriteTokens),
      number(outputTokens),
      number(reasoningTokens),
      hasReasoning,
      reasoning,
      reply,
      calls,
    )
}

/** @type {typeof import('..').applyThinking} */
exports.applyThinking = (state, event) => {
  let step
  try {
    const { type } = /** @type {{ type: unknown }} */ (event)
    // Nearly every event is of some other type.
    if (type === 'assistant/message' || type === 'step/end' || type === 'turn/start' || type === 'turn/end')
      step = stepOf(type, event)
  } catch {
    return state
  }
  if (!step) return state
  const { head, rows } = partsOf(state)
  const stepped = step(head)
  if (stepped === undefined) return state
  if (typeof stepped === 'string') return { head: stepped, rows }
  // The head holds one more row, the open turn's.
  const kept = rows.slice(2 - binding().STORED_ROWS)
  kept.push(JSON.parse(stepped[1]))
  return { head: stepped[0], rows: kept }
}

/** @type {typeof import('..').viewThinking} */
exports.viewThinking = (state) => {
  const { head, rows } = partsOf(state)
  const view = JSON.parse(binding().viewHead(head))
  view.turns = rows.slice(1 - binding().PUBLISHED_ROWS).concat(view.turns)
  return view
}
