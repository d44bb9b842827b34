import assert from 'node:assert/strict'
import { test } from 'node:test'
import { applyThinking, estimateTokens, initThinking, viewThinking } from '../../index.js'
import { end, expectedTotals, fold, message, numbered, start, viewOf } from '../support/events.mjs'

const latin = (tokens) => 'abcd'.repeat(tokens)
const deepFreeze = (value) => (
  Object.values(value).forEach((child) => child instanceof Object && deepFreeze(child)),
  Object.freeze(value)
)

test('output already includes reasoning, cache writes count, and the usage chunk does not', () => {
  const usage = {
    inputTokens: 400,
    outputTokens: 250,
    reasoningTokens: 150,
    cacheReadTokens: 300,
    cacheWriteTokens: 50,
  }
  const chunk = { type: 'assistant/chunk', data: { turn: 1, step: 1, chunk: { type: 'usage', usage } } }
  assert.deepEqual(viewOf([start(1), chunk, message(1, { thought: 'Compare both routes.', text: 'Yes.', ...usage })]), {
    asOfTurn: 1,
    turnCount: 1,
    labels: ['p/m'],
    totals: {
      thinking: 150,
      reported: 150,
      folded: 0,
      output: 250,
      total: 1000,
      turns: 1,
      settledTurns: 1,
      reasoningTurns: 1,
      foldedTurns: 0,
    },
    turns: [[1, 150, 150, 0, 250, [0]]],
    whole: true,
    running: true,
    models: [{ label: 'p/m', thinking: 150, output: 250, turns: 1 }],
  })
})

test('text is priced by its script, and rounded up once for the message', () => {
  const folded = (thought) => viewOf([message(1, { thought, reasoningTokens: 0 })]).totals.folded
  assert.deepEqual(['山か한，', 'привет', 'ไทยไท', 'abcde', '🦉🦉'].map(folded), [4, 3, 2, 2, 1])
  const event = message(1)
  event.data.message.content = ['a', 'b', 'c'].map((text) => ({ type: 'reasoning', text }))
  assert.equal(viewOf([event]).totals.folded, 1)
})

test('thinking never exceeds output', () => {
  const figures = (usage) => {
    const { thinking, output, total } = viewOf([
      message(1, { thought: latin(900), text: latin(60), call: latin(40), inputTokens: 5, ...usage }),
    ]).totals
    assert.equal(total, output + 5)
    return `${thinking} of ${output}`
  }
  const billed = [1200, 1000, 600, 334, 333, 100, undefined].map((outputTokens) => figures({ outputTokens }))
  assert.deepEqual(billed, [
    '900 of 1200',
    '900 of 1000',
    '540 of 600',
    '301 of 334',
    '900 of 1233',
    '900 of 1000',
    '900 of 1000',
  ])
  assert.equal(figures({ reasoningTokens: 70, outputTokens: 30 }), '70 of 100')
})

test('a retry replaces the last message of its step, and the turn lists both models', () => {
  const spend = (step, model, reasoningTokens) => message(1, { step, model, reasoningTokens, outputTokens: 100 })
  const view = viewOf([spend(1, 'a', 10), spend(2, 'b', 20), spend(2, 'c', 40)])
  assert.deepEqual(view.turns, [[1, 50, 50, 0, 200, [0, 1, 2]]])
  assert.deepEqual(
    view.models.map(({ label, thinking }) => [label, thinking]),
    [
      ['p/a', 10],
      ['p/c', 40],
    ],
  )
  assert.equal(viewOf([spend(1, 'a', 10), spend(1, 'a', 0)]).totals.output, 0)
})

test('failed turns are listed, and turns with no thinking dilute no share', () => {
  const view = viewOf([
    start(1),
    end(1),
    start(2),
    message(2, { outputTokens: 500 }),
    message(3, { reasoningTokens: 5, outputTokens: 10 }),
    end(3),
  ])
  assert.deepEqual(view.turns, [
    [1, 0, 0, 0, 0, []],
    [2, 0, 0, 0, 500, [0]],
    [3, 5, 5, 0, 10, [0]],
  ])
  assert.deepEqual([view.totals.output, view.totals.settledTurns, view.running], [10, 2, false])
  assert.deepEqual(view.models, [{ label: 'p/m', thinking: 5, output: 510, turns: 2 }])
})

