// The tools' cards in the real `dsh web`.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { constants, zstdCompressSync } from 'node:zlib'
import { ROOT } from '../../scripts/shell.mjs'
import { CURRENT, IS_CURRENT } from '../support/dsh.mjs'
import { readRows } from '../support/events.mjs'
import { HANDBOOK } from '../support/handbook.mjs'
import { fitsAcross, lowestContrast } from '../support/looks.mjs'
import { calling, callingInSteps } from '../support/model.mjs'
import { eventually, openDsh } from '../support/page.mjs'

const MARKUP = '<img src=x onerror=alert(1)> {count}'
const HOSTILE = `# \`${MARKUP}\` ${'w'.repeat(300)}\n\n<script>alert(1)</script> **not bold**\n`
const DEEP = 'odd/packages/controller/firmware/documentation/reference/temperature/schedules'
const ODD = {
  'odd/hostile.md': HOSTILE,
  [`${DEEP}/steps.md`]: Array.from({ length: 700 }, (_, index) => `## Step ${index}\n`).join('\n'),
  'odd/long.md': '## Cone\n\n'.repeat(1250),
  'odd/pump.py': 'def prime(litres: int):\n    open_valve()\n\n\ndef drain(:\n    pass\n\n\ndef rest():\n    pass\n',
  'odd/unparsed.js': '['.repeat(200_000),
  ...Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`odd/many/${index}.txt`, 'Cone six. '.repeat(50)])),
}
const web = await openDsh(ROOT, { files: { ...HANDBOOK, ...ODD } })
const { dsh, page, say, screenshot, errors } = web
after(web.close)

const printer = await page.context().browser().newPage()
await printer.setContent(
  '<h1>Wheel</h1><p>Oil the bearing.<h1 style="break-before: page">Pedal</h1><p>Tighten the spring.',
)
await printer.pdf({ path: join(dsh.workspace, 'odd/wheel.pdf'), outline: true, tagged: true })
await printer.close()

const file = 'manual.md'
const N = '~[\\d,]+'
/** Each call, and its row in English. */
const CASES = {
  count: [['count_tokens', { file }], `Count · manual.md · ${N} tokens`],
  outline: [['extract_section', { file }], 'Outline · manual.md · 9 headings'],
  section: [['extract_section', { file, title: 'clean' }], `Section · manual.md · Cleaning · ${N} tokens`],
  chunks: [['split_text', { file, budget: 1500 }], 'Split · manual.md · \\d chunks · up to 1,500 tokens each'],
  chunk: [['split_text', { file, budget: 1500, chunk: 2 }], `Chunk · manual.md · 2 of \\d · ${N} tokens`],
  sections: [
    ['split_by_headings', { file, budget: 1000 }],
    `Sections · manual.md · 5 sections · ${N} tokens · 1 over budget`,
  ],
  overview: [
    ['budget_overview', { files: 'docs, logs, manual.md', budget: 12_000 }],
    `Budget · docs, logs, manual.md · 5 files · ${N} tokens · ${N} over budget`,
  ],
  within: [['count_tokens', { file, title: 'Glaze' }], `Count · manual.md · Glaze · ${N} tokens`],
  inline: [['count_tokens', { text: MARKUP }], `Count · “<img src=x onerror=alert\\(1\\)> \\{count\\}” · ${N} tokens`],
  hostile: [['extract_section', { file: 'odd/hostile.md', line: 1 }], 'Section · odd/hostile.md · .?<img src=x .*'],
  failed: [['extract_section', { file: `${DEEP}/gone.md` }], `Outline · ${DEEP}/gone.md · no such file or folder`],
  long: [['extract_section', { file: `${DEEP}/steps.md` }], 'Outline · .*steps.md · 700 headings · .*'],
  matches: [['extract_section', { file: `${DEEP}/steps.md`, title: 'tep 69' }], 'Section · .* · 10 more matched'],
  lackedLevel: [['extract_section', { file, level: 5 }], 'Outline · manual.md · no heading of level 5'],
  unparsed: [['extract_section', { file: 'odd/unparsed.js' }], 'Outline · odd/unparsed.js · could not be outlined'],
  records: [['split_text', { file: 'logs/firings.csv', budget: 60, chunk: 2 }], 'Chunk · logs/firings.csv · 2 of .*'],
  around: [['extract_section', { file: 'logs/firings.csv', line: 300 }], 'Section · .* · around line 300 · .*'],
  source: [['extract_section', { file: 'odd/pump.py' }], 'Outline · odd/pump.py · \\d definitions'],
  pdf: [['extract_section', { file: 'odd/wheel.pdf' }], 'Outline · odd/wheel.pdf · 2 headings'],
  found: [
    ['find_passages', { query: 'open valve, tighten spring, zeppelin' }],
    `Find · “open.*” · 2 passages · ${N} tokens`,
  ],
  notFound: [['find_passages', { query: 'zeppelin' }], 'Find · “zeppelin” · no passage'],
  sourceOver: [['budget_overview', { files: 'odd/*.py, odd/*.js', budget: 10 }], 'Budget · .* over budget'],
  crowded: [['budget_overview', { files: 'odd/many', budget: 1000 }], `Budget · odd/many · 30 files · .* over budget`],
  incomplete: [['budget_overview', { files: 'docs, manaul.md', budget: 90_000 }], 'Budget · .* tokens · incomplete'],
  mistyped: [['split_text', { file: 7 }], 'Split · .*file.*'],
}
const NAMES = Object.keys(CASES)
const card = (name) => page.locator('.tn-card').nth(NAMES.indexOf(name))
const rowOf = (name) => card(name).locator('[data-disclosure-row]')
const cellsOf = (table) =>
  table.locator('tr').evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)))

