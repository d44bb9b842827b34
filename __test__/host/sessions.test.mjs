// `dsh-tokens thinking` and `dsh-tokens usage`.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { usageReport } from '../../index.js'
import { scope } from '../../report/thinking.js'
import { at, homeWith, logOf, message, start, viewOf } from '../support/events.mjs'
import { CLI, cli, ENGLISH, folderWith, LINUX, LOGS } from '../support/files.mjs'

function recordedHome() {
  const env = { DSH_HOME: folderWith() }
  const project = join(env.DSH_HOME, 'sessions/--workspace--')
  cpSync(LOGS, project, { recursive: true })
  return { env, project }
}

test("thinking shows one session's overview, models and turns", () => {
  const { stdout } = cli(['thinking', join(LOGS, 'web-all-turn-kinds')])
  assert.match(
    stdout,
    /^Thinking tokens \(session\): ~1\.2K tok · Mock session\nThinking \/ output of reasoning turns \(~1\.4K tok\) \| ~\d/,
  )
  assert.match(
    stdout,
    /11 turns\. 1 turn produced no reply\.[^]*deepseek-v4-flash \| ~1\.2K tok[^]*^11 \| 100 \| 120 \| Reported[^]*^4 \| — \| — \| No reply \| — \| —$/m,
  )
  assert.match(cli(['thinking', join(LOGS, 'web-fork'), '--locale', 'zh']).stdout, /继承的历史未计入/)
})

test('the output of a stopped turn, and the bases of the shares, are marked as estimates', () => {
  const { stdout } = cli(['thinking', join(LOGS, 'v4-all-turn-kinds')])
  assert.match(stdout, /^Thinking \/ all tokens of reasoning turns \(~11\.5K tok\) \| ~/m)
  assert.match(stdout, /^12 \| ~112 \| 120 \| .*\n11 \| ~40 \| ~41 \| /m)
  assert.match(cli(['thinking', join(LOGS, 'v4-fork'), '--counter', 'classic']).stdout, /^13 \| ~18 \| 120 \| /m)
})

test('a model with reported counts is not marked beside an estimated one, and a turn stopped in silence is over', () => {
  const home = homeWith([
    {},
    message(1, { model: 'guessed', thought: 'So.', outputTokens: 9 }),
    message(1, { step: 2, model: 'exact', reasoningTokens: 5, outputTokens: 10 }),
    start(2),
    { type: 'step/end', data: { turn: 2, step: 1 } },
  ])
  const { stdout } = cli(['thinking', 's'], { env: { DSH_HOME: home } })
  assert.match(
    stdout,
    /1 turn produced no reply[^]*guessed \| ~8 tok.*\n- p\/exact \| 5 tok \| 50\.0%[^]*^2 \| — \| — \| No reply/m,
  )
})

test('the scope of a fork whose inherited turns could not be left out says so', () => {
  const extent = (isFork) => scope(viewOf([start(1)]), (key) => key, isFork)[0].label
  assert.deepEqual([extent(true), extent(false)], ['scopeWithInherited', 'scope'])
})

test('thinking lists the newest generation of each session, finds one by id, and owns up to a damaged log', () => {
  const { env, project } = recordedHome()
  writeFileSync(join(project, 'retry/session.jsonl.zstd'), 'an older generation, never read')
  const listed = cli(['thinking'], { env })
  assert.equal(listed.status, 0, listed.stderr)
  assert.match(
    listed.stdout,
    /in 12 sessions[^]*\| 2616c6d9 \| 140 .*\n.*\| └ Think it over \| f7c5ec80 \| 100 [^]*^Total \| ~3\.5K/m,
  )
  assert.match(cli(['thinking', 'subagent-ch'], { env }).stdout, /100 tok · Think it over/)
  assert.match(cli(['thinking', 'v4-'], { env }).stderr, /fits 3 sessions/)
  writeFileSync(join(project, 'retry/session.v4.jsonl'), 'damaged\n')
  const { status, stdout, stderr } = cli(['thinking'], { env })
  assert.equal(status, 1)
  assert.match(stdout + stderr, /in 11 sessions[^]*session\.v4\.jsonl: not a dsh session log/)
})

test('a second copy of the sessions changes nothing', () => {
  const { env, project } = recordedHome()
  const printed = () => [['thinking'], ['thinking', 'v4-fork'], ['usage']].map((args) => cli(args, { env }).stdout)
  const before = printed()
  cpSync(project, `${project} copy`, { recursive: true })
  assert.deepEqual(printed(), before)
  assert.ok(before.every(Boolean))
})

