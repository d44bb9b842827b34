// The passages that answer a question.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { countTokens, findPassages } from '../../index.js'
import { fromNpm, textOf } from '../../scripts/packages.mjs'
import { folderWith } from '../support/files.mjs'

const filler = (count, word = 'pump') =>
  Array.from({ length: count }, (_, index) => `The ${word} ran ${index} times.\n`).join('')
const places = ({ passages }) => passages.map(({ path, startLine, endLine }) => `${path}:${startLine}-${endLine}`)
const paths = async (root, query, named) =>
  (await findPassages(query, named, { root })).passages.map(({ path }) => path)

test('a small section comes whole, under its headings, and nothing else is added to fill the budget', async () => {
  const section = '## Descaling\n\nFill it with vinegar.\n\nRinse it twice.'
  const root = folderWith({
    'a.md': `# Kettle\n\n${filler(200)}\n${section}\n\n## Storing\n\n${filler(200)}`,
    'b.md': filler(50),
  })
  const est = countTokens(section)
  assert.deepEqual(await findPassages('How is it descaled?', undefined, { root }), {
    passages: [{ path: 'a.md', startLine: 204, endLine: 208, headings: ['Kettle', 'Descaling'], text: section, est }],
    more: [],
    tokens: est,
    absent: [],
    masked: [],
    skipped: [],
  })
})

test('a word is found in any form, in any style of name and in any script, but not inside another word', async () => {
  const cases = [
    ['parsing queries', 'It parsed a query.'],
    ['retry delay', 'const maxRetryDelayMs = 1'],
    ['readHTTPHeader', 'fn read_http_header() {}'],
    ['OAuth', 'an OAuth2 client'],
    ['tries using', 'try to use'],
    ['url', 'getURLs()'],
    ['WebSocket', 'open a websocket'],
    ['水壶怎么除垢', '用白醋给水壶除垢。'],
    ['やかんの掃除', 'やかんを酢で掃除します。'],
    ['주전자', '주전자를 씻습니다'],
    ['Überhitzung', 'SCHUTZ VOR ÜBERHITZUNG'],
    ['чайники', 'Промойте Чайник.'],
    ['to be', 'To be, or not.'],
  ]
  for (const [query, text] of cases) {
    const root = folderWith({ 'a.txt': 'curl, sparse, unparsed', 'b.txt': text })
    assert.deepEqual(await paths(root, query), ['b.txt'], query)
  }
})

test('with no hit, the words that occur nowhere are given; a query with no word is refused', async () => {
  const root = folderWith({ 'a.md': filler(3) })
  const { passages, absent } = await findPassages('the Samovar and its tap', ['.'], { root })
  assert.deepEqual([passages, absent], [[], ['Samovar', 'tap']])
  await assert.rejects(findPassages(' ?! ', ['.'], { root }), { code: 'ERR_INVALID_ARG_VALUE', message: /query/ })
  await assert.rejects(findPassages(5), { code: 'ERR_INVALID_ARG_TYPE' })
  await assert.rejects(findPassages('a', ['.'], { root, signal: AbortSignal.abort() }), { name: 'AbortError' })
})

test('a name gives its definition first, and whole, however often others use it', async () => {
  const body = Array.from({ length: 60 }, (_, index) => `        step(${index})\n`).join('')
  const root = folderWith({
    ...Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`use${n}.py`, `Kettle.boil_water(${n})\n`.repeat(9)])),
    'boil_water.md': '# Kettle.boil_water\n\nCall boil_water to boil water in a Kettle.\n',
    'z/pots.py': `class Pan:\n    def boil_water(self): pass\n\n${'x = 1\n'.repeat(400)}class Kettle:\n    def boil_water(self):\n${body}`,
  })
  const found = await findPassages('Kettle.boil_water', ['.'], { root })
  assert.match(places(found)[0], /^z\/pots\.py:40[45]-465$/)
  assert.equal((await paths(root, 'where is boil_water defined'))[0], 'z/pots.py')
})

test('source comes before docs, tests and the rest, unless the question or a path asks for those', async () => {
  const names = ['src/a.c', 'docs/a.md', 'tests/a.c', 'CHANGELOG.md']
  const root = folderWith(Object.fromEntries(names.map((name, index) => [name, `the kettle whistles ${index}`])))
  assert.deepEqual((await paths(root, 'why does the kettle whistle')).slice(0, 3), names.slice(0, 3))
  assert.equal((await paths(root, 'what do the docs say of a kettle that whistles'))[0], 'docs/a.md')
  assert.equal((await paths(root, 'is the kettle whistle tested'))[0], 'tests/a.c')
  assert.deepEqual(
    await paths(root, 'why does the kettle whistle', ['docs/..', 'tests', '!src']).then((all) => all[0]),
    'tests/a.c',
  )
})

