// Every function, tool and command, with every counter, at every size, on every kind of text.
import assert from 'node:assert/strict'
import * as lib from '../index.js'
import { GPT2, tokenizerFile } from '../scripts/tokenizers.mjs'
import { FOLDER, ofBytes, ofChars, saved, TEXTS } from './corpus.mjs'
import { CLI, duration, node, row, table, typicalMs } from './measure.mjs'
import { toolsWith } from './tools.mjs'

/** A call that takes longer is timed only once. */
const SLOW_MS = 25

/** @type {Record<string, (text: string) => string>} */
const SIZES = {
  '100 characters': (text) => ofChars(text, 100),
  '4 KB': (text) => ofBytes(text, 4000),
  '500 KB': (text) => ofBytes(text, 500_000),
  '50 MB': (text) => ofBytes(text, 50e6),
}

/**
 * Each job on one text, which is also in `file`. `name` is the counter as config or a flag gives it.
 * @type {(text: string, file: string, name: string, counter: lib.Counter, call: ReturnType<typeof toolsWith>) => Record<string, () => unknown>}
 */
function jobs(text, file, name, counter, call) {
  const command =
    (/** @type {string[]} */ ...args) =>
    () =>
      node([CLI, ...args, file, '--counter', name])
  const first = [{ level: 1, title: 'Top', line: 0 }]
  return {
    ...(counter === 'classic' && { parseHeadings: () => lib.parseHeadings(text) }),
    countTokens: () => lib.countTokens(text, counter),
    tailTokens: () => lib.tailTokens(text, 512, { counter }),
    headTokens: () => lib.headTokens(text, 512, { counter }),
    splitByBudget: () => lib.splitByBudget(text, 512, { counter }),
    'splitByBudget, markdown': () => lib.splitByBudget(text, 512, { counter, markdown: true, overlap: 50 }),
    'splitByBudget, breakAt, context': () => lib.splitByBudget(text, 512, { counter, breakAt: 2, context: true }),
    splitFile: () => lib.splitFile(file, 512, { counter }),
    packFiles: async () => (await lib.packFiles([file], { counter, root: FOLDER, budget: 128_000 })).text,
    extractSection: () => lib.extractSection(text, first, 0, { counter }).est,
    splitByHeadings: () => lib.splitByHeadings(text, { counter }),
    budgetOverview: async () => (await lib.budgetOverview([file], { counter, root: FOLDER })).tokens,
    count_tokens: () => call('count_tokens', { file }),
    split_text: () => call('split_text', { file, chunk: 1 }),
    extract_section: () => call('extract_section', { file, title: 'top' }),
    split_by_headings: () => call('split_by_headings', { file }),
    budget_overview: () => call('budget_overview', { files: file }),
    ...Object.fromEntries(
      ['count', 'split', 'section', 'overview'].map((verb) => [`dsh-tokens ${verb}`, command(verb)]),
    ),
  }
}

export async function matrix() {
  const gpt2 = await tokenizerFile(GPT2)
  /** @type {[string, lib.Counter][]} */
  const counters = [
    ['classic', 'classic'],
    ['calibrated', 'calibrated'],
    [gpt2, await lib.loadTokenizer(gpt2)],
  ]
  const calls = new Map(counters.map(([name]) => [name, toolsWith(name)]))
  /** The slowest kind's time, by job, size and counter. @type {Map<string, number[][]>} */
  const times = new Map()
  for (const [size, cut] of Object.values(SIZES).entries()) {
    for (const source of Object.values(TEXTS)) {
      const text = cut(`# Top\n\n${source}`)
      const file = saved('matrix.md', text)
      for (const [column, [name, counter]] of counters.entries()) {
        const tokens = lib.countTokens(text, counter)
        for (const [job, work] of Object.entries(
          jobs(text, file, name, counter, /** @type {any} */ (calls.get(name))),
        )) {
          const started = performance.now()
          const result = /** @type {any} */ (await work())
          const firstMs = performance.now() - started
          assert.ok(
            /count|overview/i.test(job) ? String(result).includes(String(tokens)) : (result.length ?? result) > 0,
            job,
          )
          if (!times.has(job)) times.set(job, [])
          const cell = ((times.get(job) ?? [])[size] ??= [])
          cell[column] = Math.max(cell[column] ?? 0, firstMs > SLOW_MS ? firstMs : await typicalMs(work))
        }
      }
    }
  }
  table('Every interface', 'Job', ...Object.keys(SIZES))
  for (const [job, cells] of times) row(`\`${job}\``, ...cells.map((cell) => cell.map(duration).join(' / ')))
}
