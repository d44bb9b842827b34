import assert from 'node:assert/strict'
import { test } from 'node:test'
import { countTokens, extractSection, parseHeadings, splitByHeadings } from '../../index.js'
import { sectionOf } from '../support/outlines.mjs'

const OUTLINES = {
  'a # line in a tilde fence or a nested fence is code': [
    '# Oven\n~~~toml\n# preheat\n```\n# still code\n~~~\n\n````md\n```sh\n# sample\n```\n````\n## Timer\n',
    '1 Oven 0',
    '2 Timer 12',
  ],
  'a byte-order mark hides no heading': ['\uFEFF# 菜单\n米饭\n## 汤\n番茄\n', '1 菜单 0', '2 汤 2'],
  'CRLF leaves no CR in a title': [
    '# Loom\r\n\r\n```\r\n# weft\r\n```\r\n\r\n## Yarn\r\nwool\r\n',
    '1 Loom 0',
    '2 Yarn 6',
  ],
  'an underlined heading counts and a rule does not': [
    'Atlas\n=====\n\nmaps\n\nRivers\n------\n\nlong ones\n\n---\n\n### Deltas\n',
    '1 Atlas 0',
    '2 Rivers 5',
    '3 Deltas 12',
  ],
  'a heading in an HTML comment does not count': [
    '# Trip\n\n<!-- later\n\n## Budget\n\n-->\n\n## Route\n',
    '1 Trip 0',
    '2 Route 8',
  ],
  'nor does one in front matter, a quote or a list': ['---\n# note\na: b\n---\n> # q\n\n- # l\n\n# Top #\n', '1 Top 8'],
  'a title keeps its markup and lone surrogates, and its lines are joined': [
    '🦉 `a`\n  \uD83D b\n===\n',
    '1 🦉 `a` \uD83D b 0',
  ],
}
for (const [behaviour, [markdown, ...expected]] of Object.entries(OUTLINES)) {
  test(behaviour, () =>
    assert.deepEqual(
      parseHeadings(markdown).map(({ level, title, line }) => `${level} ${title} ${line}`),
      expected,
    ),
  )
}

const MANUAL = 'intro\n# A\none\n## B\ntwo\n### C\nthree\n## D\nfour'

test('a section runs to the next heading of its level or higher, even from a filtered list', () => {
  const text = '## B\ntwo\n### C\nthree\n'
  const expected = { title: 'B', level: 2, startLine: 4, endLine: 7, text, est: countTokens(text) }
  const headings = parseHeadings(MANUAL)
  assert.deepEqual(extractSection(MANUAL, headings, 1), expected)
  assert.deepEqual(extractSection(MANUAL, [headings[1]], 0), expected)
  assert.equal(extractSection(MANUAL, headings, 0).endLine, 9)
})

test('splitByHeadings covers every line, at level 2 unless told', () => {
  const summary = (...args) =>
    splitByHeadings(...args).map((part) => `${part.level} ${part.title} ${part.startLine}-${part.endLine}`)
  assert.deepEqual(summary(MANUAL), ['0  1-1', '1 A 2-3', '2 B 4-7', '2 D 8-9'])
  assert.deepEqual(summary(MANUAL, { level: 1 }), ['0  1-1', '1 A 2-9'])
  assert.deepEqual(summary('\uFEFF# 菜单\n米饭\n'), ['1 菜单 1-2'])
  assert.deepEqual(summary(''), [])
  assert.equal(
    splitByHeadings(MANUAL, { level: 6 })
      .map((part) => part.text)
      .join(''),
    MANUAL,
  )
})

/** The line on which the section starts that `title` picks. */
const picked = async (filename, text, title) => (await sectionOf(filename, text, { title })).section.startLine

test('a chapter is found however its number and its spaces are written', async () => {
  const text = '# 第 14 章 港\n# 第 4 章 潮汐\n# 第一百零八回\n# 安装 Node\n# 第三方库\n'
  for (const [title, line] of [
    ['第4章', 2],
    ['第四章', 2],
    ['第０４章潮汐', 2],
    ['第十四章', 1],
    ['第108回', 3],
    ['安装node', 4],
    ['三方', 5],
  ])
    assert.equal(await picked('a.md', text, title), line, title)
})

test('a qualified name is found by its parts, before a name that only holds them', async () => {
  const go =
    'package a\nfunc (p *Pump) ResetAll() {}\nfunc (p *Pump) Reset() {}\nfunc (t Tank) Reset() {}\nfunc (m *Map[K, V]) Get() {}\n'
  for (const [title, line] of [
    ['Reset', 3],
    ['Tank.Reset', 4],
    ['Tank > Reset', 4],
    ['Map.Get', 5],
  ])
    assert.equal(await picked('a.go', go, title), line, title)
  const js =
    'Queue.pushAll = function () {}\nStack.prototype.push = function () {}\nQueue.prototype.push = function () {}\n'
  assert.equal(await picked('a.js', js, 'Queue.push'), 3)
  assert.equal(await picked('a.rb', 'class A\n  def run; end\nend\nclass B\n  def run; end\nend\n', 'B#run'), 5)
})
