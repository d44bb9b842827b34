// The text functions and the tools against their peers, on English and then Chinese Markdown.
import assert from 'node:assert/strict'
import {
  countTokens,
  estimateTokens,
  loadTokenizer,
  parseHeadings,
  splitByBudget,
  splitByHeadings,
  tailTokens,
} from '../index.js'
import { DEEPSEEK, GPT2, tokenizerFile } from '../scripts/tokenizers.mjs'
import { FOLDER, ofBytes, ofChars, saved } from './corpus.mjs'
import { race, RACE_COLUMNS, raceRow, table } from './measure.mjs'
import { peer } from './peers.mjs'
import * as plain from './plain-text.mjs'
import { plainTools } from './plain-tools.mjs'
import { toolsWith } from './tools.mjs'

const BUDGET = 512
const CLASSIC = /** @type {const} */ ({ counter: 'classic' })
const PLAIN = 'plain JavaScript'
const BY_PARSER = 'plain JavaScript, `markdown-it`'
const BY_PATTERN = 'a regular expression'
const commonMarkHeadings = plain.headingsBy((await peer('markdown-it')).default)

/** @typedef {(text: string) => any} Job */
/** @typedef {(ours: any, theirs: any, text: string) => void} Check */

/** @type {Check} */
const same = (ours, theirs) => assert.deepEqual(ours, theirs)
/** @type {(tolerance: number) => Check} */
const near = (tolerance) => (ours, theirs) =>
  assert.ok(
    Math.abs((ours.length ?? ours) / (theirs.length ?? theirs) - 1) <= tolerance,
    `${ours.length ?? ours} and ${theirs.length ?? theirs}`,
  )
/** A line such as `<h1>Title</h1>`, which is a heading to us and to no peer. */
const HTML_HEADING = /^[^\S\n]*<.*h[1-6]/
/** md4x lists headings in quotes and lists too, so ours are checked against markdown-it. @type {Check} */
function likeCommonMark(ours, theirs, text) {
  const lines = (/** @type {{ line: number }[]} */ headings) => headings.map(({ line }) => line)
  const source = text.split('\n')
  const inMarkdown = lines(ours).filter((line) => !HTML_HEADING.test(source[line] ?? ''))
  assert.deepEqual(inMarkdown, lines(commonMarkHeadings(text)))
  assert.ok(theirs.length >= inMarkdown.length)
}
/** @type {Check} */
function sameSections(ours, theirs, text) {
  const inMarkdown = ours.filter((/** @type {any} */ section) => !HTML_HEADING.test(section.text))
  near(0.2)(inMarkdown, theirs, text)
}
/** @type {Check} */
function splitWhole(ours, theirs, text) {
  assert.equal(ours.map((/** @type {any} */ chunk) => chunk.text).join(''), text)
  assert.ok(ours.every((/** @type {any} */ chunk) => chunk.est <= BUDGET))
  near(0.7)(ours, theirs, text)
}

/**
 * Checks the results on each text, then prints the races. `reset` empties both sides' caches before each call.
 * @type {(job: string, rival: string, texts: string[], ours: Job, theirs: Job, check: Check, reset?: () => unknown) => Promise<void>}
 */
async function compare(job, rival, texts, ours, theirs, check, reset) {
  const races = []
  for (const text of texts) {
    check(await ours(text), await theirs(text), text)
    races.push(
      await race(
        () => ours(text),
        () => theirs(text),
        reset && { reset, rounds: 5 },
      ),
    )
  }
  raceRow(job, rival, races)
}

