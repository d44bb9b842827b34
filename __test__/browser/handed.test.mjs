// The files that dsh hands to a session, in the real `dsh web`: attachments and spilled results.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { CURRENT } from '../support/dsh.mjs'
import { folderWith } from '../support/files.mjs'
import { eventually, openDsh } from '../support/page.mjs'

const ATTACHED = { 'manual.md': '# Kettle\n\n## Cleaning\n', 'pump.py': '# A comment\ndef prime():\n    pass\n' }
const LONG = Array.from({ length: 40 }, (_, index) => `## Kiln ${index}\n\n${'It cools. '.repeat(40)}\n`).join('\n')

test('what dsh handed to a session', CURRENT, async (t) => {
  const web = await openDsh(ROOT, { files: { 'long.md': LONG } })
  const { dsh, page, say } = web
  t.after(web.close)

  let turn = 0
  /** Has the model make these calls, which no prompt names, and gives what it was told. */
  async function resultsOf(calls) {
    turn++
    const planned = calls.map(([name, input], index) => ({
      id: `call_${dsh.model.requests.length}_${index}`,
      name,
      input,
    }))
    dsh.model.plan({ calls: planned, output: 9 }, { text: 'Done.', output: 9 })
    await say('Go on.', turn)
    return dsh.model.toolResults().slice(-calls.length)
  }
  const outlinesOf = (files) => resultsOf(files.map((file) => ['extract_section', { file }]))
  const told = () => JSON.stringify(dsh.model.requests.at(-1).messages)

  const folder = folderWith(ATTACHED)
  await page.locator('input[type="file"]').setInputFiles(Object.keys(ATTACHED).map((name) => join(folder, name)))
  await web.composer.click()
  await page.keyboard.insertText('Look at these.')
  await web.button('Send message').click()
  await web.turnEnd(++turn)
  const files = [...told().matchAll(/copy saved at \\"(.+?)\\"/g)].map(([, path]) => path)

  await t.test('an attachment is outlined, in the format that its name tells', async () => {
    const [manual, pump] = await outlinesOf(files)
    assert.match(manual, /Kettle[^]*Cleaning/)
    assert.match(pump, /prime/)
    assert.doesNotMatch(pump, /A comment/)
  })

  await t.test('after a restart, attachments and spilled results are still read', async () => {
    await web.restart(() => dsh.configure({ id: 'spill-policy', config: { maxInlineTokens: 1000 } }))
    const [shortened] = await resultsOf([['split_text', { file: 'long.md', budget: 9000, chunk: 1 }]])
    files.push(/stored at: (.+\.txt)/.exec(shortened)[1])
    await web.restart()
    const [manual, , spilled] = await outlinesOf(files)
    assert.match(manual, /Cleaning/)
    assert.match(spilled, /Kiln 20\b/)
  })

  await t.test('another session can read none of them', async () => {
    const [shortened] = await resultsOf([['split_text', { file: 'long.md', budget: 9000, chunk: 1 }]])
    files.push(/stored at: (.+\.txt)/.exec(shortened)[1])
    await web
      .button(/^New session$/i)
      .first()
      .click()
    await eventually(async () => assert.equal(await page.locator('[data-chat-flow-key]').count(), 0))
    turn = 0
    const results = await outlinesOf(files)
    assert.equal(results.length, 4)
    for (const result of results) assert.match(result, /outside the workspace/)
  })
})
