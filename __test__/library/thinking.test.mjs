import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { applyThinking, countTokens, estimateTokens, initThinking, viewThinking } from '../../index.js'
import checkpoint from '../fixtures/checkpoint-1000.json' with { type: 'json' }
import earlierTables from '../fixtures/checkpoint-2001.json' with { type: 'json' }
import {
  end,
  expectedTotals,
  fold,
  message,
  numbered,
  readRows,
  start,
  variedSession,
  viewOf,
} from '../support/events.mjs'
import { LOGS } from '../support/files.mjs'

const CLASSIC = { counter: 'classic' }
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
      outputEstimated: false,
    },
    turns: [[1, 150, 150, 0, 250, [0]]],
    whole: true,
    running: true,
    models: [{ label: 'p/m', thinking: 150, output: 250, turns: 1, thinkingEstimated: false, outputEstimated: false }],
    counter: 'calibrated',
  })
})

test('the classic rule prices text by its script, and rounded up once for the message', () => {
  const folded = (thought) => viewOf([message(1, { thought, reasoningTokens: 0 })], CLASSIC).totals.folded
  assert.deepEqual(['山か한，', 'привет', 'ไทยไท', 'abcde', '🦉🦉'].map(folded), [4, 3, 2, 2, 1])
  const event = message(1)
  event.data.message.content = ['a', 'b', 'c'].map((text) => ({ type: 'reasoning', text }))
  assert.equal(viewOf([event], CLASSIC).totals.folded, 1)
})

