// The readout in the real page, given projection values that a short conversation cannot produce.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { IS_CURRENT } from '../support/dsh.mjs'
import { end, message, start, viewOf } from '../support/events.mjs'
import { fitsAcross, isInSight, lowestContrast } from '../support/looks.mjs'
import { eventually, openDsh } from '../support/page.mjs'

const BUNDLE = readFileSync(join(ROOT, 'dist/client.js'), 'utf8')

/** Runs in the page before dsh does: has our readout's `useProjection` read what was given to `window.show`. */
function readMadeUpValues() {
  const withMadeUpValues = (factory) => (require) => {
    const [React, plugin] = [require('react'), factory(require)]
    const madeUp = (Entry) =>
      function MadeUp(props) {
        const [shown, show] = React.useState({ key: 0, values: {} })
        window.show = (values) => require('react-dom').flushSync(() => show({ key: shown.key + 1, values }))
        return React.createElement(Entry, { ...props, key: shown.key, useProjection: (key) => shown.values[key] })
      }
    const apply = (ctx) => {
      const slots = {
        inject: (...args) => ctx.slots.inject(...args),
        register: (entry, Entry) => ctx.slots.register(entry, entry.name.endsWith('.dock') ? madeUp(Entry) : Entry),
      }
      plugin.apply(new Proxy(ctx, { get: (_, key) => (key === 'slots' ? slots : ctx[key]) }))
    }
    return { inject: plugin.inject, apply }
  }
  let loader
  Object.defineProperty(window, '__ModuleLoader__', {
    set(given) {
      loader = given
    },
    get: () =>
      loader &&
      new Proxy(loader, {
        get: (_, key) =>
          key === 'load'
            ? (script) =>
                loader.load(
                  script.id === 'dsh-token-native' ? { ...script, factory: withMadeUpValues(script.factory) } : script,
                )
            : loader[key],
      }),
  })
}

const { page, pill, dialog, button, say, lines, rows, resize, setTheme, screenshot, errors, close } = await openDsh(
  ROOT,
  {
    prepare: (page) => page.addInitScript(readMadeUpValues),
  },
)
after(close)
await say('Which road is shorter?', 1)

const show = (values) => page.evaluate((values) => window.show(values), values)
const counted = (turn, reasoningTokens, more) =>
  message(turn, { reasoningTokens, outputTokens: reasoningTokens, ...more })

async function open(events) {
  await show({ thinkingStats: viewOf(events) })
  await pill.click()
}

test('the bundle is under 120 KB', () => assert.ok(Buffer.byteLength(BUNDLE) < 120_000))

test('numbers read 517, 12.2K, 517K and 1.2M, and never 1000K', async () => {
  for (const [count, text] of [
    [517, '517'],
    [12_200, '12.2K'],
    [99_960, '100K'],
    [517_000, '517K'],
    [999_500, '1M'],
    [1_200_000, '1.2M'],
  ]) {
    await show({ thinkingStats: viewOf([counted(1, count)]) })
    assert.equal(await pill.innerText(), `${text} · 100.0%`)
  }
})

const KINDS = [
  (turn) => [start(turn)],
  (turn) => [counted(turn, 9)],
  (turn) => [message(turn, { thought: 'abcd' })],
  (turn) => [counted(turn, 9), message(turn, { step: 2, thought: 'abcd' })],
]
/** 450 turns, a quarter each without a reply, reported, estimated, and both. */
const LONG = [...Array.from({ length: 450 }, (_, index) => KINDS[(index + 1) % 4](index + 1)).flat(), end(450)]
const status = () => dialog.getByRole('status').innerText()
const focused = page.locator(':focus')

async function openTable(events) {
  await open(events)
  await button('Per turn').click()
}

