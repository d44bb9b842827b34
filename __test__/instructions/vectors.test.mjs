// Fails when a kernel stops using vector instructions. valgrind counts instructions, which unlike time are the same on
// every run, and it has no AVX-512, so it sees what an ordinary processor gets.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { textOf } from '../../scripts/packages.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { folderWith } from '../support/files.mjs'

const LINE = 'The kiln cools overnight, and the glaze goes on next morning. 山高水长，来日方长。\n\n'
const TEXT = LINE.repeat(20_000)

/** Each job, and the most instructions that it may take for a byte of UTF-8: half again what it takes at each level. */
const JOBS = [
  ['lib.estimateTokens(text)', { Avx2: 4.5, Sse4_2: 8 }],
  ["lib.countTokens(text, 'calibrated')", { Avx2: 19, Sse4_2: 23 }],
  ["lib.splitByBudget(text, 20000, { counter: 'classic' })", { Avx2: 13, Sse4_2: 18 }],
  ["lib.splitByBudget(text, 20000, { counter: 'calibrated' })", { Avx2: 32, Sse4_2: 39 }],
  [
    "await runJob('count', { source: { input: { file: { scope, path: 'text.md' } } } }, { counter: 'classic' })",
    { Avx2: 14, Sse4_2: 28 },
  ],
]

// Reading `process.ppid` calls `getppid`, before which valgrind is told to write out its count and start again.
const SCRIPT = `import * as lib from ${JSON.stringify(join(ROOT, 'index.js'))}
  import { runJob } from ${JSON.stringify(join(ROOT, 'native/jobs.js'))}
  import { binding } from ${JSON.stringify(join(ROOT, 'native/binding.js'))}
  import { readFileSync } from 'node:fs'
  const [text, scope] = [readFileSync('text.md', 'utf8'), { root: '.', confined: true }]
  console.log(binding().simdLevel())
  ${JOBS.map(([job]) => `void process.ppid; ${job}`).join('\n')}
  void process.ppid`

const skip = `${process.platform}-${process.arch}` !== 'linux-x64' && 'the counts are those of x64, by valgrind'
for (const [setting, level] of Object.entries({ avx2: 'Avx2', 'sse4.2': 'Sse4_2' })) {
  test(`the kernels work a vector at a time at ${setting}`, { skip }, () => {
    const cwd = folderWith({ 'text.md': TEXT, 'jobs.mjs': SCRIPT })
    const flags = ['--quiet', '--tool=callgrind', '--callgrind-out-file=counts', '--dump-before=getppid']
    const env = { PATH: process.env.PATH, DSH_TOKENS_SIMD: setting }
    const printed = execFileSync('valgrind', [...flags, process.execPath, '--jitless', 'jobs.mjs'], { cwd, env })
    assert.equal(String(printed).trim(), level)
    for (const [index, [job, most]] of JOBS.entries()) {
      const [, instructions] = /^summary: (\d+)/m.exec(textOf(join(cwd, `counts.${index + 2}`)))
      const perByte = instructions / Buffer.byteLength(TEXT)
      assert.ok(perByte <= most[level], `${job} takes ${perByte.toFixed(1)} instructions a byte`)
    }
  })
}
