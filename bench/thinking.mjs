// The live fold and the log reader, against plain JavaScript.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import zlib from 'node:zlib'
import { applyThinking, countTokens, foldSessionLog, initThinking, usageReport, viewThinking } from '../index.js'
import plugin from '../plugin/thinking.js'
import { FOLDER, saved, TEXTS } from './corpus.mjs'
import { CLI, duration, peakMemory, race, RACE_COLUMNS, raceRow, row, table, typicalMs } from './measure.mjs'

const STEPS = 4
const THOUGHT_CHARS = 6540
const RESULT_CHARS = 8000
const SESSIONS = 2000
const GROUPINGS = /** @type {const} */ (['day', 'tool', 'file'])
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

/** What a program with no more than Node would do before it could fold anything. @param {string} path */
const parseLog = (path) =>
  zlib
    .zstdDecompressSync(readFileSync(path))
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

async function liveFold() {
  /** @type {(events: any[], counter?: 'classic') => number} */
  const ours = (events, counter) =>
    viewThinking(events.reduce(applyThinking, initThinking(0, { counter }))).totals.thinking
  const [uncounted, counted] = [session(88), session(88, true)]
  assert.equal(ours(uncounted, 'classic'), plainFold(uncounted))
  assert.equal(ours(counted), plainFold(counted))
  /** @type {[job: string, events: any[], counter?: 'classic'][]} */
  const folds = [
    ['default rule', uncounted],
    ['`classic`', uncounted, 'classic'],
    ['every message counted', counted],
  ]
  for (const [job, events, counter] of folds) {
    raceRow(`Live fold, 88 turns, ${job}`, 'plain JavaScript, classic rule', [
      await race(
        () => ours(events, counter),
        () => plainFold(events),
      ),
    ])
  }
}

async function logs() {
  const events = session(500)
  for (const version of [0, 4]) {
    const path = saved(`v${version}.jsonl.zstd`, Buffer.concat(framesOf(events, version)))
    assert.equal((await foldSessionLog(path, { counter: 'classic' })).totals.thinking, plainFold(parseLog(path)))
    raceRow(`500-turn log, format ${version}`, "Node's zstd and `JSON.parse`", [
      await race(
        () => foldSessionLog(path),
        () => parseLog(path),
        { rounds: 5 },
      ),
    ])
  }
}

/**
 * An agent's session: each step thinks, reads a file, and is billed for all that came before.
 * @type {(turns: number) => any[]}
 */
function agentSession(turns) {
  const blocks = (/** @type {string} */ text) => [{ type: 'text', text }]
  const [system, schemas] = [TEXTS.English.slice(0, 4000), TEXTS.English.slice(4000, 24_000)]
  let [cached, length] = [0, countTokens(system + schemas)]
  /** @type {(event: any) => any[]} */
  function withRead(event) {
    if (event.type !== 'assistant/message') return [event]
    const { turn, step, message, usage } = event.data
    const [callId, place] = [`call_${turn}_${step}`, turn * STEPS + step]
    const lines = TEXTS.code.substr((place * RESULT_CHARS) % (TEXTS.code.length - RESULT_CHARS), RESULT_CHARS)
    const text = lines
      .split('\n')
      .map((line, index) => `${index + 1}: ${line}`)
      .join('\n')
    Object.assign(usage, { inputTokens: length - cached, cacheReadTokens: cached })
    cached = length
    length += countTokens(message.content[0].text + text)
    return [
      event,
      { type: 'tool/call', data: { turn, step, callId, name: 'read', arguments: `{"file_path":"src/${place}.js"}` } },
      {
        type: 'tool/result',
        data: { turn, step, message: { role: 'tool', toolCallId: callId, content: blocks(text) } },
      },
    ]
  }
  const header = { type: 'request/header', data: { header: { tools: [{ name: 'read', description: schemas }] } } }
  const prompt = { type: 'system/message', data: { message: { content: blocks(system) } } }
  const events = [prompt, header, ...session(turns).flatMap(withRead)]
  return events.map(({ type, data }, seq) => ({ type, seq, time: 1.8e12 + 37 * seq, data }))
}

/** Gives the home that it reads. */
async function usage() {
  // From one turn to five.
  const bodies = [1, 2, 3, 4, 5].map((turns) => Buffer.concat(framesOf(agentSession(turns), 4).slice(1)))
  const paths = Array.from({ length: SESSIONS }, (_, index) => {
    const header = frameOf([{ type: 'session', version: 4, id: `s${index}`, createdAt: index, cwd: `/p${index % 20}` }])
    const log = Buffer.concat([header, /** @type {Buffer} */ (bodies[index % bodies.length])])
    return saved(`home/sessions/p${index % 20}/s${index}/session.v4.jsonl.zstd`, log)
  })
  const home = join(FOLDER, 'home')
  for (const by of GROUPINGS) {
    const { total, rows } = await usageReport({ home, by })
    assert.deepEqual([total.requests, rows.every((row) => row.key)], [SESSIONS * 3 * STEPS, true])
    raceRow(`\`usageReport\` by ${by}, ${SESSIONS} sessions`, "Node's zstd and `JSON.parse`", [
      await race(
        () => usageReport({ home, by }),
        () => paths.forEach(parseLog),
        { rounds: 3, reset() {} },
      ),
    ])
  }
  return home
}

/** @param {string} home */
async function costs(home) {
  table('Thinking: single steps, and memory', 'Job', 'Cost')
  /** @type {any} */
  let projection
  await plugin.apply(
    /** @type {any} */ ({ sessionProjections: { register: (/** @type {object} */ given) => (projection = given) } }),
  )
  for (const turns of [88, 5000]) {
    const starts = Array.from({ length: turns }, (_, index) => ({ type: 'turn/start', data: { turn: index + 1 } }))
    /** @type {any} */
    const state = starts.reduce(projection.apply, projection.init())
    const message = stepEvents(turns, 1, true).at(-2)
    assert.notEqual(applyThinking(state, message), state)
    row(
      `One message that has a count, at ${turns} turns`,
      duration(await typicalMs(() => applyThinking(state, message))),
    )
    const inDsh = () => projection.schema.parse(projection.view(projection.apply(state, message)))
    row('The same in dsh, with its view and the check of that', duration(await typicalMs(inDsh)))
  }
  for (const by of GROUPINGS)
    row(
      `Peak memory of \`dsh-tokens usage --by ${by}\`, ${SESSIONS} sessions`,
      peakMemory([CLI, 'usage', home, '--by', by]),
    )
}

export async function thinking() {
  table('Thinking', ...RACE_COLUMNS)
  await liveFold()
  await logs()
  await costs(await usage())
}