/** Opens every card, and dsh's own, in a window that is tall enough for a picture of them all. */
async function openAll() {
  await web.turnEnd(1)
  await web.unfoldCalls()
  await page.addStyleTag({ content: '[data-chat-group-key] :not([data-tool] *) { max-height: none !important }' })
  await page.locator('[data-tool] [data-disclosure-row]').evaluateAll((rows) => rows.forEach((row) => row.click()))
  await eventually(async () => assert.ok((await page.locator('.tn-body').count()) >= NAMES.length))
}

await say(calling(['read', { file_path: 'odd/long.md' }], ...Object.values(CASES).map(([call]) => call)), 1)

test('each row says what was asked and what was found', async () => {
  await web.unfoldCalls()
  for (const [name, [, expected]] of Object.entries(CASES))
    assert.match(await rowOf(name).textContent(), new RegExp(`^${expected}$`))
  await screenshot('card-rows')
})

test('an outline is a tree, and sections have their shares', async () => {
  await web.resize(1100, 6800)
  await openAll()
  const lefts = await card('outline')
    .locator('tr bdi')
    .evaluateAll((names) => names.map((name) => Math.round(name.getBoundingClientRect().left)))
  const depths = [...new Set(lefts)].sort((a, b) => a - b)
  assert.deepEqual(
    lefts.map((left) => depths.indexOf(left)),
    [0, 1, 2, 2, 1, 2, 2, 1, 1],
  )
  assert.deepEqual((await cellsOf(card('outline')))[1].slice(0, 2), ['Installing', 'lines 5–16'])

  const firing = card('sections').locator('tr', { hasText: 'over budget' })
  const [bar, filled] = await firing
    .locator('.tn-share, .tn-share > span')
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().width))
  const [name, , , , share] = await firing.locator('th, td').allTextContents()
  assert.match(name, /^Firing/)
  assert.ok(Math.abs((100 * filled) / bar - parseFloat(share)) < 1)
})

test("an overview gives the budget's verdict, a tree and what was skipped", async () => {
  const text = await card('overview').locator('.tn-body').innerText()
  for (const part of [/% of 12,000 tokens/, /It fits without \w/, /Skipped 1: binary/]) assert.match(text, part)
  const tree = await cellsOf(card('overview').getByRole('table', { name: 'Where the tokens are' }))
  const names = tree.map(([path]) => path)
  assert.deepEqual(names.slice(names.indexOf('docs/')).slice(0, 5), [
    'docs/',
    'glazes/',
    'celadon.md',
    'tenmoku.md',
    'safety.md',
  ])
})

