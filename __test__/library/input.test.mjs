// Usage by tool, file, month, project and family of sessions, over logs whose right answer can be worked out by hand.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { countTokens, usageReport } from '../../index.js'
import { at, call, header, homeWith, message, result, said, wordsOf } from '../support/events.mjs'
import { cli, folderWith, LOGS } from '../support/files.mjs'

/** A reply with no text, billed `fresh` and `cached` tokens of input. */
const billed = (step, inputTokens, cacheReadTokens = 0, more = {}) =>
  message(1, { step, inputTokens, cacheReadTokens, outputTokens: 5, ...more })
const replacing = (startSeq, endSeq, event) => ({ ...event, surfaceOp: { op: 'replace', startSeq, endSeq } })

/** Each row's fields, by its key. An empty reply is one token, so the model's own row is left out. */
async function rowsOf(home, by, fields, options) {
  const { rows, failures } = await usageReport({ home, by, ...options })
  assert.deepEqual(failures, [])
  const others = rows.filter((row) => row.key !== '(assistant)')
  return Object.fromEntries(others.map((row) => [row.key, fields.map((field) => row[field])]))
}

const OPENING = [header(wordsOf(100)), said(wordsOf(50)), billed(1, 150)]
const READ = [call('a', 'read', { file_path: 'a.md' }), result('a', wordsOf(1000)), billed(2, 1001, 150)]

test('a result is uncached input once, and a cache read for every later request that carries it', async () => {
  assert.equal(countTokens(wordsOf(1000)), 1000)
  const home = homeWith([{}, ...OPENING, ...READ, billed(3, 1, 1151), billed(4, 0, 1152, { cacheWriteTokens: 1 })])
  assert.deepEqual(await rowsOf(home, 'tool', ['input', 'cacheRead', 'requests', 'calls', 'estimated']), {
    read: [1000, 2000, 3, 1, true],
    '(system)': [100, 300, 4, 0, true],
    '(user)': [50, 150, 4, 0, true],
  })
  const prices = { models: { m: [{ input: 1000, cacheRead: 10, cacheWrite: 0, output: 0 }] } }
  assert.deepEqual((await rowsOf(home, 'tool', ['cost'], { prices })).read, [1.02])
})

test("the growth of the bill gives a result its size, whatever the model's tokenizer makes of it", async () => {
  const grep = [call('b', 'grep', {}), result('b', wordsOf(999)), billed(3, 1600, 1151)]
  const rows = await rowsOf(homeWith([{}, ...OPENING, ...READ, ...grep]), 'tool', ['input', 'cacheRead'])
  assert.deepEqual(
    [rows.read, rows.grep],
    [
      [1000, 1000],
      [1598, 0],
    ],
  )
})

test('pruning shrinks a result, and compaction is charged to what it sums up and then takes that out', async () => {
  const usage = { inputTokens: 400, cacheReadTokens: 351, outputTokens: 9 }
  const events = [
    ...OPENING,
    ...READ,
    replacing(4, 4, result('a', wordsOf(200))),
    billed(3, 201, 151),
    { type: 'compaction/summary', data: { shadowedRange: { start: 1, end: 6 }, usage } },
    replacing(1, 6, said(wordsOf(30), { kind: 'compact-checkpoint', compactionId: 'c' })),
    billed(4, 32, 100),
  ]
  assert.deepEqual(await rowsOf(homeWith([{}, ...events]), 'tool', ['input', 'cacheRead', 'calls']), {
    read: [1200, 200, 1],
    '(system)': [500, 400, 0],
    '(user)': [50, 150, 0],
  })
})

