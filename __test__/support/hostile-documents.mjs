// Small documents that ask for gigabytes or for hours, each with how reading it must end.
import { constants, deflateRawSync } from 'node:zlib'
import {
  docx,
  epub,
  openDocument,
  packedStream,
  paragraph,
  pdf,
  pdfOf,
  pptx,
  related,
  row,
  SCHEMAS,
  shape,
  stream,
  textAt,
  xlsx,
} from './documents.mjs'
import { HOSTILE_OLDER_DOCUMENTS } from './hostile-older-documents.mjs'

/** @type {(count: number, make: (index: number) => string) => string} */
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('')

/** A gigabyte of spaces, deflated. */
function gigabyte() {
  const megabyte = deflateRawSync(Buffer.alloc(1 << 20, ' '), { finishFlush: constants.Z_SYNC_FLUSH })
  return Buffer.concat([...Array(1 << 10).fill(megabyte), deflateRawSync('')])
}

/** @type {(entries?: string) => Buffer} */
const gigabyteStream = (entries = '') =>
  stream(Buffer.concat([Buffer.from([0x78, 0x9c]), gigabyte()]), `${entries}/Filter/FlateDecode`)

const HELLO = textAt('Hello', 72, 700)
const FORM = '/Subtype/Form/BBox[0 0 9 9]'

/** A page in 4,000 fonts, each with these entries. @type {(entries: string, ranges?: number) => Buffer} */
const withManyFonts = (entries, ranges = 1) =>
  pdf([many(4000, (at) => textAt('\xFE\xFE', 9, 9, 9, `F${at}`))], {
    objects: [
      packedStream(`1 beginbfrange ${'<0000> <FFFF> <0000>\n'.repeat(ranges)}endbfrange`),
      '<</W[0 65535 500]/FontDescriptor<<>>/CIDSystemInfo<</Ordering(Korea1)>>>>',
      stream('/Adobe-Japan1-UCS2 usecmap 1 beginbfchar <01> <0041> endbfchar'),
    ],
    fonts: many(4000, (at) => `/F${at}<</Type/Font${entries}>>`),
  })

const cell = (attributes = '') => `<table:table-cell ${attributes}><text:p>x</text:p></table:table-cell>`
/** @type {(rows: string) => string} */
const sheet = (rows) => `<table:table table:name="S">${rows}</table:table>`

