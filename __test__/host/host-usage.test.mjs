// Our totals of what was billed, against dsh's own `tokenUsage`.
import assert from 'node:assert/strict'
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { usageReport } from '../../index.js'
import { ROOT } from '../../scripts/shell.mjs'
import { contextWith, dshWith, hostImport, IS_CURRENT } from '../support/dsh.mjs'
import { readRows } from '../support/events.mjs'
import { folderWith, LOGS } from '../support/files.mjs'
import { calling } from '../support/model.mjs'

const { decodeStorageRecord } = await hostImport('dsh-session')
const ctx = await contextWith(['dsh-session', 'dsh-session-projection'], (await hostImport('dsh-token-meter')).default)

function hostUsage(log) {
  const rows = readRows(log).slice(1)
  const events = IS_CURRENT ? rows : rows.flatMap((row) => decodeStorageRecord(row))
  // Only this projection is run: dsh's others need the prompts, which the recordings lack.
  const { init, apply } = ctx.sessionProjections.registrations.get('tokenUsage').def
  const usage = events.reduce(apply, init()).totals
  return [usage.uncachedInputTokens, usage.cacheReadTokens, usage.cacheWriteTokens, usage.outputTokens]
}
const bucketsOf = (row) => [row?.input ?? 0, row?.cacheRead ?? 0, row?.cacheWrite ?? 0, row?.output ?? 0]

test("each session that dsh runs has dsh's own totals", async (t) => {
  const dsh = await dshWith(ROOT, 'headless')
  t.after(dsh.model.close)
  await dsh.ask('{retry}')
  await dsh.ask('{fail}', 1)
  await dsh.ask(calling(['subagent', { description: 'Child', prompt: 'Think it over', run_in_background: false }]))
  const { rows, failures } = await usageReport({ home: dsh.home, by: 'session' })
  assert.deepEqual([dsh.logs().length, rows.length, failures], [4, 3, []])
  for (const log of dsh.logs())
    assert.deepEqual(bucketsOf(rows.find((row) => row.key === readRows(log)[0].id)), hostUsage(log))
})

test("a session with every kind of turn has dsh's totals, and the requests that dsh leaves out", async () => {
  const log = join(
    LOGS,
    IS_CURRENT ? 'v4-all-turn-kinds/session.v4.jsonl.zstd' : 'web-all-turn-kinds/session.jsonl.zstd',
  )
  const home = folderWith()
  copyFileSync(log, join(home, 'session.jsonl.zstd'))
  // The compaction; and for the oldest dsh, a billed attempt that its retry replaces.
  const leftOut = IS_CURRENT ? [200, 800, 0, 77] : [400, 1600, 0, 77 + 11]
  assert.deepEqual(
    bucketsOf((await usageReport({ home })).total),
    hostUsage(log).map((tokens, index) => tokens + leftOut[index]),
  )
})
