// One conversation in the real `dsh web`, a test for each stage of it.
import assert from 'node:assert/strict'
import { after, test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { IS_CURRENT } from '../support/dsh.mjs'
import { calling } from '../support/model.mjs'
import { openDsh } from '../support/page.mjs'

const {
  dsh,
  page,
  pill,
  dialog,
  button,
  say,
  pillReads,
  chooseChinese,
  lines,
  rows,
  restart,
  screenshot,
  errors,
  close,
} = await openDsh(ROOT)
after(close)
const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement)
/** A pill whose figures are estimates, with these turns. */
const estimated = (turns) => new RegExp(`^~\\d+ · ~[\\d.]+% · ${turns}$`)
const SETTLED = estimated('4 / 6 turns')

test('there is nothing until the model has thought', async () => {
  await say('Which road? {plain}', 1)
  await page
    .locator('[data-slot="conversation.composer.dock"]')
    .getByText(/1 turn/)
    .waitFor()
  assert.equal(await pill.count(), 0)
})

test('the pill follows counted, uncounted, tool-calling, failed and retried turns', async () => {
  await say('And by night? {counted}', 2)
  // Only the oldest dsh passes the provider's count on.
  await pillReads(IS_CURRENT ? estimated('1 / 2 turns') : /^100 · 83\.3% · 1 \/ 2 turns$/)
  await say('And in winter? {uncounted}', 3)
  await pillReads(estimated('2 / 3 turns'))
  await say(calling(['count_tokens', { file: 'manual.md' }]), 4)
  await pillReads(estimated('3 / 4 turns'))
  assert.match(dsh.model.toolResults()[0], /Characters: 49/)
  await say('And by sea? {fail}', 5)
  await pillReads(estimated('3 / 5 turns'))
  await say('And by rail? {retry}', 6)
  await pillReads(SETTLED)
})

test('the keyboard opens the overview, reads an explanation, and comes back to the pill', async () => {
  assert.equal(await pill.getAttribute('aria-haspopup'), 'dialog')
  await pill.press('Enter')
  assert.ok(await isFocused(page.getByRole('dialog', { name: 'Thinking tokens (session)' })))
  const shown = await lines()
  for (const line of ['4 / 6 turns', 'Scope: the whole session, 6 turns.', '1 turn produced no reply.'])
    assert.ok(shown.includes(line), line)
  await screenshot('session-overview')
  await page.keyboard.press('Shift+Tab')
  assert.ok(await isFocused(button('Per turn')))
  await button(/^Explain: Estimated/).press('Enter')
  assert.match(await page.getByRole('note').innerText(), /one per 2\.5 characters/)
  await screenshot('session-note')
  await page.keyboard.press('Escape')
  assert.deepEqual([await page.getByRole('note').count(), await dialog.count()], [0, 1])
  await page.keyboard.press('Escape')
  assert.ok((await dialog.count()) === 0 && (await isFocused(pill)))
})

test('a click anywhere else closes an explanation, the overview or the table', async () => {
  await pill.click()
  await button(/^Explain: Scope/).click()
  assert.match(
    await page.getByRole('note').innerText(),
    /Failed attempts, compaction itself and subagents are not counted/,
  )
  await dialog.getByRole('heading').click()
  assert.equal(await page.getByRole('note').count(), 0)
  await button('Per turn').click()
  await page.mouse.click(1000, 200)
  assert.equal(await dialog.count(), 0)
})

test('the table lists a failed turn on request, and jumps to a reply', async () => {
  await pill.click()
  await button('Per turn').click()
  assert.deepEqual(
    (await rows()).map(([turn]) => turn),
    ['6', '4', '3', '2'],
  )
  await button('None · 2 hidden').click()
  const [, failed, , uncounted] = await rows()
  assert.deepEqual(failed, ['5', '—', '—', 'None', '—', '—'])
  assert.match(uncounted.toSpliced(4, 1).join(' '), /^3 ~\d+ 80 Estimated ~[\d.]+%$/)
  const top = async () => (await page.locator('[data-chat-flow-key="14:assistant-step1:1"]').boundingBox()).y
  assert.ok((await top()) < 0)
  await button('Go to turn 1').click()
  assert.ok((await dialog.count()) === 0 && (await top()) >= 0)
})

test('the figures are the same after compaction, a reload and a restart of the host', async () => {
  await say('/compact')
  await page
    .getByText(/compacted/i)
    .first()
    .waitFor()
  await pillReads(SETTLED)
  await page.reload()
  await pillReads(SETTLED)
  await restart()
  await page.getByRole('treeitem', { name: /Route planning/ }).click()
  await pillReads(SETTLED)
})

test('a turn that is still running is not said to have no reply', async () => {
  await say('Take your time. {hang}')
  await pillReads(estimated('4 / 7 turns'))
  await pill.click()
  assert.ok((await lines()).includes('1 turn produced no reply.'))
  await page.keyboard.press('Escape')
  await button(/^Stop/).click()
  await pillReads(estimated('5 / 7 turns'))
})

test('it follows the theme and the language live', async () => {
  const brightness = () => dialog.evaluate((element) => Number(/\d+/.exec(getComputedStyle(element).backgroundColor)))
  await pill.click()
  assert.ok((await brightness()) > 200)
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.locator('body[data-ds-dark-theme]').waitFor()
  assert.ok((await brightness()) < 80)
  await page.keyboard.press('Escape')
  await chooseChinese()
  await pillReads(estimated('5 / 7 轮'), 'zh')
  await pill.click()
  assert.ok((await lines()).includes('范围：整个会话，7 轮。'))
  await screenshot('session-dark-zh')
})

test('the tools answer in the language that was picked', async () => {
  await say(calling(['count_tokens', { text: 'a' }]), 8)
  assert.match(dsh.model.toolResults().at(-1), /^估算 tokens/)
})

test('the page threw no error', () => assert.deepEqual(errors, []))
