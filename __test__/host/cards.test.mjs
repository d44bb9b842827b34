// What the tools give their cards, which dsh checks and then stores in the session's log.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { toolsIn } from '../support/tools.mjs'

const MANY = Array.from({ length: 3000 }, (_, index) => `## ${index} ${'𝒳'.repeat(index % 200)}\n\nSome text.\n`)
const TABLE = `| a | b |\n|---|---|\n${'| one | two |\n'.repeat(200)}`
const FILES = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`d${index % 40}/${index}.txt`, 'abcd']))
const { call, root } = await toolsIn({ 'many.md': MANY.join('\n'), 'table.md': TABLE, 'empty.md': '', ...FILES }, {})

test('however large the answer, a card has under 16 KB, and none of the text that the model was given', async () => {
  const file = 'many.md'
  for (const [name, args] of [
    ['extract_section', { file }],
    ['split_by_headings', { file, budget: 5 }],
    ['split_text', { file, budget: 9000 }],
    ['split_text', { file, budget: 9000, chunk: 2 }],
    ['find_passages', { query: 'some text', budget: 12_000 }],
    ['budget_overview', { files: '.', budget: 10 }],
    ['budget_overview', { files: '.', page: 2 }],
  ]) {
    const { isError, text, meta } = await call(name, args)
    assert.ok(!isError, text)
    assert.ok(Buffer.byteLength(JSON.stringify(meta)) < 16_000 && !JSON.stringify(meta).includes('Some text.\\n'), name)
  }
})

test("a card finds a chunk's own text in the result, after the header that is repeated above it", async () => {
  const { text, value, meta } = await call('split_text', { file: 'table.md', budget: 100, chunk: 3 })
  assert.match(text, /\| a \| b \|/)
  assert.deepEqual([text.slice(meta.text.start, meta.text.end), meta.text.of], [value.chunks[0].text, text.length])
  assert.equal(meta.path, join(root, 'table.md'))
})

test('a list says how many more there truly are, on any page', async () => {
  const file = 'many.md'
  for (const [name, args, key] of [
    ['extract_section', { file }, 'headings'],
    ['split_by_headings', { file }, 'sections'],
    ['split_text', { file, budget: 9000 }, 'chunks'],
  ]) {
    const [first, second] = [await call(name, args), await call(name, { ...args, page: 2 })]
    const rowsIn = ({ meta: { listing } }) => listing.parts.length + listing.more
    assert.equal(rowsIn(first), first.value.count, name)
    assert.equal(rowsIn(second), first.value.count - first.value[key].length, name)
    assert.equal(second.meta.listing.parts[0].lines[0], second.value[key][0].startLine, name)
  }
  const { files } = (await call('budget_overview', { files: '.' })).meta
  assert.equal(files.parts.length + files.more, 303)
})

test('an empty file has a card', async () => {
  assert.equal((await call('count_tokens', { file: 'empty.md' })).meta.tokens, 0)
  assert.deepEqual((await call('split_text', { file: 'empty.md' })).meta.listing, { parts: [], more: 0 })
})
