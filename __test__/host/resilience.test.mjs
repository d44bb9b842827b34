// We run inside someone else's process. How long these things take is measured in bench/; here they must end, and end well.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Worker } from 'node:worker_threads'
import { budgetOverview, countTokens, loadTokenizer, splitByBudget } from '../../index.js'
import { HOSTILE } from '../../bench/hostile.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { GPT2, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { CLI, ENGLISH, folderWith, LINUX } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const INDEX = JSON.stringify(join(ROOT, 'index.js'))
const gpt2 = await tokenizerFile(GPT2)
const BOOK = '## Part\n\nThe kiln cools overnight. 山高水长。\n\n'.repeat(40_000)

for (const [name, unit] of Object.entries(HOSTILE)) {
  test(`a million units of ${name} split whole, with every counter`, async () => {
    const text = unit.repeat(1e6 / unit.length)
    for (const counter of ['classic', 'calibrated', await loadTokenizer(gpt2)]) {
      const chunks = splitByBudget(text, 3000, { counter, markdown: true, overlap: 200 })
      assert.equal(chunks.at(-1).end, text.length)
      assert.ok(chunks.every((chunk) => chunk.est <= 3000) && countTokens(text, counter) > 0)
    }
  })
}

test('under a cap on memory, endless and unreadable inputs are refused with their cause', LINUX, () => {
  const cwd = folderWith({ 'huge.txt': '', 'secret.txt': 'x', 'locked/a': 'x' })
  truncateSync(join(cwd, 'huge.txt'), 2 ** 40)
  execFileSync('mkfifo', [join(cwd, 'pipe')])
  symlinkSync('loop', join(cwd, 'loop'))
  for (const name of ['secret.txt', 'locked']) chmodSync(join(cwd, name), 0)
  // Root reads anything, unless it gives up that power.
  const unprivileged = process.getuid() === 0 ? 'setpriv --bounding-set=-dac_override,-dac_read_search' : ''
  const refusals = {
    '$RUN count huge.txt': /limit of 64 MiB/,
    'yes | $RUN count': /limit of 64 MiB/,
    '$RUN count pipe': /not a regular file/,
    '$RUN thinking pipe': /not a regular file/,
    '$RUN count /dev/zero': /not a regular file/,
    '$RUN count huge.txt --counter /dev/zero': /not a regular file/,
    '$RUN count loop': /loop of symbolic links/,
    '$RUN count secret.txt': /permission denied/,
    '$RUN overview': /locked \| permission denied/,
    'yes | head -c 60000000 | $RUN split --budget 1 --plain': /limit of 1000000 chunks/,
    'yes "#" | head -c 60000000 | $RUN section': /limit of 1000000 headings/,
    'yes "<" | tr -d "\\n" | head -c 60000000 | $RUN section': /limit of 4000000 lines and punctuation/,
  }
  for (const [command, cause] of Object.entries(refusals)) {
    const env = { ...ENGLISH, RUN: `${unprivileged} ${process.execPath} ${CLI}` }
    const { status, stderr } = spawnSync('bash', ['-c', `ulimit -d 1000000; ${command}`], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: 120_000,
    })
    assert.equal(status, 1, `${command}: ${stderr}`)
    assert.match(stderr, cause)
  }
  chmodSync(join(cwd, 'locked'), 0o700)
})

test('fifty calls at once each get their own answer, and an aborted one disturbs none', async () => {
  const { ctx, call } = await toolsIn({ 'book.md': BOOK }, { counter: gpt2 })
  const controller = new AbortController()
  ctx.on('tools/execute', (exec, next) => {
    const result = next()
    if (exec.name === 'split_by_headings') controller.abort()
    return result
  })
  const aborted = call('split_by_headings', { file: 'book.md' }, controller.signal)
  const calls = Array.from({ length: 50 }, (_, index) =>
    call('extract_section', { file: 'book.md', line: 4 * index + 1 }),
  )
  assert.ok((await aborted).isError)
  for (const [index, { value }] of (await Promise.all(calls)).entries())
    assert.equal(value.section.startLine, 4 * index + 1)
})

test('workers that are ended in the middle of their calls take nothing down', async () => {
  const root = folderWith({ 'book.md': BOOK })
  const code = `const lib = require(${INDEX}), { parentPort, workerData } = require('node:worker_threads')
    lib.loadTokenizer(workerData.gpt2).then((counter) => {
      for (let index = 0; index < 5; index++) lib.budgetOverview(['.'], { root: workerData.root, counter })
      parentPort.postMessage('busy')
      for (;;) lib.splitByBudget('some words '.repeat(9999), 50, { counter })
    })`
  for (let round = 0; round < 4; round++) {
    const worker = new Worker(code, { eval: true, workerData: { root, gpt2 } })
    await once(worker, 'message')
    await worker.terminate()
  }
  assert.equal((await budgetOverview(['.'], { root })).files.length, 1)
})

test('a panic is an error, on the calling thread or off it, and the next call works', () => {
  const code = `const addon = require(${JSON.stringify(join(ROOT, 'native/binding.js'))}).binding()
    const outcome = async (offThread) => addon.provokePanic(offThread)
    Promise.allSettled([outcome(false), outcome(true)]).then((all) =>
      console.log(all.map(({ reason }) => reason.code + ' ' + reason.message).join(), addon.countClassic('abcde')))`
  const { stdout, status } = spawnSync(process.execPath, ['-e', code], { encoding: 'utf8', env: ENGLISH })
  const caught = 'ERR_INTERNAL internal error in dsh-token-native: provoked'
  assert.deepEqual([status, stdout], [0, `${caught},${caught} 2\n`])
})

test('memory is flat over a million calls', () => {
  const code = `const lib = require(${INDEX}), text = '# 标题\\n\\n' + 'Some words. '.repeat(20), state = lib.initThinking()
    const round = async (times) => {
      for (let index = 0; index < times; index++) {
        lib.estimateTokens(text), lib.splitByBudget(text, 20, { markdown: true }), lib.tailTokens(text, 5), lib.parseHeadings(text)
        lib.applyThinking(state, { type: 'turn/start', data: { turn: 1 } })
        if (index % 200 === 0) await lib.foldSessionLog('gone').catch(() => {})
      }
      gc()
      return process.memoryUsage.rss()
    }
    round(50000).then(async (before) => console.log(await round(200000) - before))`
  const growth = execFileSync(process.execPath, ['--expose-gc', '--max-semi-space-size=2', '-e', code], {
    encoding: 'utf8',
  })
  assert.ok(Number(growth) < 8 * 2 ** 20, `grew by ${growth}`)
})
