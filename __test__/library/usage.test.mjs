import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { test } from 'node:test'
import { foldSessionLog, usageReport } from '../../index.js'
import { ROOT } from '../../scripts/shell.mjs'
import { at, homeWith, logOf, message, readRows } from '../support/events.mjs'
import { folderWith, LOGS } from '../support/files.mjs'

const recorded = (path) => readFileSync(join(LOGS, path))
const totalOf = async (files) => (await usageReport({ home: folderWith(files) })).total
const MILLION = { inputTokens: 1e6, outputTokens: 1e6 }

test('replies, a billed failed attempt and a compaction are each counted once, in formats 0 and 3', async () => {
  for (const name of ['session.jsonl.zstd', 'session.v3.jsonl.zstd']) {
    const { rows } = await usageReport({
      home: folderWith({ [name]: recorded(`web-all-turn-kinds/${name}`) }),
      by: 'model',
    })
    // Ten billed messages with 1,340 of output, the attempt's 11 and the compaction's 77.
    assert.deepEqual(rows, [
      {
        key: 'deepseek-official/deepseek-v4-flash',
        requests: 12,
        input: 2400,
        cacheRead: 9600,
        cacheWrite: 0,
        output: 1428,
        thinking: 1261,
        thinkingEstimated: false,
      },
    ])
  }
})

test('an attempt that fails after its bill has the model and the thinking of the reply that it would have been', async () => {
  const [header, ...events] = readRows(join(LOGS, 'v4-subagent-child/session.v4.jsonl.zstd'))
  const failed = events.map(({ type, data, ...envelope }) =>
    type === 'assistant/message'
      ? { type: 'assistant/attempt', ...envelope, data: { turn: data.turn, step: data.step, stream: data.stream } }
      : { type, ...envelope, data },
  )
  const rowsOf = async (log) => (await usageReport({ home: homeWith([header, ...log]), by: 'model' })).rows
  const rows = await rowsOf(failed)
  assert.deepEqual(rows, await rowsOf(events))
  assert.ok(rows[0].thinking > 0)
})

test("a subagent is counted, and a fork's inherited turns are not", async () => {
  for (const path of [
    'web-fork/session.jsonl.zstd',
    'web-fork/session.v3.jsonl.zstd',
    'v4-fork/session.v4.jsonl.zstd',
    'v4-subagent-child/session.v4.jsonl.zstd',
  ]) {
    assert.partialDeepStrictEqual(await totalOf({ [path]: recorded(path) }), { requests: 1, input: 200, output: 120 })
  }
})

test('of the copies of a session, only the one that goes furthest is counted', async () => {
  const events = [1, 2, 3].map((turn) => at(`2027-01-0${turn}T12:00Z`, message(turn, { outputTokens: 10 })))
  const copies = {
    'a/s/session.jsonl': logOf({}, events.slice(0, 2)),
    'b/s/session.jsonl': logOf({}, events),
    'c/s/session.jsonl': logOf({}, events),
  }
  assert.equal((await totalOf(copies)).output, 30)
  assert.equal((await totalOf({ ...copies, 'd/s/session.jsonl': logOf({ createdAt: 2 }, events) })).output, 60)
  const [old, converted] = ['retry/session.jsonl.zstd', 'retry/session.v3.jsonl.zstd'].map(recorded)
  assert.equal((await totalOf({ 'a/session.jsonl.zstd': old, 'b/session.v3.jsonl.zstd': converted })).requests, 1)
})

test('only what was billed is there', async () => {
  const thought = 'Weigh both routes. '.repeat(50)
  const events = [
    message(1, { thought }),
    message(2, { thought, inputTokens: 0, outputTokens: 0 }),
    message(3, { thought, inputTokens: 7, outputTokens: 1 }),
  ]
  assert.partialDeepStrictEqual(await totalOf({ 'session.jsonl': logOf({}, events) }), {
    requests: 1,
    input: 7,
    output: 1,
    thinking: 0,
  })
})

