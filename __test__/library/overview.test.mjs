import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { linkSync, symlinkSync, truncateSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import * as lib from '../../index.js'
import { cli, folderWith, POSIX } from '../support/files.mjs'

const budgetOverview = (paths, options) => lib.budgetOverview(paths, { counter: 'classic', ...options })
const tokens = (count) => 'abcd'.repeat(count)

/** The files that were counted, then what was skipped. */
async function listed(root, ...paths) {
  const { files, skipped } = await budgetOverview(paths, { root })
  return [...files.map((file) => file.path).sort(), ...skipped.map(({ path, reason }) => `${path}: ${reason}`)]
}

test('files and folders come largest first, with how many must go', async () => {
  const root = folderWith({ 'a.md': tokens(10), 'd/b.md': tokens(30), 'd/e/c.md': tokens(20) })
  const entry = (path, count) => ({ path, tokens: count, chars: 4 * count })
  assert.deepEqual(await budgetOverview(['.'], { root, budget: 29 }), {
    tokens: 60,
    chars: 240,
    files: [entry('d/b.md', 30), entry('d/e/c.md', 20), entry('a.md', 10)],
    folders: [entry('d', 50), entry('d/e', 20)],
    skipped: [],
    drop: 2,
  })
  assert.equal((await budgetOverview(['.'], { root, budget: 60 })).drop, 0)
})

test('UTF-16 counts as its UTF-8 does; legacy encodings, images and huge files are skipped with the cause', async () => {
  const root = folderWith({
    'wide.txt': Buffer.from('\uFEFFlamp oil, 灯油\r\n', 'utf16le'),
    'plain.txt': 'lamp oil, 灯油\r\n',
    'gbk.txt': Buffer.from('c9bdcbaebba8c4f1'.repeat(20), 'hex'),
    'pic.png': Buffer.from('89504e470d0a1a0a0000000d', 'hex'),
    'huge.txt': '',
  })
  truncateSync(join(root, 'huge.txt'), 64 * 2 ** 20 + 1)
  assert.deepEqual(await listed(root, '.'), [
    'plain.txt',
    'wide.txt',
    'gbk.txt: not-utf8',
    'huge.txt: too-large',
    'pic.png: binary',
  ])
  const { files } = await budgetOverview(['wide.txt', 'plain.txt'], { root })
  assert.deepEqual(
    files.map((file) => [file.chars, file.tokens]),
    [
      [14, 5],
      [14, 5],
    ],
  )
})

test('a named encoding reads legacy text as its UTF-8 is read, and a byte-order mark overrides it', async () => {
  const root = folderWith({
    'gbk.txt': Buffer.from('c9bdcbaebba8c4f1', 'hex'),
    'marked.txt': '\uFEFF山水花鸟',
    'torn.txt': Buffer.from('c9bdcb', 'hex'),
    'wide/long.txt': Buffer.from('lamp'.repeat(200_000), 'utf16le'),
  })
  const { files, skipped } = await budgetOverview(['*.txt'], { root, encoding: 'GBK' })
  assert.deepEqual(files, [
    { path: 'gbk.txt', tokens: 3, chars: 4 },
    { path: 'marked.txt', tokens: 3, chars: 4 },
  ])
  assert.deepEqual(skipped, [{ path: 'torn.txt', reason: 'wrong-encoding' }])
  assert.equal((await budgetOverview(['wide'], { root, encoding: 'utf-16le' })).chars, 800_000)
  await assert.rejects(budgetOverview(['.'], { root, encoding: 'gkb' }), { code: 'ERR_INVALID_ARG_VALUE' })
})

test('among many files, an encoding is for those that are not UTF-8, under any of its usual names', async () => {
  const root = folderWith({ 'gbk.txt': Buffer.from('c9bdcbaebba8c4f1', 'hex'), 'utf8.txt': '山水花鸟' })
  const charsOf = (files) => files.map((file) => file.chars)
  for (const encoding of ['gb18030', 'cp936', 'MS936', 'GB-2312'])
    assert.deepEqual(charsOf((await budgetOverview(['.'], { root, encoding })).files), [4, 4], encoding)
  const counted = (...files) => JSON.parse(cli(['count', ...files, '--encoding=gbk', '--json'], { cwd: root }).stdout)
  assert.deepEqual(charsOf(counted('gbk.txt', 'utf8.txt')), [4, 4])
  assert.equal(counted('utf8.txt').chars, 6)
  const japanese = folderWith({ 'jis.txt': '\x1B$B;3?e\x1B(B', 'utf8.txt': '山水' })
  assert.deepEqual(charsOf((await budgetOverview(['.'], { root: japanese, encoding: 'iso_2022_jp' })).files), [2, 2])
})

test('! before a bare name applies at any depth, whether or not the root holds one', async () => {
  const names = ['yarn.lock', 'web/yarn.lock', 'web/[id].md', 'out/a', 'web/out/b', 'lib/out', '.env']
  const root = folderWith(Object.fromEntries(names.map((name) => [name, 'x'])))
  const without = async (entry) => {
    const left = await listed(root, '.', entry)
    return names.filter((name) => !left.includes(name))
  }
  assert.deepEqual(await without('!yarn.lock'), ['yarn.lock', 'web/yarn.lock'])
  assert.deepEqual(await without('!./yarn.lock'), ['yarn.lock'])
  assert.deepEqual(await without('![id].md'), ['web/[id].md'])
  assert.deepEqual(await without('!out'), ['out/a', 'web/out/b', 'lib/out'])
  assert.deepEqual(await without('!out/'), ['out/a', 'web/out/b'])
  assert.deepEqual(await without('!.*'), ['.env'])
})

test('! before nothing is an error', async () => {
  const root = folderWith({ 'a.md': 'x' })
  for (const entry of ['!', '! ', '!/']) await assert.rejects(listed(root, '.', entry), { reason: 'bad-glob' })
})

test('globs select, ! leaves out, and an existing path wins over a pattern', async () => {
  const names = ['a.md', 'b.txt', 'i.md', '[id].md', '!x.md', 'd/c.md', 'd/e/f.md', '[文 档]/g.md']
  const root = folderWith(Object.fromEntries(names.map((name) => [name, 'x'])))
  assert.deepEqual(await listed(root, '[ab].{md,txt}'), ['a.md', 'b.txt'])
  assert.deepEqual(await listed(root, 'd/**/*.md', './d/c.md', join(root, 'd')), ['d/c.md', 'd/e/f.md'])
  assert.deepEqual(await listed(root, 'd/*.md', '[文 档]/*.md'), ['[文 档]/g.md', 'd/c.md'])
  assert.deepEqual(await listed(root, '[id].md', '!x.md'), ['!x.md', '[id].md'])
  assert.deepEqual(await listed(root, '*/', '![文 档]/*.md', '!e/'), ['d/c.md'])
  assert.deepEqual(await listed(root, `../${basename(root)}/d`, '!d/c.md'), ['d/e/f.md'])
  await assert.rejects(listed(root, '.', '![a'), { code: 'ERR_FILE', reason: 'bad-glob' })
  assert.deepEqual(await listed(root, '.', '!*.md'), ['b.txt'])
  assert.deepEqual(await listed(root, 'd', 'd/e/f.md', '!d/e/'), ['d/c.md'])
  assert.deepEqual(await listed(root, '*.rs', 'gone.md', 'a[.md'), [
    '*.rs: no-match',
    'a[.md: bad-glob',
    'gone.md: not-found',
  ])
})

test('braces nested without end do not overflow the stack', async () => {
  const nested = `${'{a,'.repeat(200_000)}b${'}'.repeat(200_000)}`
  const root = folderWith({ 'a.md': 'x' })
  const { files, skipped } = await budgetOverview(['.', nested], { root })
  assert.deepEqual([files.map((file) => file.path), skipped.map((skip) => skip.reason)], [['a.md'], ['bad-glob']])
})

test('nothing outside the root is read, nor its existence given away', async () => {
  const outer = folderWith({ 'secret.md': 'x', 'w2/a.md': 'x', 'w/a.md': 'x' })
  const paths = ['..', '../*.md', '../gone.md', '../secret.md', '../w2', join(outer, 'secret.md'), join(outer, '**')]
  const { files, skipped } = await budgetOverview(paths, { root: join(outer, 'w') })
  assert.deepEqual(files, [])
  assert.deepEqual(
    skipped.map((skip) => skip.reason),
    paths.map(() => 'outside'),
  )
})

test('links lead nowhere outside, count a file once, and cannot trap a walk; nor can a FIFO', POSIX, async () => {
  const outer = folderWith({ 'secret.md': 'x', rules: '*\n', 'w/d/a.md': 'x', 'w/.store/b.md': 'x' })
  const root = join(outer, 'w')
  const links = {
    out: '..',
    'out.md': '../secret.md',
    alias: 'd',
    'a.md': 'd/a.md',
    'd/up': '..',
    loop: 'loop',
    dangling: 'gone',
    store: '.store',
    '.gitignore': '../rules',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name))
  linkSync(join(root, 'd/a.md'), join(root, 'd/hard.md'))
  execFileSync('mkfifo', [join(root, 'pipe'), join(root, 'd/.gitignore')])
  const found = await listed(root, '.')
  assert.deepEqual(found.with(1, found[1].replace('hard', 'a')), [
    '.store/b.md',
    'd/a.md',
    '.gitignore: outside',
    'd/.gitignore: special',
    'dangling: not-found',
    'loop: link-loop',
    'out: outside',
    'out.md: outside',
    'pipe: special',
  ])
  assert.deepEqual(await listed(root, 'out/*.md', 'out/gone.md'), ['out/*.md: outside', 'out/gone.md: outside'])
})

