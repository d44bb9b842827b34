// Where the input went, in the real dsh, against a model that bills by a real tokenizer.
import assert from 'node:assert/strict'
import { readFileSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { before, test } from 'node:test'
import { usageReport } from '../../index.js'
import { ROOT } from '../../scripts/shell.mjs'
import { realBilling } from '../support/billing.mjs'
import { CURRENT, dshWith, IS_CURRENT, TOOLING } from '../support/dsh.mjs'
import { readRows } from '../support/events.mjs'

/** Real prose and code that never change: those of the oldest dsh. */
const sample = (path) => readFileSync(join(TOOLING, 'node_modules/@deepseek-ai', path), 'utf8')
const FILES = {
  'manual.md': sample('dsh-compaction-basic/README.md'),
  'guide.zh.md': sample('dsh-session/README.zh.md'),
  'src/log.js': sample('dsh-token-meter/lib/index.js'),
  'src/fold.js': sample('dsh-session-projection/lib/index.js'),
  'long.js': sample('dsh-session/lib/index.js'),
}
const TASK = `Check this against the code.\n\n${sample('dsh-spill/README.md').slice(0, 2000)}`
const CHILD_TASK = 'Read the fold, and say whether it agrees with the guide.'
const THOUGHT = sample('dsh-agent-loop/README.md').slice(0, 1000)

const read = (file_path) => ['read', { file_path }]
const child = (tool) => [tool, { description: 'Look', prompt: CHILD_TASK, run_in_background: false }]

/** The calls of each request of a turn. No calls end it. */
const FIRST_TURN = [
  [read('manual.md'), read('./src/log.js')],
  [['split_text', { file: 'guide.zh.md', budget: 200 }]],
  [child('subagent')],
  [['split_text', { file: 'long.js', budget: 9000, chunk: 1 }]],
  [read('guide.zh.md'), read('src/../manual.md')],
  [read('src/log.js'), read('src/fold.js')],
  [read('manual.md'), read('guide.zh.md')],
  [read('src/log.js'), read('manual.md')],
]
const SECOND_TURN = [[child('subagent_fork')], [read('src/fold.js')]]
const CHILD_TURN = [[read('src/fold.js')], [read('guide.zh.md')]]

/** Gives the model's replies. A child may run beside its parent, so each request is told by the task that it holds. */
function script() {
  const left = new Map()
  let calls = 0
  const stepsOf = (body) => {
    const asked = body.messages.filter(({ role }) => role === 'user').map((message) => JSON.stringify(message))
    return asked.some((message) => message.includes(CHILD_TASK)) ? 'child' : 'parent'
  }
  const reply = (body) => {
    const step = left.get(stepsOf(body))?.shift()
    if (!step) return { thought: THOUGHT, text: 'It agrees.', output: 150 }
    return { thought: THOUGHT, calls: step.map(([name, input]) => ({ id: `c${calls++}`, name, input })), output: 200 }
  }
  return { reply, startTurn: (steps) => left.set('parent', [...steps]).set('child', [...CHILD_TURN]) }
}

const rowOfUserText = (text) =>
  text.includes('A summary.')
    ? '(assistant)'
    : /^(Check this|Read the fold|Your parent agent)/.test(text)
      ? '(user)'
      : '(system)'
const { bill, billed } = realBilling(rowOfUserText)
let dsh, logs

before(async () => {
  dsh = await dshWith(ROOT, 'headless', FILES)
  const { reply, startTurn } = script()
  dsh.model.billWith(bill)
  dsh.model.replyWith(reply)
  // A context of 25,000 tokens is pruned, and if that is not enough, compacted.
  dsh.configure({ id: 'compaction-basic', config: { thresholdRatio: 0.025, retainTokens: 4000 } })
  dsh.configure({ id: 'spill-policy', config: IS_CURRENT ? { maxInlineTokens: 3000 } : { maxInlineBytes: 12_000 } })
  try {
    startTurn(FIRST_TURN)
    await dsh.ask(TASK)
    // Only a turn that has ended can be forked, and the oldest dsh cannot go on with a session from a terminal.
    if (IS_CURRENT) {
      const [{ id }] = dsh
        .logs()
        .map(readRows)
        .find(([header]) => !header.parentSession)
      startTurn(SECOND_TURN)
      await dsh.run(['--profile', 'headless', '--session-id', id, 'Check this once more.'])
    }
  } finally {
    dsh.model.close()
  }
  logs = dsh.logs().map(readRows)
})

test('the sessions have a spill, pruning, compaction and a subagent', () => {
  const types = new Set(logs.flat().map((row) => row.type))
  assert.ok(types.has('compaction/prune') && types.has('compaction/summary'), [...types].join())
  assert.ok(billed.some((part) => part.call && part.text.includes('dsh-spill')))
  assert.ok(logs.some(([header]) => header.origin === 'subagent' && !header.isSeeded))
})

test('and a fork', CURRENT, () => assert.ok(logs.some(([header]) => header.isSeeded)))

const tokensIn = (parts) => parts.reduce((sum, part) => sum + part.tokens, 0)
const KEYS = {
  tool: ({ name }) => name,
  file({ input }) {
    const file = input.file_path ?? input.file
    return file ? resolve(realpathSync(dsh.workspace), file) : '(other results)'
  },
}
for (const [by, keyOf] of Object.entries(KEYS)) {
  test(`by ${by}, each row is within 5% of what the model billed for it, or 0.2% of the whole`, async (t) => {
    const truths = Map.groupBy(billed, (part) => part.row ?? keyOf(part.call))
    const { rows } = await usageReport({ home: dsh.home, by })
    assert.deepEqual(rows.map((row) => row.key).sort(), [...truths.keys()].sort())
    for (const { key, input, cacheRead, calls } of rows) {
      const [ours, truth] = [input + cacheRead, tokensIn(truths.get(key))]
      const finding = `${key}: ${ours} for ${truth}, ${(100 * (ours / truth - 1)).toFixed(1)}%`
      t.diagnostic(finding)
      // No bill tells a short text from the longer ones that came with it, so it has all of the counter's error.
      assert.ok(Math.abs(ours - truth) <= Math.max(0.05 * truth, 0.002 * tokensIn(billed)), finding)
      assert.equal(calls, new Set(truths.get(key).flatMap((part) => part.call?.id ?? [])).size, key)
    }
  })
}

test('every grouping has the same total, which is what the model billed, and its rows add up to that', async () => {
  const prices = { models: { 'deepseek-flash': [{ input: 3, cacheRead: 0.1, output: 7 }] } }
  prices.models['deepseek-v4-flash'] = prices.models['deepseek-flash']
  const { total } = await usageReport({ home: dsh.home, prices })
  assert.equal(total.input + total.cacheRead, tokensIn(billed))
  for (const by of ['day', 'month', 'model', 'project', 'session', 'tool', 'file']) {
    const report = await usageReport({ home: dsh.home, by, prices })
    assert.deepEqual([report.total, report.failures], [total, []], by)
    const sum = (field) => report.rows.reduce((sum, row) => sum + row[field], 0)
    for (const field of ['input', 'cacheRead', 'output', 'thinking']) assert.equal(sum(field), total[field], by)
    assert.ok(Math.abs(sum('cost') - total.cost) < 1e-7, by)
  }
})