test("a fork's inherited events are left out", () => {
  const events = numbered([start(1), message(1, { thought: 'old' }), start(2), message(2, { thought: latin(7) })])
  const view = viewThinking(fold(events, initThinking(2)))
  assert.deepEqual([view.whole, view.turnCount, view.asOfTurn, view.totals.thinking], [false, 1, 2, 7])
})

test('any other, older or malformed event gives back the same state', () => {
  const state = fold([start(5), end(5)])
  const hostile = (event, owner, key) => (
    Object.defineProperty(owner(event), key, { get: () => assert.fail('getter') }),
    event
  )
  const events = [
    undefined,
    null,
    7,
    'turn/start',
    {},
    { type: 'tool/call', data: { turn: 6 } },
    start(5),
    end(5),
    end(6),
    message(4),
  ]
  events.push(...[undefined, null, 0, -1, 6.5, NaN, Infinity, '6', 2 ** 53].map(start))
  events.push(
    ...[
      undefined,
      null,
      [],
      { turn: 6 },
      { turn: 6, message: 'x', usage: {} },
      { turn: 6, message: { content: 'x' } },
      { turn: 6, message: {}, usage: 7 },
    ].map((data) => ({
      type: 'assistant/message',
      data,
    })),
  )
  events.push(
    hostile({}, (event) => event, 'type'),
    hostile(message(6, { thought: 'x' }), (event) => event.data.message.content[0], 'text'),
  )
  for (const event of events) assert.equal(applyThinking(state, event), state)
})

test('nonsense in a bill counts as nothing, and a getter may call back into the addon', () => {
  const event = message(1, {
    thought: 'x',
    inputTokens: -5,
    outputTokens: NaN,
    reasoningTokens: '9',
    cacheReadTokens: 1e300,
  })
  Object.defineProperty(event.data.message.content[0], 'text', { get: () => latin(estimateTokens(latin(3))) })
  assert.deepEqual(viewOf([event]).turns, [[1, 3, 0, 3, 3, [0]]])
})

test('5,000 rows are kept and 200 published, while the totals cover every turn', () => {
  const state = fold(
    Array.from({ length: 5100 }, (_, index) => message(index + 1, { reasoningTokens: 1200, outputTokens: 1500 })),
  )
  const view = viewThinking(state)
  assert.deepEqual(
    [view.turns.length, view.turns[0][0], view.turnCount, view.totals.thinking],
    [200, 4901, 5100, 5100 * 1200],
  )
  assert.equal(state.rows.length + 1, 5000)
  assert.ok(JSON.stringify(state).length < 175_000)
  assert.equal(applyThinking(state, message(5100, { step: 2 })).rows, state.rows)
})

test('frozen states and events, sent through JSON at any point, give the totals of an independent pass', () => {
  let seed = 7
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below
  const events = []
  for (let turn = 1; turn <= 60; turn++) {
    events.push(start(turn))
    for (let step = 1, left = random(4); left > 0; left--, step += random(2)) {
      const thought = 'think 想 думать '.repeat(random(9))
      events.push(
        message(turn, {
          step,
          thought,
          text: latin(random(9)),
          model: `m${random(3)}`,
          outputTokens: random(80),
          reasoningTokens: random(3) ? 0 : random(90),
        }),
      )
    }
    events.push(end(turn))
  }
  const view = viewOf(deepFreeze(events))
  assert.deepEqual(view.totals, expectedTotals([{}, ...events]))
  const restored = events.reduce(
    (state, event) => applyThinking(deepFreeze(JSON.parse(JSON.stringify(state))), event),
    initThinking(),
  )
  assert.deepEqual(viewThinking(restored), view)
})