test('450 turns: each cut is said where it applies, a page has 100 rows, and filters choose them', async () => {
  await open(LONG)
  assert.ok((await lines()).includes('Scope: the whole session, 450 turns.'))
  assert.equal(await dialog.locator('.tn-bars > div').count(), 48)
  assert.match(await dialog.locator('figcaption').innerText(), /Newest 48 of 450 turns/)
  await button('Per turn').click()
  assert.equal(await status(), 'Newest 200 of 450 turns · 50 hidden by the filters')
  assert.match(await dialog.innerText(), /For every turn, run dsh plugin .* dsh-tokens thinking [\da-f]{8}$/)
  await screenshot('turns-450')
  const summary = async () =>
    ((all) => [all.length, all[0][0], [...new Set(all.map((row) => row[3]))].sort().join()])(await rows())
  assert.deepEqual(await summary(), [100, '450', 'Both,Estimated,Reported'])
  await button('Older').click()
  assert.deepEqual(await summary(), [50, '317', 'Both,Estimated,Reported'])
  await button('Estimated').click()
  assert.deepEqual(await summary(), [100, '449', 'Both,Reported'])
  await button('Reported').click()
  await button('None').click()
  assert.deepEqual(await summary(), [50, '448', 'No reply'])
  await button('Go to turn 448').click()
  await eventually(async () => assert.equal(await status(), 'Turn 448 could not be found in the chat.'))
})

test('the table keeps its page, its filters and its place while the panel is closed', async () => {
  await openTable(LONG)
  await button('None').click()
  await button('Older').click()
  await button('Go to turn 280').scrollIntoViewIfNeeded()
  await page.evaluate(() => new Promise(requestAnimationFrame))
  const before = await rows()
  await page.keyboard.press('Escape')
  await pill.click()
  await button('Per turn').click()
  assert.deepEqual([await rows(), before[0][0]], [before, '350'])
  assert.ok(await isInSight(button('Go to turn 280')))
  await button('Newer').click()
  assert.ok(await isInSight(button('Go to turn 450')))
})

test('a filter that no turn passes is not offered', async () => {
  await openTable([message(1, { thought: 'abcd' })])
  assert.deepEqual(await dialog.getByRole('group').getByRole('button').allTextContents(), ['Estimated', 'None'])
})

test('the filters stay under the pointer as they are switched', async () => {
  await openTable(LONG)
  const names = ['Reported', 'Estimated', 'None']
  const places = () => Promise.all(names.map((name) => button(name).boundingBox()))
  const before = await places()
  for (const name of [...names, ...names]) {
    await button(name).click()
    assert.deepEqual(await places(), before, name)
  }
})

test('PageDown scrolls the table as it opens, and the focus stays in sight going back up', async () => {
  await openTable(LONG)
  await page.keyboard.press('PageDown')
  await page.waitForFunction(() => document.querySelector('.tn-panel tbody').scrollTop > 200)
  await button('Go to turn 410').focus()
  for (let press = 0; press < 20; press++) {
    await page.keyboard.press('Shift+Tab')
    await eventually(async () => assert.ok(await isInSight(focused)))
  }
})

test('an explanation is in sight, and closes when Tab moves on', async () => {
  await open(LONG)
  await button(/^Explain: Reasoning turns/).press('Enter')
  assert.ok(await isInSight(page.getByRole('note')))
  await page.keyboard.press('Shift+Tab')
  assert.deepEqual([await page.getByRole('note').count(), await isInSight(focused)], [0, true])
})

test('a figure over 999 can be read in full', async () => {
  await open([counted(1, 12_345, { outputTokens: 1_234_567 }), counted(2, 1001, { model: 'other' })])
  assert.equal((await lines())[1], '13,346 tok')
  assert.match(await dialog.getByRole('list', { name: 'By model' }).innerText(), /12,345 tok[^]*1,001 tok/)
  await button(/^Explain: Thinking . output/).click()
  assert.match(await page.getByRole('note').innerText(), /1,235,568 tok/)
  await button('Per turn').click()
  assert.deepEqual((await rows())[1].slice(0, 3), ['1', '12,345', '1,234,567'])
})

/** Two models of one provider, the first with reported counts and the second with estimates. */
const MIXED = [2100, 3400, 4800, 2600].map((size, index) =>
  message(index + 1, {
    provider: 'deepseek-official',
    outputTokens: size + 500,
    ...(index < 2
      ? { model: 'deepseek-v4-flash', reasoningTokens: size }
      : { model: 'deepseek-v4-pro', thought: 'and so '.repeat(size / 2), text: 'and so '.repeat(250) }),
  }),
)

