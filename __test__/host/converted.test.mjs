// Documents through the tools and the command.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { linesAt, pdf, pptx, row, shape, xlsx } from '../support/documents.mjs'
import { cli } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const numbers = Array.from({ length: 12 }, (_, index) => index + 1)
const pages = numbers.map((number) => (number === 5 ? '/Picture Do' : linesAt([`Words of leaf ${number}.`])))
const { root, text, call } = await toolsIn(
  {
    'book.pdf': pdf(pages, { bookmarks: [{ title: 'All', page: 1 }] }),
    'deck.pptx': pptx(numbers.map((number) => shape(`Topic ${number}`, true) + shape(`Point ${number}.`))),
    'sales.xlsx': xlsx({
      North: row(['City', 'Sum']) + row(['Oslo', 1]),
      South: row(['City', 'Sum']) + row(['Lima', 2]),
    }),
    'scan.pdf': pdf(['/Picture Do']),
  },
  { counter: 'classic', locale: 'en' },
)

test('a page, a slide and a sheet can each be fetched by name', async () => {
  for (const [file, title, wanted, unwanted] of [
    ['book.pdf', 'page 11', 'leaf 11.', /leaf (10|12)/],
    ['deck.pptx', 'slide 1', 'Point 1.', /Point (2|1\d)/],
    ['deck.pptx', 'Topic 1', 'Point 1.', /Point (2|1\d)/],
    ['sales.xlsx', 'South', '| Lima | 2 |', /Oslo/],
  ]) {
    const answer = await text('extract_section', { file, title })
    assert.ok(answer.includes(wanted), answer)
    assert.doesNotMatch(answer, unwanted)
  }
})

test('an overview counts the documents, and names the one that it could not read', async () => {
  const { value, text: answer } = await call('budget_overview', { files: '.' })
  assert.deepEqual(
    value.skipped.map(({ path, reason }) => [path, reason]),
    [['scan.pdf', 'scanned']],
  )
  assert.match(answer, /3 files/)
  assert.match(answer, /scanned/)
})

test('the command prints the text, and fails with the reason', () => {
  assert.match(cli(['text', 'sales.xlsx'], { cwd: root }).stdout, /^# North\n\n\| City \| Sum \|\n/)
  const { status, stderr } = cli(['text', 'scan.pdf'], { cwd: root })
  assert.notEqual(status, 0)
  assert.match(stderr, /scan\.pdf: .*OCR/)
})
