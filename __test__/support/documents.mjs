// Writes small PDF and office files from their parts.
import { deflateSync, gzipSync } from 'node:zlib'

/** @typedef {string | Buffer} Bytes */

/** A PDF's stream. @type {(data: Bytes, entries?: string) => Buffer} */
export function stream(data, entries = '') {
  const bytes = typeof data === 'string' ? Buffer.from(data, 'latin1') : data
  return Buffer.concat([
    Buffer.from(`<<${entries}/Length ${bytes.length}>>\nstream\n`),
    bytes,
    Buffer.from('\nendstream'),
  ])
}

/** @type {(data: string, entries?: string) => Buffer} */
export const packedStream = (data, entries = '') =>
  stream(deflateSync(Buffer.from(data, 'latin1')), `${entries}/Filter/FlateDecode`)

/** A PDF of these objects, numbered from 1. The first is its catalog. @type {(objects: Bytes[], trailer?: string) => Buffer} */
export function pdfOf(objects, trailer = '') {
  const parts = [Buffer.from('%PDF-1.7\n')]
  let [offset, table] = [9, `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`]
  for (const [index, object] of objects.entries()) {
    const body = typeof object === 'string' ? Buffer.from(object, 'latin1') : object
    const part = Buffer.concat([Buffer.from(`${index + 1} 0 obj\n`), body, Buffer.from('\nendobj\n')])
    table += `${String(offset).padStart(10, '0')} 00000 n \n`
    offset += part.length
    parts.push(part)
  }
  const end = `${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${offset}\n%%EOF\n`
  return Buffer.concat([...parts, Buffer.from(end)])
}

/** The instructions that write `words` at a place. @type {(words: string, x: number, y: number, size?: number, font?: string) => string} */
export const textAt = (words, x, y, size = 10, font = 'Sans') =>
  `BT /${font} ${size} Tf ${x} ${y} Td (${words.replace(/[\\()]/g, '\\$&')}) Tj ET\n`

/** The same for a paragraph. @type {(lines: string[], x?: number, y?: number, font?: string) => string} */
export const linesAt = (lines, x = 72, y = 600, font = 'Sans') =>
  lines.map((line, index) => textAt(line, x, y - 12 * index, 10, font)).join('')

/** @typedef {{ title: string, page: number, top?: number, children?: Bookmark[] }} Bookmark */
/** @typedef {{ bookmarks?: Bookmark[], objects?: Bytes[], fonts?: string, forms?: string, page?: string, catalog?: string, trailer?: string }} PdfParts */

/**
 * A PDF with a page for each of `contents`, which are instructions or a stream of them. `objects` are numbered from 3.
 * The fonts `Sans`, `Bold` and `Mono` are there, and the picture `Picture`.
 * @type {(contents: Bytes[], parts?: PdfParts) => Buffer}
 */
export function pdf(
  contents,
  { bookmarks, objects = [], fonts = '', forms = '', page = '', catalog = '', trailer } = {},
) {
  const all = ['', '', ...objects]
  const add = (/** @type {Bytes} */ object) => `${all.push(object)} 0 R`
  const streams = new Map([...new Set(contents)].map((one) => [one, add(typeof one === 'string' ? stream(one) : one)]))
  const pages = contents.map((one) => add(`<</Type/Page/Parent 2 0 R/Contents ${streams.get(one)}${page}>>`))
  /** @type {(list: Bookmark[]) => string} */
  const link = (list) =>
    list.reduceRight((next, { title, page: number, top, children = [] }) => {
      const place = `[${pages[number - 1]}${top === undefined ? '/Fit' : `/XYZ 0 ${top} 0`}]`
      const name = Buffer.from(`\uFEFF${title}`, 'utf16le').swap16().toString('hex')
      return add(`<</Title<${name}>/Dest${place}/First ${link(children)}/Next ${next}>>`)
    }, 'null')
  const standard = Object.entries({ Sans: 'Helvetica', Bold: 'Helvetica-Bold', Mono: 'Courier' }).map(
    ([name, font]) => `/${name} ${add(`<</Type/Font/Subtype/Type1/BaseFont/${font}/Encoding/WinAnsiEncoding>>`)}`,
  )
  const picture = add(stream('\0', '/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray'))
  const resources = `<</Font<<${standard.join('')}${fonts}>>/XObject<</Picture ${picture}${forms}>>>>`
  const outlines = bookmarks ? `/Outlines ${add(`<</First ${link(bookmarks)}>>`)}` : ''
  all[0] = `<</Type/Catalog/Pages 2 0 R${outlines}${catalog}>>`
  all[1] = `<</Type/Pages/Count ${pages.length}/Kids[${pages.join(' ')}]/MediaBox[0 0 612 792]/Resources${resources}>>`
  return pdfOf(all, trailer)
}

