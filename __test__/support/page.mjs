// Drives dsh's web page in Chromium.
/* oxlint-disable no-undef -- The functions given to Playwright run in the page. */
import assert from 'node:assert/strict'
import { existsSync, mkdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { foldSessionLog } from '../../index.js'
import { headline } from '../../report/thinking.js'
import words from '../../report/thinking-words.js'
import { CACHE } from '../../scripts/shell.mjs'
import { DSH_VERSION, dshWith, IS_CURRENT, TOOLING } from './dsh.mjs'
import { WORKSPACE } from './five-tools.mjs'

const { chromium } = createRequire(join(TOOLING, 'package.json'))('playwright-core')
const SCREENSHOTS = join(CACHE, 'screenshots', DSH_VERSION)

function chromiumPath() {
  const found =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync)
  if (!found) throw new Error('the browser tests need chromium on PATH, or its path in CHROMIUM')
  return found
}

/** How long anything may take, on a busy machine. */
const PATIENCE_MS = 60_000

/** Repeats `check` until it throws nothing, or it has had time enough. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(100)
    }
  }
}

/** What the pill should read for the longest of these sessions. dsh also keeps logs of blank ones. */
async function headlineOf(logs, locale) {
  const t = (key, values) => words[locale][key].replace(/\{(\w+)\}/g, (_, name) => values[name])
  const views = await Promise.all(logs.map((log) => foldSessionLog(log)))
  const [longest] = views.toSorted((a, b) => b.totals.turns - a.totals.turns)
  return headline(longest.totals, t).join(' · ')
}

/** Starts `dsh web` with `spec` installed and opens its workspace. `prepare` gets the page before it loads. */
export async function openDsh(spec, { files = WORKSPACE, prepare, deviceScaleFactor = 1 } = {}) {
  const executablePath = chromiumPath()
  const dsh = await dshWith(spec, 'web', files)
  let server = await dsh.serve()
  const args = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
  const browser = await chromium.launch({ executablePath, args })
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, deviceScaleFactor, locale: 'en-US' })
  page.setDefaultTimeout(PATIENCE_MS)
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' })
  const composer = page.locator('[data-composer-seat]').getByRole('textbox').and(page.locator(':read-write'))
  const close = async () => {
    await browser.close()
    await server.stop()
    dsh.model.close()
  }

  try {
    // On a machine with no network Chromium says that it is offline, and dsh then waits rather than connect to loopback.
    await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
    await prepare?.(page)
    await page.goto(server.url)
    await button('Continue').click()
    await page.getByRole('textbox', { name: 'Choose workspace' }).click()
    await button('Edit path').click()
    await page.getByRole('textbox', { name: 'Edit path' }).fill(dsh.workspace)
    await page.keyboard.press('Enter')
    await button('Open').click()
    await button('Open').waitFor({ state: 'hidden' })
    await composer.waitFor()
  } catch (error) {
    await close()
    throw error
  }

  const turnEnd = (turn) => page.locator(`[data-chat-flow-key="9:turn-tail${turn}"]`).waitFor({ state: 'attached' })
  const pill = page.locator('.tn-pill')
  const dialog = page.locator('.tn-panel')
  return {
    dsh,
    page,
    errors,
    composer,
    pill,
    dialog,
    button,
    close,
    /** Sends a message, and with `turn` waits for that turn to end. */
    async say(text, turn) {
      await composer.click()
      await page.keyboard.insertText(text)
      await page.keyboard.press('Enter')
      if (turn) await turnEnd(turn)
    },
    turnEnd,
    /** Waits until the pill matches `pattern` and has the figures of the session's log. */
    pillReads: (pattern, locale = 'en') =>
      eventually(async () => {
        const text = await pill.innerText({ timeout: 1000 })
        assert.match(text, pattern)
        assert.equal(text, await headlineOf(dsh.logs(), locale))
      }),
    /** Sets the window's size, and waits until dsh has folded or unfolded its sidebar for it. */
    async resize(width, height = 800) {
      await page.setViewportSize({ width, height })
      await page.waitForFunction(
        (element) => {
          const { left, right } = element.getBoundingClientRect()
          const isMoving = document.getAnimations().some((animation) => animation instanceof CSSTransition)
          return left < 150 === innerWidth < 700 && right <= innerWidth && !isMoving
        },
        await composer.elementHandle(),
      )
    },
    /** Shows the tool calls of the turns that have ended, which the current dsh folds away. */
    async unfoldCalls() {
      const folded = page.locator('[data-chat-flow-kind="turn-process"], [data-chat-group-key]')
      const first = folded.locator('button[aria-expanded="false"]:enabled:visible').first()
      while ((await first.count()) > 0) await first.click()
    },
    async setTheme(colorScheme) {
      await page.emulateMedia({ colorScheme })
      await page
        .locator('body[data-ds-dark-theme]')
        .waitFor({ state: colorScheme === 'dark' ? 'attached' : 'detached' })
    },
    /** Picks Chinese in dsh's settings. */
    async chooseChinese() {
      if (IS_CURRENT) await button('Account menu').click()
      await page.getByRole(IS_CURRENT ? 'menuitem' : 'button', { name: 'Settings', exact: true }).click()
      await button(/English/).click()
      await page.getByRole('menuitem', { name: '中文' }).click()
      await page.getByRole('dialog', { name: '设置' }).waitFor()
      await page.keyboard.press('Escape')
    },
    lines: async () =>
      (await dialog.innerText())
        .replaceAll('?', '')
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    rows: () =>
      dialog
        .locator('tbody tr')
        .evaluateAll((rows) => rows.map((row) => [...row.cells].slice(0, 6).map((cell) => cell.textContent))),
    /** Restarts dsh, with `meanwhile` done while it is down, and opens the session again. */
    async restart(meanwhile) {
      // dsh's page throws if the server goes while it fetches one of its own modules.
      await page.goto('about:blank')
      await server.stop()
      await meanwhile?.()
      server = await dsh.serve()
      await page.goto(server.url)
      await page
        .getByRole('treeitem', { name: /Route planning/ })
        .last()
        .click()
    },
    async screenshot(name, clip) {
      mkdirSync(SCREENSHOTS, { recursive: true })
      await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), clip, animations: 'disabled' })
    },
  }
}
