// Trees whose links, rules or repeats could multiply what a walk holds in memory.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { folderWith, LINUX, POSIX } from '../support/files.mjs'

const upTo = (count, make) => Array.from({ length: count }, (_, index) => make(index))

/** How many files a walk counts, and by how much it raises the peak memory of a new process. */
function walk(root, paths) {
  const input = `
    import { budgetOverview } from 'dsh-token-native'
    await budgetOverview([])
    const before = process.resourceUsage().maxRSS
    const { files } = await budgetOverview(${JSON.stringify(paths)}, { root: ${JSON.stringify(root)} })
    console.log(JSON.stringify({ files: files.length, megabytes: (process.resourceUsage().maxRSS - before) / 1024 }))`
  const env = { ...process.env, RAYON_NUM_THREADS: '2' }
  return JSON.parse(
    execFileSync(process.execPath, ['--input-type=module'], { cwd: ROOT, env, input, encoding: 'utf8' }),
  )
}

function assertModest({ files, megabytes }, expectedFiles) {
  assert.equal(files, expectedFiles)
  assert.ok(megabytes < 50, `${megabytes} MB`)
}

test('500 links to folders share the rules above them', POSIX, () => {
  const root = folderWith({
    '.gitignore': upTo(20_000, (index) => `gen${index}/*.tmp\n`).join(''),
    ...Object.fromEntries(upTo(500, (index) => [`gen${index}/${index % 2 ? 'a.md' : 'a.tmp'}`, 'x'])),
    'links/a.md': 'x',
  })
  upTo(500, (index) => symlinkSync(`../gen${index}`, join(root, `links/${index}`)))
  assertModest(walk(root, ['links']), 251)
})

test('a .gitignore at each of 1,000 levels holds to the bottom', LINUX, () => {
  const root = folderWith({
    ...Object.fromEntries(upTo(1000, (depth) => [`${'d/'.repeat(depth)}.gitignore`, `x${depth}-*\n`])),
    ...Object.fromEntries(['x0-a', 'x999-a', 'y'].map((name) => ['d/'.repeat(999) + name, 'x'])),
  })
  assertModest(walk(root, ['.']), 1001)
})

test('a folder that is named in 50 ways is held once', () => {
  const long = 'f'.repeat(100)
  const root = folderWith(Object.fromEntries(upTo(4000, (index) => [`${long}/${index}${long}`, ''])))
  const globs = upTo(50, (index) => `${long}/*{,${index},f}`)
  assertModest(walk(root, globs), 4000)
})
