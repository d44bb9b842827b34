// Takes the pictures in docs/images in the current dsh, with a conversation that the mock model acts out.
import { join } from 'node:path'
import { filesIn, textOf } from '../../scripts/packages.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { HANDBOOK } from '../support/handbook.mjs'
import { openDsh } from '../support/page.mjs'

/** This package's own manual as one long document. */
const docs = filesIn(join(ROOT, 'docs'), /^\w+\.md$/)
  .map(textOf)
  .join('\n')
const web = await openDsh(ROOT, { files: { ...HANDBOOK, 'toolkit.md': docs }, deviceScaleFactor: 2 })
const { dsh, page, pill, dialog, button, say } = web

const [WIDTH, HEIGHT] = [1240, 1040]
const THOUGHT = 'Weigh the cone against the hours, and then see what the log has to say of both. '
const OPENING = 'The manual is long, so its outline first, and then only the passages that I need.\n\n'
const ANSWER = 'Fire to cone 6, and let the kiln cool with the door shut. '
/** A reply whose bill has so many tokens of thinking. */
const reply = (thinking, rest) => ({ thought: OPENING + THOUGHT.repeat(thinking / 18), output: thinking + 60, ...rest })

async function picture(name, clip) {
  await page.mouse.move(0, 0)
  await page.evaluate(() => document.activeElement.blur())
  await page.screenshot({ path: join(ROOT, 'docs/images', `${name}.png`), clip, animations: 'disabled' })
}

try {
  const earlier = [2100, 3400, 900, 4800, 2600, 1500, 3900, 1200, 2900, 5200]
  for (const [index, thinking] of earlier.entries()) {
    const sentences = 30 + ((index * 37) % 70)
    dsh.model.plan(reply(thinking, { text: ANSWER.repeat(sentences), output: thinking + 16 * sentences }))
    await say('How should I fire this batch?', index + 1)
  }
  const calls = [
    ['budget_overview', { files: 'docs, manual.md', budget: 8000 }],
    ['extract_section', { file: 'manual.md' }],
    ['find_passages', { query: 'glaze firing', files: 'manual.md' }],
  ].map(([name, input], index) => ({ id: `call_${index}`, name, input }))
  const text =
    'The section on glaze says:\n\n- Fire to cone 6.\n- Cool with the door shut.\n- Note the cone.\n- Note the hour.'
  dsh.model.plan(reply(1800, { calls }), { text, output: 30 })
  await say('What does the manual say about glaze firing?', earlier.length + 1)

  await web.resize(WIDTH, HEIGHT)
  await web.unfoldCalls()
  await page.locator('.tn-card [data-disclosure-row]').nth(1).press('Enter')
  await page.locator('[data-conversation-scroll]').evaluate((chat) => chat.scrollTo(0, chat.scrollHeight))
  await page.waitForTimeout(1000)
  // Without a GPU, Chromium's blur lets what is under a panel's edge show through.
  for (const covered of [button(/^Select model/), button('Send message')])
    await covered.evaluate((element) => (element.style.visibility = 'hidden'))
  await pill.click()
  const top = (await page.getByText('What does the manual say').boundingBox()).y - 24
  await picture('dsh', { x: 370, y: top, width: WIDTH - 450, height: HEIGHT - top })

  await page.keyboard.press('Escape')
  const question = 'My files are in GBK. How do I have them read?'
  const search = { id: 'call_find', name: 'find_passages', input: { query: 'GBK encoding label', files: 'toolkit.md' } }
  dsh.model.plan({ calls: [search], output: 40 }, { text: 'Give `encoding: gb18030`, which covers GBK.', output: 20 })
  await say(question, earlier.length + 2)
  await web.unfoldCalls()
  await page.locator('.tn-card [data-disclosure-row]').last().press('Enter')
  await page.locator('[data-conversation-scroll]').evaluate((chat) => chat.scrollTo(0, chat.scrollHeight))
  await page.waitForTimeout(1000)
  const [from, to] = [
    await page.getByText(question).last().boundingBox(),
    await page.getByText('which covers GBK.').last().boundingBox(),
  ]
  await picture('find', { x: 370, y: from.y - 24, width: WIDTH - 450, height: to.y + to.height - from.y + 44 })
  await pill.click()

  // With nothing behind the panel.
  await page.addStyleTag({ content: '[data-chat-flow-key] { visibility: hidden }' })
  const around = async () => {
    const { x, width } = await dialog.boundingBox()
    return { x: Math.min(x + width / 2 - 330, WIDTH - 660), y: HEIGHT - 500, width: 660, height: 500 }
  }
  await picture('overview', await around())
  await web.setTheme('dark')
  await button('Per turn').click()
  await picture('turns', await around())

  await web.setTheme('light')
  await button('Plugins').click()
  await page.getByText('Token tools').first().click()
  await page.getByLabel('Counter').fill('deepseek')
  await page.getByRole('button', { name: 'Back to plugins' }).scrollIntoViewIfNeeded()
  const save = await button('Save').boundingBox()
  await picture('plugins', { x: 290, y: 0, width: WIDTH - 300, height: save.y + save.height + 20 })
} finally {
  await web.close()
}