/** @typedef {{ deflated: Buffer, size: number, checksum?: number }} Deflated */

/** @type {(data: Bytes) => Deflated} */
function deflated(data) {
  const packed = gzipSync(data, { level: 3 })
  return {
    deflated: packed.subarray(10, -8),
    size: Buffer.byteLength(data),
    checksum: packed.readUInt32LE(packed.length - 8),
  }
}

/** @type {(width: 2 | 4, ...numbers: number[]) => Buffer} */
const littleEndian = (width, ...numbers) => Buffer.from((width === 2 ? Uint16Array : Uint32Array).from(numbers).buffer)

/** A ZIP archive. @type {(parts: Record<string, Bytes | Deflated>) => Buffer} */
export function zip(parts) {
  const [entries, directory] = /** @type {[Buffer[], Buffer[]]} */ ([[], []])
  let offset = 0
  for (const [name, part] of Object.entries(parts)) {
    const {
      deflated: data,
      size,
      checksum = 0,
    } = typeof part === 'string' || Buffer.isBuffer(part) ? deflated(part) : part
    const facts = [
      littleEndian(2, 20, 0, 8, 0, 33),
      littleEndian(4, checksum, data.length, size),
      littleEndian(2, name.length, 0),
    ]
    const entry = Buffer.concat([Buffer.from('PK\x03\x04'), ...facts, Buffer.from(name), data])
    directory.push(
      Buffer.from('PK\x01\x02\x14\0'),
      ...facts,
      Buffer.alloc(10),
      littleEndian(4, offset),
      Buffer.from(name),
    )
    entries.push(entry)
    offset += entry.length
  }
  const list = Buffer.concat(directory)
  const end = [
    littleEndian(2, 0, 0, entries.length, entries.length),
    littleEndian(4, list.length, offset),
    Buffer.alloc(2),
  ]
  return Buffer.concat([...entries, list, Buffer.from('PK\x05\x06'), ...end])
}

/** The container of Office before 2007, with streams of 4 KB or more, the shortest name first. @type {(streams: Record<string, Buffer>) => Buffer} */
export function olderOfficeFile(streams) {
  const [SECTOR, END, NONE] = [4096, -2, -1]
  // The header, the table of which sector follows which, and the directory come first.
  const [header, table, directory] = [Buffer.alloc(SECTOR), Buffer.alloc(SECTOR, 0xff), Buffer.alloc(SECTOR)]
  header.write('d0cf11e0a1b11ae1', 'hex')
  littleEndian(2, 0x3e, 4, 0xfffe, 12, 6).copy(header, 24)
  littleEndian(4, 1, 1, 1, 0, SECTOR, END, 0, END, 0, 0, ...Array(108).fill(NONE)).copy(header, 40)
  const next = [-3, END]
  /** @type {(index: number, name: string, kind: number, links: number[], start: number, size: number) => void} */
  const addEntry = (index, name, kind, links, start, size) => {
    const entry = directory.subarray(128 * index)
    entry.write(name, 'utf16le')
    littleEndian(2, 2 * name.length + 2, 0x100 + kind).copy(entry, 64)
    littleEndian(4, ...links).copy(entry, 68)
    littleEndian(4, start, size).copy(entry, 116)
  }
  addEntry(0, 'Root Entry', 5, [NONE, NONE, 1], END, 0)
  const entries = Object.entries(streams)
  const padded = entries.map(([name, data], at) => {
    const sectors = Math.ceil(data.length / SECTOR)
    addEntry(at + 1, name, 2, [NONE, at + 1 < entries.length ? at + 2 : NONE, NONE], next.length, data.length)
    next.push(...Array.from({ length: sectors - 1 }, (_, index) => next.length + index + 1), END)
    return Buffer.concat([data], sectors * SECTOR)
  })
  littleEndian(4, ...next).copy(table)
  return Buffer.concat([header, table, directory, ...padded])
}

export const SCHEMAS = 'http://schemas.openxmlformats.org'
const RELATED = `${SCHEMAS}/officeDocument/2006/relationships`