test('by the classic rule, thinking is its text and never exceeds output', () => {
  const figures = (usage) => {
    const { thinking, output, total } = viewOf(
      [message(1, { thought: latin(900), text: latin(60), call: latin(40), inputTokens: 5, ...usage })],
      CLASSIC,
    ).totals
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

test('the bill is shared out by the size of the texts, whatever the bias of the counter', () => {
  const [thought, text] = ['Weigh both routes. '.repeat(300), 'Take the coast road. '.repeat(100)]
  const [r, v] = [countTokens(thought), countTokens(text) + 1]
  for (const bias of [0.5, 0.8, 1, 1.2, 1.45]) {
    const { thinking } = viewOf([message(1, { thought, text, outputTokens: Math.round(bias * (r + v)) })]).totals
    assert.ok(Math.abs(thinking - bias * r) <= 1, `${thinking} at a bias of ${bias}`)
  }
})

test('thinking that was billed but only summarised, or not shown at all, is found', () => {
  const text = 'Take the coast road. '.repeat(100)
  const outputTokens = 5000 + countTokens(text) + 1
  const thinking = (thought) => viewOf([message(1, { thought, text, outputTokens })]).totals.thinking
  assert.deepEqual(['Compared the routes.', '', undefined].map(thinking), [5000, 5000, 0])
})

test('a larger bill never gives less thinking, nor a jump in it', () => {
  const thinking = (outputTokens) =>
    viewOf([message(1, { thought: 'So. '.repeat(20), text: 'Yes. '.repeat(100), outputTokens })]).totals.thinking
  for (let billed = 150; billed < 900; billed++)
    assert.ok([0, 1, 2, 3].includes(thinking(billed + 1) - thinking(billed)))
})

test("a call's markup and escapes are not taken for thinking", () => {
  const [thought, content] = ['Write the file now.', 'say("a")\n'.repeat(200)]
  const written = ['read', 'content', content, 'lines', '[1,2]'].reduce((sum, text) => sum + countTokens(text), 0)
  const call = JSON.stringify({ content, lines: [1, 2] })
  const outputTokens = countTokens(thought) + written + 14 + 12 + 2 * 14
  assert.equal(viewOf([message(1, { thought, call, outputTokens })]).totals.thinking, countTokens(thought))
})

test("a bill is believed when a model's markup is far shorter than DeepSeek's", () => {
  const call = JSON.stringify(Object.fromEntries([...'abcdefghij'].map((key) => [key, 1])))
  const { output, outputEstimated } = viewOf([message(1, { thought: 'Read it.', call, outputTokens: 50 })]).totals
  assert.deepEqual([output, outputEstimated], [50, false])
})

test('a turn with no bill, or an impossible one, has an estimated output, and so have the totals that hold it', () => {
  const thought = 'Weigh both routes. '.repeat(50)
  const view = viewOf([
    message(1, { thought, outputTokens: 300 }),
    message(2, { thought }),
    message(3, { thought, outputTokens: 1 }),
    message(4, { text: 'Take the coast road.' }),
  ])
  const r = countTokens(thought)
  assert.deepEqual(
    view.turns.map((row) => [row[1], row[4], row[6]]),
    [
      [299, 300, undefined],
      [r, r + 1, true],
      [r, r + 1, true],
      [0, countTokens('Take the coast road.') + 1, true],
    ],
  )
  assert.equal(view.totals.outputEstimated, true)
  assert.equal(
    viewOf([message(1, { thought, outputTokens: 300 }), message(2, { text: 'x' })]).totals.outputEstimated,
    false,
  )
})

test('each model says whether its own figures are estimated, in a shared turn and past the listed rows', () => {
  const counted = (turn, step) => message(turn, { step, model: 'exact', reasoningTokens: 5, outputTokens: 9 })
  const later = Array.from({ length: 300 }, (_, index) => counted(index + 2, 1))
  const shared = [message(1, { model: 'guessed', thought: 'So.', outputTokens: 9 }), counted(1, 2)]
  for (const events of [shared, [...shared, ...later]]) {
    assert.deepEqual(
      viewOf(events).models.map((model) => [model.label, model.thinkingEstimated, model.outputEstimated]),
      [
        ['p/guessed', true, false],
        ['p/exact', false, false],
      ],
    )
  }
})

test('turns may be numbered from 0', () => {
  const view = viewOf([0, 1].flatMap((turn) => [start(turn), message(turn, { reasoningTokens: 5, outputTokens: 9 })]))
  assert.deepEqual([view.turns.map(([turn]) => turn), view.totals.thinking], [[0, 1], 10])
})

test('a step that ends with no reply ends its turn, and one with a reply does not', () => {
  const stepEnd = (step) => ({ type: 'step/end', data: { turn: 1, step } })
  const isRunning = (...events) => viewOf([start(1), ...events]).running
  const reply = message(1, { outputTokens: 9 })
  assert.deepEqual(
    [isRunning(stepEnd(1)), isRunning(reply, stepEnd(1)), isRunning(reply, stepEnd(2))],
    [false, true, false],
  )
})

test('models after the first 100 share a label, and the state stays small', () => {
  const spend = (_, index) => message(index + 1, { model: `m${index}`, reasoningTokens: 1, outputTokens: 2 })
  const state = fold(Array.from({ length: 1000 }, spend))
  const { models, totals } = viewThinking(state)
  assert.deepEqual([models.length, models.at(-1).label, models.at(-1).thinking, totals.thinking], [101, '…', 900, 1000])
  assert.ok(state.head.length < 3000)
})

test('a state that a program stored with release 0.1.0 opens whole, and folds on by its own rule', () => {
  const events = readRows(join(LOGS, 'v4-all-turn-kinds/session.v4.jsonl.zstd')).slice(1)
  const { val: stored, seq } = checkpoint.thinkingStats
  assert.deepEqual(viewThinking(stored), viewOf(events.slice(0, seq + 1), CLASSIC))
  assert.deepEqual(viewThinking(fold(events.slice(seq + 1), stored)), viewOf(events, CLASSIC))
})

test('a state that was stored with earlier tables opens with its counts, and folds on with the present ones', () => {
  const events = readRows(join(LOGS, 'v4-all-turn-kinds/session.v4.jsonl.zstd')).slice(1)
  const { val: stored, seq } = earlierTables.thinkingStats
  assert.deepEqual(viewThinking(stored), earlierTables.view)
  const { turns } = viewThinking(fold(events.slice(seq + 1), stored))
  assert.deepEqual(turns, [...earlierTables.view.turns, ...viewOf(events).turns.slice(2)])
})

test('a counter that is no estimator is refused', () => {
  assert.throws(() => initThinking(0, { counter: 'deepseek' }), { code: 'ERR_INVALID_ARG_VALUE', message: /classic/ })
  assert.throws(() => initThinking(0, { count: 'classic' }), { code: 'ERR_INVALID_ARG_VALUE' })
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
  assert.partialDeepStrictEqual(view.models, [{ label: 'p/m', thinking: 5, output: 510, turns: 2 }])
})

test("a fork's inherited events are left out", () => {
  const events = numbered([start(1), message(1, { thought: 'old' }), start(2), message(2, { thought: latin(7) })])
  const view = viewThinking(fold(events, initThinking(2, CLASSIC)))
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
  events.push(...[undefined, null, -1, 6.5, NaN, Infinity, '6', 2 ** 53].map(start))
  events.push(
    ...[
      undefined,
      null,
      [],
      { turn: 6 },
      { turn: 6, message: 'x', usage: {} },
      { turn: 6, message: { content: 'x' } },
      { turn: 6, message: {}, usage: 7 },
      { turn: 6, message: { content: Object.assign([], { length: 4e9 }) } },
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
  assert.deepEqual(viewOf([event], CLASSIC).turns, [[1, 3, 0, 3, 3, [0], true]])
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

for (const counter of ['calibrated', 'classic']) {
  test(`frozen states and events, sent through JSON at any point, give the ${counter} totals of an independent pass`, () => {
    const events = deepFreeze(variedSession())
    const view = viewOf(events, { counter })
    assert.deepEqual(view.totals, expectedTotals([{}, ...events], { counter }))
    const restored = events.reduce(
      (state, event) => applyThinking(deepFreeze(JSON.parse(JSON.stringify(state))), event),
      initThinking(0, { counter }),
    )
    assert.deepEqual(viewThinking(restored), view)
  })
}
