import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { foldSessionLog } from '../../index.js'
import { ROOT } from '../../scripts/shell.mjs'
import { dshWith } from '../support/dsh.mjs'
import { expectedTotals, readRows } from '../support/events.mjs'
import { cli, folderWith } from '../support/files.mjs'
import { assertAllToolsAnswered, CALLING_ALL_TOOLS, WORKSPACE } from '../support/five-tools.mjs'
import { calling } from '../support/model.mjs'

const dsh = await dshWith(ROOT, 'headless', WORKSPACE)
after(dsh.model.close)

test('the model calls all the tools inside dsh', async () => {
  await dsh.ask(CALLING_ALL_TOOLS)
  assertAllToolsAnswered(dsh.model)
  for (const result of dsh.model.toolResults()) assert.match(result, /^Counter: calibrated/m)
})

test('the logs that dsh writes have the totals of an independent pass, and dsh-tokens lists them', async () => {
  await dsh.ask('{uncounted}')
  await dsh.ask('{retry}')
  await dsh.ask('{fail}', 1)
  await dsh.ask(calling(['subagent', { description: 'Child', prompt: 'Think it over', run_in_background: false }]))
  for (const log of dsh.logs()) assert.deepEqual((await foldSessionLog(log)).totals, expectedTotals(readRows(log)))
  const { sessions, totals } = JSON.parse(cli(['thinking', '--json'], { env: { DSH_HOME: dsh.home } }).stdout)
  // The newest first: a parent and its subagent, then the failure, the retry and the earlier sessions.
  assert.deepEqual(
    sessions.slice(0, 4).map((session) => [session.depth, session.totals.thinking > 0]),
    [
      [0, true],
      [1, true],
      [0, false],
      [0, true],
    ],
  )
  const inLogs = dsh.logs().map((log) => expectedTotals(readRows(log)).thinking)
  assert.deepEqual([sessions.length, totals.thinking], [inLogs.length, inLogs.reduce((sum, part) => sum + part)])
})

test('with no binary dsh still starts, and the tools say how to get one', async (t) => {
  const bare = folderWith()
  for (const name of ['package.json', 'cordis.patch.yml', 'index.js', 'cli', 'native', 'plugin', 'report'])
    cpSync(join(ROOT, name), join(bare, name), { recursive: true })
  const { ask, model } = await dshWith(bare, 'headless')
  t.after(model.close)
  await ask(calling(['count_tokens', { text: 'a' }]))
  assert.match(
    model.toolResults()[0],
    new RegExp(`no binary that loads on ${process.platform}-${process.arch}.*npm run build`),
  )
})
