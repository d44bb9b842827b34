// The overview as a tool and as a command.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { linkSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { budgetOverview, countTokens, loadTokenizer } from '../../index.js'
import { runJob } from '../../native/jobs.js'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { cli, folderWith, POSIX } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const tokens = (count) => 'abcd'.repeat(count)
const ENGLISH = { counter: 'classic', locale: 'en' }
const LATIN1 = Buffer.from('café au lait', 'latin1')
const paths = (entries) => entries.map((entry) => entry.path)
const deepseek = await loadTokenizer(await tokenizerFile(DEEPSEEK))
const assertShort = (text) => assert.ok(countTokens(text, deepseek) <= 1500, text)

const monorepo = folderWith({
  'README.md': tokens(500),
  'docs/guide.md': tokens(3000),
  'logo.png': '\0',
  'legacy.txt': LATIN1,
  ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`assets/${index}.png`, '\0'])),
  ...Object.fromEntries(
    Array.from({ length: 600 }, (_, index) => [
      `packages/p${index % 12}/src/${index % 5 ? 'lib' : 'docs'}/f${index}.js`,
      tokens(10 * (1 + (index % 12))),
    ]),
  ),
})

test("a small overview prints the original's sample, then what to leave out and what was skipped", async () => {
  const { text } = await toolsIn({ 'b1.md': tokens(76), 'b2.md': tokens(26) })
  const lines = (await text('budget_overview', { files: 'b2.md, b1.md\ngone.md', budget: 50 })).split('\n')
  assert.deepEqual(lines.slice(0, -1), [
    'Token 预算看板: 2 个文件，合计 ~102 tokens / 408 字符',
    '总预算 50 tokens → 占用 204.0%（超出 52 tokens）',
    '结果不完整: 有 1 个路径未能统计，合计可能偏低。',
    '1. b1.md | ~76 tokens (74.5%) | 304 字符',
    '2. b2.md | ~26 tokens (25.5%) | 104 字符',
    '最大占用: b1.md（~76 tokens，占 74.5%）',
    '去掉 ~76 tokens 即可放入预算（去掉后合计 ~26 tokens），请追加: !./b1.md',
    '- 直接指定的文件 | 可省 ~76 tokens | 1 个文件',
    '已跳过 1 项:',
    '- gone.md | 文件或目录不存在',
  ])
  assert.match(await text('budget_overview', { files: 'b1.md', budget: 100 }), /（剩余 24 tokens）/)
  assert.match(await text('budget_overview', { files: 'b1.md', page: 2 }), /page 2 超出范围/)
  assert.match(await text('budget_overview', { files: 'a,'.repeat(51) }), /最多 50 个/)
  assert.match(await text('budget_overview', { files: '!a,'.repeat(1001) }), /最多 1000 个/)
})

test('any comma separates files, except in braces or in the name of a path', async () => {
  const { call } = await toolsIn({ 'b1.md': 'x', 'b2.md': 'x', 'x, y.md': 'x', '甲、乙/春，秋.md': 'x' })
  const counted = async (files) => paths((await call('budget_overview', { files })).value.files)
  assert.deepEqual(await counted('b{1,2}.md, !b2.md\r\nx, y.md'), ['b1.md', 'x, y.md'])
  for (const files of ['b1.md，b2.md', 'b1.md、b2.md']) assert.deepEqual(await counted(files), ['b1.md', 'b2.md'])
  for (const files of ['b1.md, 甲、乙/春，秋.md', 'b1.md，甲、乙/*.md'])
    assert.deepEqual(await counted(files), ['b1.md', '甲、乙/春，秋.md'])
})

test('the tool takes an encoding, and suggests one for a file that needs it', async () => {
  const { call, text } = await toolsIn({ 'a.txt': LATIN1 }, ENGLISH)
  assert.match(await text('budget_overview', { files: '.' }), /^Error: No file could be read[^]*a\.txt.*gb18030/)
  assert.equal((await call('budget_overview', { files: '.', encoding: 'latin1' })).value.chars, 12)
})