test('estimates are hatched and counted apart only beside reported thinking, and only their model has ~', async () => {
  await open(MIXED)
  assert.equal(await dialog.locator('.tn-bars .tn-hatched:visible').count(), 2)
  assert.ok((await lines()).includes('Turns with no reported count'))
  const [estimated, reported] = await dialog.getByRole('list', { name: 'By model' }).locator('li').allTextContents()
  assert.match(estimated, /^deepseek-v4-pro~[\d,]+ tok · ~/)
  assert.equal(reported, 'deepseek-v4-flash5,500 tok · 84.6%')
  await screenshot('mixed-overview')

  await open(MIXED.slice(2))
  assert.equal(await dialog.locator('.tn-hatched').count(), 0)
  assert.equal((await lines()).filter((line) => /estimate|no reported count/i.test(line)).length, 1)
})

test('all text has a contrast of 4.5:1, in both themes', async () => {
  for (const theme of ['dark', 'light']) {
    await setTheme(theme)
    await open(MIXED)
    const inOverview = await lowestContrast(dialog)
    await button('Per turn').click()
    const inTable = await lowestContrast(dialog)
    assert.ok(Math.min(inOverview, inTable) >= 4.5, `${theme}: ${inOverview}, ${inTable}`)
    await screenshot(`turns-${theme}`)
  }
})

test('in a 500 px window models can be told apart, by provider if need be', async () => {
  await resize(500)
  await openTable(MIXED)
  const models = async () => [...new Set((await rows()).map((row) => row[4]))]
  assert.deepEqual(await models(), ['deepseek-v4-pro', 'deepseek-v4-flash'])
  for (const cell of await dialog.locator('.tn-model').all()) assert.ok(await fitsAcross(cell))
  await screenshot('turns-500')
  await openTable([counted(1, 5, { provider: 'a' }), counted(2, 5, { provider: 'b' })])
  assert.deepEqual(await models(), ['b/m', 'a/m'])
})

test('a pill that lacks room drops its later figures, and never cuts one', async () => {
  await show({ thinkingStats: viewOf([message(1, { thought: '想'.repeat(69_700) }), start(2), start(3)]) })
  /** Whether each figure is wholly in sight, wholly out of it, or cut. */
  const sightings = () =>
    pill.evaluate((element) => {
      const box = element.lastElementChild.getBoundingClientRect()
      return [...element.lastElementChild.children].map((figure) => {
        const { top, right } = figure.getBoundingClientRect()
        return top >= box.bottom ? 'gone' : right <= Math.min(box.right + 1, innerWidth) ? 'whole' : 'cut'
      })
    })
  const seen = new Set()
  for (const width of [1100, 600, 500, 420, 360]) {
    await resize(width)
    seen.add((await sightings()).join(' '))
    if (width === 500) await screenshot('pill-500')
  }
  // The oldest dsh gives the pill a line of its own.
  assert.ok(seen.has('whole whole whole') && seen.size > (IS_CURRENT ? 1 : 0), [...seen].join())
  for (const sighting of seen) assert.match(sighting, /^whole( whole)*( gone)*$/)
})

test('a long model name made of markup stays text, and everything fits a 360 px window', async () => {
  const model = '<img src=x onerror=alert(1)>{count}'.padEnd(200, 'w')
  await resize(360, 640)
  await open([counted(1, 12_200, { model }), message(2, { thought: '想'.repeat(12_200) })])
  assert.ok((await lines()).includes(model))
  assert.deepEqual([await fitsAcross(dialog), await fitsAcross(pill)], [true, true])
  await screenshot('narrow-overview')
  await button('Per turn').click()
  await screenshot('narrow-turns')
  assert.deepEqual([await fitsAcross(dialog), await fitsAcross(dialog.locator('tbody'))], [true, true])
  assert.deepEqual([(await rows())[1][4], await dialog.locator('img').count()], [model, 0])
})

test('the page threw no error', () => assert.deepEqual(errors, []))