test('a copy of a file shows once, and CRLF, a byte-order mark and UTF-16 give the same lines', async () => {
  const text = `# A\n\n${filler(100)}\n# B\n\nvinegar\nand water\n`
  assert.deepEqual(await paths(folderWith({ 'a.md': text, 'b.md': text }), 'vinegar'), ['a.md'])
  for (const saved of [
    text,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ])
    assert.deepEqual(places(await findPassages('vinegar', ['.'], { root: folderWith({ 'a.md': saved }) })), [
      'a.md:104-107',
    ])
})

test('of one endless line, just the part around the words is given', async () => {
  const root = folderWith({
    'a.txt': `${'tea and cake. '.repeat(50_000)}Vinegar descales. ${'cake and tea. '.repeat(50_000)}`,
  })
  const [{ text, est, endLine }] = (await findPassages('vinegar', ['.'], { root })).passages
  assert.deepEqual([text.includes('Vinegar descales.'), est < 400, endLine], [true, true, 1])
})

test('with no budget the answer ends with the strong matches, and a budget is filled with weaker ones', async () => {
  const [query, root] = ['how is the body limit enforced', fromNpm('fastify@5.1.0')]
  const [brief, full] = [
    await findPassages(query, ['.'], { root }),
    await findPassages(query, ['.'], { root, budget: 2000 }),
  ]
  assert.equal(brief.passages[0].path, full.passages[0].path)
  assert.ok(brief.tokens < 1000 && full.tokens > 1200 && brief.more.length === 5, `${brief.tokens}, ${full.tokens}`)
})

test("on a real package, passages are the files' own lines, none twice, within the budget, and the same each time", async () => {
  const root = fromNpm('fastify@5.1.0')
  for (const query of ['how is the body limit enforced', 'onSend hook error', 'kReplyHeaders', 'license', 'the']) {
    for (const budget of [0, 60, 300, 2000, 20_000]) {
      const found = await findPassages(query, ['.'], { root, budget })
      assert.ok(found.tokens <= budget && (budget < 300 || found.passages.length > 0), `${query} ${budget}`)
      const seen = new Set()
      for (const { path, startLine, endLine, text } of found.passages) {
        const lines = textOf(join(root, path))
          .split('\n')
          .slice(startLine - 1, endLine)
        const isCut = lines.some((line) => line.length > Math.min(400, budget))
        assert.ok(isCut ? lines.join('\n').includes(text) : text === lines.join('\n'), `${path}:${startLine}`)
        for (let line = startLine; line <= endLine && !isCut; line++)
          assert.ok(seen.size < seen.add(`${path}:${line}`).size)
      }
      assert.deepEqual(await findPassages(query, ['.'], { root, budget }), found)
    }
  }
})

test('a passage that spans several definitions stands under the one that it starts in', async () => {
  const root = folderWith({ 'a.py': 'def fill(kettle):\n    pass\n\ndef boil(kettle):\n    return kettle.hot\n' })
  const found = await findPassages('kettle hot', ['.'], { root })
  assert.deepEqual([places(found), found.passages[0].headings], [['a.py:1-5'], ['fill']])
})

test("a manual's section comes first when its whole title is asked for", async () => {
  const section = (title, mentions) => `## ${title}\n\n${'Call lm for that. '.repeat(mentions)}\n\n${filler(40)}\n`
  const root = folderWith({ 'a.md': section('lm.fit', 9) + section('`lm`', 0) + section('plot.lm', 9) })
  assert.deepEqual((await findPassages('lm', ['.'], { root })).passages[0].headings, ['`lm`'])
})

test('a word that asks for a role chooses the files, and the other words choose the passage', async () => {
  const releases = Array.from(
    { length: 30 },
    (_, index) => `## 1.${index}\n\n- Faster http, for ${index} of 2 cores.\n\n`,
  )
  const root = folderWith({
    'docs/2011-news.md': `# Changelog\n\nThe changelog of 2011.\n`,
    'docs/news.md': `${releases.join('')}## 2.0\n\n- It speaks http2.\n`,
  })
  assert.match((await findPassages('changelog http2', ['.'], { root })).passages[0].text, /http2/)
})
