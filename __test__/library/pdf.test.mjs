// PDFs that are written here, each with one of the things that real ones do.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { parseHeadings, readText, splitFile } from '../../index.js'
import { linesAt, packedStream, pdf, stream, textAt } from '../support/documents.mjs'
import { folderWith } from '../support/files.mjs'
import { sectionOf } from '../support/outlines.mjs'

const pathOf = (bytes) => join(folderWith({ 'a.pdf': bytes }), 'a.pdf')
const textOf = async (...parts) => (await readText(pathOf(pdf(...parts)))).text
/** The text of one page with no headings of its own. */
const bodyOf = async (content, parts) => (await textOf([content], parts)).replace(/^# Page 1\n\n/, '')
const outlineOf = (text) => parseHeadings(text).map(({ level, title }) => `${level} ${title}`)
const BODY = ['The body of the page', 'goes on for', 'several lines.']

test('each bookmark is a heading at its place in the page, and nothing else is', async () => {
  const first = textAt('Setting up', 72, 700, 18) + linesAt(['Fill it.'], 72, 680) + textAt('1.1 Water', 72, 500, 14)
  const second = linesAt(['# Still about water', '===', 'See Notes.'], 72, 700) + linesAt(['Unnamed.'], 72, 400)
  const children = [
    { title: 'Water', page: 1, top: 520 },
    { title: '保养', page: 2, top: 420 },
  ]
  const bookmarks = [
    { title: 'Setting up', page: 1, children },
    { title: 'Notes', page: 3 },
    { title: 'Notes', page: 3, top: 320 },
  ]
  const third = textAt('Notes', 72, 700, 14) + linesAt(['First.']) + textAt('Notes', 72, 300, 14)
  const text = await textOf([first, packedStream(second), third], { bookmarks })
  assert.equal(
    text,
    '# Setting up\n\nFill it.\n\n## Water\n\n1.1 Water\n\n\\# Still about water\n\\===\nSee Notes.\n\n' +
      '## 保养\n\nUnnamed.\n\n# Notes\n\nFirst.\n\n# Notes\n',
  )
  assert.deepEqual(outlineOf(text), ['1 Setting up', '2 Water', '2 保养', '1 Notes', '1 Notes'])
})

test('with no bookmarks, large or numbered bold lines are headings; with none of those, the pages are', async () => {
  const titles =
    textAt('Kettles', 72, 720, 20) + textAt('1 Water', 72, 680, 14) + textAt('1.1 Hard', 72, 650, 10, 'Bold')
  assert.deepEqual(outlineOf(await textOf([titles + linesAt(BODY)])), ['1 Kettles', '2 1 Water', '3 1.1 Hard'])
  assert.deepEqual(outlineOf(await textOf([linesAt(BODY), '', linesAt(BODY)])), ['1 Page 1', '1 Page 3'])
})

test('chunks say their pages, and a page with no text is named', async () => {
  const path = pathOf(pdf([linesAt(BODY), '/Picture Do', linesAt(BODY), '']))
  assert.deepEqual((await readText(path)).textlessPages, [2, 4])
  const pagesOf = async (budget) => (await splitFile(path, budget)).map((chunk) => [chunk.startPage, chunk.endPage])
  assert.deepEqual(await pagesOf(1000), [[1, 3]])
  assert.deepEqual(await pagesOf(20), [
    [1, 1],
    [3, 3],
  ])
})

test('running headers and page numbers go; a title that goes on, and a total on each page, stay', async () => {
  const page = (label, index) =>
    textAt(`Chapter ${index < 3 ? 'One' : 'Two'}`, 72, 760) +
    textAt(label, 500, 760) +
    textAt('Results', 72, 700, 20) +
    linesAt(BODY) +
    textAt(`Total ${100 * index}`, 72, 40)
  const text = await textOf(['i', 'ii', 'iii', 'iv', 'v', 'vi'].map(page))
  assert.equal(
    text,
    [0, 1, 2, 3, 4, 5].map((at) => `# Results\n\n${BODY.join('\n')}\n\nTotal ${100 * at}\n`).join('\n'),
  )
})

test('footnotes stay, though their numbers go up by one with each page', async () => {
  const notes = ['1 Water.', '2 Milk.', '3 Tea.', '4 Sugar.', '5 Lemon.']
  const text = await textOf(notes.map((note) => linesAt(BODY) + textAt(note, 72, 60, 8)))
  assert.deepEqual(text.match(/^\d .*/gm), notes)
})

test('a line that runs over the edge is whole, and other text beyond the edge is left out', async () => {
  const line = 'This line is too long for the room that it has'
  assert.equal(await bodyOf(textAt(line, 560, 600) + textAt('Next page', 700, 500)), `${line}\n`)
})

test('words are parted by gaps, and not by kerning or letter-spacing', async () => {
  const shown = (instructions) => bodyOf(`BT /Sans 10 Tf 72 600 Td ${instructions} ET`)
  assert.equal(await shown('[(shutdown)-150(-h)-150(n)-60(o)80(w)] TJ'), 'shutdown -h now\n')
  assert.equal(await shown('1.5 Tc (SPACED OUT) Tj'), 'SPACED OUT\n')
  assert.equal(await shown('[(caf\\264)440(e)] TJ'), 'café\n')
  assert.equal(await shown('(bold) Tj 0.3 0 Td (bold) Tj'), 'bold\n')
  assert.equal(await shown('/Span<</ActualText(fine)>> BDC (xy) Tj EMC'), 'fine\n')
})

test('two columns are read one after the other, and a broken word is made whole', async () => {
  const left = linesAt(['A well-known com-', 'piler is well-', 'known here.'])
  assert.equal(
    await bodyOf(left + linesAt(['The second', 'column', 'follows.'], 320)),
    'A well-known compiler\nis well-known\nhere.\n\nThe second\ncolumn\nfollows.\n',
  )
})

test('a word with a hyphen of its own keeps the one at which its line ends', async () => {
  const page = linesAt(['Use cut-and-', 'paste on any operating-', 'system-specific file.'])
  assert.equal(await bodyOf(page), 'Use cut-and-paste\non any operating-system-specific\nfile.\n')
})

test('a section is fetched by the number that is printed before its title, though its bookmark has none', async () => {
  const page = (label) => textAt(`${label} Examples`, 72, 700, 14) + linesAt([`Those of ${label}.`])
  const bytes = pdf(['12.3', '2.3'].map(page), { bookmarks: [1, 2].map((page) => ({ title: 'Examples', page })) })
  for (const title of ['2.3', '2.3 examples'])
    assert.match((await sectionOf('a.pdf', bytes, { title })).text, /of 2\.3/)
})

test('code keeps its indentation in a fence, and the dots of a contents page are cut short', async () => {
  const code = textAt('if hot:', 72, 600, 10, 'Mono') + textAt('# wait', 96, 588, 10, 'Mono')
  assert.equal(
    await bodyOf(code + textAt(`Water ${'. '.repeat(40)}12`, 72, 500)),
    '```\nif hot:\n    # wait\n```\n\nWater ... 12\n',
  )
})

test("a line of code stays in its fence though its comment is in the prose's font", async () => {
  const code = textAt('boil() #', 72, 600, 10, 'Mono') + textAt('until the water sings', 126, 600)
  const page = code + textAt('pour()', 72, 588, 10, 'Mono')
  assert.equal(await bodyOf(page), '```\nboil() # until the water sings\npour()\n```\n')
})

test('a table is found by its rules, or by its columns', async () => {
  const rules = '70 540 200 70 re S 70 590 m 270 590 l S 170 540 m 170 610 l S\n'
  const cells = textAt('Part', 72, 595) + textAt('Note', 172, 595) + textAt('Lid', 72, 565)
  assert.equal(
    await bodyOf(rules + cells + linesAt(['Opens', 'a|b'], 172, 575)),
    '| Part | Note |\n| --- | --- |\n| Lid | Opens a\\|b |\n',
  )
  const rows = ['Part,Price,Stock', 'Lid,4.50,7', 'Power base,,12'].map((row, line) =>
    row.split(',').map((cell, column) => textAt(cell, 72 + 100 * column, 600 - 14 * line)),
  )
  assert.equal(
    await bodyOf(rows.flat().join('')),
    '| Part | Price | Stock |\n| --- | --- | --- |\n| Lid | 4.50 | 7 |\n| Power base | | 12 |\n',
  )
})

test("Chinese and Japanese are read by Adobe's encodings and collections, or by the font's own map", async () => {
  const map = stream('1 beginbfrange <0001> <0003> [<4E2D> <2F42> <FB01>] endbfrange')
  for (const [entries, ordering, codes, expected] of [
    ['/Encoding/GBK-EUC-H', 'GB1', 'D6D0CEC44142', '中文AB'],
    ['/Encoding/UniGB-UCS2-H', 'GB1', '4E2D6587', '中文'],
    ['/Encoding/90ms-RKSJ-V', 'Japan1', '93FA967B', '日本'],
    ['/Encoding/Identity-H', 'Japan1', '0465', '亜'],
    ['/Encoding/Identity-H/ToUnicode 3 0 R', 'Identity', '000100020003', '中文fi'],
  ]) {
    const fonts = `/F<</Type/Font/Subtype/Type0${entries}/DescendantFonts[<</CIDSystemInfo<</Ordering(${ordering})>>>>]>>`
    assert.equal(await bodyOf(`BT /F 10 Tf 72 600 Td <${codes}> Tj ET`, { fonts, objects: [map] }), `${expected}\n`)
  }
})

test('Hebrew is put in the order in which it is read', async () => {
  const objects = [stream('1 beginbfrange <61> <63> <05D0> endbfrange')]
  const fonts = '/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>'
  assert.equal(await bodyOf(textAt('12 cba', 72, 600, 10, 'F'), { fonts, objects }), 'אבג 12\n')
})

test('text is read in a form, in a filled field, on a turned page, and where OCR laid it over a scan', async () => {
  const objects = [stream(textAt('Inside', 0, 0), '/Subtype/Form/BBox[0 0 99 20]')]
  assert.equal(await bodyOf('1 0 0 1 72 600 cm /F Do', { objects, forms: '/F 3 0 R' }), 'Inside\n')
  assert.equal(await bodyOf('', { objects, page: '/Annots[<</Rect[72 600 171 620]/AP<</N 3 0 R>>>>]' }), 'Inside\n')
  assert.equal(
    await bodyOf(`0 1 -1 0 612 0 cm ${linesAt(BODY, 72, 500)}`, { page: '/Rotate 90' }),
    `${BODY.join('\n')}\n`,
  )
  assert.equal(await bodyOf(`/Picture Do 3 Tr ${textAt('Recognised', 72, 600)}`), 'Recognised\n')
})

test('an edit that was appended wins, and a wrong table of objects does no harm', async () => {
  const edit = ['3 0 obj\n', stream(textAt('After', 72, 600)), '\nendobj\nstartxref\n0\n%%EOF\n']
  const bytes = Buffer.concat([
    Buffer.from('junk\n'),
    pdf([textAt('Before', 72, 600)]),
    ...edit.map((part) => Buffer.from(part)),
  ])
  assert.equal((await readText(pathOf(bytes))).text, '# Page 1\n\nAfter\n')
})
