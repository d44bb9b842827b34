// This plugin's page in dsh's Plugins panel.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { textOf } from '../../scripts/packages.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { CURRENT } from '../support/dsh.mjs'
import { calling } from '../support/model.mjs'
import { eventually, openDsh } from '../support/page.mjs'

test('the Plugins page', CURRENT, async (t) => {
  const web = await openDsh(ROOT, { files: { 'long.md': `# Long\n\n${'It cools overnight.\n'.repeat(900)}` } })
  const { dsh, page, button, say, screenshot, errors } = web
  t.after(web.close)
  await say('Which road?', 1)

  const config = () => textOf(join(dsh.home, 'profiles/web/cordis.patch.yml'))
  const [counter, pageSize] = [page.getByLabel('Counter'), page.getByLabel('Page size in bytes')]
  async function openForm() {
    await button('Plugins').click()
    const entry = page.getByText('Token tools').first()
    await entry.waitFor()
    if (!(await counter.isVisible())) await entry.click()
    await counter.waitFor()
  }
  async function saveAndReturn(isSaved) {
    await button('Save').click()
    await eventually(() => assert.ok(isSaved(config())))
    await page.getByRole('button', { name: 'Save', exact: true, disabled: true }).waitFor()
    await page.getByRole('treeitem', { name: /Route planning/ }).click()
  }

  await t.test('has our title, description and icon', async () => {
    await openForm()
    await page.getByRole('heading', { name: 'Token tools' }).waitFor()
    await page
      .getByText(/^Lets the agent count tokens/)
      .first()
      .waitFor()
    const icon = `data:image/svg+xml;base64,${btoa(textOf(join(ROOT, 'icon.svg')))}`
    assert.ok((await page.locator(`img[src="${icon}"]`).count()) > 0)
    await screenshot('settings')
  })

  await t.test('takes every kind of counter, and refuses a mistyped one or a wrong page size', async () => {
    const accepts = async (field, text) => {
      await field.fill(text)
      return button('Save').isEnabled()
    }
    for (const text of ['deepseek', 'hf:Qwen/Qwen3-0.6B', '/models/tokenizer.json', '~/a b.json', 'C:\\a.json'])
      assert.ok(await accepts(counter, text), text)
    for (const text of ['clasic', 'hf:model', 'tokenizer.json']) assert.ok(!(await accepts(counter, text)), text)
    await counter.fill('')
    for (const text of ['3999', '50001', 'many']) assert.ok(!(await accepts(pageSize, text)), text)
  })

  await t.test('applies what is saved without a restart', async () => {
    await counter.fill('classic')
    await pageSize.fill('4000')
    await page.getByLabel('Language of results').selectOption('zh')
    await saveAndReturn((text) => text.includes('pageBytes: 4000'))
    await say(calling(['count_tokens', { text: '你好世界' }], ['extract_section', { file: 'long.md', line: 1 }]), 2)
    const [count, section] = dsh.model.toolResults()
    assert.match(count, /^估算 tokens: 3\n/)
    assert.ok(section.includes('# Long') && Buffer.byteLength(section) <= 4000)
  })

  await t.test('a call that waits for the tokenizer named there can be stopped, and says that it was', async () => {
    await openForm()
    await counter.fill('hf:never/answers')
    await page.getByLabel('Language of results').selectOption('')
    await saveAndReturn((text) => text.includes('never/answers') && !text.includes('locale: zh'))
    await say(calling(['count_tokens', { text: 'a' }]))
    await eventually(() => assert.ok(dsh.model.hubRequests.length > 0))
    await page.locator('.tn-card[data-state="running"]').waitFor({ state: 'attached' })
    await button('Stop generating').click()
    await web.turnEnd(3)
    assert.equal(await page.locator('.tn-card[data-state="stopped"]').textContent(), 'Count · “a” · Stopped')
    await say('Never mind.  {plain}', 4)
    assert.equal(dsh.model.toolResults().at(-1), 'Error: The call was stopped.')
  })

  await t.test('is Chinese when dsh is', async () => {
    await openForm()
    await web.chooseChinese()
    await web.setTheme('dark')
    await page.getByRole('heading', { name: 'Token 工具' }).waitFor()
    assert.equal(await page.getByLabel('计数器').inputValue(), 'hf:never/answers')
    await screenshot('settings-dark-zh')
  })

  assert.deepEqual(errors, [])
})