test('a large overview gives the verdict, what was not counted, a tree, and what to leave out', async () => {
  const { text } = await toolsIn(monorepo, ENGLISH)
  const answer = await text('budget_overview', { files: '., gone.md', budget: 40_000 })
  assertShort(answer)
  assert.deepEqual(
    answer
      .replace(/ \((name|it holds).*/g, '')
      .split('\n')
      .slice(0, 10),
    [
      'Token budget overview: 602 files, ~42500 tokens / 170000 chars in all',
      'Budget 40000 tokens → 106.3% used (~2500 tokens over)',
      'Incomplete: 2 paths could not be counted, so the total may be too low.',
      'Skipped 203:',
      '- gone.md | no such file or folder',
      '- legacy.txt | not UTF-8',
      '- (201) | binary',
      'Largest folders and files:',
      '- packages/ | ~39000 tokens (91.8%) | 600 files',
      '  - p11/src/ | ~6000 tokens (14.1%) | 50 files',
    ],
  )
  assert.match(answer, /^- docs\/guide\.md \| ~3000 tokens \(7\.1%\)\n- README\.md /m)
  assert.match(answer, /leave out ~3000 tokens, which brings the total to ~39500, by adding: !\.\/docs$/m)
  assert.match(await text('budget_overview', { files: 'packages/p11' }), /^Token budget overview: 50 files, ~6000/)
})

/** Asks the tool what to leave out, adds that as it was printed, and gives both answers. */
async function followAdvice(root, files, budget) {
  const { call } = await toolsIn(root, ENGLISH)
  const first = await call('budget_overview', { files, budget })
  assertShort(first.text)
  const entries = /by adding:(.*(\n!.*)*)/.exec(first.text)?.[1]
  assert.ok(entries, first.text)
  const { value } = await call('budget_overview', { files: `${files}\n${entries}`, budget })
  assert.equal(value.tokens, first.value.tokens - first.value.leaveOut.tokens)
  assert.ok(value.tokens <= budget)
  return { entries: entries.trim(), count: first.value.leaveOut.count, tokensLeft: value.tokens }
}

const equalFiles = (count, name) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [name(index), tokens(10)]))

const PROJECT = folderWith({
  ...Object.fromEntries(
    ['README.md', 'src/a.go', 'docs/a.md', 'docs/b.md', 'tests/a.go', 'LICENSE', 'yarn.lock'].map((name) => [
      name,
      tokens(100),
    ]),
  ),
  ...equalFiles(10, (index) => `src/p${index}_test.go`),
})

test('the advice drops the last role first, says what each step saves, and never drops source', async () => {
  const advised = async (budget, files = '.') => (await followAdvice(PROJECT, files, budget)).entries
  assert.equal(await advised(700), '!./yarn.lock')
  assert.equal(await advised(400), '!./{LICENSE,yarn.lock,tests}, !*_test.go')
  assert.equal(await advised(200), '!./{LICENSE,yarn.lock,tests,docs}, !*_test.go')
  const { text } = await toolsIn(PROJECT, ENGLISH)
  const answer = (files, budget) => text('budget_overview', { files, budget })
  assert.match(
    await answer('.', 300),
    /\n- data, .* saves ~200 tokens \| 2 files\n- tests .* ~200 tokens \| 11 files\n- docs \| saves ~100 /,
  )
  for (const [files, budget, alone] of [
    ['.', 199, 200],
    ['tests, docs', 299, 300],
  ]) {
    const over = await answer(files, budget)
    assert.match(
      over,
      new RegExp(`^The source alone is over the budget, at ~${alone} tokens\\. find_passages .* pack`, 'm'),
    )
    assert.doesNotMatch(over, /by adding/)
  }
})

test('one answer names all that must go, though it is hundreds, as one entry for each folder', async () => {
  const root = folderWith(equalFiles(400, (index) => `m/p${index % 200}/f${index}.md`))
  assert.deepEqual(await followAdvice(root, 'm', 3940), { entries: '!m/{p0,p1,p99}', count: 3, tokensLeft: 3940 })
  assert.equal((await followAdvice(root, 'm', 400)).count, 180)
  assert.equal((await followAdvice(join(root, 'm'), '.', 400)).count, 180)
  const run = (...args) => cli(['overview', 'm', '--budget=400', '--counter=classic', ...args], { cwd: root })
  const advised = run(/by adding: '(.*)'$/m.exec(run().stdout)[1])
  assert.deepEqual([advised.status, /(\d+) files/.exec(advised.stdout)[1]], [0, '40'])
})

test('its advice can be followed whatever the names are, and after a full list of files', async () => {
  const names = ['a', 'b c', '茶', '[id]', 'x,y', '春，秋', '{z}', 'o}', '-d', '!e']
  const odd = folderWith({
    ...equalFiles(100, (n) => `${names[n % 10]}/${names[Math.floor(n / 10)]}.md`),
    'last.md': 'x',
  })
  await followAdvice(odd, '.', 1)
  for (const name of names.slice(0, -1)) await followAdvice(odd, name, 10)
  const routes = folderWith(equalFiles(80, (index) => `app/[id]/${index}.md`))
  assert.match((await followAdvice(routes, '.', 200)).entries, /^!app\/\[id]\/\{[\d,.md]+}$/)
  const named = equalFiles(50, (index) => `d${index}/f.md`)
  assert.equal(
    (await followAdvice(folderWith(named), `${Object.keys(named).join()}${',!x'.repeat(50)}`, 100)).count,
    40,
  )
})

