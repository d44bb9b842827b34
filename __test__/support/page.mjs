// Drives dsh's web page in Chromium.
import { existsSync, mkdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { CACHE } from '../../scripts/shell.mjs'
import { dshWith, hostRequire } from './dsh.mjs'

function chromiumPath() {
  const found =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync)
  if (!found) throw new Error('the browser tests need chromium on PATH, or its path in CHROMIUM')
  return found
}

/** Starts `dsh web` with `spec` installed and opens its workspace. `prepare` gets the page before it loads. */
export async function openDsh(spec, prepare) {
  const executablePath = chromiumPath()
  const dsh = await dshWith(spec, 'web', { 'plan.md': '# Plan\n\nthe right plan\n' })
  let server = await dsh.serve()
  const args = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
  const browser = await hostRequire('playwright-core').chromium.launch({ executablePath, args })
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, deviceScaleFactor: 2, locale: 'en-US' })
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' })
  const close = async () => {
    await browser.close()
    await server.stop()
    dsh.model.close()
  }

  try {
    await prepare?.(page)
    await page.goto(server.url)
    await button('Continue').click()
    await page.getByRole('textbox', { name: 'Choose workspace' }).click()
    await button('Edit path').click()
    await page.getByRole('textbox', { name: 'Edit path' }).fill(dsh.workspace)
    await page.keyboard.press('Enter')
    await button('Open').click()
    await page.getByPlaceholder('Describe what you want to build').waitFor()
  } catch (error) {
    await close()
    throw error
  }

  const pill = page.locator('.tn-pill')
  const dialog = page.locator('.tn-panel')
  return {
    dsh,
    page,
    errors,
    pill,
    dialog,
    button,
    close,
    /** Sends a message, and with `turn` waits for that turn to end. */
    async say(text, turn) {
      await page.locator('textarea:enabled').fill(text)
      await page.keyboard.press('Enter')
      if (turn) await page.locator(`[data-chat-flow-key="9:turn-tail${turn}"]`).waitFor({ state: 'attached' })
    },
    /** The pill's text, once it is `expected` or has had time to be. */
    async pillText(expected) {
      await pill
        .getByText(expected, { exact: true })
        .waitFor({ timeout: 15_000 })
        .catch(() => {})
      return pill.innerText()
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
    async restart() {
      await server.stop()
      server = await dsh.serve()
      await page.goto(server.url)
    },
    async screenshot(name, clip) {
      mkdirSync(join(CACHE, 'screenshots'), { recursive: true })
      await page.screenshot({ path: join(CACHE, 'screenshots', `${name}.png`), clip, animations: 'disabled' })
    },
  }
}
