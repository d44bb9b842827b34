// Small inputs that once took gigabytes or minutes. Each runs in a process whose memory and processor time are capped
// far below that, and far above what it needs.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { folderWith, LINUX } from '../support/files.mjs'

const MAX_MEGABYTES = 300
const MAX_PROCESSOR_SECONDS = 10
const deepseek = `await lib.loadTokenizer(${JSON.stringify(await tokenizerFile(DEEPSEEK))})`

/** Gives what `code` evaluates to, or the code of its error, once its use of memory has been checked. */
function bounded(code, setUp = 'undefined') {
  const input = `import * as lib from './index.js'
    const [given, before] = [${setUp}, process.resourceUsage().maxRSS]
    const result = await (async () => ${code})().catch((error) => error.code)
    console.log(JSON.stringify({ result, megabytes: (process.resourceUsage().maxRSS - before) / 1000 }))
    process.exit()`
  const command = `ulimit -t ${MAX_PROCESSOR_SECONDS}; exec "$0" --input-type=module`
  const { stdout, stderr, status } = spawnSync('bash', ['-c', command, process.execPath], {
    cwd: ROOT,
    input,
    encoding: 'utf8',
  })
  assert.equal(status, 0, stderr)
  const { result, megabytes } = JSON.parse(stdout)
  assert.ok(megabytes < MAX_MEGABYTES, `${megabytes} MB`)
  return result
}

const DOCUMENTS = {
  'quotes nested without end, and then many lines': [
    'a.md',
    String.raw`'>'.repeat(250_000) + ' a\n' + 'b\n1c\n<d\n'.repeat(49_000)`,
  ],
  'wide tables of short rows': [
    'a.md',
    String.raw`('>' + '|a'.repeat(300) + '|\n>' + '|-'.repeat(300) + '|\n' + '>1\n'.repeat(870) + '>\n').repeat(130)`,
  ],
  'five tables of three million marks each': [
    'a.md',
    String.raw`('|a|b|\n|-|-|\n' + '|1|2|\n'.repeat(750_000) + '\n').repeat(5)`,
  ],
  'formulas that never close': ['a.md', String.raw`'$$\n\\[\n'.repeat(100_000)`],
  'tags that never close': ['a.html', `'<table><tr><h1><p '.repeat(30_000)`],
  'quotes that never close': ['a.csv', `',"'.repeat(200_000)`],
  'brackets that never close': ['a.tsx', `'[{'.repeat(2_000_000)`],
  'two million statements': ['a.ts', `'a;'.repeat(2_000_000)`],
  'two million lines of one name': ['a.py', String.raw`'a\n'.repeat(2_000_000)`],
  'comments that the parser reads over and over': [
    'a.py',
    String.raw`'def a():\n' + '  # a\n'.repeat(80_000) + '  b\n'`,
  ],
}
for (const [name, [filename, text]] of Object.entries(DOCUMENTS)) {
  test(`${name} split whole`, LINUX, () => {
    const code = `lib.splitByBudget(given, 3000, { filename: '${filename}', context: true }).at(-1).end === given.length`
    assert.equal(bounded(code, text), true)
  })
}

test('neither a rule under a long log nor an endless title is copied into every chunk', LINUX, () => {
  const log = 'INFO the pump ran\n'.repeat(60_000)
  const root = folderWith({ 'rule.md': `${log}----------\n`, 'title.md': `# ${log.replaceAll('\n', ' ')}\n${log}` })
  const lastTitles = (name) =>
    bounded(`(await lib.splitFile(${JSON.stringify(`${root}/${name}`)}, 200)).at(-1).headings`)
  assert.deepEqual(lastTitles('rule.md'), [])
  assert.equal(lastTitles('title.md')[0].length, 1000)
})

test('an exact head or tail of megabytes of spaces is found, or refused at the limit', LINUX, () => {
  for (const end of ['headTokens', 'tailTokens'])
    assert.equal(
      bounded(`lib.countTokens(lib.${end}(' '.repeat(3e6), 3000, { counter: given }), given)`, deepseek),
      3000,
    )
  assert.equal(bounded(`lib.tailTokens(' '.repeat(3e6), 20_000, { counter: given })`, deepseek), 'ERR_LIMIT')
})

test('process.exit does not wait for jobs that would run for a long time yet', LINUX, () => {
  const root = folderWith({ 'a.md': `# ${'a b c d e f g h '.repeat(4)}\n`.repeat(100_000) })
  const request = {
    source: { input: { file: { scope: { root, confined: true }, path: 'a.md' } } },
    choice: { title: 'z y x w '.repeat(8) },
  }
  const start = `[1, 2, 3].forEach(() => given.runJob('section', ${JSON.stringify(request)}))`
  assert.equal(
    bounded(`(${start}, new Promise((done) => setTimeout(done, 200, true)))`, "await import('./native/jobs.js')"),
    true,
  )
})
