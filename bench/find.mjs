// How often a search shows the answer, and how fast it is, beside plain BM25, MiniSearch and ripgrep.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { cpSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { budgetOverview, countTokens, loadTokenizer, splitFile } from '../index.js'
import { fromDebian } from '../scripts/packages.mjs'
import { installApart, once } from '../scripts/shell.mjs'
import { DEEPSEEK, tokenizerFile } from '../scripts/tokenizers.mjs'
import { FOLDER, tree } from './corpus.mjs'
import { CLI, duration, median, node, peakMemory, race, RACE_COLUMNS, raceRow, row, table, timed } from './measure.mjs'
import { HELD_OUT, score, TUNED } from './questions.mjs'
import { toolsAt } from './tools.mjs'

/** @import { Shown } from './questions.mjs' */
/** @typedef {(query: string) => Shown[]} Ranker */

const BUDGETS = [1000, 2000]
const PEER_CHUNK_TOKENS = 160
const PEERS = installApart('search-peers', { dependencies: { minisearch: '7.2.0' } })
const MiniSearch = createRequire(join(PEERS, 'x'))('minisearch')
const TREE_QUESTIONS = ['how is a failed request retried with backoff', 'abort signal timeout cleanup']

/** Words in lower case, and Han as pairs of characters. @param {string} text */
const peerWords = (text) =>
  (text.toLowerCase().match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+/gu) ?? []).flatMap((word) =>
    /^\p{Script=Han}{2}/u.test(word) ? Array.from(word.slice(1), (_, at) => word.slice(at, at + 2)) : [word],
  )

/** The peers are given our own chunks. @type {(root: string) => Promise<Shown[]>} */
async function chunksOf(root) {
  const chunks = []
  for (const { path } of (await budgetOverview(['.'], { root })).files)
    for (const chunk of await splitFile(join(root, path), PEER_CHUNK_TOKENS)) chunks.push({ ...chunk, path })
  return chunks
}

