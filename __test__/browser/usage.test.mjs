// The Usage page in dsh's settings.
import assert from 'node:assert/strict'
import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { usageReport } from '../../index.js'
import { compact, percent } from '../../report/figures.js'
import { ROOT } from '../../scripts/shell.mjs'
import { CURRENT } from '../support/dsh.mjs'
import { at, call, header, homeWith, message, result, said, wordsOf } from '../support/events.mjs'
import { folderWith } from '../support/files.mjs'
import { fitsAcross, lowestContrast } from '../support/looks.mjs'
import { eventually, openDsh } from '../support/page.mjs'

const MARKUP = '<img src=x onerror=alert(1)>{count}'
const CALLS = [
  ['read', { file_path: 'src/parser.rs' }, 9000],
  ['bash', { command: 'cargo test' }, 2500],
  ['read', { file_path: 'docs/guide.md' }, 4000],
  ['grep', { pattern: 'fn parse' }, 1200],
  ['edit', { file_path: `src/${MARKUP}.rs` }, 150],
].map(([name, args, tokens]) => ({ name, args, tokens, text: wordsOf(tokens) }))

/** A session that ran `daysAgo`, with a request for each of its steps. */
function sessionOf(fields, { daysAgo, steps, title, model = 'deepseek-flash' }) {
  const time = new Date().setDate(new Date().getDate() - daysAgo)
  let [cached, length] = [0, 3100]
  const requests = Array.from({ length: steps }, (_, step) => {
    const { name, args, tokens, text } = CALLS[step % CALLS.length]
    const bill = {
      inputTokens: length - cached,
      cacheReadTokens: cached,
      outputTokens: 900,
      reasoningTokens: 400 + 9 * steps,
    }
    ;[cached, length] = [length, length + tokens + 1]
    const reply = message(1, { step, provider: 'deepseek-official', model, ...bill })
    return [at(time, reply), call(`c${step}`, name, args), result(`c${step}`, text)]
  })
  const opening = [{ type: 'session/title', data: { title } }, header(wordsOf(3000)), said(wordsOf(100))]
  return [{ cwd: '/home/me/parser', ...fields }, ...opening, ...requests.flat()]
}

const HISTORY = homeWith(
  sessionOf({ id: 'a1b2c3d4' }, { daysAgo: 1, steps: 24, title: 'Mend the parser' }),
  sessionOf({ id: 'e5f6a7b8', parentSession: 'a1b2c3d4', origin: 'subagent' }, { daysAgo: 1, steps: 6, title: MARKUP }),
  ...[2, 3, 6, 7, 9, 13, 14, 15, 20, 22, 27, 50, 120].map((daysAgo) =>
    sessionOf(
      { id: `day-${daysAgo}`, ...(daysAgo % 2 && { cwd: '/home/me/site' }) },
      {
        daysAgo,
        steps: 5 + ((daysAgo * 7) % 17),
        title: `Task ${daysAgo}`,
        ...(daysAgo % 3 === 0 && { model: 'deepseek-v4-pro' }),
      },
    ),
  ),
)
const PRICES = { currency: 'USD', models: { 'deepseek-flash': [{ input: 0.3, cacheRead: 0.006, output: 1.2 }] } }

