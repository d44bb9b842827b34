// Outlining and splitting source code and data, against the bare parser and against peers.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { countTokens, parseHeadings, splitByBudget } from '../index.js'
import { binding } from '../native/binding.js'
import { fromNpm, fromPypi, textOf } from '../scripts/packages.mjs'
import { percent } from '../report/figures.js'
import { race, RACE_COLUMNS, raceRow, row, table } from './measure.mjs'
import { peer, PEERS } from './peers.mjs'

const BUDGET = 512
const FUNCTIONS = ['function_definition', 'function_declaration', 'method_definition']

/** @typedef {{ startIndex: number, endIndex: number, text: string }} SyntaxNode */

/** @type {(language: 'javascript' | 'python', path: string) => Promise<Record<string, any>>} */
async function sample(language, path) {
  const [{ Parser, Language }, langchain] = [await peer('web-tree-sitter'), await peer('@langchain/textsplitters')]
  await Parser.init()
  const parser = new Parser()
  parser.setLanguage(
    await Language.load(join(PEERS, `node_modules/tree-sitter-${language}/tree-sitter-${language}.wasm`)),
  )
  const [text, options] = [textOf(path), { filename: path }]
  const bracket = text.indexOf(language === 'python' ? ')\n' : '}\n', text.length / 2)
  const broken = text.slice(0, bracket) + text.slice(bracket + 1)
  const chunkSize = Math.round((BUDGET * text.length) / countTokens(text))
  const splitter = langchain.RecursiveCharacterTextSplitter.fromLanguage(language === 'python' ? language : 'js', {
    chunkSize,
    chunkOverlap: 0,
  })
  /** @type {(visit: (functions: SyntaxNode[]) => unknown) => unknown} */
  const withFunctions = (visit) => {
    const tree = parser.parse(text)
    const result = visit(tree.rootNode.descendantsOfType(FUNCTIONS))
    tree.delete()
    return result
  }
  return {
    outline: () => parseHeadings(text, options),
    split: () => splitByBudget(text, BUDGET, options),
    bare: () => binding().bareParse(text, language === 'python'),
    broken: () => parseHeadings(broken, options),
    web: () => withFunctions((functions) => functions.length),
    langchain: () => splitter.splitText(text),
    // Those that fit by either splitter's measure.
    fitting: withFunctions((all) =>
      all.map((node) => node.text).filter((code) => code.length <= chunkSize && countTokens(code) <= BUDGET),
    ),
  }
}

/**
 * About 50 MB of records.
 * @param {number} indent
 */
function jsonOf(indent) {
  const order = (/** @type {number} */ id) => ({
    id,
    customer: { name: `Customer ${id}`, email: `c${id}@example.com`, active: id % 3 > 0 },
    lines: [1, 2, 3].map((line) => ({ sku: `A-${id * line}`, count: line, price: id / 100 })),
    note: 'Leave it at the gate if nobody answers.',
  })
  const length = Math.round(50e6 / JSON.stringify([[order(1e5)]], null, indent).length)
  return JSON.stringify({ orders: Array.from({ length }, (_, id) => order(id)) }, null, indent)
}

export async function source() {
  const samples = [
    await sample('javascript', join(fromNpm('undici@6.20.1'), 'lib/web/fetch/index.js')),
    await sample('python', join(fromPypi('click==8.1.7'), 'click/core.py')),
  ]
  table('Source code', ...RACE_COLUMNS)
  for (const [job, rival, ours, theirs] of /** @type {const} */ ([
    ['Outline of source', 'the bare parse', 'outline', 'bare'],
    ['Split of source', 'the bare parse', 'split', 'bare'],
    ['Outline of source with a bracket missing', 'our outline of the whole file', 'broken', 'outline'],
    ['Outline of source', '`web-tree-sitter`', 'outline', 'web'],
    ['Split of source', "LangChain's code splitter", 'split', 'langchain'],
  ])) {
    const races = []
    for (const jobs of samples) {
      assert.ok(jobs.outline().length > 10 && jobs.bare() && jobs.web() > 10)
      races.push(await race(jobs[ours], jobs[theirs]))
    }
    raceRow(job, rival, races)
  }

  const races = []
  for (const text of [jsonOf(0), jsonOf(2)]) {
    const outline = () => parseHeadings(text, { filename: 'a.json' })
    assert.equal(outline()[0]?.title, 'orders')
    races.push(await race(outline, () => JSON.parse(text), { rounds: 3 }))
  }
  raceRow('Outline of 50 MB of JSON', '`JSON.parse`', races)

  table('Functions that fit a chunk and are cut', 'Splitter', 'JavaScript', 'Python')
  /** @type {(jobs: Record<string, any>, chunks: string[]) => string} */
  const cutShare = ({ fitting }, chunks) => {
    const cut = fitting.filter((/** @type {string} */ code) => !chunks.some((chunk) => chunk.includes(code.trim())))
    return `${percent(cut.length / fitting.length)} of ${fitting.length}`
  }
  row(
    'Ours',
    ...samples.map((jobs) =>
      cutShare(
        jobs,
        jobs.split().map((/** @type {any} */ chunk) => chunk.text),
      ),
    ),
  )
  row("LangChain's", ...(await Promise.all(samples.map(async (jobs) => cutShare(jobs, await jobs.langchain())))))
}
