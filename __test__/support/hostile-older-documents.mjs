// Small `.doc`, `.ppt` and `.xls` files whose records repeat or point at each other.
import { deflateRawSync } from 'node:zlib'
import { olderOfficeFile } from './documents.mjs'

/** @type {(...parts: Buffer[]) => Buffer} */
const join = (...parts) => Buffer.concat(parts)
/** @type {(count: number, make: (index: number) => Buffer) => Buffer} */
const many = (count, make) => Buffer.concat(Array.from({ length: count }, (_, index) => make(index)))
/** @type {(count: number, part: Buffer) => Buffer} */
const times = (count, part) => Buffer.alloc(count * part.length, part)
/** @type {(...numbers: number[]) => Buffer} */
const u16 = (...numbers) => Buffer.from(Uint16Array.from(numbers).buffer)
/** @type {(...numbers: number[]) => Buffer} */
const u32 = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer)
/** @type {(text: string) => Buffer} */
const bytes = (text) => Buffer.from(text, 'latin1')

/** Streams come shortest name first, and are padded to a size that has sectors of its own. @type {(streams: Record<string, Buffer>) => Buffer} */
const fileOf = (streams) =>
  olderOfficeFile(
    Object.fromEntries(
      Object.entries(streams).map(([name, data]) => [name, Buffer.concat([data], Math.max(data.length, 4096))]),
    ),
  )

/** A file whose index of sectors names one sector a million times. */
function fileWithRepeatedIndex() {
  const file = fileOf({ Workbook: Buffer.alloc(0) })
  const first = file.length / 4096 - 1
  file.fill(0, 0x4c, 0x200).writeUInt32LE(first, 0x44)
  return join(
    file,
    many(1000, (at) => join(Buffer.alloc(4088), u32(1, at < 999 ? first + at + 1 : -2))),
  )
}

/** A record of a deck or a drawing. @type {(kind: number, ...body: Buffer[]) => Buffer} */
const atom = (kind, ...body) => join(u16(0, kind), u32(join(...body).length), ...body)
/** @type {(kind: number, ...body: Buffer[]) => Buffer} */
const container = (kind, ...body) => atom(kind, ...body).fill(0xf, 0, 1)
/** A picture that unpacks to 100 MB. */
const hugePicture = () =>
  atom(0xf01a, Buffer.alloc(16), u32(1e8), Buffer.alloc(30), deflateRawSync(Buffer.alloc(1e8), { level: 1 }))

const TEXT_OFFSET = 1024
const [CHARACTER_PAGES, PARAGRAPH_PAGES, PIECES, LISTS, LIST_USES] = [0xfa, 0x102, 0x1a2, 0x2e2, 0x2ea]

/**
 * A Word 97 file. `parts` are those of its table, by the header's field that points to each. `pages` of formatting follow the text.
 * @param {string} text
 * @param {{ parts?: Record<number, Buffer>, fields?: Record<number, number>, pages?: Buffer, data?: Buffer }} [more]
 */
function doc(text, { parts = {}, fields = {}, pages = bytes(''), data = bytes('') } = {}) {
  const main = join(Buffer.alloc(TEXT_OFFSET), bytes(text), Buffer.alloc(-text.length & 511), pages)
  let table = bytes('')
  for (const [field, part] of Object.entries(parts)) {
    u32(table.length, part.length).copy(main, Number(field))
    table = join(table, part)
  }
  const all = { 0: 0xa5ec, 0x18: TEXT_OFFSET, 0x1c: TEXT_OFFSET + text.length, 0x4c: text.length, ...fields }
  for (const [field, value] of Object.entries(all)) main.writeUInt32LE(value, Number(field))
  return fileOf({ Data: data, '0Table': table, WordDocument: main })
}

/** A list that names these pages after the text. @type {(text: string, pages: number[]) => Buffer} */
const pageList = (text, pages) =>
  join(
    Buffer.alloc(4 * pages.length + 4),
    many(pages.length, (at) => u32(Math.ceil((TEXT_OFFSET + text.length) / 512) + Number(pages[at]))),
  )