test('rows are by day in order, or by model, project or session with the largest first', async () => {
  const home = homeWith(
    [
      { id: 'one', cwd: '/a' },
      at('2027-01-05T12:00', message(1, { model: 'x', outputTokens: 1 })),
      at('2027-01-03T12:00', message(2, { model: 'y', outputTokens: 2 })),
    ],
    [{ id: 'two', cwd: '/a' }, at('2027-01-03T23:59:59', message(1, { model: 'x', outputTokens: 4 }))],
    [{ id: 'three', cwd: '/b' }, at('2027-01-04T00:00', message(1, { model: 'y', outputTokens: 8 }))],
  )
  const rows = async (options) =>
    (await usageReport({ home, ...options })).rows.map((row) => `${row.key} ${row.output}`).join(', ')
  assert.equal(await rows(), '2027-01-03 6, 2027-01-04 8, 2027-01-05 1')
  assert.equal(await rows({ by: 'model' }), 'p/y 10, p/x 5')
  assert.equal(await rows({ by: 'project' }), '/b 8, /a 7')
  assert.equal(await rows({ by: 'session' }), 'three 8, two 4, one 3')
  assert.equal(await rows({ since: '2027-01-04' }), '2027-01-04 8, 2027-01-05 1')
  assert.equal(await rows({ by: 'session', since: '2027-01-03', until: '2027-01-03' }), 'two 4, one 2')
})

test('days back are counted from today', async () => {
  const daysAgo = (days) => new Date().setDate(new Date().getDate() - days)
  const home = homeWith([
    {},
    ...[8, 7, 0].map((days, turn) => at(daysAgo(days), message(turn, { outputTokens: 10 ** turn }))),
  ])
  const output = async (options) => (await usageReport({ home, ...options })).total.output
  assert.deepEqual(
    [await output({ since: '7d' }), await output({ since: '0d' }), await output({ until: '7d' })],
    [110, 100, 11],
  )
})

test("a price holds from its date, and is multiplied in peak hours, in the list's time zone", async () => {
  const peak = { hours: ['09:00-12:00', '23:00-01:00'], days: ['mon', 'tue'], factor: 2 }
  const tariffs = [
    { from: '2027-01-04', input: 3, output: 7, peak },
    { input: 1, output: 2 },
  ]
  const prices = { timeZone: 'Asia/Shanghai', models: { m: tariffs } }
  const costAt = async (time) =>
    (await usageReport({ home: homeWith([{}, at(`${time}+08:00`, message(1, MILLION))]), prices })).total.cost
  const costs = {
    '03T23:59': 3,
    '04T00:30': 20,
    '04T08:59': 10,
    '04T09:00': 20,
    '04T12:00': 10,
    '05T23:30': 20,
    '06T10:00': 10,
  }
  for (const [time, cost] of Object.entries(costs)) assert.equal(await costAt(`2027-01-${time}`), cost, time)
})

test('whatever has no price is named, and gives no cost that could pass for the whole', async () => {
  const usage = { ...MILLION, cacheReadTokens: 1e6 }
  const home = homeWith([
    {},
    ...['priced', 'unknown', 'later', 'uncached'].map((model, turn) =>
      at('2027-01-04T12:00', message(turn, { model, ...usage })),
    ),
  ])
  const tariff = { input: 0.1, cacheRead: 0.2, output: 0.4 }
  const models = {
    'p/priced': [tariff],
    priced: [{ ...tariff, input: 9 }],
    later: [{ ...tariff, from: '2027-02-01' }],
    uncached: [{ input: 1, output: 1 }],
  }
  const file = join(
    folderWith({ 'prices.json': `\uFEFF${JSON.stringify({ currency: 'USD', models })}` }),
    'prices.json',
  )
  const { rows, total, unpriced, currency } = await usageReport({ home, by: 'model', prices: file })
  assert.deepEqual(unpriced, ['p/later', 'p/uncached', 'p/unknown'])
  assert.deepEqual(
    rows.filter((row) => 'cost' in row).map((row) => [row.key, row.cost]),
    [['p/priced', 0.7]],
  )
  assert.deepEqual([total.cost, total.costAtLeast, currency], [undefined, 0.7, 'USD'])
})

test("the docs' price files are accepted", async () => {
  const page = readFileSync(join(ROOT, 'docs/usage.md'), 'utf8')
  const events = ['deepseek-flash', 'my-model'].map((model, turn) =>
    at('2027-01-04', message(turn, { model, ...MILLION })),
  )
  const costs = []
  for (const [, json] of page.matchAll(/^```json$([^]*?)^```/gm))
    costs.push((await usageReport({ home: homeWith([{}, ...events]), prices: JSON.parse(json) })).total.costAtLeast)
  assert.deepEqual(costs, [1.5, 3])
})