/** @type {(texts: string[], large: string[]) => Promise<void>} */
async function estimators(texts, large) {
  const [tokenx, langchain, md4x] = [
    await peer('tokenx'),
    await peer('@langchain/textsplitters'),
    await peer('md4x/napi'),
  ]
  const [medium, small] = [texts.map((text) => ofChars(text, 4000)), texts.map((text) => ofChars(text, 100))]
  await compare('`estimateTokens`, 500 KB', PLAIN, large, estimateTokens, plain.estimate, same)
  await compare('`estimateTokens`, 4,000 characters', PLAIN, medium, estimateTokens, plain.estimate, same)
  await compare('`estimateTokens`, 100 characters', PLAIN, small, estimateTokens, plain.estimate, same)
  await compare(
    'Split, `classic`, 500 KB',
    PLAIN,
    large,
    (text) => splitByBudget(text, BUDGET, CLASSIC),
    (text) => plain.split(text, BUDGET),
    splitWhole,
  )

  const counter = 'calibrated'
  await compare(
    'Count, `calibrated`, 500 KB',
    '`tokenx`',
    large,
    (text) => countTokens(text, counter),
    tokenx.estimateTokenCount,
    near(0.4),
  )
  await compare(
    'Count, `calibrated`, 100 characters',
    '`tokenx`',
    small,
    (text) => countTokens(text, counter),
    tokenx.estimateTokenCount,
    near(0.6),
  )
  const byCharacters = (/** @type {string} */ text) => {
    const chunkSize = Math.round((BUDGET * text.length) / countTokens(text, counter))
    return new langchain.RecursiveCharacterTextSplitter({ chunkSize, chunkOverlap: 0 })
  }
  const splitters = new Map(large.map((text) => [text, byCharacters(text)]))
  await compare(
    'Split, `calibrated`, 500 KB',
    'LangChain, by characters',
    large,
    (text) => splitByBudget(text, BUDGET, { counter }),
    (text) => splitters.get(text).splitText(text),
    splitWhole,
  )
  await compare(
    'Split, `calibrated`, `markdown`, 500 KB',
    '`tokenx`',
    large,
    (text) => splitByBudget(text, BUDGET, { counter, markdown: true }),
    (text) => tokenx.splitByTokens(text, BUDGET),
    splitWhole,
  )
  await compare(
    '`parseHeadings`, 500 KB',
    '`md4x`',
    large,
    parseHeadings,
    (text) => md4x.parseMeta(text).headings,
    likeCommonMark,
  )
  await compare(
    '`splitByHeadings`, 500 KB',
    BY_PARSER,
    large,
    (text) => splitByHeadings(text, CLASSIC),
    (text) => plain.sections(text, 2, commonMarkHeadings),
    sameSections,
  )
  await compare(
    '`tailTokens`, 3,000 of 500 KB',
    PLAIN,
    large,
    (text) => tailTokens(text, 3000, CLASSIC),
    (text) => plain.tail(text, 3000),
    same,
  )
}

/** @param {string[]} large */
async function exact(large) {
  const [reference, gpt, chonkie] = [
    await peer('tokenizers'),
    await peer('gpt-tokenizer/encoding/r50k_base'),
    await peer('@chonkiejs/core'),
  ]
  let path = await tokenizerFile(DEEPSEEK)
  let counter = await loadTokenizer(path)
  let theirs = reference.Tokenizer.fromFile(path)
  const ours = (/** @type {string} */ text) => countTokens(text, counter)
  const byReference = async (/** @type {string} */ text) =>
    (await theirs.encode(text, null, { addSpecialTokens: false })).getLength()
  await compare('Exact count, unseen 500 KB', 'npm `tokenizers`', large, ours, byReference, same, async () => {
    ;[counter, theirs] = [await loadTokenizer(path), reference.Tokenizer.fromFile(path)]
  })

  path = await tokenizerFile(GPT2)
  counter = await loadTokenizer(path)
  const byGpt = (/** @type {string} */ text) => gpt.countTokens(text, { disallowedSpecial: new Set() })
  await compare(
    "Exact count, unseen 500 KB, GPT-2's vocabulary",
    '`gpt-tokenizer`',
    large,
    ours,
    byGpt,
    near(0.001),
    async () => {
      counter = await loadTokenizer(path)
      gpt.clearMergeCache()
    },
  )
  await compare("Exact count, repeated 500 KB, GPT-2's vocabulary", '`gpt-tokenizer`', large, ours, byGpt, near(0.001))
  const tokenizer = {
    countTokens: byGpt,
    encode: gpt.encode,
    decode: gpt.decode,
    decodeBatch: (/** @type {number[][]} */ batch) => batch.map((ids) => gpt.decode(ids)),
  }
  const chunker = await chonkie.RecursiveChunker.create({ chunkSize: BUDGET, tokenizer })
  await compare(
    'Exact split, repeated 500 KB',
    '`@chonkiejs/core`',
    large,
    (text) => splitByBudget(text, BUDGET, { counter }),
    (text) => chunker.chunk(text),
    splitWhole,
  )
}