test('usage prints a table in either language, by the local day', () => {
  const usage = { inputTokens: 1200, cacheReadTokens: 30_000, outputTokens: 400 }
  const home = homeWith([
    {},
    at('2027-01-04T15:00Z', message(1, { ...usage, reasoningTokens: 100 })),
    at('2027-01-04T17:00Z', message(2, { ...usage, model: 'new', thought: 'So.' })),
  ])
  const prices = join(
    folderWith({ p: '{"currency":"CNY","models":{"m":[{"input":2,"cacheRead":0.2,"output":8}]}}' }),
    'p',
  )
  const run = (TZ, ...args) => cli(['usage', ...args], { env: { DSH_HOME: home, TZ } }).stdout
  assert.equal(
    run('Asia/Shanghai', '--prices', prices),
    `Billed tokens under ${home}
Day | Requests | Input | Cache read | Output | Thinking | Of output | Cost (CNY)
2027-01-04 | 1 | 1,200 | 30,000 | 400 | 100 | 25.0% | 0.012
2027-01-05 | 1 | 1,200 | 30,000 | 400 | ~399 | ~99.8% | ?
Total | 2 | 2,400 | 60,000 | 800 | ~499 | ~62.4% | ≥0.012
Output includes thinking. ~ marks an estimate: the provider reported no count.
No price for some or all requests to: p/new. Their cost is not included.
`,
  )
  assert.match(run('UTC', '--locale', 'zh'), /^日期 \| 请求数 .*\n2027-01-04 \| 2 .*\n合计 \| 2 /m)
  assert.match(run('Asia/Shanghai', '--until', '2027-01-04'), /up to 2027-01-04\n.*\n2027-01-04 \| 1 .*\nTotal \| 1 /)
  assert.match(run('UTC', '--since', '2027-01-05'), /from 2027-01-05\nNo billed requests\.\n$/)
})

test('DSH_HOME is read as dsh reads it: ~ is the home folder, and a blank is no setting', () => {
  const logWith = (outputTokens) => logOf({}, [message(1, { outputTokens })])
  const HOME = folderWith({
    'x/sessions/p/s/session.jsonl': logWith(7),
    '.dsh/sessions/p/s/session.jsonl': logWith(9),
    'prices.json': '{"models":{"m":[{"input":0,"output":1e6}]}}',
  })
  const run = (DSH_HOME, ...args) =>
    JSON.parse(cli([...args, '--json'], { env: { HOME, USERPROFILE: HOME, DSH_HOME } }).stdout)
  assert.equal(run('~/x', 'usage', '--prices=~/prices.json').total.cost, 7)
  assert.equal(run('~/x', 'thinking').sessions.length, 1)
  assert.equal(run(' ', 'usage').total.output, 9)
})

test('on a terminal usage draws bars, and gives them up before it overflows or cuts a name', LINUX, () => {
  const env = { ...ENGLISH, ...recordedHome().env, NO_COLOR: '1' }
  const table = (columns, by) => {
    const command = `stty cols ${columns}; '${process.execPath}' '${CLI}' usage --by ${by}`
    const lines = execFileSync('script', ['-qec', command, '/dev/null'], { env, encoding: 'utf8' })
      .split('\r\n')
      .slice(1, -2)
    assert.ok(
      lines.every((line) => line.length <= columns),
      lines.join('\n'),
    )
    return lines.join('\n')
  }
  assert.match(table(130, 'model'), /deepseek-official\/deepseek-v4-flash +21 +4,200 .*% +█{12}$/m)
  assert.match(table(90, 'model'), /deepseek-official\/deepseek-v4-flash +21 +4\.2K [^█]*$/m)
  assert.match(table(80, 'day'), /█{12}/)
})

test("usage gives the library's report as JSON, exits 1 for a damaged log and 2 for a wrong flag", async () => {
  const { env, project } = recordedHome()
  const report = await usageReport({ home: env.DSH_HOME, by: 'session' })
  assert.deepEqual(JSON.parse(cli(['usage', '--by', 'session', '--json'], { env }).stdout), report)
  writeFileSync(join(project, 'retry/session.v4.jsonl'), '{"type":"session","version":4}\nbroken\n')
  const { status, stdout, stderr } = cli(['usage', '--locale', 'zh'], { env })
  assert.equal(status, 1)
  assert.match(stdout + stderr, new RegExp(`合计 \\| ${report.total.requests - 1} [^]*retry.*第 2 行损坏（不是 JSON）`))
  for (const flag of ['--by=week', '--since=2027-13-01', '--counter=deepseek']) {
    const refused = cli(['usage', flag], { env })
    assert.deepEqual([refused.status, refused.stderr.includes(`${flag.split('=')[0]} must be`)], [2, true])
  }
})