test('a fork pays for the results that it inherited, and a period for earlier ones, but neither made the calls', async () => {
  const marker = { type: 'session/end-seed', data: { inherited: true } }
  const [history, own] = [[...OPENING, ...READ], billed(3, 1, 1151)]
  for (const [home, options] of [
    [homeWith([{ seedLength: history.length }, ...history, own])],
    [homeWith([{ version: 4, isSeeded: true }, ...history, marker, own])],
    [homeWith([{}, ...history, at('2027-01-04T12:00', own)]), { since: '2027-01-04' }],
  ])
    assert.deepEqual((await rowsOf(home, 'tool', ['input', 'cacheRead', 'calls'], options)).read, [0, 1000, 0])
})

test('a file is one row however it was named, and a search of a folder names none', async () => {
  const cwd = folderWith()
  const moved = { type: 'working-directory/change', data: { cwd: join(cwd, 'src') } }
  const calls = [
    ['read', { file_path: 'src/a.rs' }],
    ['edit', { file_path: join(cwd, 'src/a.rs') }],
    ['extract_section', { file: './docs/../src/a.rs' }],
    ['grep', { path: 'src/a.rs' }],
    ['grep', { path: 'src' }],
    ['bash', { file: 7 }],
  ].flatMap(([name, args], id) => [call(`${id}`, name, args), result(`${id}`, wordsOf(100))])
  const last = [moved, call('z', 'read', { file_path: 'a.rs' }), result('z', wordsOf(100))]
  const rows = await rowsOf(homeWith([{ cwd }, ...OPENING, ...calls, ...last, billed(2, 701, 150)]), 'file', [
    'input',
    'calls',
  ])
  assert.deepEqual(
    [rows[join(cwd, 'src/a.rs')], rows['(other results)']],
    [
      [500, 5],
      [200, 2],
    ],
  )
})

test('a log that does not tell what its requests held gives one row with no key, and the same total', async () => {
  const later = billed(2, 1, 150)
  const unreadable = { type: 'tool/result', data: { message: 7 } }
  const homes = [
    homeWith([{}, ...OPENING.slice(1)]),
    homeWith([{}, header(wordsOf(100)), billed(1, 5000)]),
    homeWith([{}, unreadable, ...OPENING, later]),
    homeWith([{}, replacing(8, 9, said('Gone.')), ...OPENING, later]),
    // The recordings have had their prompts taken out.
    join(LOGS, 'v4-subagent-child'),
  ]
  for (const home of homes) {
    const { total } = await usageReport({ home })
    for (const by of ['tool', 'file']) {
      const report = await usageReport({ home, by })
      assert.deepEqual([report.rows, report.total], [[{ key: '', ...total, calls: 0, estimated: false }], total])
    }
  }
})

test('whatever the bills, the rows by tool add up to the total', async () => {
  let seed = 3
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below
  let length = 150
  const steps = Array.from({ length: 300 }, (_, id) => {
    const size = random(400)
    length += random(2 * size + 1)
    const cached = random(length)
    const bill = billed(2 + id - random(2), length - cached, cached, { cacheWriteTokens: random(99), thought: 'So.' })
    return [call(`${id}`, `t${random(9)}`, {}), result(`${id}`, wordsOf(size)), bill]
  })
  const home = homeWith([{}, ...OPENING, ...steps.flat()])
  const { rows, total } = await usageReport({ home, by: 'tool' })
  assert.deepEqual(
    [total, rows.filter((row) => row.key.startsWith('t')).length],
    [(await usageReport({ home })).total, 9],
  )
  for (const field of ['input', 'cacheRead', 'cacheWrite', 'output', 'thinking'])
    assert.equal(
      rows.reduce((sum, row) => sum + row[field], 0),
      total[field],
      field,
    )
})

const spending = (outputTokens) => message(1, { outputTokens })

test('months are in order, in local time', async () => {
  const times = ['2027-02-01T00:00', '2026-12-31T23:59', '2027-02-28T12:00']
  const home = homeWith([{}, ...times.map((time, turn) => at(time, message(turn, { outputTokens: 10 ** turn })))])
  assert.deepEqual(Object.entries(await rowsOf(home, 'month', ['output'])), [
    ['2026-12', [10]],
    ['2027-02', [101]],
  ])
})