/** Relationships with the ids `r0`, `r1` and so on. @type {(...targets: [kind: string, target: string][]) => string} */
export const related = (...targets) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(([kind, target], index) => {
      const mode = kind === 'hyperlink' ? ' TargetMode="External"' : ''
      return `<Relationship Id="r${index}" Type="${RELATED}/${kind}" Target="${target}"${mode}/>`
    })
    .join('')}</Relationships>`

/** @type {(main: string, parts: Record<string, Bytes | Deflated>) => Buffer} */
const officeFile = (main, parts) =>
  zip({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    '_rels/.rels': related(['officeDocument', main]),
    ...parts,
  })

/** A paragraph of Word's, which is a heading if it has a `level`. @type {(text: string, level?: number) => string} */
export const paragraph = (text, level) =>
  `<w:p>${level ? `<w:pPr><w:outlineLvl w:val="${level - 1}"/></w:pPr>` : ''}<w:r><w:t xml:space="preserve">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</w:t></w:r></w:p>`

/** @type {(body: string, parts?: Record<string, Bytes | Deflated>) => Buffer} */
export const docx = (body, parts) =>
  officeFile('word/document.xml', {
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATED}"><w:body>${body}</w:body></w:document>`,
    ...parts,
  })

/** A row of a sheet. A string that starts with `<c` is a cell as it stands. @type {(cells: (string | number)[]) => string} */
export const row = (cells) =>
  `<row>${cells
    .map((cell) => {
      if (typeof cell === 'number') return `<c><v>${cell}</v></c>`
      return cell.startsWith('<c') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`
    })
    .join('')}</row>`

/**
 * A workbook of these sheets' rows. Style `n` has the `n`th of `formats`, which is a code or a built-in number.
 * @type {(sheets: Record<string, string>, parts?: { strings?: string, formats?: (string | number)[], hidden?: string, settings?: string }) => Buffer}
 */
export function xlsx(sheets, { strings = '', formats = [], hidden, settings = '' } = {}) {
  const [names, space] = [Object.keys(sheets), `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`]
  const list = names.map(
    (name, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"${name === hidden ? ' state="hidden"' : ''}/>`,
  )
  const codes = formats.map(
    (code, at) => `<numFmt numFmtId="${200 + at}" formatCode="${String(code).replaceAll('"', '&quot;')}"/>`,
  )
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'number' ? code : 200 + at}"/>`)
  return officeFile('xl/workbook.xml', {
    'xl/workbook.xml': `<workbook ${space} xmlns:r="${RELATED}">${settings}<sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': related(
      ...names.map((_, at) => /** @type {[string, string]} */ (['worksheet', `worksheets/sheet${at}.xml`])),
    ),
    'xl/sharedStrings.xml': `<sst ${space}>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet ${space}><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet ${space}><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  })
}

/** A box of text on a slide. @type {(text: string, isTitle?: boolean) => string} */
export const shape = (text, isTitle) =>
  `<p:sp><p:nvSpPr><p:nvPr>${isTitle ? '<p:ph type="title"/>' : ''}</p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`

/** A deck of these slides' shapes, which are shown in the `order` of their indices. @type {(slides: string[], order?: number[]) => Buffer} */
export function pptx(slides, order = [...slides.keys()]) {
  const spaces = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATED}"`
  return officeFile('ppt/presentation.xml', {
    'ppt/presentation.xml': `<p:presentation ${spaces}><p:sldIdLst>${order.map((at) => `<p:sldId r:id="r${at}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': related(
      ...slides.map((_, at) => /** @type {[string, string]} */ (['slide', `slides/slide${at}.xml`])),
    ),
    ...Object.fromEntries(
      slides.map((shapes, at) => [
        `ppt/slides/slide${at}.xml`,
        `<p:sld ${spaces}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`,
      ]),
    ),
  })
}

/** @type {(kind: 'text' | 'spreadsheet' | 'presentation', body: string, parts?: Record<string, Bytes>) => Buffer} */
export function openDocument(kind, body, parts) {
  const spaces = Object.entries({
    office: 'office',
    text: 'text',
    table: 'table',
    draw: 'drawing',
    presentation: 'presentation',
  })
  const declared = spaces.map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  return zip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    'content.xml': `<office:document-content ${declared.join(' ')}><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...parts,
  })
}

/** A book of one chapter. @type {(body: string, parts?: Record<string, Bytes>) => Buffer} */
export const epub = (body, parts) =>
  zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
    'book.opf':
      '<package><manifest><item id="one" href="one.xhtml"/></manifest><spine><itemref idref="one"/></spine></package>',
    'one.xhtml': `<html><body>${body}</body></html>`,
    ...parts,
  })
