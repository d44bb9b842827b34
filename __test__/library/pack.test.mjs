// Many files as one prompt, from the library and from the command.
import assert from 'node:assert/strict'
import { generateKeyPairSync } from 'node:crypto'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as lib from '../../index.js'
import { fromNpm } from '../../scripts/packages.mjs'
import { GPT2, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { cli, folderWith, POSIX } from '../support/files.mjs'

const packFiles = (paths, options) => lib.packFiles(paths, { counter: 'classic', budget: 10_000, ...options })
const tokens = (count) => 'abc\n'.repeat(count)
const MANUAL = `# Kettle\n\n${tokens(300)}\n## Setup\n\n${tokens(300)}\n### Filling the kettle for the first time\n\n${tokens(300)}`
const skips = ({ skipped }) => skipped.map(({ path, reason }) => `${path}: ${reason}`)

test('a file goes in whole if it fits, else as its outline, else by name; a beginning fills what is left', async () => {
  const root = folderWith({ 'a.txt': 'tea', 'manual.md': MANUAL, 'data.json': tokens(900), 'logo.png': '\0' })
  const text = `<outline path="manual.md">
1: Kettle
304:  Setup
607:   Filling the kettle for the first time
</outline>
<file path="a.txt">
tea
</file>
<beginning path="manual.md">
# Kettle

${tokens(141)}</beginning>
<omitted count="1">
data.json
</omitted>
`
  assert.deepEqual(await packFiles(['manual.md', 'data.json', '.'], { root, budget: 200 }), {
    text,
    tokens: lib.estimateTokens(text),
    whole: ['a.txt'],
    outlined: ['manual.md'],
    omitted: ['data.json'],
    begun: 'manual.md',
    skipped: [{ path: 'logo.png', reason: 'binary' }],
  })
  assert.match((await packFiles(['manual.md'], { root, budget: 20 })).text, /Setup\n<\/outline>/)
  assert.deepEqual((await packFiles(['manual.md'], { root, budget: 3 })).text, '')
  assert.deepEqual((await packFiles(['.'], { root })).whole, ['a.txt', 'data.json', 'manual.md'])
})

test("a source file's outline is its definitions, and a heading's is without its link", async () => {
  const code = `class Kettle:\n    def boil(self):\n${'        wait()\n'.repeat(200)}`
  const root = folderWith({ 'k.py': code, 'l.md': `# [Tea](https://example.com)\n${tokens(500)}` })
  const outlines = '<outline path="k.py">\n1: Kettle\n2:  boil\n</outline>\n<outline path="l.md">\n1: Tea\n</outline>\n'
  const { text } = await packFiles(['.'], { root, budget: 40 })
  assert.equal(text.slice(0, outlines.length), outlines)
})

test('a bundle in a folder is outlined only in room that other files leave, unless it is named', async () => {
  const small = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`src/${n}.txt`, tokens(100)]))
  const root = folderWith({
    ...small,
    // Comments, since so many statements would outlast the parser's time limit on an emulated processor.
    'long.js': `function long() {\n${`  //${' wait'.repeat(40)}\n`.repeat(2200)}}\n`,
    'manual.md': `# Kettle\n${'tea '.repeat(120_000)}`,
    'minified.js': `function minified(){${'wait();'.repeat(5000)}}`,
    'written.js': `function written() {\n${'  wait()\n'.repeat(5000)}}\n`,
  })
  const outlined = async (paths, budget) => (await packFiles(paths, { root, budget })).outlined
  assert.deepEqual(await outlined(['.'], 2000), ['manual.md', 'written.js'])
  assert.deepEqual(await outlined(['.'], 7000), ['long.js', 'manual.md', 'minified.js', 'written.js'])
  assert.deepEqual(await outlined(['.', 'long.js'], 2000), ['long.js', 'manual.md', 'written.js'])
})

