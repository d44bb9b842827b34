// `npm run calibrate:score [-- tokenizer.json]`: prints the tables of errors in docs/counters.md, against DeepSeek's
// tokenizer unless another is given.
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { countTokens, loadTokenizer, splitByBudget } from '../index.js'
import { installApart } from '../scripts/shell.mjs'
import { DEEPSEEK, tokenizerFile } from '../scripts/tokenizers.mjs'
import { FITTED, UNFITTED, UNSEEN } from './held-out-texts.mjs'

const CHUNK_TOKENS = 3000

const given = process.argv[2]
const reference = await loadTokenizer(
  given ? resolve(process.env.INIT_CWD ?? '.', given) : await tokenizerFile(DEEPSEEK),
)
const peers = installApart('tokenx', { dependencies: { tokenx: '2.2.2' } })
const tokenx = await import(pathToFileURL(join(peers, 'node_modules/tokenx/dist/index.mjs')).href)

/** @typedef {(text: string) => number} Estimator */
/** @type {Estimator} */
const calibrated = (text) => countTokens(text, 'calibrated')
/** @type {Estimator[]} */
const ESTIMATORS = [calibrated, (text) => countTokens(text, 'classic'), tokenx.estimateTokenCount]

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length
/** @param {number} error */
const signed = (error) => `${error < 0 ? '−' : '+'}${Math.abs(100 * error).toFixed(1)}%`
/** @type {(estimate: Estimator, text: string) => number} */
const errorOf = (estimate, text) => estimate(text) / countTokens(text, reference) - 1

/** The error on each chunk of `texts`, least first. A last chunk that is under half full is left out. @param {string[]} texts */
const chunkErrors = (texts) =>
  texts
    .flatMap((text) => splitByBudget(text, CHUNK_TOKENS, { counter: 'calibrated', markdown: false }))
    .filter((chunk) => chunk.est >= CHUNK_TOKENS / 2)
    .map((chunk) => errorOf(calibrated, chunk.text))
    .sort((a, b) => a - b)

/** Prints each kind's row, and gives its mean error by each estimator. @param {Record<string, string[]>} kinds */
const report = (kinds) =>
  Object.entries(kinds).map(([kind, texts]) => {
    const errors = ESTIMATORS.map((estimate) => mean(texts.map((text) => errorOf(estimate, text))))
    const [ours, ...others] = errors.map(signed)
    const chunks = chunkErrors(texts)
    const spread = `${signed(Math.min(...chunks))} to ${signed(Math.max(...chunks))}`
    console.log(`| ${kind} | ${ours} | ${spread} | ${others.join(' | ')} |`)
    return errors
  })

const HEADER = '| Kind | `calibrated` | Its chunks | `classic` | `tokenx` |\n|---|--:|--:|--:|--:|'
console.log(HEADER)
const rows = report(FITTED)
const [ours, ...others] = ESTIMATORS.map(
  (_, index) => `**${(100 * mean(rows.map((row) => Math.abs(row[index] ?? 0)))).toFixed(1)}%**`,
)
console.log(`| **Mean size of error** | ${ours} | | ${others.join(' | ')} |`)
report(UNFITTED)

console.log(`\n${HEADER}`)
report(UNSEEN)

console.log('\n| Margin | Fitted kinds | Other kinds |\n|--:|--:|--:|')
const groups = [[FITTED, UNSEEN], [UNFITTED]].map((sets) => chunkErrors(sets.flatMap(Object.values).flat()))
for (const margin of [0, 5, 10, 15, 20]) {
  const cells = groups.map((errors) => `${errors.filter((error) => error < -margin / 100).length} of ${errors.length}`)
  console.log(`| ${margin}% | ${cells.join(' | ')} |`)
}
