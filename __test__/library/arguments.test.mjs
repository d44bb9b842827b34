import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as lib from '../../index.js'

const DOC = '# A\n\ntext\n'
const HEADINGS = [{ level: 1, title: 'A', line: 0 }]
const NOT_STRINGS = [undefined, null, 5, {}, ['a'], Symbol('s'), 5n, new String('a'), Buffer.from('a')]
const NOT_COUNTS = [null, '5', NaN, -1, -Infinity, 1.5, {}, 5n]
const NOT_COUNTERS = [null, 'gpt2', 5, true, { path: 'x' }]
const throwing = (key) => Object.defineProperty({}, key, { enumerable: true, get: () => assert.fail('getter') })

/** For each argument: its name, a call that passes it, and the values to be refused. */
const CALLS = [
  ['text', (x) => lib.estimateTokens(x), NOT_STRINGS],
  ['text', (x) => lib.countTokens(x, 'calibrated'), NOT_STRINGS],
  ['counter', (x) => lib.countTokens('a', x), NOT_COUNTERS],
  ['path', (x) => lib.loadTokenizer(x), NOT_STRINGS],
  ['text', (x) => lib.tailTokens(x, 1), NOT_STRINGS],
  ['tokens', (x) => lib.tailTokens('a', x), [undefined, ...NOT_COUNTS]],
  ['counter', (x) => lib.tailTokens('a', 1, { counter: x }), NOT_COUNTERS],
  ['text', (x) => lib.splitByBudget(x, 1), NOT_STRINGS],
  ['budget', (x) => lib.splitByBudget('a', x), [undefined, 0, ...NOT_COUNTS]],
  ['overlap', (x) => lib.splitByBudget('a', 5, { overlap: x }), NOT_COUNTS],
  ['markdown', (x) => lib.splitByBudget('a', 5, { markdown: x }), [1, 'yes', null]],
  ['options', (x) => lib.splitByBudget('a', 5, x), [10, null, 'a', [], { overlaps: 1 }, throwing('overlap')]],
  ['breakAt', (x) => lib.splitByBudget('a', 5, { breakAt: x }), [0, 7, ...NOT_COUNTS]],
  ['context', (x) => lib.splitByBudget('a', 5, { context: x }), [1, 'yes', null]],
  ['filename', (x) => lib.splitByBudget('a', 5, { filename: x }), NOT_STRINGS.slice(1)],
  ['tokens', (x) => lib.headTokens('a', x), [undefined, ...NOT_COUNTS]],
  ['path', (x) => lib.splitFile(x, 5), NOT_STRINGS],
  ['encoding', (x) => lib.splitFile('a', 5, { encoding: x }), [5, 'klingon']],
  ['filename', (x) => lib.parseHeadings('a', { filename: x }), NOT_STRINGS.slice(1)],
  ['text', (x) => lib.parseHeadings(x), NOT_STRINGS],
  ['text', (x) => lib.extractSection(x, HEADINGS, 0), NOT_STRINGS],
  [
    'headings',
    (x) => lib.extractSection(DOC, x, 0),
    [null, {}, [null], [{}], [throwing('line')], lib.parseHeadings('# B'), lib.parseHeadings('\n# A')],
  ],
  ['index', (x) => lib.extractSection(DOC, HEADINGS, x), [1, Infinity, ...NOT_COUNTS]],
  ['level', (x) => lib.splitByHeadings(DOC, { level: x }), [0, 7, 2 ** 32 + 1, ...NOT_COUNTS]],
  ['paths', (x) => lib.budgetOverview(x), ['a.md', null, [5], ['']]],
  ['root', (x) => lib.budgetOverview([], { root: x }), [null, 5]],
  ['budget', (x) => lib.budgetOverview([], { budget: x }), NOT_COUNTS],
  ['signal', (x) => lib.budgetOverview([], { signal: x }), [null, {}]],
  ['counter', (x) => lib.budgetOverview([], { counter: x }), NOT_COUNTERS],
  ['inheritedEventCount', (x) => lib.initThinking(x), NOT_COUNTS],
  ['state', (x) => lib.viewThinking(x), [undefined, null, 5, {}, { head: '{}', rows: [] }, throwing('rows')]],
  [
    'state',
    (x) => lib.applyThinking(x, { type: 'turn/start', data: { turn: 1 } }),
    [null, { ...lib.initThinking(), rows: {} }],
  ],
  ['path', (x) => lib.foldSessionLog(x), NOT_STRINGS],
]

for (const [name, call, values] of CALLS) {
  test(`${/lib\.(\w+)/.exec(call)[1]} refuses a wrong ${name}, by name`, async () => {
    for (const value of values) {
      await assert.rejects(
        async () => call(value),
        (error) => {
          assert.ok(error instanceof TypeError || error instanceof RangeError, error)
          assert.match(error.message, new RegExp(`^${name}\\b`))
          return error.code.startsWith('ERR_INVALID_ARG')
        },
      )
    }
  })
}

test('source that is too large to parse is refused, and never said to have no headings', () => {
  const [text, options] = ['def a():\n    pass\n'.repeat(240_000), { filename: 'a.py' }]
  assert.throws(() => lib.parseHeadings(text, options), { code: 'ERR_LIMIT', message: /over 4 MiB/ })
  assert.throws(() => lib.splitByHeadings(text, options), { code: 'ERR_LIMIT' })
})

test('huge numbers, frozen objects and getters that call back in are all fine', () => {
  const options = Object.freeze({
    get overlap() {
      return lib.splitByBudget('other text '.repeat(99), 3).length * 1e300
    },
  })
  assert.deepEqual(
    lib.splitByBudget(DOC, 1e300, options).map((chunk) => chunk.text),
    [DOC],
  )
  assert.equal(lib.extractSection(DOC, Object.freeze(HEADINGS.map(Object.freeze)), 0).text, DOC)
})

test('each limit is refused with a RangeError that names it', () => {
  const refused = (limit) => ({ name: 'RangeError', code: 'ERR_LIMIT', limit })
  assert.equal(lib.estimateTokens('a'.repeat(2 ** 26)), 2 ** 24)
  assert.throws(() => lib.estimateTokens('a'.repeat(2 ** 26 + 1)), { ...refused('stringUnits'), message: /67108864/ })
  assert.throws(() => lib.splitByBudget('a'.repeat(2 ** 25), 1), refused('chunks'))
  assert.throws(() => lib.splitByBudget('abc '.repeat(200_000), 50_000, { overlap: 49_999 }), refused('outputUnits'))
  assert.throws(() => lib.parseHeadings('#\n'.repeat(1_000_001)), refused('headings'))
  assert.throws(() => lib.parseHeadings(`<a>${'*a'.repeat(5_000_000)}`), refused('blockMarks'))
})