test('a detour or a link through the outside gets the same answer whatever is there', POSIX, async () => {
  const outer = folderWith({ 'there/x': 'x', 'w/a.md': 'x' })
  const root = join(outer, 'w')
  for (const name of ['there', 'absent']) {
    symlinkSync(`../${name}/x`, join(root, `to-${name}`))
    symlinkSync(`../${name}/../w/a.md`, join(root, `via-${name}`))
    assert.deepEqual(await listed(root, `../${name}/../w/a.md`), ['a.md'])
    for (const path of [`to-${name}`, `to-${name}/y`, `via-${name}`])
      assert.deepEqual(await listed(root, path), [`${path}: outside`])
  }
})

test('a root that is given by a link, and links that leave it only to come straight back, work', POSIX, async () => {
  const outer = folderWith({ 'w/a.md': 'x' })
  const root = join(outer, 'alias')
  symlinkSync('w', root)
  symlinkSync('../w/a.md', join(root, 'relative'))
  symlinkSync(join(root, 'a.md'), join(root, 'absolute'))
  for (const name of ['a.md', 'relative', 'absolute']) assert.deepEqual(await listed(root, join(root, name)), [name])
})

test('a compressed file that happens to hold no NUL is binary, and not text in another encoding', async () => {
  const packed = gzipSync(Array.from({ length: 200 }, (_, index) => index ** 3).join()).filter((byte) => byte !== 0)
  const root = folderWith({
    'a.br': packed,
    'dos.txt': Buffer.from('caf\xe9 and tea, \x1b[1mhot\x1b[0m and cold\r\n\x1a', 'latin1'),
  })
  const { skipped } = await budgetOverview(['.'], { root })
  assert.deepEqual(
    skipped.map(({ reason }) => reason),
    ['binary', 'not-utf8'],
  )
})