test('subagents stand under their parent, which has a subtotal and is ranked by it; a fork stands alone', async () => {
  const under = (parentSession, id) => ({ id, parentSession, origin: 'subagent' })
  const home = homeWith(
    [{ id: 'root' }, spending(1)],
    [under('root', 'small'), spending(2)],
    [under('small', 'deep'), spending(40)],
    [under('root', 'large'), spending(8)],
    [{ id: 'fork', parentSession: 'root' }, spending(16)],
    [under('gone', 'orphan'), spending(4)],
  )
  const { rows } = await usageReport({ home, by: 'session' })
  assert.deepEqual(
    rows.map(({ key, depth = 0, subtotal }) => `${key} ${depth} ${subtotal?.output ?? '-'}`),
    ['root 0 51', 'small 1 42', 'deep 2 -', 'large 1 -', 'fork 0 -', 'orphan 0 -'],
  )
  const lines = cli(['usage', home, '--by', 'session']).stdout.split('\n').slice(2, 8)
  assert.deepEqual(
    lines.map((line) => line.split(' | ')).map((cells) => `${cells[0].replace(' (untitled)', '')} ${cells[4]}`),
    ['root 1', '└ small 2', '  └ deep 40', '  = With its subagents 42', '└ large 8', '= With its subagents 51'],
  )
})

test('a project is a repository with its folders and work trees, or else a folder', async () => {
  const top = realpathSync(folderWith({ 'main/src/a': '', 'plain/inner/a': '' }))
  const [main, tree, plain] = ['main', 'tree', 'plain'].map((name) => join(top, name))
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: main, stdio: 'pipe' })
  git('init')
  git('commit', '--allow-empty', '--message', 'Start')
  git('worktree', 'add', tree)
  const folders = [main, join(main, 'src'), tree, join(main, 'deleted'), plain, join(plain, 'inner')]
  const home = homeWith(...folders.map((cwd, id) => [{ id: `s${id}`, cwd }, spending(2 ** id)]))
  const projects = { [main]: [15], [plain]: [16], [join(plain, 'inner')]: [32] }
  assert.deepEqual(await rowsOf(home, 'project', ['output']), projects)

  const { total, project } = await usageReport({ home, project: tree, by: 'model' })
  assert.deepEqual([total.output, project], [15, main])
  assert.equal((await usageReport({ home, project: join(top, 'other') })).rows.length, 0)
  const { stdout } = cli(['usage', home, '--project', '.'], { cwd: plain })
  assert.ok(stdout.includes(` for ${plain}\n`) && stdout.includes('Total | 1 | 0 | 0 | 16 '), stdout)

  // A repository of dotfiles at home.
  mkdirSync(join(top, '.git'))
  const { rows } = JSON.parse(
    cli(['usage', home, '--by=project', '--json'], { env: { HOME: top, USERPROFILE: top } }).stdout,
  )
  assert.deepEqual(rows.map((row) => row.key).sort(), Object.keys(projects).sort())
})

test('the command marks shares as estimates and says what it could not share out, in either language', () => {
  const home = homeWith([{}, ...OPENING, ...READ], [{ id: 'old' }, billed(1, 70)])
  const { stdout } = cli(['usage', home, '--by', 'tool'])
  assert.match(stdout, /^Tool \| Calls \| Input \| Cache read \| Output\nread \| 1 \| ~1,000 \| 0 \| 0\n/m)
  assert.match(
    stdout,
    /^\(unknown\) \|.* 70 \| 0 \| 5\n[^]*^Total \|.* 1,221 \| 150 \| 15\n~ marks .*\n\(unknown\) holds/m,
  )
  assert.match(
    cli(['usage', home, '--by', 'file', '--locale', 'zh']).stdout,
    /^文件 \| 调用数 .*\na\.md \| 1 [^]*分摊/m,
  )
})