/** A page of formatting for the text from `start` to `end`, in `runs` copies. @type {(start: number, end: number, formatting: Buffer, runs?: number) => Buffer} */
function page(start, end, formatting, runs = 1) {
  const places = join(times(runs, u32(TEXT_OFFSET + start)), u32(TEXT_OFFSET + end), Buffer.alloc(13 * runs, 200))
  return join(Buffer.concat([places], 400), Buffer.concat([formatting], 111), Buffer.from([runs]))
}

/** A paragraph's formatting, as a page holds it. @type {(...settings: Buffer[]) => Buffer} */
const paragraphFormat = (...settings) =>
  join(Buffer.from([0, Math.ceil(join(...settings).length / 2) + 1, 0, 0]), ...settings)
/** @type {(level: number) => Buffer} */
const listItem = (level) => paragraphFormat(u16(0x460b, 1, 0x260a), Buffer.from([level]))

/** A file of stretches of text, each with its paragraphs' formatting. @type {(stretches: [string, Buffer][], more?: Parameters<typeof doc>[1]) => Buffer} */
function formattedDoc(stretches, more = {}) {
  const text = stretches.map(([stretch]) => stretch).join('')
  let end = 0
  const pages = Buffer.concat(stretches.map(([{ length }, format]) => page(end, (end += length), format)))
  return doc(text, {
    ...more,
    pages,
    parts: { ...more.parts, [PARAGRAPH_PAGES]: pageList(text, [...stretches.keys()]) },
  })
}

/** A list with a label of 60,000 letters, and its uses. @param {number} uses */
const listWithLongLabel = (uses) => ({
  parts: {
    [LISTS]: join(u16(1), Buffer.alloc(26), u16(1), Buffer.alloc(28), u16(60_000), times(60_000, u16(0x4e00))),
    [LIST_USES]: join(u32(uses), Buffer.alloc(16 * uses)),
  },
  fields: { [LISTS + 4]: 30 },
})

/** @type {(kind: number, ...body: Buffer[]) => Buffer} */
const record = (kind, ...body) => join(u16(kind, join(...body).length), ...body)
const [SHEET_START, SHEET_END] = [record(0x809, u16(0x600, 0x10)), record(0xa)]

/** An Excel 97 file, whose sheets start at these offsets of `cells`. @type {(shared: Buffer, cells: Buffer, starts?: number[]) => Buffer} */
function xls(shared, cells, starts = [0]) {
  const start = join(record(0x809, u16(0x600, 5)), shared)
  const first = start.length + 13 * starts.length + SHEET_END.length
  const sheets = many(starts.length, (at) => record(0x85, u32(first + Number(starts[at])), bytes('\0\0\x01\0S')))
  return fileOf({ Workbook: join(start, sheets, SHEET_END, SHEET_START, cells, SHEET_END) })
}

const LONG_STRING = record(0xfc, u32(1, 1), u16(8000), bytes(`\0${'x'.repeat(8000)}`))
/** @type {(count: number) => Buffer} */
const stringCells = (count) => many(count, (at) => record(0xfd, u16(at, 0, 0, 0, 0)))
/** Rows of 250 numbers. @type {(rows: number, packed?: number) => Buffer} */
const numberRows = (rows, packed = 6) =>
  many(rows, (at) => record(0xbd, u16(at, 0), times(250, join(u16(0), u32(packed))), u16(249)))
/** @type {(code: string) => Buffer} */
const numberFormat = (code) => join(record(0x41e, u16(200, code.length), bytes(`\0${code}`)), record(0xe0, u16(0, 200)))

/** @type {(text: string) => Buffer} */
const shape = (text) => join(atom(0xf9f, u32(1)), atom(0xfa8, bytes(text)))

