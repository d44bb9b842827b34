// Chunks that stand alone, and chunks of a file.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { countTokens, splitByBudget, splitFile } from '../../index.js'
import { folderWith } from '../support/files.mjs'

const HEADER = '| pier | depth |\n|---|---|\n'
const MANUAL = `# Port\n\nIntro.\n\n## Piers\n\n${HEADER}${'| north | 12 m |\n'.repeat(40)}\n### Notes\n\nFew.\n\n## Code\n\n\`\`\`sh\n${'sound the horn\n'.repeat(60)}\`\`\`\n`

/** The distinct prefixes, once every chunk has been checked. */
function prefixes(text, budget, options) {
  const chunks = splitByBudget(text, budget, { context: true, ...options })
  assert.equal(chunks.map((chunk) => chunk.text).join(''), text)
  for (const { prefix, text, est } of chunks) {
    assert.equal(est, countTokens(prefix + text))
    assert.ok(est <= budget && countTokens(prefix) <= budget / 2)
  }
  return [...new Set(chunks.map((chunk) => chunk.prefix))]
}

test('breakAt starts a chunk at each heading of that level or higher, and no overlap crosses it', () => {
  const starts = (breakAt) =>
    splitByBudget(MANUAL, 5000, { breakAt, overlap: 50 }).map((chunk) => chunk.text.split('\n')[0])
  assert.deepEqual(starts(1), ['# Port'])
  assert.deepEqual(starts(2), ['# Port', '## Piers', '## Code'])
  assert.deepEqual(starts(3), ['# Port', '## Piers', '### Notes', '## Code'])
  assert.equal(splitByBudget('\n\n# A\n', 50, { breakAt: 1 }).length, 1)
})

test('a prefix is the heading path, and the header or fence that the chunk starts under', () => {
  assert.deepEqual(
    prefixes(MANUAL, 100, { breakAt: 2 }).filter((prefix) => !prefix.includes('Notes')),
    ['Port\n\n', 'Port > Piers\n\n', `Port > Piers\n\n${HEADER}`, 'Port > Code\n\n', 'Port > Code\n\n```sh\n'],
  )
  assert.equal(splitByBudget(MANUAL, 100, { markdown: true })[1].prefix, undefined)
})

test("a CSV's header is its prefix, even under a title; an HTML table's is its first row", () => {
  const rows = '1;north;12\n'.repeat(60)
  for (const above of ['', 'sep=;\n', 'Depths of 2026;;\n;;\n', '"Depths; by pier";;\n'])
    assert.deepEqual(prefixes(`${above}id;pier;depth\n${rows}`, 60, { filename: 'a.csv' }), ['', 'id;pier;depth\n'])
  const table = `<table><tr><th>pier</th></tr>${'<tr><td>north</td></tr>'.repeat(40)}</table>`
  assert.deepEqual(prefixes(table, 60, { filename: 'a.html' }), ['', '<table><tr><th>pier</th></tr>\n'])
})

test('a header is whole, however its format writes it, and titles lose their markup', () => {
  for (const [filename, opening, row, closing = ''] of [
    ['a.csv', ',depth\n', '0,12\n'],
    ['a.csv', '# of piers,name\n', '1,north\n'],
    ['a.html', '<table><thead><tr><th>a</th></tr><tr><th>b</th></tr></thead>', '\n<tr><td>1</td></tr>'],
    ['a.adoc', '|===\n|pier |depth\n', '|north |12\n', '|===\n'],
    ['a.md', '| pier |\n+======+\n', '| one  |\n+------+\n'],
    ['a.md', '    ```sh\n', '    sound the horn\n', '    ```\n'],
  ])
    assert.equal(
      prefixes(opening + row.repeat(80) + closing, 80, { filename })
        .at(-1)
        .trimEnd(),
      opening.trimEnd(),
    )
  assert.deepEqual(prefixes('# <span id="page-0-0"></span>**Port**\n\nText.\n', 80), ['Port\n\n'])
})

test('a prefix over half the budget loses its outer titles, and then its end', () => {
  const text = `# ${'Outer title '.repeat(20)}\n\n## Inner\n\n${'Some words here. '.repeat(40)}`
  const [shortened, inner] = prefixes(text, 40)
  assert.match(shortened, /^Outer title .{10,150}\n\n$/)
  assert.equal(inner, 'Inner\n\n')
})

test('splitFile gives what splitByBudget gives for the same text and name', async () => {
  const root = folderWith({ 'a.md': MANUAL, 'gbk.txt': Buffer.from('b5dad2bbd5c220c9bd0a0ac9bdcbae', 'hex') })
  for (const options of [{}, { overlap: 10, breakAt: 2, context: true, counter: 'classic' }, { markdown: false }])
    assert.deepEqual(
      await splitFile(join(root, 'a.md'), 80, options),
      splitByBudget(MANUAL, 80, { filename: 'a.md', ...options }),
    )
  const [chunk] = await splitFile(join(root, 'gbk.txt'), 80, { encoding: 'gb18030' })
  assert.deepEqual([chunk.text, chunk.headings], ['第一章 山\n\n山水', ['第一章 山']])
  await assert.rejects(splitFile(join(root, 'gbk.txt'), 80), { code: 'ERR_FILE', reason: 'not-utf8' })
  await assert.rejects(splitFile(join(root, 'a.md'), 80, { signal: AbortSignal.abort() }), { name: 'AbortError' })
})
