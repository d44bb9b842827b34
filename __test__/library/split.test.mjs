import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { countTokens, splitByBudget } from '../../index.js'

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index)
const repeated = (count, piece) =>
  range(0, count - 1)
    .map(piece)
    .join('')

for (const counter of ['classic', 'calibrated']) {
  /** The chunks' texts, once what holds for every split has been checked. */
  function split(text, budget, options) {
    const lineAt = (offset) => text.slice(0, offset).split('\n').length
    return splitByBudget(text, budget, { counter, ...options }).map((chunk) => {
      assert.equal(chunk.text, text.slice(chunk.start, chunk.end))
      assert.deepEqual([chunk.startLine, chunk.endLine], [lineAt(chunk.start), lineAt(chunk.end - 1)])
      assert.equal(chunk.est, countTokens(chunk.text, counter))
      assert.ok(chunk.est <= budget)
      return chunk.text
    })
  }

  describe(`splitting by the ${counter} counter`, () => {
    test('empty text gives no chunks', () => assert.deepEqual(split('', 50), []))

    test('neither a cut nor an overlap falls inside a surrogate pair', () => {
      for (const budget of [50, 51, 53]) {
        for (const overlap of [0, 7])
          assert.ok(split(`k${'🦉𠮷'.repeat(400)}`, budget, { overlap }).every((chunk) => chunk.isWellFormed()))
      }
    })

    test('overlap counts against the budget, and repeats whole words', () => {
      const text = repeated(
        30,
        (index) => `Crate ${index} left the harbour before dawn and reached the depot by noon.\n\n`,
      )
      for (const overlap of [10, 40, 5000]) {
        const chunks = split(text, 60, { overlap })
        assert.ok(chunks.join('').length > text.length)
        for (const chunk of chunks) assert.match(text, new RegExp(`(^|\\s)${chunk.slice(0, 20)}`))
      }
    })

    test('text that fits gets no extra chunk of overlap', () => {
      const text =
        'The kiln cools overnight. Glaze goes on the next morning. Shelves are restacked before the second firing begins.'
      assert.deepEqual(split(text, 50, { overlap: 40 }), [text])
    })

    test('tabs, no-break spaces, blank lines and lone surrogates all survive', () => {
      const text = 'build:\n\tcc -o app app.c\n\n\n\nprice:\u00A012\u00A0kr  \n    nested: \uD83D true\n\n'.repeat(20)
      assert.equal(split(text, 50).join(''), text)
    })

    test('no chunk ends on a heading', () => {
      const text = repeated(
        12,
        (index) => `## Bed ${index}\n\n${'Water the seedlings early and check the soil. '.repeat(3).trim()}\n\n`,
      )
      for (const budget of range(50, 120)) {
        for (const chunk of split(text, budget, { markdown: true })) assert.doesNotMatch(chunk.trimEnd(), /(^|\n)#.*$/)
      }
    })

    test('a long table is cut between rows, and its header stays with the first', () => {
      const text = `| pier | depth | tide |\n|---|---|---|\n${repeated(60, (index) => `| P${index} | ${index + 3} m | low |\n`)}`
      const chunks = split(text, 100, { markdown: true })
      assert.match(chunks[0], /\| P0 \|/)
      for (const chunk of chunks) assert.match(chunk, /^(\|([^|\n]*\|){3}\n)+$/)
    })

    test('decimals, dotted names and abbreviations end no sentence', () => {
      const text = 'Dr. Vale poured 2.75 ml, e.g. into flask.b, at the U.K. site today. '.repeat(30).trim()
      for (const budget of range(50, 90)) for (const chunk of split(text, budget)) assert.match(chunk, /today\. ?$/)
    })

    test('each chunk knows the headings above it', () => {
      const body = `${'Sow the seeds. '.repeat(9)}\n\n`
      const text = `${body}# Garden\n\n${body}## Beds\n\n${body}${body}# Shed\n\n${body}`
      const paths = splitByBudget(text, 56, { counter, markdown: true }).map((chunk) => chunk.headings)
      assert.deepEqual(paths, [[], ['Garden'], ['Garden', 'Beds'], ['Garden', 'Beds'], ['Shed']])
      assert.deepEqual(splitByBudget(text, 56, { counter })[2].headings, [])
    })
  })
}

test('a character that alone costs more than the budget is a chunk of its own', () => {
  assert.deepEqual(
    splitByBudget('🦉🦉', 1, { counter: 'calibrated' }).map((chunk) => chunk.text),
    ['🦉', '🦉'],
  )
})

test('a result too large for the shared array is whole', () => {
  const text = 'word '.repeat(40_000)
  assert.equal(
    splitByBudget(text, 2)
      .map((chunk) => chunk.text)
      .join(''),
    text,
  )
})

test('no word is broken to keep its first letter with a heading', () => {
  const text = 'Intro.\n\n## [Configuration](./reference/configuration.md)\n\nBody.\n'
  for (let budget = 8; budget < 20; budget++) {
    for (const counter of ['classic', 'calibrated'])
      assert.ok(splitByBudget(text, budget, { counter, markdown: true }).some((chunk) => chunk.text.includes('Body.')))
  }
})

test('no chunk has only new text that the next one repeats', () => {
  const text = ['abc '.repeat(49), 'Example: ', 'def '.repeat(42), 'ghi '.repeat(40)]
    .map((words) => words.trim())
    .join('\n\n')
  const chunks = splitByBudget(text, 50, { counter: 'classic', overlap: 12 })
  assert.equal(chunks.length, 3)
  assert.match(chunks[1].text, /^(abc )+abc\n\nExample:\n\ndef/)
})

test('a long text has the same chunks whether it is priced as it comes in or once it is UTF-8', () => {
  const text = 'The kiln cools overnight. 山高水长，🦉 é \uD83D\n'.repeat(3000)
  assert.deepEqual(splitByBudget(text, 300), splitByBudget(text, 300, { markdown: false, breakAt: 1 }))
})
