// Session events, and an independent pass over them.
import { readFileSync } from 'node:fs'
import zlib from 'node:zlib'
import { applyThinking, countTokens, initThinking, viewThinking } from '../../index.js'
import { folderWith } from './files.mjs'

export const start = (turn) => ({ type: 'turn/start', data: { turn } })
export const end = (turn) => ({ type: 'turn/end', data: { turn, reason: { kind: 'completed' } } })

export const message = (turn, { step = 1, thought, text, call: args, provider = 'p', model = 'm', ...usage } = {}) => ({
  type: 'assistant/message',
  data: {
    turn,
    step,
    message: {
      source: { kind: 'model', provider, model },
      content: [
        thought !== undefined && { type: 'reasoning', text: thought },
        text && { type: 'text', text },
        args && { type: 'tool-call', name: 'read', arguments: args },
      ].filter(Boolean),
    },
    ...(Object.keys(usage).length > 0 && { usage }),
  },
})

const textBlocks = (text) => [{ type: 'text', text }]
export const header = (system) => ({ type: 'request/header', data: { header: { system } } })
export const said = (text, source = { kind: 'user' }) => ({
  type: 'user/message',
  data: { content: textBlocks(text), source },
})
export const call = (callId, name, args) => ({
  type: 'tool/call',
  data: { callId, name, arguments: JSON.stringify(args) },
})
export const result = (toolCallId, text) => ({
  type: 'tool/result',
  data: { message: { toolCallId, content: textBlocks(text) } },
})

/** Text that the default counter counts as exactly `tokens`. */
export function wordsOf(tokens) {
  let text = ' the'.repeat(Math.floor(tokens / 2))
  while (countTokens(text) < tokens) text += countTokens(`${text} the`) <= tokens ? ' the' : 'e'
  return text
}

export const numbered = (events) => events.map((event, seq) => ({ type: event.type, seq, ...event }))
export const fold = (events, state = initThinking()) =>
  events.reduce((state, event) => applyThinking(state, event), state)
export const viewOf = (events, options) => viewThinking(fold(events, initThinking(0, options)))

/** `event` as logged at `time`, which is anything that `Date` takes. */
export const at = (time, event) => ({ ...event, time: new Date(time).getTime() })

/** The text of a plain log. */
export const logOf = (header, events) =>
  [{ type: 'session', version: 0, id: 's', createdAt: 1, ...header }, ...numbered(events)]
    .map((row) => `${JSON.stringify(row)}\n`)
    .join('')

/** A new home of dsh's with these sessions, each given as its header's fields and then its events. */
export function homeWith(...sessions) {
  const files = sessions.map(([header, ...events]) => [
    `sessions/p/${header.id ?? 's'}/session.jsonl`,
    logOf(header, events),
  ])
  return folderWith(Object.fromEntries(files))
}

/** 150 turns, always the same, with every kind of text, call and bill, with retries, and with turns that fail. */
export function variedSession() {
  let seed = 7
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below
  const pick = (...choices) => choices[random(choices.length)]
  const prose = () =>
    pick('think so, ', '想一想，', 'думать ', '12.5 * 307 ', 'f("a")\n', '🦉 \uD83D').repeat(random(30))
  const events = []
  for (let turn = 1; turn <= 150; turn++) {
    events.push(start(turn))
    for (let step = 1, left = random(4); left > 0; left--, step += random(2)) {
      events.push(
        message(turn, {
          step,
          thought: pick(prose(), prose(), undefined),
          text: prose(),
          call: pick(undefined, JSON.stringify({ path: prose(), lines: [1, 2] }), '{"path": "cut o'),
          model: `m${random(3)}`,
          outputTokens: pick(0, random(40), random(400), random(400), random(4000)),
          reasoningTokens: random(4) ? 0 : random(90),
        }),
        { type: 'step/end', data: { turn, step } },
      )
    }
    events.push(end(turn))
  }
  return numbered(events)
}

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

const joined = (blocks, ...types) =>
  blocks
    .filter((block) => types.includes(block.type))
    .map((block) => block.text ?? block.arguments)
    .join('')