test("dsh's own card for a read that got a hint is as it was", CURRENT, async () => {
  assert.match(dsh.model.toolResults()[0], /call extract_section/)
  const text = await page.locator('[data-tool="read"]').innerText()
  assert.match(text, /Showing 2,?000 of 2,?500 lines/)
  assert.doesNotMatch(text, /extract_section/)
})

test("Copy gives a section's own text, and what a file holds stays text", async () => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await card('hostile').getByRole('button', { name: 'Copy' }).click()
  await eventually(async () => assert.equal(await page.evaluate(() => navigator.clipboard.readText()), HOSTILE))
  assert.equal(await card('hostile').locator('pre').textContent(), HOSTILE)
  assert.equal(await page.locator('.tn-card :is(img, script)').count(), 0)
})

test('an error opens to what was asked and what the model was told', async () => {
  assert.match(
    await card('failed').locator('.tn-body').innerText(),
    /\{"file":".*gone.md"\}[^]*Error: .*gone.md: no such/,
  )
})

test('a card says what the model was told of the limits of a result', async () => {
  for (const [name, expected] of Object.entries({
    long: /and 640 more/,
    matches: /Also matched\s+Step 690\s+line 1381/,
    lackedLevel: /level 5.*1, 2, 3/,
    unparsed: /plain text/,
    source: /line 5[^]*def prime\(litres: int\)/,
    pdf: /Wheel\s+page 1\s[^]*Pedal\s+page 2\s/,
    found: /zeppelin/,
    notFound: /zeppelin/,
    sourceOver: /find_passages/,
    records: /It starts under\s+date,cone,hours/,
    crowded: /It fits without .* and \d+ more/,
    incomplete: /Not counted: manaul.md \(no such file or folder\)/,
  }))
    assert.match(await card(name).locator('.tn-body').innerText(), expected)
  assert.doesNotMatch(await card('incomplete').innerText(), /fits/)
})

test("a long path keeps the file's name and an error's reason in sight, and has a tooltip", async () => {
  for (const width of [1280, 500]) {
    await web.resize(width, 7600)
    for (const name of ['long', 'failed']) {
      assert.ok(await fitsAcross(rowOf(name).locator('.tn-path > :last-child')), `${name} at ${width}`)
      assert.ok((await rowOf(name).locator('.tn-subject').getAttribute('title')).startsWith(DEEP))
    }
    assert.ok(await fitsAcross(rowOf('failed').locator('.tn-outcome')), `at ${width}`)
  }
})

test('at 500 px the lines, their links and the verdict stay', async () => {
  assert.ok(await fitsAcross(rowOf('incomplete').locator('.tn-ruling')))
  assert.equal(
    await card('outline')
      .getByRole('button', { name: /^lines/ })
      .count(),
    9,
  )
  await screenshot('cards-500')
  await web.resize(1100, 6800)
})

test('the bodies can be read in both themes, and fit a 360 px window', async () => {
  for (const theme of ['dark', 'light']) {
    await web.setTheme(theme)
    for (const name of ['count', 'outline', 'section', 'sections', 'overview'])
      assert.ok((await lowestContrast(card(name).locator('.tn-body'))) >= 4.5, `${name}, ${theme}`)
    await screenshot(`cards-${theme}`)
  }
  await web.resize(360, 7600)
  for (const part of await page.locator('.tn-card, .tn-content').all()) assert.ok(await fitsAcross(part))
  await screenshot('cards-narrow')
  await web.resize(1100, 6800)
})

test('a link opens the file that was read, wherever the model has gone since', CURRENT, async () => {
  const moveTo = (cd) => [['working_directory', { cd }]]
  await say(callingInSteps(moveTo('docs'), [['count_tokens', { file: 'safety.md' }]], moveTo('..')), 2)
  await web.unfoldCalls()
  await page.locator('.tn-card').getByRole('button', { name: 'safety.md', exact: true }).click()
  await page.getByRole('heading', { name: 'Safety' }).waitFor()
})

