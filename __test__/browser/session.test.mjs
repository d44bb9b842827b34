// One conversation in the real `dsh web`, a test for each stage of it.
import assert from 'node:assert/strict'
import { after, test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { CURRENT, IS_CURRENT } from '../support/dsh.mjs'
import { isInSight } from '../support/looks.mjs'
import { calling } from '../support/model.mjs'
import { eventually, openDsh } from '../support/page.mjs'

const web = await openDsh(ROOT)
const { dsh, page, pill, dialog, button, say, pillReads, lines, rows, restart, screenshot, errors } = web
after(web.close)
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
  assert.ok(shown.some((line) => line.startsWith('Thinking / all tokens of reasoning turns')))
  await screenshot('session-overview')
  await page.keyboard.press('Shift+Tab')
  assert.ok(await isFocused(button(IS_CURRENT ? 'Usage of all sessions' : 'Per turn')))
  await button(/^Explain: ~ marks an estimate/).press('Enter')
  assert.match(await page.getByRole('note').innerText(), /billed/)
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

test("the pill and its panel are drawn like dsh's own", CURRENT, async () => {
  const look = (locator, names) =>
    locator.evaluate((element, names) => names.map((name) => getComputedStyle(element)[name]), names)
  const shape = ['borderRadius', 'padding', 'fontSize', 'lineHeight', 'color', 'backgroundColor']
  const surface = [...shape, 'backdropFilter', 'boxShadow']
  const theirs = button(/Cache hit/)
  for (const theme of ['dark', 'light']) {
    await web.setTheme(theme)
    await theirs.click()
    const expected = [await look(theirs, shape), await look(page.getByRole('dialog'), surface)]
    await pill.click()
    assert.deepEqual([await look(pill, shape), await look(dialog, surface)], expected)
    await page.keyboard.press('Escape')
  }
})

/** Opens the table, with every turn listed. */
async function openTable() {
  await pill.click()
  await button('Per turn').click()
  if ((await button('None').getAttribute('aria-pressed')) === 'false') await button('None').click()
}

/** Jumps to a turn, after which these texts of the chat must be in sight. */
async function jumpTo(turn, ...texts) {
  await openTable()
  await button(`Go to turn ${turn}`).click()
  await dialog.waitFor({ state: 'detached' })
  // Longer than dsh takes to put back a scroll position of its own, if it is going to.
  await page.waitForTimeout(500)
  for (const text of texts) assert.ok(await isInSight(page.getByText(text).first()), text)
}

test('the table lists a failed turn on request', async () => {
  await pill.click()
  await button('Per turn').click()
  assert.deepEqual(
    (await rows()).map(([turn]) => turn),
    ['6', '4', '3', '2'],
  )
  await button('None').click()
  const [, failed, , uncounted] = await rows()
  assert.deepEqual(failed, ['5', '—', '—', 'No reply', '—', '—'])
  assert.match(uncounted.toSpliced(4, 1).join(' '), /^3 ~\d+ 80 Estimated ~[\d.]+%$/)
  await page.keyboard.press('Escape')
})

test("a jump shows a turn's question, a failed turn's error too, and works from the Trajectory tab", async () => {
  await page.setViewportSize({ width: 1100, height: 520 })
  await jumpTo(1, 'Which road?')
  await jumpTo(5, 'And by sea?', 'refused by the mock')
  await page.getByRole('tab', { name: 'Trajectory' }).click()
  await jumpTo(2, 'And by night?')
  assert.equal(await page.getByRole('tab', { selected: true }).innerText(), 'Chat')
  await page.setViewportSize({ width: 1100, height: 800 })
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
  await pillReads(SETTLED)
})

test('a turn that is still running is not said to have no reply', async () => {
  await say('Take your time. {hang}')
  await pillReads(estimated('4 / 7 turns'))
  await pill.click()
  assert.ok((await lines()).includes('1 turn produced no reply.'))
  await page.keyboard.press('Escape')
  await button('Stop generating').click()
  await pillReads(estimated('5 / 7 turns'))
})

test("a stopped turn's output is marked as an estimate, and one stopped before any answer is not running", async () => {
  const asked = dsh.model.requests.length
  await say('Anyone there? {silent}')
  await eventually(() => assert.ok(dsh.model.requests.length > asked))
  await button('Stop generating').click()
  await pillReads(estimated('5 / 8 turns'))
  await openTable()
  await eventually(async () => assert.deepEqual((await rows())[0], ['8', '—', '—', 'No reply', '—', '—']))
  assert.match((await rows())[1][2], /^~\d+$/)
  await page.keyboard.press('Escape')
})

test('the panel closes when a question from the agent takes the place of the composer', async () => {
  const release = dsh.model.hold()
  const question = { id: 'road', question: 'Coast or hills?', options: [{ label: 'Coast' }, { label: 'Hills' }] }
  await say(calling(['ask_user_question', { questions: [question] }]))
  await pill.click()
  await dialog.waitFor()
  release()
  await page.getByRole('radio', { name: /Coast/ }).waitFor()
  await dialog.waitFor({ state: 'detached' })
  await page.getByRole('radio', { name: /Coast/ }).click()
  await button('Submit').click()
  await web.turnEnd(9)
})

test('a jump loads a turn that is on an older page of the chat', async () => {
  // dsh loads about 50 messages at a time.
  for (let turn = 10; turn <= 30; turn++) await say('And then? {plain}', turn)
  await page.reload()
  await web.turnEnd(30)
  assert.equal(await page.getByText('And by night?').count(), 0)
  await jumpTo(2, 'And by night?')
})

test('a fork says whether inherited turns are counted', async () => {
  await say('Once more. {counted}', 31)
  await button('Branch into a new conversation').last().click()
  await eventually(async () => assert.equal(await page.getByRole('treeitem', { name: /Route planning/ }).count(), 2))
  if (IS_CURRENT) await pill.waitFor({ state: 'detached' })
  await say('And on foot? {counted}', 32)
  await pill.click()
  const scope = IS_CURRENT
    ? 'Scope: this branch only, 1 turn.'
    : 'Scope: this branch and the turns that it inherited, 32 turns in all.'
  await dialog.getByText(scope).waitFor()
  await page.keyboard.press('Escape')
})

test("without our projection it shows dsh's own figures, and says why there are none of thinking", async () => {
  await restart(() => dsh.configure({ id: 'token-native-thinking', config: { counter: 'wrong' } }))
  await button('Thinking unavailable').click()
  assert.match(await dialog.innerText(), /Output, thinking included\s+[1-9][\d,]+ tok[^]*token-native-thinking/)
  await screenshot('unavailable')
  await restart(() => dsh.configure({ id: 'token-native-thinking', config: {} }))
})

test('the pill goes when the thinking figures are switched off, and comes back with them', CURRENT, async () => {
  async function toggle(checked) {
    await button('Plugins').click()
    const entry = page.getByText('Token tools').first()
    const figures = page.getByRole('switch', { name: /Thinking figures/ })
    await entry.waitFor()
    if (!(await figures.isVisible())) await entry.click()
    await figures.click()
    await figures.and(page.getByRole('switch', { checked, disabled: false })).waitFor()
    await page
      .getByRole('treeitem', { name: /Route planning/ })
      .last()
      .click()
    await web.composer.waitFor()
  }
  const before = await pill.innerText()
  await toggle(false)
  await pill.waitFor({ state: 'detached' })
  await toggle(true)
  await eventually(async () => assert.equal(await pill.innerText(), before))
})

test('it follows the theme and the language live, and the tools answer in the language that was picked', async () => {
  const brightness = () => dialog.evaluate((element) => Number(/\d+/.exec(getComputedStyle(element).backgroundColor)))
  const counted = async (expected) => {
    const asked = dsh.model.requests.length
    await say(calling(['count_tokens', { text: 'a' }]))
    await eventually(() => assert.equal(dsh.model.requests.length, asked + 2))
    assert.equal(dsh.model.toolResults().at(-1).split(':')[0], expected)
    await button(/^(Stop generating|停止生成)/).waitFor({ state: 'detached' })
  }
  await counted('Estimated tokens')
  await pill.click()
  assert.ok((await brightness()) > 200)
  await web.setTheme('dark')
  assert.ok((await brightness()) < 80)
  await page.keyboard.press('Escape')
  await web.chooseChinese()
  await counted('估算 tokens')
  await pill.click()
  await dialog.getByRole('heading', { name: '思考 token（会话）' }).waitFor()
  await screenshot('session-dark-zh')
})

test('the page threw no error', () => assert.deepEqual(errors, []))