test('a wrong option or list of prices is refused, by name', async () => {
  const home = folderWith()
  const wrongOptions = [
    { since: '2027-02-30' },
    { until: 'yesterday' },
    { since: 7 },
    { since: '1d', until: '2d' },
    { by: 'week' },
    { counter: 'deepseek' },
    { prices: 3 },
    { from: '7d' },
  ]
  for (const options of wrongOptions)
    await assert.rejects(usageReport({ home, ...options }), {
      code: /^ERR_INVALID_ARG/,
      message: new RegExp(Object.keys(options)[0]),
    })
  const listOf = (fields) => ({ models: { m: [{ input: 1, output: 1, ...fields }] } })
  for (const [prices, cause] of [
    [listOf({ cacheread: 1 }), /cacheread/],
    [listOf({ output: undefined }), /output/],
    [listOf({ input: -1 }), /-1/],
    [listOf({ from: '2027-02-30' }), /day/],
    [listOf({ peak: { hours: ['9-12'], factor: 2 } }), /9-12/],
    [{ ...listOf(), timeZone: 'Mars/Olympus' }, /Mars/],
  ])
    await assert.rejects(usageReport({ home, prices }), { code: 'ERR_PRICES', message: cause })
  for (const options of [{ home: join(home, 'gone') }, { home, prices: join(home, 'gone') }])
    await assert.rejects(usageReport(options), { code: 'ERR_FILE', reason: 'not-found' })
})

test('a figure that is no count is a failure that names the log and the line, wherever a bill stands', async () => {
  const step = { turn: 1, step: 1 }
  const places = [
    (usage) => message(1, usage),
    (usage) => ({ type: 'assistant/chunk', data: { ...step, chunk: { type: 'usage', usage } } }),
    (usage) => ({ type: 'assistant/attempt', data: { ...step, stream: [{ type: 'chunk', chunk: { usage } }] } }),
    (usage) => ({ type: 'compaction/summary', data: { usage } }),
  ]
  const fields = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'reasoningTokens']
  const billed = message(1, MILLION)
  const logs = ['200', -5, 0.5, 1e300, true, {}].flatMap((wrong) => [
    ...places.flatMap((place) => fields.map((field) => [{}, place({ ...MILLION, [field]: wrong })])),
    [{}, { ...billed, seq: wrong }],
    [{}, message(1, { ...MILLION, step: wrong })],
    [{ seedLength: wrong }, billed],
    ...(wrong === 0.5 ? [] : [[{}, { ...billed, time: wrong }]]),
  ])
  const home = homeWith(...logs.map(([header, event], id) => [{ ...header, id: `s${id}` }, event]))
  const { total, failures } = await usageReport({ home })
  assert.deepEqual([total.requests, failures.length], [0, logs.length])
  for (const { message } of failures) assert.match(message, /session\.jsonl: .* line [12]: .* not a valid number/)
  await assert.rejects(foldSessionLog(join(home, 'sessions/p/s0')), { code: 'ERR_DAMAGED_LOG', line: 2 })
  const withNull = logOf({}, [message(1, { inputTokens: 7, cacheReadTokens: null })])
  assert.equal((await totalOf({ 'session.jsonl': withNull })).input, 7)
})

test('a damaged log, and sessions that are kept in SQLite, are named', async () => {
  const plugin = "- insert: [{ id: db, name: '@deepseek-ai/dsh-session-persistence-sqlite' }]\n"
  const home = folderWith({
    'sessions/p/good/session.jsonl': logOf({}, [message(1, MILLION)]),
    'sessions/p/bad/session.jsonl': `${logOf({ id: 'bad' }, [message(1, MILLION)])}garbage\n`,
    'profiles/web/cordis.patch.yml': plugin,
    'profiles/headless/cordis.patch.yml': `# ${plugin}[]`,
  })
  // The session store's application id, and that of dsh's search index.
  for (const [name, id] of Object.entries({ 'sessions.db': 0x44534850, 'search.db': 0x44534851 })) {
    const database = new DatabaseSync(join(home, name))
    database.exec(`PRAGMA application_id = ${id}`)
    database.close()
  }
  const { total, failures } = await usageReport({ home })
  assert.equal(total.requests, 1)
  assert.deepEqual(
    failures.map((error) => [error.code, error.path]),
    [
      ['ERR_DAMAGED_LOG', join(home, 'sessions/p/bad/session.jsonl')],
      ['ERR_SQLITE_SESSIONS', join(home, 'sessions.db')],
      ['ERR_SQLITE_SESSIONS', join(home, 'profiles/web/cordis.patch.yml')],
    ],
  )
})
