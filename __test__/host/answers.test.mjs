// The document tools on large inputs: every listing and error is short, and leads to the detail.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { countTokens, loadTokenizer } from '../../index.js'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { toolsIn } from '../support/tools.mjs'

const deepseek = await loadTokenizer(await tokenizerFile(DEEPSEEK))
const repeated = (count, piece) => Array.from({ length: count }, (_, index) => piece(index + 1)).join('')
const topic = (part) => (index) => `## Topic ${part}.${index}\n\n${'Some words here. '.repeat(9)}\n\n`
const LONG_TITLE = 'Why the gauge reads high at spring tides when the wind has been in the west '.repeat(3).trim()
const FILES = {
  'book.md': `${repeated(30, (part) => `# Part ${part}\n\n${repeated(20, topic(part))}`)}# Calibration\n\nTurn the brass screw.\n`,
  'flat.md': `# Log\n\n${repeated(400, (index) => `## ${index}\n\nx\n\n`)}${repeated(300, (index) => `## ${'很长的标题\u009B'.repeat(40)}${index}\n\n${'字'.repeat(200)}\n\n`)}`,
  'titles.md': `## Before you install {#a}\n\n## Install {#b}\n\n## ${LONG_TITLE} once\n\n## ${LONG_TITLE}\n\n# Oven\n## What’s “new”\n# Sink\n## [What's "new"](./a/very/long/address.md) <a id="x"></a>\n`,
  'tool.py': repeated(
    150,
    (index) => `def step_${index}(value):\n${'    value += 1\n'.repeat(17)}    return value\n\n`,
  ),
  'box.py': 'class Box:\n    def open(self): pass\n\nclass Jar:\n    def open(self): pass\n\nrun()\n',
  'wide.py': repeated(80, (index) => `def step_${index}(litres, degrees, minutes, lid, spout, handle, base): pass\n`),
  'broken.js': 'function a() {\n  if (x) {\n}\nfunction b() {}\nfunction c() {}\n',
  'io.go': 'package io\nfunc (r *Reader) Close() {}\nfunc (w *Writer) Close() {}\n',
  'rows.csv': `id,pier,depth\n${repeated(9000, (index) => `${index},north,12.5\n`)}`,
  'plain.log': repeated(3000, (index) => `${index} the pump ran for a minute and then it stopped\n`),
  'huge.py': 'def a():\n    pass\n'.repeat(240_000),
}
const { call, text, root } = await toolsIn(FILES, { locale: 'en' })
const lineOf = async (args) => (await call('extract_section', args)).value.section.startLine

for (const [locale, pageBytes] of [
  ['en', 50_000],
  ['zh', 50_000],
  ['zh', 4000],
]) {
  test(`in ${locale} within ${pageBytes} bytes, each page of a listing is short, and the pages hold every row`, async () => {
    const tools = await toolsIn(root, { locale, pageBytes })
    for (const [name, args, key] of [
      ['extract_section', { file: 'book.md' }, 'headings'],
      ['extract_section', { file: 'book.md', level: 2 }, 'headings'],
      ['extract_section', { file: 'flat.md' }, 'headings'],
      ['split_by_headings', { file: 'flat.md', budget: 100 }, 'sections'],
      ['split_text', { file: 'flat.md', budget: 1000 }, 'chunks'],
    ]) {
      const lines = []
      for (let page = 1, pages = 1; page <= pages; page++) {
        const { value, text } = await tools.call(name, { ...args, page })
        assert.ok(
          countTokens(text, deepseek) <= 1500 && Buffer.byteLength(text) <= pageBytes,
          `${name} ${page}: ${text}`,
        )
        assert.ok(page === 1 || value.pages === pages)
        pages = value.pages
        lines.push(...value[key].map((row) => row.startLine))
        if (page === pages)
          assert.deepEqual([lines.length, new Set(lines).size], Array(2).fill(value.listed ?? value.count))
      }
    }
    for (const args of [
      { file: 'flat.md', title: '很长的标题'.repeat(9000) },
      { file: 'x'.repeat(90_000) },
      { ['y'.repeat(9000)]: 1 },
    ]) {
      const { text, isError } = await tools.call('extract_section', args)
      assert.ok(isError && countTokens(text, deepseek) <= 1500 && Buffer.byteLength(text) <= pageBytes, text)
    }
  })

  test(`in ${locale} within ${pageBytes} bytes, the pages of a text join back into it`, async () => {
    const tools = await toolsIn(root, { locale, pageBytes })
    let joined = ''
    for (let page = 1, pages = 2; page <= pages; page++) {
      const { value, text } = await tools.call('extract_section', { file: 'flat.md', title: 'Log', page })
      assert.ok(Buffer.byteLength(text) <= pageBytes)
      ;[joined, pages] = [joined + value.text, value.pages]
    }
    assert.equal(joined, FILES['flat.md'])
  })
}

