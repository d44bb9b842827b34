// Office documents, books and notebooks; and what is said of a document that cannot be read.
import assert from 'node:assert/strict'
import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseHeadings, readText, splitFile } from '../../index.js'
import { ROOT } from '../../scripts/shell.mjs'
import { docx, epub, openDocument, paragraph, pdf, pptx, row, shape, textAt, xlsx, zip } from '../support/documents.mjs'
import { folderWith } from '../support/files.mjs'
import { HOSTILE_DOCUMENTS } from '../support/hostile-documents.mjs'

const SAVED = join(ROOT, '__test__/fixtures/converted')
const saved = (name) => readFileSync(join(SAVED, name))
const pathOf = (name, bytes) => join(folderWith({ [name]: bytes }), name)
const textOf = async (name, bytes) => (await readText(pathOf(name, bytes))).text
const titlesOf = (text) => parseHeadings(text).map(({ title }) => title)
const outcomeOf = (name, bytes) =>
  readText(pathOf(name, bytes)).then(
    () => 'read',
    (error) => error.reason ?? error,
  )

test('one manual gives the same outline, text and table from every program that saved it', async () => {
  for (const format of ['docx', 'doc', 'odt', 'rtf', 'epub', 'pdf']) {
    const { text, format: name } = await readText(join(SAVED, `kettle.${format}`))
    assert.equal(name, format)
    assert.deepEqual(titlesOf(text).slice(-3), ['Setting up', 'Parts', 'Care'], format)
    for (const part of ['\n\\# not a heading\n', '\n1. Unpack\n', '\n| Lid | 4.50 | Opens |\n', 'Milk scalds.']) {
      assert.ok(text.includes(part), `${format} lacks ${part}: ${text}`)
    }
  }
})

test('no line of a document becomes a heading, or hides the next one', async () => {
  const lines = ['# a', '> # a', '- # a', '1. # a', '<h1>a</h1>', '```', '~~~', '<!--', '<script>', '$$', '---']
  const text = await textOf('a.docx', docx(lines.map((line, at) => paragraph(line) + paragraph(`T${at}`, 1)).join('')))
  assert.deepEqual(
    titlesOf(text),
    lines.map((_, at) => `T${at}`),
  )
  assert.equal(await textOf('a.docx', docx(paragraph('#include <a_b> * 2'))), '#include <a_b> * 2\n')
})

test("Word's formatting is passed over, and no word with it", async () => {
  const run = (text) => `<w:r w:rsidR="00A1"><w:rPr><w:sz w:val="20"/><w:b/></w:rPr>${text}</w:r>`
  const guided = `<w:ruby><w:rt>${run('<w:t>hàn</w:t>')}</w:rt><w:rubyBase>${run('<w:t>汉</w:t>')}</w:rubyBase></w:ruby>`
  const runs = ['<w:t>e</w:t><w:noBreakHyphen/><w:t>mail</w:t>', guided, '<w:t>字</w:t>'].map(run)
  assert.equal(await textOf('a.docx', docx(`<w:p w:rsidR="00A1">${runs.join('')}</w:p>`)), '**e-mail汉字**\n')
})

test('a sheet that is read in pieces has each row once, in order', async () => {
  const ids = Array.from({ length: 20_000 }, (_, id) => id)
  const text = await textOf(
    'a.xlsx',
    xlsx({ S: row(['Id', 'City']) + ids.map((id) => row([id, `城 ${id}`])).join('') }),
  )
  assert.equal(text, `# S\n\n| Id | City |\n| --- | --- |\n${ids.map((id) => `| ${id} | 城 ${id} |\n`).join('')}`)
})

test('every slide has a heading, with its number and its title', async () => {
  const expected = '# Slide 1: Plan\n\nBody\n\n# Slide 2\n\n# Slide 3: Boxed\n\nMore\n'
  const shapes = [shape('Body') + shape('Plan', true), '', shape('Boxed') + shape('More')]
  assert.equal(await textOf('a.pptx', pptx(shapes)), expected)
  const box = (text, kind) =>
    `<draw:frame presentation:class="${kind}"><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame>`
  const pages = `<draw:page>${box('Body') + box('Plan', 'title')}</draw:page><draw:page draw:name="a>b"/><draw:page>${box('Boxed') + box('More')}</draw:page>`
  assert.equal(await textOf('a.odp', openDocument('presentation', pages)), expected)
})