/**
 * With `byPattern`, only the tools that look for headings, against rivals that find them by a regular expression.
 * @type {(large: string[], byPattern?: boolean) => Promise<void>}
 */
async function tools(large, byPattern = false) {
  const call = toolsWith('classic')
  /** @type {Map<string, object>} */
  const calls = new Map(
    large.map((text, index) => {
      const [file, all] = [
        saved(`${index}.md`, text),
        parseHeadings(text).filter(({ level, title }) => level > 1 && !title.includes('`')),
      ]
      return [text, { file, files: file, title: all[all.length >> 1]?.title }]
    }),
  )
  const firstFigure = (/** @type {string} */ shown) => Number(/~(\d+)/.exec(shown)?.[1])
  for (const [name, theirs] of Object.entries(plainTools(byPattern ? plain.headings : commonMarkHeadings))) {
    const onlyCounts = /count|overview/.test(name)
    if (byPattern && onlyCounts) continue
    const args = (/** @type {string} */ text) => ({
      ...calls.get(text),
      ...(name !== 'extract_section' && { title: undefined }),
      [name === 'budget_overview' ? 'file' : 'files']: undefined,
    })
    /** @type {Check} */
    const check = (ours, theirs) =>
      assert.ok(
        onlyCounts ? firstFigure(ours) === firstFigure(theirs) : firstFigure(ours) > 0 && firstFigure(theirs) > 0,
      )
    await compare(
      `\`${name}\`, 500 KB file`,
      onlyCounts ? PLAIN : byPattern ? BY_PATTERN : BY_PARSER,
      large,
      (text) => call(name, args(text)),
      (text) => theirs(FOLDER, args(text)),
      check,
    )
  }
}

/** @param {string[]} texts */
export async function againstPeers(texts, title = 'Against peers') {
  const large = texts.map((text) => ofBytes(text, 500_000))
  table(title, ...RACE_COLUMNS)
  await estimators(texts, large)
  await exact(large)
  await tools(large)
}

/** @param {string[]} texts */
export async function losses(texts) {
  const [large, small] = [texts.map((text) => ofBytes(text, 500_000)), texts.map((text) => ofChars(text, 100))]
  const chonkie = await peer('@chonkiejs/core')
  const fast = await chonkie.FastChunker.create({ chunkSize: 4 * BUDGET })
  table('Peers that do less, and small inputs', ...RACE_COLUMNS)
  await compare('Headings, 500 KB', BY_PATTERN, large, parseHeadings, plain.headings, near(0.1))
  await tools(large, true)
  await compare(
    'Split, 500 KB',
    "chonkie's `FastChunker`, by bytes",
    large,
    (text) => splitByBudget(text, BUDGET, CLASSIC),
    (text) => fast.chunk(text),
    splitWhole,
  )
  await compare(
    'Split, 500 KB, fixed length',
    '`String.slice`',
    large,
    (text) => splitByBudget(text, BUDGET, CLASSIC),
    (text) => Array.from({ length: text.length / 1500 }, (_, index) => text.substr(index * 1500, 1500)),
    splitWhole,
  )
  await compare(
    'Split, 100 characters',
    PLAIN,
    small,
    (text) => splitByBudget(text, BUDGET, CLASSIC),
    (text) => plain.split(text, BUDGET),
    same,
  )
  await compare('`parseHeadings`, 100 characters', BY_PATTERN, small, parseHeadings, plain.headings, near(0))
  await compare(
    '`tailTokens`, 10 of 100 characters',
    PLAIN,
    small,
    (text) => tailTokens(text, 10, CLASSIC),
    (text) => plain.tail(text, 10),
    same,
  )
}