test('a large outline shows the levels that fit and what each row hides, and a line goes down', async () => {
  const lines = (await text('extract_section', { file: 'book.md' })).split('\n')
  assert.equal(lines[0], 'Outline: 631 headings, of which the outer 31 are listed')
  assert.match(lines[1], /split_by_headings lists what is in it/)
  assert.match(lines[3], /^83 Part 2 ~\d+ \+20$/)
  const inside = await call('split_by_headings', { file: 'book.md', line: 83 })
  assert.deepEqual(inside.value.sections.map((section) => section.title).slice(0, 3), [
    'Part 2',
    'Topic 2.1',
    'Topic 2.2',
  ])
  const { value } = await call('count_tokens', { file: 'book.md', title: 'Part 2' })
  assert.deepEqual([value.tokens, inside.value.count], [inside.value.tokens, 21])
})

test('every function of a 3,000-line file is in one outline, and one is fetched by name', async () => {
  const { value } = await call('extract_section', { file: 'tool.py' })
  assert.deepEqual([value.headings.length, value.pages], [150, 1])
  assert.match(
    await text('extract_section', { file: 'tool.py', title: 'step_14' }),
    /^Definition: step_14 \| lines 261-279\nEstimated tokens: ~\d+\n[^]*\n\ndef step_14\(/,
  )
})

test('an outline of source has signatures, drops them before any row, and names a line that it could not parse', async () => {
  assert.match(
    await text('extract_section', { file: 'box.py' }),
    /^Outline: 4 definitions\n- class Box \| lines 1-2 .*\n {2}- def open\(self\) \|/,
  )
  const long = await call('extract_section', { file: 'wide.py' })
  assert.deepEqual([long.value.headings.length, long.value.pages, long.text.includes('litres')], [80, 1, false])
  for (const title of [null, 'a'])
    assert.match(await text('extract_section', { file: 'broken.js', title }), /^Could not parse lines? \d/m)
  assert.doesNotMatch(await text('extract_section', { file: 'broken.js', title: 'c' }), /Could not parse/)
})

test('an unknown title gets the nearest ones, and then the sections that hold its words', async () => {
  assert.match(
    await text('extract_section', { file: 'book.md', title: 'Calibartion' }),
    /nearest titles:\n- \[H1\] Calibration \| line=2461\n/,
  )
  assert.match(
    await text('extract_section', { file: 'book.md', title: 'Brass screw' }),
    /holds the words:\n- \[H1\] Calibration \| line=2461\n/,
  )
})

test('a title matches as a reader sees it, and as the outline shows it', async () => {
  const file = 'titles.md'
  assert.equal(await lineOf({ file, title: 'Install' }), 3)
  assert.equal(await lineOf({ file, title: LONG_TITLE }), 7)
  assert.equal(await lineOf({ file, title: 'oven > what\'s "new"' }), 10)
  assert.equal(await lineOf({ file, title: 'Sink > What’s “new”' }), 12)
  assert.equal(await lineOf({ file: 'box.py', title: 'Jar.open' }), 5)
  assert.equal(await lineOf({ file: 'io.go', title: 'Writer.Close' }), 3)
  const { headings } = (await call('extract_section', { file })).value
  assert.deepEqual(
    [headings[1].title, headings[2].title.at(-1), headings.at(-1).title],
    ['Install', '…', 'What\'s "new"'],
  )
  for (const { title, level, startLine } of headings)
    assert.equal(await lineOf({ file, title: `[H${level}] ${title}`, line: startLine }), startLine)
})

test('a line gives text that holds it, or an error', async () => {
  assert.match(
    await text('extract_section', { text: '# A\n## B\nx\n# C\ny\n', line: 5, level: 2 }),
    /^Error: no section of level 2 holds line 5/,
  )
  assert.match(await text('extract_section', { file: 'plain.log', line: 2142 }), /^2142 the pump/m)
  assert.match(
    await text('extract_section', { file: 'plain.log', line: 3001 }),
    /line 3001 is out of range: the last is 3000/,
  )
  assert.match(
    await text('extract_section', { file: 'box.py', line: 7 }),
    /\(between definitions\) \| lines 6-7[^]*\nrun\(\)/,
  )
})

test('a line in a long text under no heading gives the lines around it, with their range', async () => {
  const long = `${FILES['plain.log']}# Last\n`
  for (const args of [{ file: 'plain.log' }, { text: long }]) {
    for (const line of [1, 700, 3000]) {
      const { value, text } = await call('extract_section', { ...args, line })
      const { startLine, endLine, est } = value.section
      assert.equal(
        value.text,
        `${long
          .split('\n')
          .slice(startLine - 1, endLine)
          .join('\n')}\n`,
      )
      assert.ok(est > 300 && est <= 400 && startLine <= line && line <= endLine && endLine <= 3000, text)
      assert.ok(text.startsWith(`Section: (around line ${line}) | lines ${startLine}-${endLine}\n`), text)
    }
  }
  const wide = `${'tea '.repeat(2000)}\n`
  const { value } = await call('extract_section', { text: wide.repeat(3), line: 2 })
  assert.deepEqual([value.text, value.pages, value.section.endLine], [wide.slice(0, 2000), 5, 2])
})

test('every tool agrees on where a section ends', async () => {
  const args = { text: '## Sec\n\n| a |\n|---|\n| 1 |\n---\n\nmore\n', title: 'Sec' }
  for (const name of ['count_tokens', 'split_text', 'extract_section', 'split_by_headings'])
    assert.equal((await call(name, args)).value.section.endLine, 8)
})

test("a fetched chunk of a CSV comes with the file's header", async () => {
  const { count } = (await call('split_text', { file: 'rows.csv' })).value
  assert.match(
    await text('split_text', { file: 'rows.csv', chunk: count }),
    /header:\nid,pier,depth\n\n\d+,north[^]*9000,north,12\.5\n$/,
  )
})

test('an empty outline says why', async () => {
  assert.match(
    await text('extract_section', { file: 'book.md', level: 6 }),
    /no heading has level 6; the levels are 1, 2$/,
  )
  assert.match(await text('extract_section', { file: 'huge.py' }), /cannot be outlined\.\n.*over 4 MiB.*plain text/)
  for (const title of [null, 'pump'])
    assert.match(
      await text('extract_section', { file: 'plain.log', title }),
      /cannot be outlined\.\nfind_passages searches it/,
    )
  assert.match(await text('extract_section', { text: 'tea' }), /^Outline: no headings\n/)
})

test('a parameter that a tool does not have is refused, with those that it has', async () => {
  assert.match(
    await text('count_tokens', { file: 'box.py', heading: 'x' }),
    /no parameter heading\. .* text, file, encoding, title, line\.$/,
  )
  assert.match(await text('split_text', { file: 'box.py', max_tokens: 500 }), /no parameter max_tokens\. .*budget/)
})

test('the CJK share counts Korean and Japanese too', async () => {
  assert.match(await text('count_tokens', { text: '안녕하세요 こんにちは𠮷🦉' }), /CJK characters: 11 \(84\.6%\)/)
})
