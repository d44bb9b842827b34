import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { foldSessionLog } from '../../index.js'
import plugin from '../../plugin/thinking.js'
import { ROOT } from '../../scripts/shell.mjs'
import releasedCheckpoint from '../fixtures/checkpoint-1000.json' with { type: 'json' }
import { contextWith, CURRENT, dshWith, hostImport, IS_CURRENT } from '../support/dsh.mjs'
import { fold, message, readRows, viewOf } from '../support/events.mjs'
import { LOGS } from '../support/files.mjs'
import { callingInSteps } from '../support/model.mjs'

/** The current dsh validates the events that it is given, so they are ones that it has just written. */
async function recordLog() {
  const dsh = await dshWith(ROOT, 'headless')
  const step = [['count_tokens', { text: 'a' }]]
  await dsh.ask(callingInSteps(step, step, step)).finally(dsh.model.close)
  return dsh.logs()[0]
}

const LOG = IS_CURRENT ? await recordLog() : join(LOGS, 'web-all-turn-kinds/session.jsonl.zstd')
const { decodeStorageRecord } = await hostImport('dsh-session')
const [header, ...rows] = readRows(LOG)
// The oldest dsh packs several events into a row.
const events = IS_CURRENT ? rows : rows.flatMap((row) => decodeStorageRecord(row))
const ctx = await contextWith(['dsh-session', 'dsh-session-projection'], plugin)
const registry = ctx.sessionProjections
const restore = (checkpoint, tail, firstSeq) => registry.restore(checkpoint, tail, firstSeq, header, 0)
const viaJson = (value) => JSON.parse(JSON.stringify(value))

let definition
plugin.apply({ sessionProjections: { register: (given) => (definition = given) } })

/** Copies of `value`, each with one thing wrong somewhere inside. */
function* damaged(value) {
  if (typeof value === 'number') return yield* [-1, 0.5, '1', null, 1e300]
  yield* [null, 7]
  if (typeof value !== 'object') return
  for (const [key, child] of Object.entries(value)) {
    for (const wrong of damaged(child)) yield Array.isArray(value) ? value.with(key, wrong) : { ...value, [key]: wrong }
    if (!Array.isArray(value)) yield { ...value, [key]: undefined }
  }
}

test("dsh's registry folds a session to the log's figures, from scratch or from a checkpoint at any event", async () => {
  const expected = await foldSessionLog(LOG)
  assert.deepEqual(registry.snapshot(ctx.sessions.create(undefined, { seed: events })).values.thinkingStats, expected)
  for (let cut = 1; cut < events.length; cut++) {
    const checkpoint = viaJson(restore({}, events.slice(0, cut), 0).checkpoint)
    const floor = registry.restoreFloor(checkpoint)
    assert.deepEqual(restore(checkpoint, events.slice(floor), floor).snapshot.values.thinkingStats, expected)
  }
})

test('a checkpoint of release 0.1.0, or of the other counter, is dropped and the log is folded again', async () => {
  const classic = (await contextWith(['dsh-session', 'dsh-session-projection'], plugin, { counter: 'classic' }))
    .sessionProjections
  const byClassic = classic.restore({}, events, 0, header, 0)
  assert.deepEqual(byClassic.snapshot.values.thinkingStats, await foldSessionLog(LOG, { counter: 'classic' }))
  for (const checkpoint of [releasedCheckpoint, viaJson(byClassic.checkpoint)]) {
    assert.equal(registry.restoreFloor(checkpoint), 0)
    assert.deepEqual(restore(checkpoint, events, 0).snapshot.values.thinkingStats, await foldSessionLog(LOG))
  }
})

test('a clash of keys or a wrong config is logged, and does not stop dsh', async () => {
  const warnings = []
  const logger = { warn: (text) => warnings.push(text) }
  await plugin.apply({ logger, sessionProjections: registry }, { counter: 'classic' })
  await plugin.apply({ logger, sessionProjections: { register: () => Promise.reject(new Error('taken')) } })
  await plugin.apply({ logger, sessionProjections: registry }, { counter: 'clasic' })
  assert.match(warnings.join('\n'), /already registered.*\n.*taken\n.*calibrated, classic; got "clasic"$/)
})

test('a fork counts only its own turns', CURRENT, () => {
  const parent = ctx.sessions.create(undefined, { seed: events })
  const viewIn = (session) => registry.snapshot(session).values.thinkingStats
  const { whole, totals } = viewIn(ctx.sessions.fork(parent))
  assert.ok(viewIn(parent).totals.thinking > 0)
  assert.deepEqual([whole, totals.turns, totals.thinking], [false, 0, 0])
})

test('a damaged checkpoint or view is refused', () => {
  const some = [1, 2, 3].map((turn) => message(turn, { reasoningTokens: 5, outputTokens: 9 }))
  const state = fold(some)
  const heads = Array.from(state.head, (_, length) => state.head.slice(0, length))
  heads.push(fold(some.slice(0, 2)).head, fold(some.with(0, message(1, { reasoningTokens: 6, outputTokens: 9 }))).head)
  const states = [...damaged(state), ...heads.map((head) => ({ ...state, head })), undefined]
  states.push(
    { ...state, rows: state.rows.slice(1) },
    { ...state, rows: state.rows.toReversed() },
    { ...state, rows: state.rows.with(0, [1, 6, 6, 0, 9, [0]]) },
  )
  for (const wrong of states) assert.throws(() => definition.stateSchema.parse(wrong), TypeError, JSON.stringify(wrong))
  for (const wrong of damaged(viewOf(some)))
    assert.throws(() => definition.schema.parse(wrong), TypeError, JSON.stringify(wrong))
})

test('a damaged checkpoint never shows a wrong total', () => {
  const cut = Math.floor(events.length / 2)
  const { thinkingStats } = viaJson(restore({}, events.slice(0, cut), 0).checkpoint)
  for (const val of damaged(thinkingStats.val)) {
    const restored = () => restore({ thinkingStats: { ...thinkingStats, val } }, events.slice(cut - 1), cut - 1)
    // The current dsh checks it, and on a refusal folds the log again. The oldest would lose the chat to a throw.
    if (IS_CURRENT) assert.throws(restored, /not a thinkingStats state/)
    else assert.equal(restored().snapshot.values.thinkingStats.totals.thinking, 0)
  }
})
