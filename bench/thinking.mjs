// The live fold and the log reader, against plain JavaScript.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import zlib from 'node:zlib'
import { applyThinking, foldSessionLog, initThinking, viewThinking } from '../index.js'
import { saved, TEXTS } from './corpus.mjs'
import { race, RACE_COLUMNS, raceRow, table } from './measure.mjs'

const STEPS = 4
const THOUGHT_CHARS = 6540
const DENSE = /[\u3000-\u30FF\u3400-\u4DBF\u4E00-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF00-\uFFEF]/g
const ALPHABETS = /[\u0370-\u07BF\u08A0-\u10FF\u1200-\u137F\u1780-\u17FF]/g
const HAN_PROSE = TEXTS.Chinese.replace(/[^\u3000-\u9FFF\uFF00-\uFFEF]/g, '')

/** One step's events as dsh 0.1.0 logs them: the deltas in packed rows, then the message. @type {(turn: number, step: number, counted: boolean) => any[]} */
function stepEvents(turn, step, counted) {
  const source = step % 2 ? TEXTS.English : HAN_PROSE
  const text = source.substr(((turn * STEPS + step) * THOUGHT_CHARS) % (source.length - THOUGHT_CHARS), THOUGHT_CHARS)
  const deltas = text.match(step % 2 ? /[^]{1,5}/g : /[^]{1,2}/g) ?? []
  const rows = Array.from({ length: 21 }, (_, index) => {
    const texts = deltas.slice((index * deltas.length) / 21, ((index + 1) * deltas.length) / 21)
    return {
      type: 'reasoning-chunks',
      data: {
        turn,
        step,
        index: 0,
        dt: texts.slice(1).map((delta, at) => (delta.charCodeAt(0) * (at + turn)) % 37),
        texts,
      },
    }
  })
  const content = [
    { type: 'reasoning', text },
    { type: 'text', text: 'Done.' },
  ]
  const usage = {
    inputTokens: 900,
    outputTokens: 9000,
    cacheReadTokens: 30_000,
    ...(counted && { reasoningTokens: 4000 }),
  }
  return [
    { type: 'step/start', data: { turn, step } },
    ...rows,
    { type: 'assistant/chunk', data: { turn, step, chunk: { type: 'block-end', index: 0, block: content[0] } } },
    {
      type: 'assistant/message',
      data: {
        turn,
        step,
        message: { role: 'assistant', content, source: { kind: 'model', provider: 'deepseek', model: 'v4' } },
        usage,
      },
    },
    { type: 'step/end', data: { turn, step } },
  ]
}

/** @type {(turns: number, counted?: boolean) => any[]} */
function session(turns, counted = false) {
  const events = Array.from({ length: turns }, (_, index) => {
    const data = { turn: index + 1 }
    const steps = Array.from({ length: STEPS }, (_, step) => stepEvents(data.turn, step + 1, counted))
    return [{ type: 'turn/start', data }, ...steps.flat(), { type: 'turn/end', data }]
  })
  return JSON.parse(
    JSON.stringify(events.flat().map(({ type, data }, seq) => ({ type, seq, time: 1.8e12 + 37 * seq, data }))),
  )
}

/** @type {(state: any, event: any) => any} */
function plainApply(state, { type, data }) {
  if (type === 'turn/start') return { ...state, rows: [...state.rows, [data.turn, 0, 0]] }
  if (type !== 'assistant/message') return state
  let thinking = data.usage.reasoningTokens ?? 0
  if (!thinking) {
    for (const { type, text } of data.message.content) {
      if (type !== 'reasoning') continue
      const sparse = text.replace(DENSE, '')
      const rest = sparse.replace(ALPHABETS, '').length
      thinking += Math.ceil((20 * (text.length - sparse.length) + 8 * (sparse.length - rest) + 5 * rest) / 20)
    }
  }
  const [turn, earlier, output] = state.rows.at(-1)
  return {
    thinking: state.thinking + thinking,
    rows: state.rows.with(-1, [turn, earlier + thinking, output + data.usage.outputTokens]),
  }
}

/** @param {any[]} events */
const plainFold = (events) => events.reduce(plainApply, { thinking: 0, rows: [] }).thinking

/** @param {any[]} rows */
const frameOf = (rows) =>
  zlib.zstdCompressSync(rows.map((row) => `${JSON.stringify(row)}\n`).join(''), {
    params: { [zlib.constants.ZSTD_c_checksumFlag]: 1 },
  })

/** A log's frames: the header, then one for each step. @type {(events: any[], version: number) => Buffer[]} */
function framesOf(events, version) {
  /** @type {any[][]} */
  const writes = [[{ type: 'session', version, id: 'bench', createdAt: 0 }], []]
  const stream = []
  for (const event of events) {
    // From version 2 on, a message embeds its stream.
    if (version >= 2 && event.type.includes('chunk')) stream.push({ type: event.type, ...event.data })
    else if (version >= 2 && event.type === 'assistant/message')
      writes.at(-1)?.push({ ...event, data: { ...event.data, stream: stream.splice(0) } })
    else writes.at(-1)?.push(event)
    if (event.type === 'step/end') writes.push([])
  }
  return writes.map(frameOf)
}

/** A log of about 1 GB once decompressed. */
export function hugeLog() {
  const [header, ...frames] = framesOf(session(10), 0)
  const body = Buffer.concat(frames)
  const copies = Math.ceil(1e9 / frames.reduce((sum, frame) => sum + zlib.zstdDecompressSync(frame).length, 0))
  return saved('huge.jsonl.zstd', Buffer.concat([/** @type {Buffer} */ (header), ...Array(copies).fill(body)]))
}

export async function thinking() {
  table('Thinking', ...RACE_COLUMNS)
  for (const counted of [false, true]) {
    const events = session(88, counted)
    const ours = () => viewThinking(events.reduce(applyThinking, initThinking())).totals.thinking
    assert.equal(ours(), plainFold(events))
    raceRow(
      `Live fold, 88 turns, ${counted ? 'every message counted' : 'no counts'}`,
      'plain JavaScript',
      [await race(ours, () => plainFold(events))],
      counted ? undefined : 2,
    )
  }

  const [few, many] = [88, 5000].map((turn) => {
    const state = Array.from({ length: turn }, (_, index) => ({
      type: 'turn/start',
      data: { turn: index + 1 },
    })).reduce(applyThinking, initThinking())
    const message = stepEvents(turn, 1, false).at(-2)
    assert.notEqual(applyThinking(state, message), state)
    return () => applyThinking(state, message)
  })
  if (few && many) raceRow('One message at 5,000 rows', 'the same at 88 rows', [await race(many, few)], 0.67)

  const events = session(500)
  for (const version of [0, 3]) {
    const path = saved(`v${version}.jsonl.zstd`, Buffer.concat(framesOf(events, version)))
    const ours = async () => (await foldSessionLog(path)).totals.thinking
    // The peer only decompresses and parses; it folds nothing.
    const theirs = () =>
      zlib
        .zstdDecompressSync(readFileSync(path))
        .toString()
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
    assert.equal(await ours(), plainFold(theirs()))
    raceRow(
      `500-turn log, format ${version}`,
      "Node's zstd and `JSON.parse`",
      [await race(ours, theirs, { rounds: 5 })],
      4,
    )
  }
}