/** A PowerPoint 97 file that lists one slide so many times. @type {(slide: Buffer, copies?: number, pictures?: Buffer) => Buffer} */
function ppt(slide, copies = 1, pictures = bytes('')) {
  const deck = container(0x3e8, container(0xff0, times(copies, atom(0x3f3, u32(2, 0, 0, 256)))))
  const pages = join(deck, container(0x3ee, slide))
  const directory = atom(0x1772, u32((2 << 20) + 1, 0, deck.length))
  return fileOf({
    Pictures: pictures,
    'Current User': u32(0, 0, 0, 0, pages.length + directory.length),
    'PowerPoint Document': join(pages, directory, atom(0xff5, u32(0, 0, 0, pages.length, 1))),
  })
}

/** Bullets, each a level below the one before, and then `more` at the last level. @type {(levels: number, more: number) => Buffer} */
const nestedBullets = (levels, more) =>
  join(
    shape('x\r'.repeat(levels + more)),
    atom(
      0xfa1,
      many(levels, (at) => join(u32(at < levels - 1 ? 2 : 2 * more + 3), u16(at), u32(1), u16(1))),
    ),
  )

/** As `HOSTILE_DOCUMENTS`. @type {Record<string, [() => Buffer, string]>} */
export const HOSTILE_OLDER_DOCUMENTS = {
  'one-sector-many-times.xls': [fileWithRepeatedIndex, 'damaged'],

  'just-within.doc': [() => doc('A short line.\r'.repeat(250_000)), 'read'],
  'billions-of-lists.doc': [() => doc('x\r', { parts: { [LISTS]: u16(0), [LIST_USES]: u32(-1) } }), 'damaged'],
  'one-picture-many-times.doc': [
    () => {
      const [text, picture] = [`x${'\x01'.repeat(1000)}\r`, hugePicture()]
      return doc(text, {
        parts: { [CHARACTER_PAGES]: pageList(text, [0]) },
        pages: page(0, text.length, join(bytes('\x06'), u16(0x6a03), u32(0))),
        data: join(u32(6 + picture.length), u16(6), picture),
      })
    },
    'read',
  ],
  'notes-that-share-their-text.doc': [
    () =>
      doc(`x\r${'note\r'.repeat(20_000)}`, {
        fields: { 0x4c: 2, 0x50: 100_000 },
        parts: { 0xaa: Buffer.alloc(4 + 6 * 20_000), 0xb2: times(10_001, u32(0, 100_000)) },
      }),
    'damaged',
  ],
  'deep-fields.doc': [() => doc(`${'\x13HYPERLINK a:b\x14x'.repeat(100_000)}\r`), 'too-complex'],
  'million-line-breaks.doc': [() => doc('x\v'.repeat(1.9e6)), 'too-complex'],
  'long-formatting-for-each-letter.doc': [
    () => {
      const formatting = join(bytes('\x01'), u16(60_000), times(20_000, bytes('\x35\x08\x01')))
      const pieces = join(bytes('\x02'), u32(16, 0, 1e6), u16(0), u32(0x4000_0000 + 2 * TEXT_OFFSET), u16(1))
      return doc('x'.repeat(1e6), { parts: { [PIECES]: join(formatting, pieces) } })
    },
    'too-complex',
  ],
  'one-page-of-formatting-many-times.doc': [
    () =>
      doc('x\r', {
        parts: { [PARAGRAPH_PAGES]: pageList('x\r', Array(1000).fill(0)) },
        pages: join(page(0, 2, paragraphFormat(times(17, u16(0x6646, 0, 0))), 20), Buffer.alloc(1 << 19)),
        data: join(u16(60_000), times(20_000, bytes('\x16\x24\x01'))),
      }),
    'too-complex',
  ],
  'one-long-label-in-many-lists.doc': [() => doc('x\r', listWithLongLabel(10_000)), 'too-complex'],
  'one-long-label-many-times.doc': [
    () => formattedDoc([['x\r'.repeat(50_000), listItem(0)]], listWithLongLabel(1)),
    'too-complex',
  ],
  'deep-lists.doc': [
    () => formattedDoc(Array.from({ length: 256 }, (_, at) => ['x\r'.repeat(at < 255 ? 1 : 200_000), listItem(at)])),
    'too-complex',
  ],
  'wide-spans.doc': [
    () => {
      /** @type {(edge: number) => Buffer} */
      const rowEnd = (edge) => paragraphFormat(bytes('\x17\x24\x01\x08\xD6\x06\0\x01'), u16(0, edge))
      /** @type {(_: unknown, at: number) => [string, Buffer][]} */
      const row = (_, at) => [
        ['x\x07', paragraphFormat()],
        ['\x07', rowEnd(11 * at)],
      ]
      return formattedDoc(Array.from({ length: 2800 }, row).flat())
    },
    'too-complex',
  ],

  'just-within.ppt': [() => ppt(shape('A short line.\r'.repeat(60)), 9000), 'read'],
  'one-slide-many-times.ppt': [() => ppt(shape('x\r'.repeat(10_000)), 10_000), 'too-complex'],
  'huge-pictures.ppt': [() => ppt(shape('x'), 1, times(5, hugePicture())), 'read'],
  'deep-lists.ppt': [() => ppt(nestedBullets(60_000, 0)), 'too-complex'],
  'long-deep-lists.ppt': [() => ppt(nestedBullets(250, 200_000)), 'too-complex'],
  'one-text-styled-many-times.ppt': [() => ppt(join(shape('x'.repeat(1e6)), times(1e5, atom(0xfa1)))), 'too-complex'],
  'notes-within-notes.ppt': [
    () => fileOf({ 'PowerPoint Document': many(200_000, (at) => join(u16(0xf, 0x3f0), u32(8 * (199_999 - at)))) }),
    'too-complex',
  ],
  'many-slides-with-notes.ppt': [
    () => fileOf({ 'PowerPoint Document': times(80_000, join(shape('x'), container(0x3f0, shape('y')))) }),
    'too-complex',
  ],

  'just-within.xls': [() => xls(bytes(''), numberRows(2600)), 'read'],
  'many-cells-far-apart.xls': [
    () => xls(bytes(''), join(numberRows(2700), record(0x27e, u16(15_600, 255, 0), u32(6)))),
    'read',
  ],
  'wide-letters-many-times.xls': [
    () => {
      const string = record(0xfc, u32(1, 1), u16(4000), bytes('\x01'), times(4000, u16(0x4e00)))
      const cells = many(8000, (at) => record(0xfd, u16(2600 + (at >> 8), at & 255, 0, 0, 0)))
      return xls(string, join(numberRows(2500), cells, record(0x27e, u16(15_600, 255, 0), u32(6))))
    },
    'too-complex',
  ],
  'spans-just-within.xls': [
    () =>
      xls(
        bytes(''),
        join(numberRows(1), record(0xe5, u16(1, 0, 4500, 0, 255)), record(0x27e, u16(15_600, 255, 0), u32(6))),
      ),
    'read',
  ],
  'one-long-string-many-times.xls': [() => xls(LONG_STRING, stringCells(4400)), 'unpacks-too-large'],
  'format-that-repeats-its-text.xls': [
    () => xls(join(LONG_STRING, numberFormat('@'.repeat(250))), stringCells(2000)),
    'unpacks-too-large',
  ],
  'one-long-format-many-times.xls': [
    () => xls(numberFormat(`0"${'x'.repeat(60_000)}"`), numberRows(200)),
    'too-complex',
  ],
  'numbers-of-300-digits.xls': [() => xls(bytes(''), numberRows(2400, 0x7fe0_0000)), 'unpacks-too-large'],
  'sheets-within-sheets.xls': [
    () => {
      const startInsideRecord = join(u16(0x99, SHEET_START.length), SHEET_START)
      const starts = Array.from({ length: 100 }, (_, at) => SHEET_START.length + 4 + at * startInsideRecord.length)
      return xls(bytes(''), join(times(100, startInsideRecord), numberRows(1000)), starts)
    },
    'too-complex',
  ],
  'wide-spans.xls': [() => xls(bytes(''), join(numberRows(1), record(0xe5, u16(1, 0, 15_000, 0, 255)))), 'too-complex'],
}
