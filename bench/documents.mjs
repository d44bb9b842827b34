// Reading PDF, Word and Excel files, against the usual readers; and what hostile ones cost.
import assert from 'node:assert/strict'
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { docx, paragraph } from '../__test__/support/documents.mjs'
import { HOSTILE_DOCUMENTS } from '../__test__/support/hostile-documents.mjs'
import { parseHeadings, readText } from '../index.js'
import { fromDebian } from '../scripts/packages.mjs'
import { installApart, ROOT } from '../scripts/shell.mjs'
import { duration, node, race, RACE_COLUMNS, raceRow, row, table } from './measure.mjs'

/** @typedef {import('./measure.mjs').Race} Race */

const SHEET_ROWS = 20_000
const ROUNDS = 5

/** @param {string} language */
export const debianReference = (language) =>
  join(fromDebian(`debian-reference-${language}=2.100`), `usr/share/debian-reference/debian-reference.${language}.pdf`)

/** @param {string} path */
const outlineOf = async (path) => parseHeadings((await readText(path)).text)

/** @type {(pdfjs: any, path: string) => Promise<string>} */
async function textByPdfjs(pdfjs, path) {
  const document = await pdfjs.getDocument({ data: new Uint8Array(readFileSync(path)), verbosity: 0 }).promise
  const textOfPage = async (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const { items } = await (await document.getPage(index + 1)).getTextContent()
    return items.map((/** @type {{ str: string }} */ item) => item.str).join(' ')
  }
  const pages = await Promise.all(Array.from({ length: document.numPages }, textOfPage))
  await document.destroy()
  return pages.join('\n')
}

/** The properties that Word puts on a run of text that has been pasted or formatted by hand. */
const LOOKS =
  '<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:sz w:val="20"/><w:szCs w:val="20"/><w:lang w:val="en-GB"/></w:rPr>'