test('its advice holds where links would bring back what it leaves out', POSIX, async () => {
  const root = folderWith({
    'tests/a.js': tokens(500),
    'tests/lib/b.js': tokens(400),
    'tests/c.js': tokens(300),
    'z.md': 'x',
  })
  symlinkSync('tests/a.js', join(root, 'a.json'))
  symlinkSync('tests/lib', join(root, 'vendor'))
  assert.equal((await followAdvice(root, '.', 100)).entries, '!./{tests,a.json,vendor}')
})

test('its advice names every link to what must go, however many there are', POSIX, async () => {
  const root = folderWith({ 'shared/terms/LICENSE': tokens(1000), ...equalFiles(20, (index) => `p${index}/a.js`) })
  for (const [name, link] of [
    ['file', (path) => symlinkSync('../shared/terms/LICENSE', path)],
    ['folder', (path) => symlinkSync('../shared/terms', path)],
    ['hard.txt', (path) => linkSync(join(root, 'shared/terms/LICENSE'), path)],
  ]) {
    for (let index = 0; index < 20; index++) link(join(root, `p${index}`, name))
    assert.equal((await followAdvice(root, '.', 500)).tokensLeft, 200, name)
  }
})

test('its advice can be typed back though a name has a control character, or ends in a space', POSIX, async () => {
  for (const name of ['a\tb', 'a\nb', 'Icon\r', 'a ', 'a\u3000', '[id]/\u202Ea']) {
    const root = folderWith({ [`docs/${name}`]: tokens(100), [`docs/${name.slice(0, -1)}keep`]: tokens(5) })
    assert.equal((await followAdvice(root, '.', 10)).tokensLeft, 5, name)
  }
})

test('following the advice passes the check, and there is none that would leave no file', () => {
  const cwd = folderWith({ 'a/x.md': tokens(100), 'b/y': tokens(5), 'c/.gitkeep': '' })
  const run = (line) => cli(['overview', '--budget=10', '--counter=classic', ...line.split(' ')], { cwd })
  for (const paths of ['a b', 'a/x.md b/y']) {
    assert.match(run(paths).stdout, /by adding: '!\.\/a'$/m)
    assert.equal(run(`${paths} !./a`).status, 0)
  }
  for (const line of ['b */typo !./a', 'b c !.*']) assert.equal(run(line).status, 1, line)
  assert.match(run('a').stdout, /^To fit the budget, name just what is needed/m)
})

test('an answer stays short though the names that it lists cost far more than their estimate', async () => {
  const hangul = String.fromCharCode(...Array.from({ length: 256 }, (_, index) => 0xac01 + 43 * index))
  for (const letters of ['abcdefghijklmnopqrstuvwxyz', 'абвгдежзиклмнопрстуфхцчшщ', hangul]) {
    const name = (index) =>
      Array.from(createHash('md5').update(`${index}`).digest().subarray(0, 6), (byte) => letters[byte % letters.length])
    const { text } = await toolsIn(equalFiles(320, (index) => `${name(index).join('')}.md`))
    for (let budget = 200; budget < 3200; budget += 200)
      assertShort(await text('budget_overview', { files: '.', budget }))
  }
})

test("the command's advice is cut into globs that are not too long", () => {
  const cwd = folderWith(equalFiles(120, (index) => `${'茶'.repeat(40)}${index}.md`))
  const run = (...args) => cli(['overview', '.', '--budget=100', '--counter=classic', ...args], { cwd })
  const entries = /by adding: '(.*)'$/m.exec(run().stdout)[1].split("' '")
  assert.deepEqual([entries.length, run(...entries).status], [4, 0])
})

test('where too many must go to be listed, it says how many, and lists no part of them as if that were enough', async () => {
  const { text } = await toolsIn(
    equalFiles(400, (index) => `minutes-of-the-meeting-${index}.md`),
    ENGLISH,
  )
  for (const [budget, count] of [
    [100, 390],
    [1100, 290],
  ]) {
    const answer = await text('budget_overview', { files: '.', budget })
    assertShort(answer)
    assert.match(answer, new RegExp(`${count} files or folders would have to go`))
    assert.doesNotMatch(answer, /by adding/)
  }
})

