// This plugin's page in dsh's Plugins panel.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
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

  const configFile = join(dsh.home, 'profiles/web/cordis.patch.yml')
  const config = () => textOf(configFile)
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
      .getByText(/^Lets the agent search.*the page’s part/)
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
    for (const text of [
      'deepseek',
      'hf:gpt2',
      'hf:Qwen/Qwen3-0.6B',
      '/models/tokenizer.json',
      '~/a b.json',
      'C:\\a.json',
    ])
      assert.ok(await accepts(counter, text), text)
    for (const text of ['clasic', 'hf:a/b/c', 'tokenizer.json']) assert.ok(!(await accepts(counter, text)), text)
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

  const [alert, saved] = [page.locator('.tn-form').getByRole('alert'), page.getByText('Saved', { exact: true })]
  /** Changes the profile's file, as an editor would. */
  const editConfig = (from, to) => writeFileSync(configFile, config().replace(from, to))

  await t.test('saves on Enter and says so, on top of a change that was made elsewhere', async () => {
    await openForm()
    await page.getByLabel('Price file').fill('~/prices.json')
    await page.getByLabel('Hints to the model').selectOption('Off')
    editConfig('pageBytes: 4000', 'pageBytes: 5000')
    await eventually(async () => assert.equal(await pageSize.inputValue(), '5000'))
    await page.getByLabel('Price file').press('Enter')
    await saved.waitFor()
    for (const option of [/pageBytes: 5000/, /prices: .?~\/prices.json/, /hints: false/]) assert.match(config(), option)
    await screenshot('settings-saved')
    await pageSize.fill('6000')
    await saved.waitFor({ state: 'detached' })
    await pageSize.fill('5000')
  })

  await t.test('says why every call fails, whether the form or the file is at fault', async () => {
    await counter.fill(join(dsh.workspace, 'long.md'))
    await counter.press('Enter')
    await alert.getByText(/long\.md: not a usable tokenizer\.json/).waitFor()
    await screenshot('settings-problem')
    await counter.fill('classic')
    await counter.press('Enter')
    await saved.waitFor()
    await alert.waitFor({ state: 'detached' })
    for (const [right, wrong, problem] of [
      ['counter: classic', 'counter: clasic', /there is no clasic/],
      ['pageBytes:', 'pagebytes:', /pagebytes is not an option/],
    ]) {
      editConfig(right, wrong)
      await alert.getByText(problem).waitFor()
      editConfig(wrong, right)
      await alert.waitFor({ state: 'detached' })
    }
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