test('a workbook reads alike as .xlsx, .xls and .ods, and a lone sheet has its name', async () => {
  const table = '| Part | Price | Share | Since |\n| --- | --- | --- | --- |\n| Lid | $1,234.50 | 15% | 2024-03-01 |\n'
  for (const [format, title] of [
    ['xlsx', 'Stock'],
    ['ods', 'Stock'],
    ['xls', 'Sheet 1'],
  ]) {
    assert.equal((await readText(join(SAVED, `stock.${format}`))).text, `# ${title}\n\n${table}`, format)
  }
})

test("each chunk of a long sheet has its header row, which may stand under the sheet's caption", async () => {
  const rows = row(['Orders of May']) + row([]) + row(['Id', 'City']) + row([7, 'Oslo']).repeat(300)
  const path = pathOf(
    'a.xlsx',
    xlsx({ Orders: rows, Blank: '', Kept: row(['x']), Private: row(['y']) }, { hidden: 'Private' }),
  )
  assert.deepEqual(titlesOf((await readText(path)).text), ['Orders', 'Kept'])
  const withRows = (await splitFile(path, 100, { context: true })).filter(({ text }) => text.includes('Oslo'))
  assert.ok(withRows.length > 10)
  for (const { prefix = '', text } of withRows) assert.match(prefix + text, /\| Id \| City \|\n\| --- \| --- \|\n\| 7 /)
})

test('a number is shown as its format says', async () => {
  const cases = [
    [0, '0.30000000000000004', '0.3'],
    [0, '4E-007', '0.0000004'],
    [0, '123456789012345', '123456789012345'],
    [2, '2.675', '2.68'],
    [9, '0.145', '15%'],
    ['00000', '501', '00501'],
    ['#,##0.0#\\ [$€-407];[Red]x', '-1234567.5', '-1,234,567.5 €'],
    ['0.0,,"M days"', '2500000', '2.5M days'],
    ['0.00E+00', '12345', '12345'],
    [14, '45352', '2024-03-01'],
    [14, '1', '1900-01-01'],
    ['yyyy"年"m"月"d"日" h:mm', '45352.75', '2024-03-01 18:00:00'],
    ['mm:ss', '0.001', '00:01:26'],
    ['[h]:mm', '1.5', '36:00:00'],
  ]
  const rows = cases.map(([, stored], at) => row([at, `<c s="${at}"><f>A1</f><v>${stored}</v></c>`])).join('')
  const text = await textOf('a.xlsx', xlsx({ S: rows }, { formats: cases.map(([format]) => format) }))
  assert.deepEqual(
    [...text.matchAll(/^\| \d+ \| (.*) \|$/gm)].map((match) => match[1]),
    cases.map((one) => one[2]),
  )
  const from1904 = xlsx({ S: row([1]) }, { formats: [14], settings: '<workbookPr date1904="1"/>' })
  assert.match(await textOf('a.xlsx', from1904), /1904-01-02/)
})

test('a cell keeps its column, and its text stays within it', async () => {
  const strings =
    '<si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a|b_x000D_\n&lt;c</t></si>'
  const cells = [['<c r="B1" t="s"><v>0</v></c>', '<c r="Z1" t="b"><v>1</v></c>'], ['<c r="Z2" t="s"><v>1</v></c>']]
  assert.equal(
    await textOf('a.xlsx', xlsx({ S: cells.map(row).join('') }, { strings })),
    '# S\n\n| 東京 | TRUE |\n| --- | --- |\n| | a\\|b <c |\n',
  )
})