/** A Word file with the headings and paragraphs of a PDF. Formatted, each line is a run. @type {(path: string, isFormatted: boolean) => Promise<Buffer>} */
async function asDocx(path, isFormatted) {
  const blocks = (await readText(path)).text.split('\n\n').map((block) => /^(#* ?)([^]*)/.exec(block) ?? [])
  const body = blocks.map(([, marks = '', text = '']) => paragraph(text, marks.trim().length)).join('')
  const inRuns = body.replaceAll('\n', ' </w:t></w:r><w:r><w:t xml:space="preserve">')
  return docx(isFormatted ? inRuns.replaceAll('<w:r>', `<w:r w:rsidRPr="00A77B3E">${LOOKS}`) : body)
}

/** @type {(ExcelJS: any, path: string) => Promise<void>} */
function writeOrders(ExcelJS, path) {
  const workbook = new ExcelJS.Workbook()
  const sheet = workbook.addWorksheet('Orders')
  sheet.addRow(['Id', 'Customer', 'City', 'Date', 'Count', 'Price', 'Paid', 'Note'])
  for (let id = 0; id < SHEET_ROWS; id++) {
    const [city, date] = [['Oslo', '上海', 'Lima'][id % 3], new Date(Date.UTC(2024, 0, 1 + (id % 700)))]
    sheet.addRow([
      id,
      `Customer ${(id * 7919) % 5000}`,
      city,
      date,
      id % 17,
      (id * 37) / 100,
      id % 2 === 0,
      `Note ${id}`,
    ])
  }
  sheet.getColumn(6).numFmt = '#,##0.00'
  return workbook.xlsx.writeFile(path)
}

/** @param {string} folder */
async function againstReaders(folder) {
  const dependencies = {
    'pdfjs-dist': '5.6.205',
    '@napi-rs/canvas': '0.1',
    mammoth: '1.13.1',
    xlsx: '0.18.5',
    exceljs: '4.4.0',
  }
  const load = createRequire(join(installApart('readers', { dependencies }), 'x'))
  const pdfjs = await import(pathToFileURL(load.resolve('pdfjs-dist/legacy/build/pdf.mjs')).href)
  const [mammoth, SheetJS, ExcelJS] = ['mammoth', 'xlsx', 'exceljs'].map((name) => load(name))

  /** Races on a new copy of the file in each round, so that no conversion is remembered. */
  const raceCold = async (
    /** @type {string} */ path,
    /** @type {(path: string) => unknown} */ ours,
    /** @type {(path: string) => unknown} */ theirs,
  ) => {
    const copy = join(folder, `copy.${path.split('.').at(-1)}`)
    return race(
      () => ours(copy),
      () => theirs(copy),
      { rounds: ROUNDS, reset: () => copyFileSync(path, copy) },
    )
  }

  table('Documents', ...RACE_COLUMNS)
  const references = ['en', 'zh-cn'].map(debianReference)
  /** @type {(job: string, rival: string, run: (path: string) => Promise<Race>) => Promise<void>} */
  const onReferences = async (job, rival, run) => {
    const races = []
    for (const path of references) races.push(await run(path))
    raceRow(job, rival, races)
  }
  await onReferences('Outline of a 250-page PDF', "pdf.js's text", async (path) => {
    assert.ok((await outlineOf(path)).length > 450 && (await textByPdfjs(pdfjs, path)).includes('aptitude'))
    return raceCold(path, outlineOf, (copy) => textByPdfjs(pdfjs, copy))
  })
  await onReferences('The same again', 'our first call', (path) => raceCold(path, () => outlineOf(path), outlineOf))
  const [word, byMammoth] = [
    join(folder, 'reference.docx'),
    (/** @type {string} */ path) => mammoth.extractRawText({ path }),
  ]
  for (const isFormatted of [true, false]) {
    await onReferences(`Text of a Word file, ${isFormatted ? 'formatted' : 'bare'}`, 'mammoth', async (path) => {
      writeFileSync(word, await asDocx(path, isFormatted))
      assert.ok((await outlineOf(word)).length > 450 && (await byMammoth(word)).value.includes('aptitude'))
      return raceCold(word, readText, byMammoth)
    })
  }

  const orders = join(folder, 'orders.xlsx')
  await writeOrders(ExcelJS, orders)
  const bySheetJS = (/** @type {string} */ path) =>
    SheetJS.utils.sheet_to_csv(SheetJS.readFile(path, { dense: true }).Sheets.Orders)
  const byExcelJS = (/** @type {string} */ path) => new ExcelJS.Workbook().xlsx.readFile(path)
  for (const text of [(await readText(orders)).text, bySheetJS(orders)])
    assert.ok(text.includes(`Note ${SHEET_ROWS - 1}`))
  raceRow('Text of a sheet of 160,000 cells', 'SheetJS', [await raceCold(orders, readText, bySheetJS)])
  raceRow('The same sheet', "ExcelJS's cells", [await raceCold(orders, readText, byExcelJS)])
}

/** Reads each in a process of its own, whose peak memory is then that file's. @param {string} folder */
function hostile(folder) {
  const script = `const { readText } = require(${JSON.stringify(ROOT)}), started = performance.now()
    readText(process.argv[1]).then(() => 'read', (error) => error.reason).then((outcome) => {
      const status = require('node:fs').readFileSync('/proc/self/status', 'utf8')
      console.log(JSON.stringify({ outcome, ms: performance.now() - started, mb: /VmHWM:\\s*(\\d+)/.exec(status)[1] >> 10 }))
    })`
  const results = Object.entries(HOSTILE_DOCUMENTS).map(([name, [make, expected]]) => {
    writeFileSync(join(folder, name), make())
    const { outcome, ms, mb } = JSON.parse(node(['--eval', script, join(folder, name)]))
    assert.equal(outcome, expected, name)
    return { name, outcome, ms, mb }
  })
  const worst = (/** @type {'ms' | 'mb'} */ key) => results.toSorted((a, b) => b[key] - a[key]).slice(0, 3)
  table(`The dearest of ${results.length} hostile documents`, 'File', 'Outcome', 'Time', 'Peak memory')
  for (const { name, outcome, ms, mb } of new Set([...worst('ms'), ...worst('mb')]))
    row(name, outcome, duration(ms), `${mb} MB`)
}

export async function documents() {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-tokens-bench-'))
  try {
    await againstReaders(folder)
    hostile(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