function priced(text) {
  const dense =
    text.match(/[\u3000-\u30FF\u3400-\u4DBF\u4E00-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF00-\uFFEF]/g)?.length ?? 0
  const alphabet = text.match(/[\u0370-\u07BF\u08A0-\u10FF\u1200-\u137F\u1780-\u17FF]/g)?.length ?? 0
  return Math.ceil((dense * 20 + alphabet * 8 + (text.length - dense - alphabet) * 5) / 20)
}

function entriesOf(json) {
  try {
    return Object.entries(JSON.parse(json))
  } catch {
    return undefined
  }
}

/** The tokens of the reasoning, of the reply and the calls, and of their framing. */
const COUNTS = {
  classic: (blocks) => [priced(joined(blocks, 'reasoning')), priced(joined(blocks, 'text', 'tool-call')), 0],
  calibrated(blocks) {
    const calls = blocks.filter((block) => block.type === 'tool-call')
    const parts = calls.flatMap((call) => [call.name, ...(entriesOf(call.arguments)?.flat() ?? [call.arguments])])
    const texts = [
      joined(blocks, 'text'),
      ...parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))),
    ]
    const argumentCount = calls.flatMap((call) => entriesOf(call.arguments) ?? []).length
    return [
      countTokens(joined(blocks, 'reasoning')),
      texts.reduce((sum, text) => sum + countTokens(text), 0),
      calls.length > 0 ? 14 + 12 * calls.length + 14 * argumentCount : 1,
    ]
  },
}

function spent({ message: { content }, usage = {} }, counter) {
  const { reasoningTokens: reported = 0, outputTokens: out = 0 } = usage
  const [r, visible, framing] = COUNTS[counter](content)
  const v = visible + framing
  const outputEstimated = !reported && (out === 0 || (r > 0 && out < (r + visible) / 3))
  let [folded, output] = [0, reported > out ? out + reported : out]
  if (outputEstimated) [folded, output] = [r, Math.max(out, v) + r]
  else if (reported || !content.some((block) => block.type === 'reasoning')) folded = 0
  else if (out <= (counter === 'classic' ? 1 : 1.5) * (r + v)) folded = Math.round((out * r) / (r + v))
  else folded = counter === 'classic' ? r : Math.round(out - Math.max(1, 3 - out / (r + v)) * v)
  return {
    reported,
    folded,
    output,
    outputEstimated,
    total: output + (usage.inputTokens ?? 0) + (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0),
  }
}

/** The totals of a log's rows, worked out with none of the package's code. */
export function expectedTotals([header, ...rows], { counter = 'calibrated' } = {}) {
  const marker = rows.findLastIndex((row) => row.type === 'session/end-seed' && row.data.inherited)
  const turns = new Map()
  for (const { type, seq, data } of rows.slice(marker + 1)) {
    if (seq < (header.seedLength ?? 0) || !['turn/start', 'assistant/message'].includes(type)) continue
    if (!turns.has(data.turn)) turns.set(data.turn, new Map())
    if (type === 'assistant/message') turns.get(data.turn).set(data.step, spent(data, counter))
  }
  const sum = (items, key) => items.reduce((total, item) => total + item[key], 0)
  const sums = (items) =>
    Object.fromEntries(
      ['reported', 'folded', 'output', 'total', 'outputEstimated'].map((key) => [key, sum(items, key)]),
    )
  const settled = [...turns.values()].filter((steps) => steps.size > 0).map((steps) => sums([...steps.values()]))
  const reasoned = settled.filter((turn) => turn.reported + turn.folded > 0)
  return {
    ...sums(reasoned),
    thinking: sum(reasoned, 'reported') + sum(reasoned, 'folded'),
    turns: turns.size,
    settledTurns: settled.length,
    reasoningTurns: reasoned.length,
    foldedTurns: reasoned.filter((turn) => turn.folded > 0).length,
    outputEstimated: sum(reasoned, 'outputEstimated') > 0,
  }
}