/** By file name: how to make it, and the reason for its refusal or else `read`. @type {Record<string, [() => Buffer | string, string]>} */
export const HOSTILE_DOCUMENTS = {
  'gigabyte-page.pdf': [() => pdf([gigabyteStream()]), 'unpacks-too-large'],
  'gigabyte-font.pdf': [
    () =>
      pdf([textAt('x', 9, 9, 9, 'F')], { objects: [gigabyteStream()], fonts: '/F<</Subtype/Type1/ToUnicode 3 0 R>>' }),
    'unpacks-too-large',
  ],
  'gigabyte-of-objects.pdf': [
    () => pdf([HELLO], { objects: [gigabyteStream('/Type/ObjStm/N 1/First 4')] }),
    'unpacks-too-large',
  ],
  'one-stream-on-every-page.pdf': [() => pdf(Array(5000).fill(packedStream(' '.repeat(8 << 20)))), 'unpacks-too-large'],
  'millions-of-numbers.pdf': [
    () => pdf([HELLO], { objects: [packedStream(`99 0 [${'0 '.repeat(8e6)}]`, '/Type/ObjStm/N 1/First 5')] }),
    'too-complex',
  ],
  'one-array-as-many-objects.pdf': [
    () => {
      const index = many(5000, (at) => `${100 + at} 0 `)
      return pdf([HELLO], {
        objects: [packedStream(`${index}[${'0 '.repeat(1e5)}]`, `/Type/ObjStm/N 5000/First ${index.length}`)],
      })
    },
    'read',
  ],
  'objects-within-objects.pdf': [
    () => pdfOf(['<<>>', ...Array.from({ length: 20_000 }, (_, at) => `<</Length ${(20_000 - at) * 30}>>stream\n`)]),
    'damaged',
  ],
  'millions-of-lines.pdf': [() => pdf([packedStream(`${HELLO}${'1 1 m 9 9 l S\n'.repeat(2e6)}`)]), 'read'],
  'millions-of-glyphs.pdf': [
    () => pdf(Array(2000).fill(packedStream(textAt('a b '.repeat(40_000), 9, 9, 0.001)))),
    'unpacks-too-large',
  ],
  'crowded-page.pdf': [
    () =>
      pdf([
        packedStream(
          many(60_000, (at) => textAt('ab', at % 600, (at * 7) % 790, 1)) +
            many(3000, (at) => `${(at * 3) % 600} ${(at * 7) % 790} 30 30 re S\n`),
        ),
      ]),
    'read',
  ],
  'forms-that-double.pdf': [
    () =>
      pdf(['/F0 Do'], {
        objects: Array.from({ length: 30 }, (_, at) =>
          stream(at < 29 ? `/F${at + 1} Do /F${at + 1} Do` : textAt('x', 9, 9), FORM),
        ),
        forms: many(30, (at) => `/F${at} ${at + 3} 0 R`),
      }),
    'unpacks-too-large',
  ],
  'form-that-draws-itself.pdf': [
    () => pdf(['/F Do'], { objects: [stream(`${HELLO}/F Do`, FORM)], forms: '/F 3 0 R' }),
    'read',
  ],
  'bookmarks-in-a-cycle.pdf': [
    () =>
      pdf([HELLO], {
        objects: ['<</Title(Loop)/Dest(a)/First 3 0 R/Next 3 0 R>>', '<</Kids[4 0 R]/Names[(a)[0/Fit]]>>'],
        catalog: '/Outlines<</First 3 0 R>>/Names<</Dests 4 0 R>>',
      }),
    'read',
  ],
  'pages-in-a-cycle.pdf': [
    () => pdfOf(['<</Pages 2 0 R>>', '<</Type/Pages/Count 9999999999/Kids[2 0 R 2 0 R]>>']),
    'damaged',
  ],
  'too-many-pages.pdf': [() => pdf(Array(10_001).fill(HELLO)), 'too-complex'],
  'many-fonts-with-a-long-map.pdf': [() => withManyFonts('/Subtype/Type1/ToUnicode 3 0 R', 2000), 'unpacks-too-large'],
  'many-fonts-with-a-wide-map.pdf': [() => withManyFonts('/Subtype/Type1/ToUnicode 3 0 R'), 'read'],
  'many-chinese-fonts.pdf': [
    () => withManyFonts('/Subtype/Type0/Encoding/GBK-EUC-H/DescendantFonts[<</CIDSystemInfo<</Ordering(GB1)>>>>]'),
    'unpacks-too-large',
  ],
  'many-fonts-with-unknown-glyphs.pdf': [
    () => withManyFonts('/Subtype/Type0/Encoding/Identity-H/DescendantFonts[4 0 R]'),
    'scanned',
  ],
  'many-fonts-with-a-named-map.pdf': [
    () => withManyFonts('/Subtype/TrueType/Encoding/UniGB-UTF16-H/ToUnicode 5 0 R/DescendantFonts[4 0 R]'),
    'read',
  ],
  'deep-arrays.pdf': [() => pdf([`${'['.repeat(1e5)}] pop ${HELLO}`], { objects: ['['.repeat(1e5)] }), 'too-complex'],

  'gigabyte.docx': [
    () => docx('', { 'word/document.xml': { deflated: gigabyte(), size: 1 << 30 } }),
    'unpacks-too-large',
  ],
  'gigabyte-said-to-be-small.docx': [
    () => docx('', { 'word/document.xml': { deflated: gigabyte(), size: 100 } }),
    'damaged',
  ],
  'deep.docx': [() => docx('<w:tbl><w:tr><w:tc>'.repeat(1e5)), 'too-complex'],
  'million-paragraphs.docx': [() => docx(paragraph('x').repeat(1e6)), 'too-complex'],
  'just-within.docx': [() => docx(paragraph('x').repeat(170_000)), 'read'],
  'one-long-link-many-times.docx': [
    () =>
      docx('<w:p><w:hyperlink r:id="r0"><w:r><w:t>x</w:t></w:r></w:hyperlink></w:p>'.repeat(50_000), {
        'word/_rels/document.xml.rels': related(['hyperlink', `https://example.org/${'a'.repeat(1e6)}`]),
      }),
    'unpacks-too-large',
  ],
  'one-long-label-many-times.docx': [
    () =>
      docx('<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t>x</w:t></w:r></w:p>'.repeat(20_000), {
        'word/numbering.xml': `<w:numbering xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/><w:lvlText w:val="%1${'x'.repeat(1e6)}"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
      }),
    'too-complex',
  ],
  'chart-of-many-series.docx': [
    () =>
      docx(`<w:p><w:r><w:drawing><chart xmlns="${SCHEMAS}/drawingml/2006/chart" r:id="r0"/></w:drawing></w:r></w:p>`, {
        'word/_rels/document.xml.rels': related(['chart', 'chart.xml']),
        'word/chart.xml': `<chartSpace xmlns="${SCHEMAS}/drawingml/2006/chart"><ser><cat>${'<pt><v>x</v></pt>'.repeat(1e4)}</cat></ser>${'<ser/>'.repeat(1e4)}</chartSpace>`,
      }),
    'too-complex',
  ],
  'many-rules-of-style.epub': [
    () =>
      epub('', {
        'one.xhtml': `<html><head><style>${many(1e5, (at) => `.c${at}{font-weight:bold}`)}</style></head><body>${'<p class="c1">x</p>'.repeat(1e5)}</body></html>`,
      }),
    'too-complex',
  ],
  'one-slide-many-times.pptx': [() => pptx([shape('x').repeat(10_000)], Array(10_000).fill(0)), 'too-complex'],
  'million-cells.xlsx': [() => xlsx({ S: row([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]).repeat(1e5) }), 'read'],
  'far-corners.xlsx': [
    () => xlsx({ S: row(['<c r="A1"><v>1</v></c>']) + row(['<c r="XFD1048576"><v>2</v></c>']) }),
    'read',
  ],
  'wide-and-long.xlsx': [() => xlsx({ S: row(Array(16_000).fill(1)) + row([1]).repeat(5e5) }), 'unpacks-too-large'],
  'one-long-string-many-times.xlsx': [
    () => xlsx({ S: row(['<c t="s"><v>0</v></c>']).repeat(1e5) }, { strings: `<si><t>${'x'.repeat(1e6)}</t></si>` }),
    'unpacks-too-large',
  ],
  'repeated-cells.ods': [
    () =>
      openDocument(
        'spreadsheet',
        sheet(
          `<table:table-row table:number-rows-repeated="1000">${cell('table:number-columns-repeated="3000"')}</table:table-row>`,
        ).repeat(100),
      ),
    'too-complex',
  ],
  'blank-rows-before-a-cell.ods': [
    () =>
      openDocument(
        'spreadsheet',
        sheet(
          `<table:table-row table:number-rows-repeated="3000000"/><table:table-row>${cell()}</table:table-row>`,
        ).repeat(100),
      ),
    'too-complex',
  ],
  'wide-spans.epub': [
    () => epub('<table><tr><td colspan="1000" rowspan="3000">x</td></tr></table>'.repeat(100)),
    'too-complex',
  ],
  'deep-lists.epub': [
    () => epub(`${'<ul><li>x'.repeat(120)}${'<p>x</p>'.repeat(200_000)}${'</li></ul>'.repeat(120)}`),
    'unpacks-too-large',
  ],
  ...HOSTILE_OLDER_DOCUMENTS,
  'deep-fractions.rtf': [
    () => `{\\rtf1 {\\mmath${'{\\mf{\\mnum x'.repeat(60_000)}${'}}'.repeat(60_001)}`,
    'too-complex',
  ],
  'deep-fields.docx': [
    () => {
      const [begin, separate, end] = ['begin', 'separate', 'end'].map((kind) => `<w:fldChar w:fldCharType="${kind}"/>`)
      const opening = `${begin}<w:instrText>HYPERLINK "https://example.org"</w:instrText>${separate}<w:t>x</w:t>`
      return docx(`<w:p><w:r>${opening.repeat(50_000)}${String(end).repeat(50_000)}</w:r></w:p>`)
    },
    'too-complex',
  ],
  'long-chain-of-styles.docx': [
    () =>
      docx(
        many(30_000, (at) => `<w:p><w:pPr><w:pStyle w:val="s${at}"/></w:pPr><w:r><w:t>x</w:t></w:r></w:p>`),
        {
          'word/styles.xml': `<w:styles xmlns:w="${SCHEMAS}/wordprocessingml/2006/main">${many(30_000, (at) => `<w:style w:styleId="s${at}"><w:basedOn w:val="s${at + 1}"/></w:style>`)}</w:styles>`,
        },
      ),
    'too-complex',
  ],
  'deep-list-levels.docx': [
    () =>
      docx(
        many(
          40_000,
          (at) =>
            `<w:p><w:pPr><w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t>x</w:t></w:r></w:p>`,
        ),
        {
          'word/numbering.xml': `<w:numbering xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
        },
      ),
    'too-complex',
  ],
  'million-paragraphs.rtf': [() => `{\\rtf1 ${'x\\par '.repeat(3e6)}}`, 'too-complex'],
  'deep.ipynb': [
    () => `{"cells":[{"cell_type":"code","source":"x","metadata":${'['.repeat(1e6)}${']'.repeat(1e6)}}]}`,
    'read',
  ],
  'million-cells.ipynb': [() => `{"cells":[${'{"cell_type":"raw"},'.repeat(1e6)}{}]}`, 'too-complex'],
}
