// The outline of JSON, YAML and TOML.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseHeadings, splitByHeadings } from '../../index.js'
import { sectionOf, testOutlines } from '../support/outlines.mjs'

testOutlines({
  "JSON's keys are headings, and so are the items that have keys": [
    'a.json',
    '{\n  "港": {\n    "depth": 3\n  },\n  "piers": [\n    1,\n    { "name": "north" }\n  ]\n}\n',
    '1 港 2-4',
    '2 depth 3-3',
    '1 piers 5-8',
    '2 [1]: north 7-7',
    '3 name 7-7',
  ],
  'it may have comments and trailing commas': [
    'tsconfig.json',
    '{\n  // About a.\n  "a": "//", /* é */\n  "b": [1,],\n}\n',
    '1 a 2-3',
    '1 b 4-4',
  ],
  'each line of JSON Lines is an item': [
    'a.jsonl',
    '{"id":7}\n\n{"a":1}\n',
    '1 [0]: 7 1-1',
    '2 id 1-1',
    '1 [1] 3-3',
    '2 a 3-3',
  ],
  'also in a file that is called JSON': [
    'a.json',
    '{"a":1}\n{"a":2}\n',
    '1 [0] 1-1',
    '2 a 1-1',
    '1 [1] 2-2',
    '2 a 2-2',
  ],
  "YAML's keys have the comments above them, and none is in a block of text": [
    'a.yml',
    '# Jobs, é.\njobs:\n  "build": &b\n    run: |\n      no: 1\n\n    empty:\n  steps:\n  - name: Test\n    with: {a: 1}\n  - *b\nlast: 1\n',
    '1 jobs 1-11',
    '2 build 3-7',
    '3 run 4-5',
    '3 empty 7-7',
    '2 steps 8-11',
    '3 [0]: Test 9-10',
    '4 name 9-9',
    '4 with 10-10',
    '5 a 10-10',
    '1 last 12-12',
  ],
  'its documents are items': [
    'a.yaml',
    'kind: Pod\nmetadata:\n  name: web\n---\na: 1\n',
    '1 [0]: Pod web 1-3',
    '2 kind 1-1',
    '2 metadata 2-3',
    '3 name 3-3',
    '1 [1] 5-5',
    '2 a 5-5',
  ],
  "each part of TOML's names is a level": [
    'a.toml',
    'a.b = 1\n\n# Ruff.\n[tool.ruff]\nx = [\n  1,\n]\n[tool."my.py"]\n[[bin]]\nname = "one"\n[bin.more]\n[[bin]]\n',
    '1 a 1-1',
    '2 b 1-1',
    '1 tool 3-8',
    '2 ruff 3-7',
    '3 x 5-7',
    '2 my.py 8-8',
    '1 bin 9-12',
    '2 [0]: one 9-11',
    '3 name 10-10',
    '3 more 11-11',
    '2 [1] 12-12',
  ],
})

test('a syntax error is named, and costs only its own entry', async () => {
  for (const [filename, text, line] of [
    ['a.json', '{\n  "a": {\n    "b": oops,\n    "c": 1\n  },\n  "d": 1\n}\n', 3],
    ['a.yaml', 'a:\n  b: x: y\n  c: 1\nd: 1\n', 2],
    ['a.toml', '[a]\nb = = 1\nc = 1\n[d]\n', 2],
  ]) {
    const { headings, syntaxErrorLines } = await sectionOf(filename, text)
    assert.deepEqual(
      [syntaxErrorLines, ...headings.map(({ level, title }) => `${level} ${title}`)],
      [[line], '1 a', '2 b', '2 c', '1 d'],
    )
  }
})

test('a path picks the key that it spells, not one further down', async () => {
  const text = JSON.stringify({ a: { x: { b: { c: 1 } }, b: { c: 2 } }, list: [{ name: 'v1' }, { name: 'w' }] })
  for (const [title, expected] of [
    ['a > b > c', '"c":2'],
    ['a.b', '"b":{"c":2}'],
    ['list > [1]', '{"name":"w"}'],
    ['list > w', '{"name":"w"}'],
  ])
    assert.equal((await sectionOf('a.json', text, { title })).text, expected)
})

test('a file with very many keys keeps its outer levels', () => {
  const records = Array.from({ length: 40_000 }, (_, id) => ({ id, at: { x: 1 } }))
  const headings = parseHeadings(JSON.stringify({ records, end: 1 }), { filename: 'a.json' })
  assert.deepEqual([headings.length, headings.at(-2).title, headings.at(-1).title], [40_002, '[39999]: 39999', 'end'])
})

test('and if the first level has too many, each heading stands for a run of them', () => {
  const sections = splitByHeadings('{"a":1}\n'.repeat(250_001), { filename: 'a.jsonl' })
  const summary = ({ title, startLine, endLine }) => `${title} ${startLine}-${endLine}`
  assert.deepEqual([sections[1], sections.at(-1)].map(summary), ['[4] … 5-8', '[250000] … 250001-250001'])
})