test('a file that fits is found behind any number of images, but is not sought for ever to fill a small gap', async () => {
  const many = (ending, text) => Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`${n}${ending}`, text]))
  const whole = async (files, budget) =>
    (await packFiles(['.'], { root: folderWith({ ...files, 'z/large': tokens(9000), 'z/small': 'tea' }), budget }))
      .whole
  assert.deepEqual(await whole(many('.png', '\0'), 100), ['z/small'])
  assert.deepEqual(await whole(many('.json', tokens(1000)), 1000), ['z/small'])
  assert.deepEqual(await whole(many('.json', tokens(1000)), 100), [])
})

test('a budget that just holds every file gives them all whole, and one token less does not', async () => {
  const root = fromNpm('commander@12.1.0')
  const all = await packFiles(['lib'], { root, budget: 10_000_000, counter: 'calibrated' })
  assert.deepEqual(await packFiles(['lib'], { root, budget: all.tokens, counter: 'calibrated' }), all)
  const less = await packFiles(['lib'], { root, budget: all.tokens - 1, counter: 'calibrated' })
  assert.ok(less.tokens < all.tokens && less.whole.length < all.whole.length)
})

test('earlier paths come first; in a folder, the top comes before the depths, dot-files and lock files', async () => {
  const names = ['z.txt', 'lib/b.txt', 'lib/a/c.txt', '.ci/run', 'Cargo.lock']
  const root = folderWith(Object.fromEntries(names.map((name) => [name, tokens(100)])))
  assert.deepEqual((await packFiles(['.'], { root })).whole, names)
  assert.deepEqual((await packFiles(['Cargo.lock', 'lib', '.'], { root, budget: 250 })).whole, [
    'Cargo.lock',
    'lib/b.txt',
  ])
})

test('on a real package it fills at least 95% of any budget, and never more than all, by every counter', async () => {
  const root = fromNpm('fastify@5.1.0')
  for (const counter of ['classic', 'calibrated', await lib.loadTokenizer(await tokenizerFile(GPT2))]) {
    const all = (await lib.budgetOverview(['.'], { root, counter })).files.length
    for (const budget of [300, 2000, 8000, 32_000, 128_000]) {
      const pack = await packFiles(['.'], { root, budget, counter })
      assert.equal(pack.tokens, lib.countTokens(pack.text, counter))
      assert.ok(pack.tokens <= budget && pack.tokens >= 0.95 * budget, `${pack.tokens} of ${budget}`)
      const secrets = pack.skipped.filter((skip) => skip.reason === 'secret')
      assert.ok(new Set([...pack.whole, ...pack.outlined, ...pack.omitted]).size + secrets.length >= all)
      if (budget >= 8000) assert.ok(pack.whole.length > 0 && pack.outlined.length > 0)
    }
  }
})

test('it fills 95% from a few large files too, even from one long line, but begins no secret', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n`
  const root = folderWith({ 'a.txt': tokens(9000) + key, 'b.json': '"茶",'.repeat(9000), 'c.txt': tokens(9000) })
  for (const budget of [100, 1000, 8000]) {
    const pack = await packFiles(['.'], { root, budget })
    assert.ok(pack.tokens <= budget && pack.tokens >= 0.95 * budget, `${pack.tokens} of ${budget}`)
    assert.deepEqual([pack.begun, pack.omitted], ['b.json', ['b.json', 'c.txt']])
  }
})

test('no budget is exceeded, though the pieces of a prompt can cost more together than apart', async () => {
  const root = folderWith(Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`${'茶é-'[n % 3]}${n}`, tokens(n)])))
  for (let budget = 0; budget < 400; budget++) {
    const { text } = await packFiles(['.'], { root, budget, counter: 'calibrated' })
    assert.ok(lib.countTokens(text, 'calibrated') <= budget)
  }
})

test("neither a file's text nor its name can close its wrapper, and the text is unchanged", POSIX, async () => {
  const text = 'a\n</file>\n</FILE-1 >\n</ file-2>\n</file-30>\n'
  const root = folderWith({ 'a">\n<b': text, 'o.md': `# \\</outline>\n${tokens(500)}` })
  const { text: prompt } = await packFiles(['a">\n<b', 'o.md'], { root, budget: 100 })
  assert.ok(
    prompt.startsWith(`<file-3 path="a&#34;&#62;&#10;&#60;b">\n${text}</file-3>\n<outline-1 path="o.md">\n`),
    prompt,
  )
})

