// The readout in the real page, given projection values that a short conversation cannot produce.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { ROOT } from '../../scripts/shell.mjs'
import { end, message, start, viewOf } from '../support/events.mjs'
import { openDsh } from '../support/page.mjs'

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
    set: (given) => (loader = given),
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

const { page, composer, pill, dialog, button, say, lines, rows, screenshot, errors, close } = await openDsh(ROOT, {
  prepare: (page) => page.addInitScript(readMadeUpValues),
})
after(close)
await say('Which road is shorter?', 1)

const show = (values) => page.evaluate((values) => window.show(values), values)
const counted = (turn, reasoningTokens, more) =>
  message(turn, { reasoningTokens, outputTokens: reasoningTokens, ...more })

async function open(events, changes) {
  await show({ thinkingStats: { ...viewOf(events), ...changes } })
  await pill.click()
}

test('the bundle is under 30 KB', () => assert.ok(Buffer.byteLength(BUNDLE) < 30_000))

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

test('450 turns: the cap is explained, one page of 100 is in the document, and filters choose the rows', async () => {
  const kinds = [
    (turn) => [start(turn)],
    (turn) => [counted(turn, 9)],
    (turn) => [message(turn, { thought: 'abcd' })],
    (turn) => [counted(turn, 9), message(turn, { step: 2, thought: 'abcd' })],
  ]
  await open([...Array.from({ length: 450 }, (_, index) => kinds[(index + 1) % 4](index + 1)).flat(), end(450)])
  assert.deepEqual((await lines()).slice(-4, -1), [
    'Scope: the whole session, 450 turns.',
    '112 turns produced no reply.',
    'The table lists the newest 200.',
  ])
  await button('Per turn').click()
  const summary = async () =>
    ((all) => [all.length, all[0][0], [...new Set(all.map((row) => row[3]))].sort().join()])(await rows())
  assert.deepEqual(await summary(), [100, '450', 'Both,Estimated,Reported'])
  await button('Older').click()
  assert.deepEqual(await summary(), [50, '317', 'Both,Estimated,Reported'])
  assert.ok((await lines()).includes('page 2 of 2'))
  await button('Estimated').click()
  assert.deepEqual(await summary(), [100, '449', 'Both,Reported'])
  await button('Reported').click()
  await button('None · 50 hidden').click()
  assert.deepEqual(await summary(), [50, '448', 'None'])
  await button('Go to turn 448').click()
  assert.match(await dialog.getByRole('status').innerText(), /Turn 448 is not on the page/)
})

test('a fork says that inherited history is left out', async () => {
  await open([counted(12, 100), end(12)], { whole: false })
  assert.deepEqual((await lines()).slice(-3, -1), [
    'Scope: this branch only, 1 turn.',
    'Inherited history is left out.',
  ])
})

test("with no projection it shows the host's figures and says so, or nothing if they hold no reasoning", async () => {
  await show({ tokenUsage: { uncachedInputTokens: 100, outputTokens: 300 } })
  assert.equal(await pill.count(), 0)
  await show({
    tokenUsage: { uncachedInputTokens: 100, cacheReadTokens: 600, outputTokens: 300, reasoningTokens: 450 },
  })
  assert.equal(await pill.innerText(), '450 · 100.0%')
  await pill.click()
  assert.deepEqual((await lines()).slice(-2), ['45.0%', "Scope: dsh's own whole-session figures."])
})

test('a long model name made of markup stays text, and everything fits a 360 px window', async (t) => {
  const model = '<img src=x onerror=alert(1)>{count}'.padEnd(200, 'w')
  await page.setViewportSize({ width: 360, height: 640 })
  t.after(() => page.setViewportSize({ width: 1100, height: 800 }))
  // dsh folds its sidebar away with a transition, and only then is the composer in its place.
  await page.waitForFunction(
    (element) => {
      const { left, right } = element.getBoundingClientRect()
      const isMoving = document.getAnimations().some((animation) => animation instanceof CSSTransition)
      return left < 100 && right <= 360 && !isMoving
    },
    await composer.elementHandle(),
  )
  await open([counted(1, 12_200, { model }), message(2, { thought: '想'.repeat(12_200) })])
  const fits = (element) =>
    element.getBoundingClientRect().left >= 0 &&
    element.getBoundingClientRect().right <= 360 &&
    element.scrollWidth <= element.clientWidth
  assert.ok((await lines()).includes(`p/${model}`))
  assert.deepEqual([await dialog.evaluate(fits), await pill.evaluate(fits)], [true, true])
  await screenshot('narrow-overview')
  await button('Per turn').click()
  await screenshot('narrow-turns')
  assert.ok((await dialog.evaluate(fits)) && (await dialog.locator('.tn-scroll').evaluate(fits)))
  assert.deepEqual([(await rows())[1][4], await dialog.locator('img').count()], [`p/${model}`, 0])
})

test('the chart has a bar for each turn with estimates apart, and several models get their totals', async () => {
  const sizes = [2100, 3400, 900, 0, 4800, 2600, 1500, 3900, 0, 1200, 2900, 5200, 1800, 3100]
  const events = sizes.flatMap((size, index) => {
    const bill = {
      provider: 'deepseek',
      outputTokens: size + 500 + ((index * 370) % 1100),
      inputTokens: 3000,
      cacheReadTokens: 21_000 * index,
    }
    const made =
      index < 9
        ? { model: 'deepseek-v4-flash', reasoningTokens: size }
        : { model: 'deepseek-v4-pro', thought: 'abcd'.repeat(size) }
    return [start(index + 1), ...(index === 8 ? [] : [message(index + 1, { ...bill, ...made })]), end(index + 1)]
  })
  await open(events)
  assert.equal(await dialog.locator('.tn-bars > div').count(), 14)
  assert.equal(await dialog.locator('.tn-bars .tn-folded:visible').count(), 5)
  assert.deepEqual(await dialog.getByRole('list', { name: 'By model' }).locator('.tn-value').allInnerTexts(), [
    '19.2K tok · 74.2%',
    '~14.2K tok · ~77.4%',
  ])
  const clip = { x: 290, y: 312, width: 800, height: 488 }
  await screenshot('overview', clip)
  await page.emulateMedia({ colorScheme: 'dark' })
  await button('Per turn').click()
  await screenshot('turns', clip)
})

test('the page threw no error', () => assert.deepEqual(errors, []))