test('the Usage page', CURRENT, async (t) => {
  const asked = []
  const web = await openDsh(ROOT, {
    prepare: (page) => page.on('request', (request) => request.url().includes('/usage?') && asked.push(request.url())),
  })
  const { dsh, page, pill, button, say, screenshot, errors } = web
  t.after(web.close)
  await say('Which road?', 1)
  const folder = join(dsh.home, 'sessions/--history--')
  const view = page.locator('.tn-page')
  const cells = () =>
    view
      .locator('tbody tr')
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())))
  const names = async () => (await cells()).map(([name]) => name)
  const settled = () => view.locator('[aria-busy="false"]').nth(1).waitFor()
  async function choose(name) {
    await view.getByRole('button', { name, exact: true }).click()
    await settled()
  }
  async function open(link = 'Usage of all sessions') {
    await pill.click()
    await button(link).click()
    await settled()
  }

  await t.test('reads nothing until the readout opens it, and then shows the totals of the report', async () => {
    cpSync(join(HISTORY, 'sessions/p'), folder, { recursive: true })
    await pill.click()
    await screenshot('usage-link')
    await page.keyboard.press('Escape')
    assert.deepEqual(asked, [])
    await open()
    const { total } = await usageReport({ home: dsh.home, since: '29d' })
    const input = total.input + total.cacheRead
    assert.deepEqual(await view.locator('dd').allTextContents(), [
      compact(input + total.output),
      percent(total.cacheRead / input),
      `~${percent(total.thinking / total.output)}`,
    ])
    assert.deepEqual(await names(), ['deepseek-flash deepseek-official', 'deepseek-v4-pro deepseek-official'])
    await screenshot('usage')
  })

  await t.test("is behind dsh's login", async () => assert.equal((await fetch(asked[0])).status, 401))

  await t.test('has a bar for each day of the period, in which the four kinds of token are told apart', async () => {
    const bars = (chart) => view.getByRole('img').nth(chart).locator('> div')
    assert.equal(await bars(0).count(), 30)
    await choose('7 days')
    const [row] = (await usageReport({ home: dsh.home, since: '1d', until: '1d' })).rows
    const figures = async (chart) => (await bars(chart).nth(5).getAttribute('title')).replaceAll(',', '').split('\n')
    assert.deepEqual(await figures(0), [row.key, `Not cached ${row.input}`, `Cache read ${row.cacheRead}`])
    assert.deepEqual(await figures(1), [
      row.key,
      `Thinking ${row.thinking}`,
      `Other output ${row.output - row.thinking}`,
    ])
    await choose('All time')
    assert.match(await bars(0).first().getAttribute('title'), /^\d{4}-\d\d\nNot cached [1-9]/)
    await screenshot('usage-all-time')
    await choose('30 days')
  })

  await t.test('groups by project, session, tool and file, from the keyboard, and names stay text', async () => {
    await view.getByRole('button', { name: 'Model' }).focus()
    const next = async () => {
      await page.keyboard.press('Tab')
      await page.keyboard.press('Enter')
      await settled()
      return names()
    }
    assert.ok((await next()).includes('parser /home/me'))
    assert.deepEqual((await next()).slice(0, 3), [
      'Mend the parser a1b2c3d4',
      `${MARKUP} e5f6a7b8`,
      'With its subagents',
    ])
    await screenshot('usage-sessions')
    await next()
    const [{ calls, input, cacheRead }] = (await usageReport({ home: dsh.home, since: '29d', by: 'tool' })).rows
    assert.deepEqual((await cells())[0], ['read', String(calls), `~${compact(input)}`, `~${compact(cacheRead)}`, '0'])
    assert.ok((await next()).includes(`${MARKUP}.rs /home/me/parser/src`))
    assert.equal(await view.locator('img').count(), 0)
    await page.keyboard.press('Escape')
    await page.locator('.tn-pill:focus').waitFor()
  })

  await t.test('names a log and a price file that it cannot read, and shows the rest', async () => {
    mkdirSync(join(folder, 'torn'))
    writeFileSync(join(folder, 'torn/session.jsonl'), '{"type":"session","version":0}\nbroken\n')
    const prices = join(folderWith({ 'prices.json': '{"models":7}' }), 'prices.json')
    dsh.configure({ id: 'token-native-tools', config: { prices } })
    await eventually(async () => {
      await page.keyboard.press('Escape')
      await open()
      assert.match(
        await view.innerText(),
        /prices\.json: not a valid list[^]*torn.session\.jsonl: .* line 2[^]*Billed tokens/,
      )
    })
    await screenshot('usage-problems')
    writeFileSync(prices, JSON.stringify(PRICES))
    await choose('90 days')
    const { total } = await usageReport({ home: dsh.home, since: '89d', prices })
    assert.ok((await view.innerText()).includes(`Cost (USD)\n≥${total.costAtLeast.toFixed(2)}`))
    assert.match(await view.innerText(), /No price for .*deepseek-v4-pro/)
  })

  await t.test('is legible in both themes, and fits a narrow window, in either language', async () => {
    for (const [theme, by] of [
      ['dark', 'Tool'],
      ['light', 'Model'],
    ]) {
      await web.setTheme(theme)
      await choose(by)
      await eventually(async () => assert.ok((await lowestContrast(view)) >= 4.5, theme))
      await screenshot(`usage-${theme}`)
    }
    await page.keyboard.press('Escape')
    await web.chooseChinese()
    await open('所有会话的用量')
    await choose('文件')
    await page.getByRole('button', { name: '用量', exact: true }).waitFor()
    assert.match(await view.innerText(), /第 2 行损坏[^]*输入的缓存命中率[^]*系统提示词/)
    await screenshot('usage-zh')
    await page.setViewportSize({ width: 500, height: 1100 })
    await eventually(async () =>
      assert.deepEqual([await fitsAcross(view), await fitsAcross(view.locator('table'))], [true, true]),
    )
    await screenshot('usage-500')
  })

  await t.test('threw no error', () => assert.deepEqual(errors, []))
})