test('a notebook is its text, its code and the start of its outputs, and never a picture', async () => {
  const picture = 'A'.repeat(5000)
  const outputs = [
    { data: { 'image/png': picture, 'text/plain': ['<Figure size 640x480>'] } },
    { text: ['10%\r\x1B[1m100%\x1B[0m\n'] },
    { ename: 'KeyError', evalue: "'x'", traceback: [picture] },
    { data: { 'text/plain': 'row\n'.repeat(50) } },
  ]
  const cells = [
    { cell_type: 'markdown', source: ['# Data\n', `![plot](data:image/png;base64,${picture})\n`, '```\nunclosed'] },
    { cell_type: 'code', source: '# a comment\nplot()', outputs },
    { cell_type: 'markdown', source: '## Next', attachments: { 'a.png': { 'image/png': picture } } },
  ]
  assert.equal(
    await textOf('a.ipynb', `\uFEFF${JSON.stringify({ cells, metadata: { kernelspec: { language: 'python' } } })}`),
    '# Data\n![plot]()\n```\nunclosed\n```\n\n```python\n# a comment\nplot()\n```\n\n' +
      `\`\`\`output\n100%\nKeyError: 'x'\n${'row\n'.repeat(18)}… 32 more lines\n\`\`\`\n\n## Next\n`,
  )
})

test('a document that cannot be read says why', async () => {
  const [word, page] = [docx(paragraph('x')), pdf([textAt('x', 72, 600)])]
  const locked = { 'META-INF/manifest.xml': '<manifest:encryption-data/>' }
  const cases = {
    scanned: { 'a.pdf': pdf(['/Picture Do']) },
    encrypted: {
      'a.pdf': saved('password.pdf'),
      'a.docx': saved('password.docx'),
      'a.odt': openDocument('text', '', locked),
      'a.epub': epub('x', { 'META-INF/encryption.xml': '<CipherReference URI="one.xhtml"/>' }),
    },
    damaged: {
      'a.pdf': page.subarray(0, -200),
      'a.docx': word.subarray(0, -30),
      'a.doc': saved('kettle.doc').subarray(0, 2000),
      'a.xlsx': xlsx({ S: row(['<c t="s"><v>5</v></c>']) }),
      'a.ipynb': '{"cells": [',
    },
    empty: {
      'a.pdf': pdf(['']),
      'b.pdf': '',
      'a.docx': docx(''),
      'a.xlsx': xlsx({ S: '' }),
      'a.ipynb': '{"cells":[]}',
    },
    misnamed: {
      'a.pdf': '<html>Please sign in</html>',
      'b.pdf': word,
      'a.docx': page,
      'b.docx': zip({ 'a.txt': 'x' }),
      'a.xlsx': word,
      'a.ipynb': '{"name": "x"}',
      'a.txt': word,
      'a.md': saved('kettle.pdf'),
    },
    read: { 'no-copying.pdf': saved('no-copying.pdf'), 'rtf.doc': saved('kettle.rtf'), 'A.DOC': word },
  }
  for (const [expected, files] of Object.entries(cases)) {
    for (const [name, bytes] of Object.entries(files)) assert.equal(await outcomeOf(name, bytes), expected, name)
  }
})

test('a document is converted anew once it has changed, though its size and date have not', async () => {
  const path = pathOf('a.pdf', pdf([textAt('old', 72, 600)]))
  utimesSync(path, 1000, 1000)
  const { size, ctimeMs } = statSync(path)
  assert.match((await readText(path)).text, /old/)
  // A file system's clock ticks only every few milliseconds.
  do writeFileSync(path, pdf([textAt('new', 72, 600)]))
  while (statSync(path).ctimeMs === ctimeMs)
  if (process.platform !== 'win32') utimesSync(path, 1000, 1000)
  assert.equal(statSync(path).size, size)
  assert.match((await readText(path)).text, /new/)
})

test('a hostile document is read or is refused at a limit', async () => {
  for (const [name, [make, expected]] of Object.entries(HOSTILE_DOCUMENTS)) {
    assert.equal(await outcomeOf(name, make()), expected, name)
  }
})
