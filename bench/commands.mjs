// The jobs on many files: the commands as whole processes, and what the overview costs an agent.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join, relative } from 'node:path'
import { budgetOverview, countTokens, loadTokenizer } from '../index.js'
import { filesIn, fromNpm, textOf } from '../scripts/packages.mjs'
import { once } from '../scripts/shell.mjs'
import { DEEPSEEK, GPT2, tokenizerFile } from '../scripts/tokenizers.mjs'
import { FOLDER, saved, tree } from './corpus.mjs'
import { CLI, node, race, RACE_COLUMNS, raceRow, row, table } from './measure.mjs'
import { PEERS } from './peers.mjs'
import { toolsWith } from './tools.mjs'

const WINDOW_TOKENS = 128_000
const [OUR_PROMPT, THEIR_PROMPT] = [join(FOLDER, 'prompt.xml'), join(FOLDER, 'repomix.xml')]
/** A round is one run, and neither side pays for removing its last prompt. */
const COLD = { rounds: 5, reset: () => [OUR_PROMPT, THEIR_PROMPT].forEach((path) => rmSync(path, { force: true })) }
/** Packages that were never profiled. */
const HELD_OUT = ['element-ui@2.15.14', 'react-native-paper@5.12.5', 'undici@6.20.1']

/** @type {(args: string[], env?: object) => () => string} */
const ours = (args, env) => () => node([CLI, ...args], { cwd: tree(), env })

/** Writes the prompt to a file, as repomix does. @type {(cwd: string, budget: string, ...flags: string[]) => () => string} */
const pack =
  (cwd, budget, ...flags) =>
  () =>
    node([CLI, 'pack', '--budget', budget, ...flags], { cwd, into: OUR_PROMPT })

/**
 * repomix without its optional work, and without the ignore rules that would spare it files.
 * @type {(cwd: string, ...flags: string[]) => () => string}
 */
function repomix(cwd, ...flags) {
  const lean = ['--no-security-check', '--no-git-sort-by-changes', '--no-default-patterns', '--no-gitignore']
  const args = [join(PEERS, 'node_modules/repomix/bin/repomix.cjs'), ...flags, ...lean]
  return () => node([...args, '--output', THEIR_PROMPT], { cwd, env: { REPOMIX_TOKEN_CACHE: '0' } })
}

/** @param {string[]} exact the flags that choose a tokenizer */
async function againstRepomix(exact) {
  const [counts, packs] = [repomix(tree(), '--token-count-tree'), repomix(tree())]
  assert.match(ours(['overview'])(), /: 1000\d files/)
  pack(tree(), '100m')()
  assert.ok(textOf(OUR_PROMPT).split('\n</file').length > 9990)
  assert.ok(/Total Files: 10,00\d/.test(packs()))
  /** @type {[job: string, run: () => string, peer: () => string][]} */
  const jobs = [
    ['`dsh-tokens overview`', ours(['overview']), counts],
    ['`dsh-tokens overview`, exact', ours(['overview', ...exact]), counts],
    ['`dsh-tokens pack`, every file whole', pack(tree(), '100m'), packs],
    ['`dsh-tokens pack`, into 128K tokens', pack(tree(), '128k'), packs],
    ['`dsh-tokens pack`, into 128K tokens, exact', pack(tree(), '128k', ...exact), packs],
    ['`dsh-tokens pack`, into 1M tokens', pack(tree(), '1m'), packs],
  ]
  for (const [job, run, peer] of jobs) raceRow(job, '`repomix`', [await race(run, peer, COLD)])
}

async function packHeldOut() {
  table('Packing smaller trees', ...RACE_COLUMNS)
  for (const name of HELD_OUT) {
    const root = fromNpm(name)
    const { files } = await budgetOverview(['.'], { root })
    const races = []
    for (const budget of ['100m', '128k']) races.push(await race(pack(root, budget), repomix(root), COLD))
    raceRow(`\`${name}\`, ${files.length} files`, '`repomix`', races)
  }
}

/** @param {string[]} exact */
async function againstOneCore(exact) {
  assert.ok(availableParallelism() >= 2, 'the last rows need two cores')
  for (const flags of [[], exact]) {
    const on = (/** @type {number} */ threads) => ours(['overview', ...flags], { RAYON_NUM_THREADS: String(threads) })
    const job = `\`dsh-tokens overview\` on two cores${flags.length > 0 ? ', exact' : ''}`
    raceRow(job, 'one core', [await race(on(2), on(1), { ...COLD, rounds: 7 })])
  }
  /** @type {import('../index.js').Counter[]} */
  const counters = ['calibrated', await loadTokenizer(await tokenizerFile(GPT2))]
  for (const counter of counters) {
    const on = (/** @type {number} */ threads) => async () => {
      process.env.RAYON_NUM_THREADS = String(threads)
      await budgetOverview(['.'], { root: tree(), counter })
      delete process.env.RAYON_NUM_THREADS
    }
    const job = `\`budgetOverview\` on two cores${counter === 'calibrated' ? '' : ', exact'}`
    raceRow(job, 'one core', [await race(on(2), on(1))])
  }
}

/** An agent's job, in calls and in exact tokens of tool output. */
async function whetherATreeFits() {
  const folder = 'half-tree'
  once(join(FOLDER, folder), '5000 files', () => {
    for (const path of filesIn(tree(), /\.(js|ts|md|json)$/).filter((_, index) => index % 2 === 0))
      saved(join(folder, relative(tree(), path)), textOf(path))
  })
  const counter = await loadTokenizer(await tokenizerFile(DEEPSEEK))
  const answer = await toolsWith('calibrated')('budget_overview', { files: folder, budget: WINDOW_TOKENS })
  assert.match(answer, /: 500\d files.*\n.*tokens over[^]*source alone is over/)
  const whole = await budgetOverview([folder], { root: FOLDER, counter })
  table("An agent's job on many files", 'Job', 'Calls', 'Tokens of tool output', 'Reading it all')
  row(
    'Learn whether a tree of 5,000 files fits 128K, and where its tokens are',
    1,
    countTokens(answer, counter),
    whole.tokens,
  )
}

export async function commands() {
  const exact = ['--counter', await tokenizerFile(GPT2)]
  table('A tree of 10,000 files', ...RACE_COLUMNS)
  await againstRepomix(exact)
  await againstOneCore(exact)
  await packHeldOut()
  await whetherATreeFits()
}
