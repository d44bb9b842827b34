import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { foldSessionLog } from '../../index.js'
import plugin from '../../plugin/thinking.js'
import { contextWith, hostImport } from '../support/dsh.mjs'
import { fold, message, numbered, readRows, start, viewOf } from '../support/events.mjs'
import { LOGS } from '../support/files.mjs'

const LOG = join(LOGS, 'web-all-turn-kinds/session.jsonl.zstd')
const { decodeStorageRecord } = await hostImport('dsh-session')
const events = readRows(LOG)
  .slice(1)
  .flatMap((row) => decodeStorageRecord(row))
const ctx = await contextWith(['dsh-session', 'dsh-session-projection'], plugin)
const registry = ctx.sessionProjections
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
    const checkpoint = viaJson(registry.restore({}, events.slice(0, cut), 0).checkpoint)
    const floor = registry.restoreFloor(checkpoint)
    assert.deepEqual(registry.restore(checkpoint, events.slice(floor), floor).snapshot.values.thinkingStats, expected)
  }
  assert.equal(definition.stateVersion, 1000)
})

test('the newer registry gets the inherited count, a state schema and a wire view', () => {
  const forked = numbered([start(1), start(2), message(2, { thought: 'abcd' })])
  const state = forked.reduce(definition.apply, definition.init({}, 1))
  const view = definition.wire.view(definition.stateSchema.parse(viaJson(state)))
  assert.equal(definition.wire.viewSchema.parse(view), view)
  assert.deepEqual([view.whole, view.turns], [false, [[2, 1, 0, 1, 1, [0]]]])
})

test('a damaged checkpoint or view is refused', () => {
  const some = [1, 2, 3].map((turn) => message(turn, { reasoningTokens: 5, outputTokens: 9 }))
  const state = fold(some)
  const heads = [...damaged(JSON.parse(state.head).totals)].map((totals) =>
    JSON.stringify({ ...JSON.parse(state.head), totals }),
  )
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

test('a damaged checkpoint that dsh restores unchecked never costs the user the chat', () => {
  const checkpoint = viaJson(registry.restore({}, events.slice(0, 150), 0).checkpoint)
  for (const val of damaged(checkpoint.thinkingStats.val)) {
    const restored = registry.restore({ thinkingStats: { ...checkpoint.thinkingStats, val } }, events.slice(149), 149)
    assert.equal(restored.snapshot.values.thinkingStats.totals.thinking, 0)
  }
})
