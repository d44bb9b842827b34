// Work off the event loop: how it shares the threads, how it stops, and what it does when files change under it.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { linkSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { budgetOverview } from '../../index.js'
import { runJob } from '../../native/jobs.js'
import { ROOT } from '../../scripts/shell.mjs'
import { folderWith } from '../support/files.mjs'

/** Each of these files is tried against 100,000 slow rules, so 5,000 walks of the folder would take hours. */
const slowFolder = folderWith({
  '.gitignore': '*a*a*b?\n'.repeat(100_000),
  ...Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${'a'.repeat(100)}${index}`, 'x'])),
})

/** Runs a program that starts work which never ends by itself. It has a process of its own, so a failure cannot hang. */
function withEndlessWork(count, program) {
  const input = `
    import { readFile } from 'node:fs/promises'
    import { budgetOverview } from 'dsh-token-native'
    const root = ${JSON.stringify(slowFolder)}
    const globs = Array.from({ length: 5000 }, (_, index) => '*' + index)
    const controller = new AbortController()
    const start = () => budgetOverview(globs, { root, signal: controller.signal }).catch((error) => error.message)
    const endless = Array.from({ length: ${count} }, start)
    // The threads take their work in order, so once this is done they have begun.
    const rules = await readFile(root + '/.gitignore')
    ${program}`
  const env = { ...process.env, UV_THREADPOOL_SIZE: '4' }
  const options = { cwd: ROOT, env, input, encoding: 'utf8', timeout: 300_000, killSignal: 'SIGKILL' }
  const { stdout, stderr, status } = spawnSync(process.execPath, ['--input-type=module'], options)
  assert.equal(status, 0, stderr || 'the program never ended')
  return stdout
}

test("an abort rejects with the signal's reason, and frees the threads for the next call", async () => {
  await assert.rejects(budgetOverview(['.'], { signal: AbortSignal.abort() }), { name: 'AbortError' })
  const program = `
    controller.abort(new Error('enough'))
    console.log(...new Set(await Promise.all(endless)), (await budgetOverview(['.gitignore'], { root })).chars)`
  assert.equal(withEndlessWork(5, program), 'enough 800000\n')
})

test("however many calls are at work, a thread is left for the host's own files", () => {
  const program = `
    console.log(rules.length)
    controller.abort()`
  assert.equal(withEndlessWork(8, program), '800000\n')
})

test('files that vanish between the walk and their turn are listed as gone', async () => {
  // 400 GB, so the job goes on until the files vanish. All have been listed once the first is being read.
  // Windows allows a file about 1,000 links.
  const text = 'abcd'.repeat(10_000_000)
  const root = folderWith(Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`d/${index}`, text])))
  for (let index = 10; index < 10_000; index++) linkSync(join(root, `d/${index % 10}`), join(root, `d/${index}`))
  const onProgress = (filesRead) => filesRead > 1 && rmSync(join(root, 'd'), { recursive: true, force: true })
  const request = { scope: { root, confined: true }, paths: ['d'] }
  const { files, skippedByReason } = await runJob('overview', request, { counter: 'classic', onProgress })
  assert.equal(files[0].tokens, 10_000_000)
  assert.deepEqual(
    skippedByReason.map(({ reason }) => reason),
    ['not-found'],
  )
})