test('a passage stands under its place, and links to its lines', CURRENT, async () => {
  const passage = (name) => card('found').locator('.tn-passage', { hasText: name })
  assert.match(await passage('wheel.pdf').innerText(), /pages? (1–)?2\s[^]*Tighten the spring\./)
  assert.match(await passage('pump.py').locator('pre').textContent(), /^def prime.*\n {4}open_valve\(\)/)
  await passage('pump.py')
    .getByRole('button', { name: /^lines 1–/ })
    .click()
  await page
    .getByText('def rest')
    .filter({ hasNot: page.locator('.tn-card') })
    .last()
    .waitFor()
  await page.getByRole('tab', { name: /pump\.py/ }).waitFor()
})

test('a PDF that read refuses gets a hint with its outline or the call to make', async () => {
  await say(calling(['read', { file_path: 'odd/wheel.pdf' }]), IS_CURRENT ? 3 : 2)
  assert.match(dsh.model.toolResults().at(-1), /^Error: cannot read .*\n\n[^]*call extract_section/)
})

test('in a Chinese browser the cards are Chinese, though no language was picked', async () => {
  await page.addInitScript(() => {
    if (location.host && sessionStorage.isChinese)
      Object.defineProperties(navigator, { language: { value: 'zh-CN' }, languages: { value: ['zh-CN'] } })
  })
  await page.evaluate(() => (sessionStorage.isChinese = 'yes'))
  await page.reload()
  await openAll()
  assert.equal(await rowOf('outline').textContent(), '大纲 · manual.md · 9 个标题')
  assert.match(await card('overview').innerText(), /已跳过 1 项：二进制文件/)
  assert.match(await card('unparsed').locator('.tn-body').innerText(), /纯文本/)
  await screenshot('cards-zh')
  if (IS_CURRENT) {
    await say(calling(['count_tokens', { file: 'gone.md' }]), 4)
    assert.match(dsh.model.toolResults().at(-1), /gone\.md: .*不存在/)
  }
  await page.evaluate(() => sessionStorage.removeItem('isChinese'))
})

/** Restarts dsh with other data for the cards in its log. `metaOf` is given the name of each card's case. */
async function restartWith(metaOf) {
  function withOtherMeta(row) {
    const index = /"call_1_(\d+)"/.exec(JSON.stringify(row))?.[1]
    const other = (key, value) => (key === 'meta' && value?.counter ? metaOf(NAMES[index - 1]) : value)
    return `${JSON.stringify(row, other)}\n`
  }
  const frame = (rows) =>
    zstdCompressSync(rows.map(withOtherMeta).join(''), { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
  await web.restart(() => {
    for (const log of dsh.logs()) {
      const [header, ...rows] = readRows(log)
      if (rows.length > 0) writeFileSync(log, Buffer.concat([frame([header]), frame(rows)]))
    }
  })
}

test('the first cards that were stored still draw', async () => {
  const stored = JSON.parse(readFileSync(join(ROOT, '__test__/fixtures/stored-cards.json'), 'utf8'))
  await restartWith((name) => stored[name])
  await openAll()
  for (const name of Object.keys(stored))
    assert.match(await rowOf(name).textContent(), new RegExp(`^${CASES[name][1]}$`))
  const names = async (name) => (await cellsOf(card('overview').getByRole('table', { name }))).map(([path]) => path)
  assert.deepEqual((await names('Folders')).sort(), ['docs', 'docs/glazes', 'logs'])
  assert.equal((await names('Files')).length, 5)
  assert.match(await card('overview').innerText(), /It fits without \w[^]*Skipped 1: binary/)
  assert.deepEqual((await cellsOf(card('outline')))[1].slice(0, 2), ['Installing', 'lines 5–16'])
  assert.match(await card('section').locator('pre').textContent(), /## Cleaning\n/)
})

test('results from before there were cards show as text', async () => {
  // Release 0.1.0 wrote the same events, without `meta`.
  await restartWith(() => undefined)
  await openAll()
  assert.match(await rowOf('count').textContent(), /^Count · manual.md · Estimated tokens: ~\d+/)
  assert.match(await card('section').locator('pre').textContent(), /\n## Cleaning\n/)
})

test('the page threw no error', () => assert.deepEqual(errors, []))