test('pages are short, even with long names, and together hold every file, folder and skip once', async () => {
  const name = (index) => `f/${'鱻龘\u009B'.repeat(20)}${index}/${'ǅ'.repeat(60)}`
  const root = folderWith(
    Object.fromEntries(Array.from({ length: 150 }, (_, n) => [name(n), n % 2 ? tokens(n) : LATIN1])),
  )
  const whole = await budgetOverview(['f'], { root, counter: 'classic' })
  const { call, text } = await toolsIn(root)
  const seen = { files: [], folders: [], skipped: [] }
  const { pages } = (await call('budget_overview', { files: 'f', budget: 100 })).value
  for (let page = 1; page <= pages; page++) {
    const { text, value } = await call('budget_overview', { files: 'f', budget: 100, page })
    assertShort(text)
    assert.match(text, new RegExp(`^第 ${page} 页，共 ${pages} 页`, 'm'))
    if (page > 1 && value.files.length > 0) assert.match(text, new RegExp(`^${seen.files.length + 1}\\. `, 'm'))
    for (const list of Object.keys(seen)) seen[list].push(...value[list])
  }
  assert.deepEqual(seen, { files: whole.files, folders: whole.folders, skipped: whole.skipped })
  assert.match(await text('budget_overview', { files: 'f', budget: 100, page: pages + 1 }), /超出范围/)
  const error = await text('budget_overview', { files: 'f/*[02468]' })
  assert.match(error, /没有可读取的文件。\n已跳过 75 项:[^]*另有 \d+ 项/)
  assertShort(error)
})

test('relative paths start at the working directory, and the project and the extra folders are readable', async () => {
  const outer = folderWith({ 'w/app/a.md': 'x', 'w/app/old/b.md': 'x', 'w/c.md': 'x', 'spill/d.md': 'x', 'e.md': 'x' })
  const [root, cwd, spill, later] = ['w', 'w/app', 'spill', 'later'].map((name) => join(outer, name))
  const listed = async (...entries) => {
    const scope = { root, cwd, alsoReadable: [spill, later], confined: true }
    const { files, skipped } = await runJob('overview', { scope, paths: entries })
    return [...paths(files).sort(), ...skipped.map((skip) => skip.reason)]
  }
  assert.deepEqual(await listed('.', '../c.md'), ['../c.md', 'a.md', 'old/b.md'])
  assert.deepEqual(await listed('..', '!./old', '!.*'), ['../app/a.md', '../c.md'])
  assert.deepEqual(await listed('../../spill', '../../e.md', '../../later/x'), [
    '../../spill/d.md',
    'outside',
    'not-found',
  ])
})

const prompts = folderWith({
  'AGENTS.md': tokens(1600),
  'prompts/a.md': tokens(900),
  "prompts/it's.md": tokens(800),
  'prompts/logo.png': '\0',
  'mixed/a.md': 'x',
  'mixed/latin.md': LATIN1,
  'huge/a.md': 'x',
  'huge/film.mp4': '',
  'huge/log.txt': 'line\n'.repeat(20_000),
})
for (const name of ['film.mp4', 'log.txt']) truncateSync(join(prompts, 'huge', name), 2 ** 26 + 1)
const overview = (line) => cli(['overview', '--counter', 'classic', ...line.split(' ')], { cwd: prompts })

test('the command exits with 3 when the total or any one file is over its limit, and says which', () => {
  assert.equal(overview('prompts --budget 1.7k --each 900').status, 0)
  const total = overview('prompts --budget 1k')
  assert.equal(total.status, 3)
  assert.match(total.stdout, /by adding: '!prompts\/it'\\''s\.md'$/m)
  const each = overview('AGENTS.md prompts --each 850 --top 1')
  assert.equal(each.status, 3)
  assert.match(
    each.stdout,
    /^2 files over 850 tokens each\n1\. AGENTS.*⚠ over\n2\. prompts\/a\.md.*⚠ over\n… and 1 more/m,
  )
})

test('with a limit, the command exits with 1 when a named path or any text was not counted', () => {
  for (const [line, missed] of [
    ['prompts AGENT.md --budget 2k', 'AGENT.md'],
    ['prompts *.txt --each 2k', '*.txt'],
    ['prompts prompts/logo.png --each 2k', 'prompts/logo.png'],
    ['mixed --budget 2k --json', 'mixed/latin.md'],
    ['huge --budget 2k', 'huge/log.txt'],
  ]) {
    const { status, stderr } = overview(line)
    assert.deepEqual([status, stderr.match(/(?<=^- )\S+/gm)], [1, [missed]], line)
  }
  for (const line of ['mixed', 'mixed --budget 2k --encoding latin1', 'mixed !latin.md --budget 2k'])
    assert.equal(overview(line).status, 0, line)
})

test("the command shows the tool's tree, and its lists with --top or --json; binary files are counted, not listed", async () => {
  const printed = (...args) => cli(['overview', '--counter=classic', ...args], { cwd: monorepo }).stdout
  const tree = (text) => text.slice(0, text.indexOf('To go down'))
  assert.equal(tree(printed()), tree(await (await toolsIn(monorepo, ENGLISH)).text('budget_overview', { files: '.' })))
  assert.match(printed('--top=700'), /^602\. /m)
  for (const text of [printed(), printed('--top=700'), printed('assets/1*', 'docs')])
    assert.equal(text.match(/binary/g).length, 1)
  const { files, skipped } = JSON.parse(printed('--json'))
  assert.deepEqual([files.length, skipped.length], [602, 202])
})