/** With the usual k1 of 1.2 and b of 0.75. @type {(chunks: Shown[]) => Ranker} */
function plainBm25(chunks) {
  const texts = chunks.map(({ text }) => peerWords(text))
  const meanLength = texts.reduce((sum, words) => sum + words.length, 0) / texts.length
  /** How often each chunk holds each word. @type {Map<string, Map<number, number>>} */
  const index = new Map()
  for (const [id, words] of texts.entries()) {
    for (const word of words) {
      const times = index.get(word) ?? new Map()
      index.set(word, times.set(id, (times.get(id) ?? 0) + 1))
    }
  }
  return (query) => {
    /** @type {Map<number, number>} */
    const scores = new Map()
    for (const word of new Set(peerWords(query))) {
      const holders = index.get(word) ?? new Map()
      const rarity = Math.log(1 + (texts.length - holders.size + 0.5) / (holders.size + 0.5))
      for (const [id, times] of holders) {
        const damping = 1.2 * (0.25 + (0.75 * Number(texts[id]?.length)) / meanLength)
        scores.set(id, (scores.get(id) ?? 0) + (rarity * times * 2.2) / (times + damping))
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).flatMap(([id]) => chunks[id] ?? [])
  }
}

/** @type {(chunks: Shown[]) => Ranker} */
function miniSearch(chunks) {
  const index = new MiniSearch({ fields: ['text', 'path'], tokenize: peerWords })
  index.addAll(chunks.map(({ text, path }, id) => ({ id, text, path })))
  return (query) => index.search(query).map((/** @type {{ id: number }} */ { id }) => chunks[id])
}

/** @type {(title: string, sets: typeof TUNED, counter: import('../index.js').Counter) => Promise<void>} */
async function answersShown(title, sets, counter) {
  table(
    title,
    'Set',
    'Questions',
    'Ours',
    'Plain BM25',
    'MiniSearch',
    'Ours with no budget',
    'Its mean tokens',
    'Over budget',
  )
  for (const [name, make] of Object.entries(sets)) {
    const { root, questions } = make()
    const [call, chunks] = [toolsAt(root, 'calibrated'), await chunksOf(root)]
    /** @type {(shown: (query: string, budget: number) => Shown[] | Promise<Shown[]>) => Promise<string>} */
    async function scores(shown) {
      const means = []
      for (const budget of BUDGETS) {
        let sum = 0
        for (const question of questions) sum += score(question, await shown(question.query, budget))
        means.push((sum / questions.length).toFixed(2))
      }
      return means.join(' / ')
    }
    /** A peer's chunks pay for a line with their path too. @param {Ranker} ranked */
    const peerScores = (ranked) =>
      scores((query, budget) => {
        const best = ranked(query).slice(0, 100)
        let tokens = 0
        const end = best.findIndex(
          (one) => (tokens += countTokens(`${one.path}:${one.startLine}\n${one.text}\n`, counter)) > budget,
        )
        return end < 0 ? best : best.slice(0, end)
      })
    let [over, briefScore, briefTokens] = [0, 0, 0]
    const ours = await scores(async (query, budget) => {
      const { text, value } = await call('find_passages', { query, budget })
      over += Number(countTokens(text, counter) > budget)
      return value.passages
    })
    for (const question of questions) {
      const { text, value } = await call('find_passages', { query: question.query })
      briefScore += score(question, value.passages) / questions.length
      briefTokens += countTokens(text, counter) / questions.length
    }
    const peers = [await peerScores(plainBm25(chunks)), await peerScores(miniSearch(chunks))]
    row(name, questions.length, ours, ...peers, briefScore.toFixed(2), Math.round(briefTokens), over)
  }
}

export async function answers() {
  const counter = await loadTokenizer(await tokenizerFile(DEEPSEEK))
  await answersShown('Answers shown within 1,000 / 2,000 tokens, on the sets that were tuned on', TUNED, counter)
  await answersShown('The same, on sets that were not', HELD_OUT, counter)
}

/** A process that indexes every file of the folder that it runs in, in chunks of 640 characters, and asks once. */
const MINISEARCH_SCRIPT = `
  const { readdirSync, readFileSync } = require('node:fs')
  const index = new (require('minisearch'))({ fields: ['text'] })
  for (const file of readdirSync('.', { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())) {
    const path = file.parentPath + '/' + file.name
    const text = readFileSync(path, 'utf8')
    for (let at = 0; at < text.length; at += 640) index.add({ id: path + at, text: text.slice(at, at + 640) })
  }
  console.log(index.search(process.argv[2]).slice(0, 10).map((hit) => hit.id).join())`

export async function search() {
  const [cwd, ripgrep, script] = [tree(), join(fromDebian('ripgrep'), 'usr/bin/rg'), join(PEERS, 'ask.cjs')]
  writeFileSync(script, MINISEARCH_SCRIPT)
  const ours = (/** @type {string} */ query) => () => assert.match(node([CLI, 'find', query], { cwd }), /^==> /)
  /** It is spared the words that we pass over. @param {string} query */
  const counted = (query) => () => {
    const words = query.split(' ').filter((word) => !['how', 'is', 'a', 'with'].includes(word))
    assert.equal(
      spawnSync(ripgrep, ['--count-matches', '-i', ...words.flatMap((word) => ['-e', word]), '.'], { cwd }).status,
      0,
    )
  }
  const cold = { rounds: 9, reset() {} }
  table('A search of 10,000 files, as a whole process', ...RACE_COLUMNS)
  const races = []
  for (const query of TREE_QUESTIONS) races.push(await race(ours(query), counted(query), cold))
  raceRow('`dsh-tokens find`, two questions', 'ripgrep, counting the same words', races)
  const [query = ''] = TREE_QUESTIONS
  raceRow('`dsh-tokens find`', 'MiniSearch, indexing and asking', [
    await race(ours(query), () => node([script, query], { cwd }), { ...cold, rounds: 3 }),
  ])

  const large = once(join(FOLDER, 'ten-trees'), 'ten copies', () => {
    for (let copy = 0; copy < 10; copy++) cpSync(cwd, join(FOLDER, 'ten-trees', `copy${copy}`), { recursive: true })
  })
  const { root, questions } = /** @type {() => import('./questions.mjs').QuestionSet} */ (TUNED.click)()
  const call = toolsAt(root, 'calibrated')
  /** @type {number[]} */
  const times = []
  for (const question of questions) times.push(await timed(() => call('find_passages', { query: question.query }), 1))
  table('What a search takes', 'Job', 'Figure')
  row('Peak memory on 100,000 files', peakMemory([CLI, 'find', query], { cwd: large }))
  row(
    '`find_passages` on click: the median, and the slowest of 100',
    `${duration(median(times))}, ${duration(Math.max(...times))}`,
  )
}