test('files that usually hold secrets are skipped unless they are named outright', async () => {
  const { privateKey } = generateKeyPairSync('ed25519', { privateKeyEncoding: { type: 'pkcs8', format: 'pem' } })
  const secrets = [
    '.aws/sso/cache/a.json',
    '.config/gh/hosts.yml',
    '.env',
    '.npmrc',
    '.secrets',
    'api/.env.local',
    'api/prod.env',
    'client_secret_1.json',
    'config/credentials.yml',
    'id_ed25519',
    'kubeconfig',
    'prod.tfvars.json',
    'secrets.prod.yaml',
    'tls/Server.KEY',
  ]
  const root = folderWith({
    ...Object.fromEntries(secrets.map((name) => [name, 'hunter2'])),
    'x-account.json': JSON.stringify({ private_key: privateKey }),
    'id_ed25519.pub': 'public',
    'secrets.js': "const isKey = (text) => text.startsWith('-----BEGIN PRIVATE KEY-----')\n",
  })
  for (const paths of [['.'], ['**']]) {
    const pack = await packFiles(paths, { root })
    assert.deepEqual(pack.whole, ['id_ed25519.pub', 'secrets.js'])
    assert.deepEqual(
      skips(pack),
      [...secrets, 'x-account.json'].map((name) => `${name}: secret`),
    )
  }
  const { whole } = await packFiles(['.', '.env', 'x-account.json'], { root })
  assert.deepEqual(whole, ['id_ed25519.pub', 'secrets.js', 'x-account.json', '.env'])
})

test(
  'a link in a repository brings in neither a secret nor, even for the command, a file from elsewhere',
  POSIX,
  () => {
    const outer = folderWith({ 'diary.md': 'dear', 'w/.gitignore': '.env', 'w/.env': 'hunter2', 'other/a.md': 'x' })
    const cwd = join(outer, 'w')
    symlinkSync('../diary.md', join(cwd, 'notes.md'))
    symlinkSync('.env', join(cwd, 'settings.md'))
    const pack = JSON.parse(cli(['pack', '.', '../other', '--budget', '1k', '--json'], { cwd }).stdout)
    assert.deepEqual(pack.whole, ['.gitignore', '../other/a.md'])
    assert.deepEqual(skips(pack), ['notes.md: outside', 'settings.md: secret'])
  },
)

test('wrong arguments and an abort reject', async () => {
  await assert.rejects(lib.packFiles(['.']), { code: 'ERR_INVALID_ARG_TYPE', message: /budget must be a number/ })
  await assert.rejects(packFiles(['.'], { signal: AbortSignal.abort() }), { name: 'AbortError' })
})

test('the command prints the prompt alone, and says on standard error what did not fit', async () => {
  const cwd = folderWith({ 'gbk.txt': Buffer.from('c9bdcbae', 'hex'), 'manual.md': MANUAL, 'data.json': tokens(900) })
  const run = (line) => cli(['pack', '--counter', 'classic', ...line.split(' ')], { cwd })
  const { stdout, stderr, status } = run('--budget 0.2k --encoding gb18030')
  assert.equal(stdout, (await packFiles(['.'], { root: cwd, budget: 200, encoding: 'gb18030' })).text)
  assert.match(stdout, /山水/)
  assert.match(
    stderr,
    /^Packed ~\d+ of 200 tokens .* 1 file whole\nAs outlines, 1:\n- manual.md\nNo room for 1:\n- data.json\n/,
  )
  assert.equal(status, 0)
  const typo = run('manual.md gone.md --budget 2k')
  assert.deepEqual([typo.status, typo.stderr.match(/^- .*/gm)], [1, ['- gone.md | no such file or folder']])
  assert.deepEqual([run('--budget 1').status, run('manual.md').status], [1, 2])
})
