import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { stripVTControlCharacters } from 'node:util'
import manifest from '../../package.json' with { type: 'json' }
import { CLI, cli, ENGLISH, folderWith, LINUX, POSIX } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const MANUAL = `# 总览\n\n${'简介。'.repeat(40)}\n\n## Setup\n\n${'Run it. '.repeat(60)}\n`
const cwd = folderWith({
  'manual.md': MANUAL,
  '文档/说明.md': '山'.repeat(50),
  'big.txt': 'Many words. '.repeat(50_000),
})
const run = (args, options) => cli(args, { cwd, ...options })
const shell = (command, env, folder = cwd) =>
  spawnSync('bash', ['-c', command], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...ENGLISH, TERM: 'xterm', RUN: `${process.execPath} ${CLI}`, ...env },
  })
/** util-linux's `script` gives the command a terminal. */
const onTerminal = (args, env, folder) =>
  shell(`script -qec "stty cols 80; $RUN ${args}" /dev/null </dev/null`, env, folder).stdout.replaceAll('\r\n', '\n')

test('piped output is worded as the tools word it, in both languages', async () => {
  for (const locale of ['en', 'zh']) {
    const { text } = await toolsIn(cwd, { locale })
    for (const [command, tool] of [
      ['count', 'count_tokens'],
      ['section', 'extract_section'],
      ['sections', 'split_by_headings'],
    ]) {
      assert.equal(
        run([command, 'manual.md', '--locale', locale]).stdout,
        `${await text(tool, { file: 'manual.md' })}\n`,
      )
    }
  }
})

test('it reads standard input, several files, and any path that its user names', () => {
  assert.equal(JSON.parse(run(['count', '--json', '--counter', 'classic'], { input: '你好世界' }).stdout).tokens, 3)
  assert.match(run(['section', '-', '--title', 'setup'], { input: MANUAL }).stdout, /lines 5-7[^]*\n## Setup\n/)
  assert.match(
    run(['count', '../manual.md', '说明.md'], { cwd: join(cwd, '文档') }).stdout,
    /^Total \| ~\d+ tokens \| 669 chars$/m,
  )
  assert.match(cli(['overview', cwd]).stdout, /3 files/)
})

test('split --jsonl gives whole chunks that join back into the file', () => {
  const chunks = run(['split', 'manual.md', '--budget', '20', '--jsonl'])
    .stdout.trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  assert.equal(chunks.map((chunk) => chunk.text).join(''), MANUAL)
  for (const chunk of chunks) assert.ok(chunk.est <= 20 && MANUAL.slice(chunk.start, chunk.end) === chunk.text)
  assert.deepEqual(chunks.at(-1).headings, ['总览', 'Setup'])
})

test('CRLF, a byte-order mark and UTF-16 give the same outline and lines as the clean file', () => {
  const outline = (input) =>
    JSON.parse(run(['section', '--json'], { input }).stdout).headings.map((heading) => ({ ...heading, est: 0 }))
  const wide = Buffer.from(`\uFEFF${MANUAL.replaceAll('\n', '\r\n')}`, 'utf16le')
  for (const input of [`\uFEFF${MANUAL}`, MANUAL.replaceAll('\n', '\r'), wide, Buffer.from(wide).swap16()])
    assert.deepEqual(outline(input), outline(MANUAL))
})

test('the exit status is 1 for an error, 2 for bad usage and 3 over budget', () => {
  const failed = run(['count', 'gone.md', 'manual.md'])
  assert.deepEqual([failed.status, failed.stderr], [1, 'dsh-tokens: gone.md: no such file or folder\n'])
  for (const args of [
    [],
    ['weigh'],
    ['count', '--bugdet'],
    ['count', '--budget', '5'],
    ['split', '--budget', '0'],
    ['split', '--budget', 'x'],
    ['sections', '--level', '7'],
  ]) {
    assert.equal(run(args).status, 2, args.join(' '))
  }
  assert.deepEqual(
    ['1k', '900k'].map((budget) => run(['overview', '--budget', budget]).status),
    [3, 0],
  )
  assert.equal(run(['--version']).stdout, `${manifest.version}\n`)
  assert.match(run(['split', '--help']).stdout, /^Usage: dsh-tokens/)
})

test("a shell's process substitution is read", LINUX, () =>
  assert.match(shell('$RUN count <(echo hi)').stdout, /Characters: 3/),
)

test('a closed pipe is quiet', POSIX, () => {
  const { stdout, stderr, status } = shell('set -o pipefail; $RUN split big.txt --budget 10 --jsonl | head -c 5')
  assert.deepEqual([stdout, stderr, status], ['{"fil', '', 0])
})

test('a terminal gets aligned columns, bars, and colour unless NO_COLOR', LINUX, () => {
  const [coloured, plain] = [onTerminal('overview'), onTerminal('overview', { NO_COLOR: '1' })]
  assert.notEqual(coloured, plain)
  assert.equal(stripVTControlCharacters(coloured), plain)
  const cells = (text) => text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0)
  const rows = plain.split('\n').filter((line) => /^\d\. /.test(line))
  assert.equal(rows.length, 3)
  assert.equal(new Set(rows.map((row) => cells(row.split(' chars')[0]))).size, 1)
  assert.match(rows[0], /█{11}/)
})

test('control characters in a title, a name or a body cannot drive the terminal or forge a line', LINUX, () => {
  const folder = folderWith({ 'a\n2. forged\x1B[2J.md': '# T\x1B]0;x\x07\u009B\u202E\n\nbody\x1B[31m\n' })
  for (const args of [
    'overview',
    'section *',
    'section * --line 1',
    'split *',
    'section * --json',
    'section * --title zz',
    'count * *',
  ]) {
    assert.doesNotMatch(onTerminal(args, { NO_COLOR: '1' }, folder), /[^\P{Cc}\n]|\u202E|^2\. forged/mu, args)
  }
  assert.doesNotMatch(cli(['overview'], { cwd: folder }).stdout, /^2\. forged/m)
})
