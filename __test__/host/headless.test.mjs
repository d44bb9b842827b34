import assert from 'node:assert/strict'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { foldSessionLog } from '../../index.js'
import { ROOT } from '../../scripts/shell.mjs'
import { dshWith } from '../support/dsh.mjs'
import { expectedTotals, readRows } from '../support/events.mjs'
import { cli, folderWith } from '../support/files.mjs'

const file = 'manual.md'
const dsh = await dshWith(ROOT, 'headless', { [file]: '# Kettle\n\nBoil water.\n\n## Cleaning\n\nUse vinegar.\n' })
after(dsh.model.close)
const calling = (...calls) => `{call}${JSON.stringify(calls)}`

test('the model calls all five tools inside dsh', async () => {
  await dsh.ask(
    calling(
      ['count_tokens', { file }],
      ['split_text', { file }],
      ['extract_section', { file, title: 'clean' }],
      ['split_by_headings', { file }],
      ['budget_overview', { files: '.' }],
    ),
  )
  const expected = [
    /^Estimated tokens: ~\d+/,
    /^Split into 1 chunk /,
    /\n## Cleaning\n\nUse vinegar\./,
    /^Split by headings: 2 sections/,
    /^Token budget overview: 1 file/,
  ]
  const results = dsh.model.toolResults()
  for (const [index, pattern] of expected.entries()) assert.match(results[index], pattern)
  for (const result of results) assert.match(result, /^Counter: calibrated/m)
})

test("a profile's config chooses the counter and the language", async () => {
  writeFileSync(
    join(dsh.home, 'profiles/headless/cordis.patch.yml'),
    '- { id: token-native-tools, config: { counter: classic, locale: zh } }\n',
  )
  await dsh.ask(calling(['count_tokens', { text: '你好世界' }]))
  assert.match(dsh.model.toolResults()[0], /^估算 tokens: 3\n/)
})

test('the logs that dsh writes have the totals of an independent pass, and dsh-tokens lists them', async () => {
  await dsh.ask('{uncounted}')
  await dsh.ask('{retry}')
  await dsh.ask('{fail}', 1)
  await dsh.ask(calling(['subagent', { description: 'Child', prompt: 'Think it over', run_in_background: false }]))
  for (const log of dsh.logs()) assert.deepEqual((await foldSessionLog(log)).totals, expectedTotals(readRows(log)))
  const { sessions, totals } = JSON.parse(cli(['thinking', '--json'], { env: { DSH_HOME: dsh.home } }).stdout)
  assert.deepEqual(
    sessions.map((session) => [session.depth, session.totals.thinking]),
    [
      [0, 140],
      [1, 100],
      [0, 0],
      [0, 100],
      [0, 20],
      [0, 140],
      [0, 140],
    ],
  )
  assert.equal(totals.thinking, 640)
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
