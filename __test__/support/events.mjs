// Session events, and an independent pass over them.
import { readFileSync } from 'node:fs'
import zlib from 'node:zlib'
import { applyThinking, initThinking, viewThinking } from '../../index.js'

export const start = (turn) => ({ type: 'turn/start', data: { turn } })
export const end = (turn) => ({ type: 'turn/end', data: { turn, reason: { kind: 'completed' } } })

export const message = (turn, { step = 1, thought, text, call, provider = 'p', model = 'm', ...usage } = {}) => ({
  type: 'assistant/message',
  data: {
    turn,
    step,
    message: {
      source: { kind: 'model', provider, model },
      content: [
        thought && { type: 'reasoning', text: thought },
        text && { type: 'text', text },
        call && { type: 'tool-call', arguments: call },
      ].filter(Boolean),
    },
    ...(Object.keys(usage).length > 0 && { usage }),
  },
})

export const numbered = (events) => events.map((event, seq) => ({ type: event.type, seq, ...event }))
export const fold = (events, state = initThinking()) =>
  events.reduce((state, event) => applyThinking(state, event), state)
export const viewOf = (events) => viewThinking(fold(events))

/** The rows of a complete log, the header first. */
export function readRows(path) {
  let [rest, text] = [readFileSync(path), '']
  if (!path.endsWith('.zstd')) [rest, text] = ['', rest.toString()]
  while (rest.length > 0) {
    const { buffer, engine } = zlib.zstdDecompressSync(rest, { info: true })
    text += buffer
    rest = rest.subarray(engine.bytesWritten)
  }
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
}

function priced(blocks, ...types) {
  const text = blocks
    .filter((block) => types.includes(block.type))
    .map((block) => block.text ?? block.arguments)
    .join('')
  const dense =
    text.match(/[\u3000-\u30FF\u3400-\u4DBF\u4E00-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF00-\uFFEF]/g)?.length ?? 0
  const alphabet = text.match(/[\u0370-\u07BF\u08A0-\u10FF\u1200-\u137F\u1780-\u17FF]/g)?.length ?? 0
  return Math.ceil((dense * 20 + alphabet * 8 + (text.length - dense - alphabet) * 5) / 20)
}

function spent({ message: { content }, usage = {} }) {
  const { reasoningTokens: reported = 0, outputTokens: out = 0 } = usage
  const [r, v] = [reported ? 0 : priced(content, 'reasoning'), priced(content, 'text', 'tool-call')]
  let [folded, output] = [r, reported > out ? out + reported : out]
  if (r > 0 && out < (r + v) / 3) output = Math.max(out, v) + r
  else if (r > 0 && out < r + v) folded = Math.round((out * r) / (r + v))
  return {
    reported,
    folded,
    output,
    total: output + (usage.inputTokens ?? 0) + (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0),
  }
}

/** The totals of a log's rows, worked out with none of the package's code. */
export function expectedTotals([header, ...rows]) {
  const marker = rows.findLastIndex((row) => row.type === 'session/end-seed' && row.data.inherited)
  const turns = new Map()
  for (const { type, seq, data } of rows.slice(marker + 1)) {
    if (seq < (header.seedLength ?? 0) || !['turn/start', 'assistant/message'].includes(type)) continue
    if (!turns.has(data.turn)) turns.set(data.turn, new Map())
    if (type === 'assistant/message') turns.get(data.turn).set(data.step, spent(data))
  }
  const sum = (items, key) => items.reduce((total, item) => total + item[key], 0)
  const sums = (items) =>
    Object.fromEntries(['reported', 'folded', 'output', 'total'].map((key) => [key, sum(items, key)]))
  const settled = [...turns.values()].filter((steps) => steps.size > 0).map((steps) => sums([...steps.values()]))
  const reasoned = settled.filter((turn) => turn.reported + turn.folded > 0)
  return {
    ...sums(reasoned),
    thinking: sum(reasoned, 'reported') + sum(reasoned, 'folded'),
    turns: turns.size,
    settledTurns: settled.length,
    reasoningTurns: reasoned.length,
    foldedTurns: reasoned.filter((turn) => turn.folded > 0).length,
  }
}
