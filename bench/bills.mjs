// How far the estimate of thinking is from the truth: the sum of each message's error, over the sum of true thinking.
// `node bench/bills.mjs [file]` also scores real replies, from a JSON file `{ messages: [{ content, usage }] }` whose
// bills hold `reasoningTokens`.
import { readFileSync } from 'node:fs'
import { applyThinking, countTokens, initThinking, loadTokenizer, viewThinking } from '../index.js'
import { DEEPSEEK, tokenizerFile } from '../scripts/tokenizers.mjs'
import { heldOut, TEXTS } from './corpus.mjs'
import { row, table } from './measure.mjs'

const MESSAGES = 200

/** @typedef {{ content: object[], usage: { outputTokens: number, reasoningTokens: number } }} Reply */

/** @type {(replies: Reply[], counter: 'calibrated' | 'classic') => number} */
export function errorOf(replies, counter) {
  let [error, truth] = [0, 0]
  for (const { content, usage } of replies) {
    const data = { turn: 1, step: 1, message: { content }, usage: { outputTokens: usage.outputTokens } }
    const { totals } = viewThinking(applyThinking(initThinking(0, { counter }), { type: 'assistant/message', data }))
    error += Math.abs(totals.thinking - usage.reasoningTokens)
    truth += usage.reasoningTokens
  }
  return error / truth
}

/** Replies made of real text and billed by DeepSeek's tokenizer, by what they think in and what they answer in. */
export async function billedMixes() {
  const tokenizer = await loadTokenizer(await tokenizerFile(DEEPSEEK))
  let seed = 1
  const random = (/** @type {number} */ below) => (seed = (seed * 48_271) % 2_147_483_647) % below
  const sum = () => {
    const [a, b, c] = [random(100_000), random(1000), random(10_000) / 100]
    return `${a} * ${b} = ${a * b}, and ${a * b} + ${c} = ${a * b + c}. So x_${b % 9} = ${(a / (b + 1)).toFixed(4)}.\n`
  }
  const sources = { ...heldOut(), code: TEXTS.code, arithmetic: Array.from({ length: 5000 }, sum).join('') }
  /** @typedef {keyof typeof sources} Source */
  /** @type {(source: Source, minChars: number, maxChars: number) => string} */
  const passage = (source, minChars, maxChars) =>
    sources[source].substr(random(sources[source].length - maxChars), minChars + random(maxChars - minChars))

  /** @type {(thinksIn: Source, answersIn: Source, isSummarised?: boolean) => Reply[]} */
  const replies = (thinksIn, answersIn, isSummarised = false) =>
    Array.from({ length: MESSAGES }, () => {
      const thought = isSummarised ? passage(thinksIn, 4000, 30_000) : passage(thinksIn, 200, 6000)
      const text = passage(answersIn, 50, 2000)
      const reasoningTokens = countTokens(thought, tokenizer)
      return {
        content: [
          { type: 'reasoning', text: isSummarised ? thought.slice(0, random(600)) : thought },
          { type: 'text', text },
        ],
        // One more token ends the reply.
        usage: { reasoningTokens, outputTokens: reasoningTokens + countTokens(text, tokenizer) + 1 },
      }
    })

  /** @type {[Source, Source][]} */
  const pairs = [
    ['English', 'English'],
    ['English', 'Chinese'],
    ['English', 'code'],
    ['Chinese', 'Chinese'],
    ['Chinese', 'code'],
    ['code', 'code'],
    ['code', 'English'],
    ['arithmetic', 'English'],
    ['arithmetic', 'Chinese'],
  ]
  return {
    shown: pairs.map(([thinksIn, answersIn]) => ({
      name: `${thinksIn}, then ${answersIn}`,
      replies: replies(thinksIn, answersIn),
    })),
    summarised: /** @type {Source[]} */ (['English', 'Chinese']).map((source) => ({
      name: `${source}, only summarised`,
      replies: replies(source, source, true),
    })),
  }
}

if (import.meta.main) {
  const { shown, summarised } = await billedMixes()
  const real = process.argv
    .slice(2)
    .map((path) => ({ name: 'Real bills', replies: JSON.parse(readFileSync(path, 'utf8')).messages }))
  table('Error of the estimate of thinking', 'Thinking, and reply', '`calibrated`', '`classic`')
  const percent = (/** @type {number} */ error) => `${(100 * error).toFixed(1)}%`
  for (const { name, replies } of [...real, ...shown, ...summarised])
    row(name, percent(errorOf(replies, 'calibrated')), percent(errorOf(replies, 'classic')))
}
