// The command line as a whole process.
import assert from 'node:assert/strict'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { budgetOverview, loadTokenizer } from '../index.js'
import { GPT2, tokenizerFile } from '../scripts/tokenizers.mjs'
import { FOLDER, tree } from './corpus.mjs'
import { CLI, node, race, RACE_COLUMNS, raceRow, table } from './measure.mjs'
import { PEERS } from './peers.mjs'

export async function commands() {
  const cwd = tree()
  /** @type {(flags: string[], env?: object) => () => string} */
  const ours = (flags, env) => () => node([CLI, 'overview', ...flags], { cwd, env })
  // repomix without its optional work, and without the ignore rules that would spare it files.
  const lean = [
    '--no-security-check',
    '--no-git-sort-by-changes',
    '--no-default-patterns',
    '--no-gitignore',
    '--output',
    join(FOLDER, 'repomix.xml'),
  ]
  const repomix = () =>
    node([join(PEERS, 'node_modules/repomix/bin/repomix.cjs'), '--token-count-tree', ...lean], {
      cwd,
      env: { REPOMIX_TOKEN_CACHE: '0' },
    })
  const exact = ['--counter', await tokenizerFile(GPT2)]
  assert.ok(ours([])().includes(': 10000 files'))
  assert.ok(/Total Files: 10,00\d/.test(repomix()))

  const cold = { rounds: 3, reset() {} }
  table('A tree of 10,000 files', ...RACE_COLUMNS)
  raceRow('`dsh-tokens overview`', '`repomix`', [await race(ours([]), repomix, cold)], 20)
  raceRow('`dsh-tokens overview`, exact', '`repomix`', [await race(ours(exact), repomix, cold)], 5)
  assert.ok(availableParallelism() >= 2, 'the last rows need two cores')
  for (const flags of [[], exact]) {
    const [two, one] = [ours(flags, { RAYON_NUM_THREADS: '2' }), ours(flags, { RAYON_NUM_THREADS: '1' })]
    raceRow(
      `The command on two cores${flags.length > 0 ? ', exact' : ''}`,
      'one core',
      [await race(two, one, { ...cold, rounds: 7 })],
      1.6,
    )
  }
  /** @type {import('../index.js').Counter[]} */
  const counters = ['calibrated', await loadTokenizer(await tokenizerFile(GPT2))]
  for (const counter of counters) {
    const on = (/** @type {number} */ threads) => async () => {
      process.env.RAYON_NUM_THREADS = String(threads)
      await budgetOverview(['.'], { root: cwd, counter })
      delete process.env.RAYON_NUM_THREADS
    }
    raceRow(
      `\`budgetOverview\` on two cores${counter === 'calibrated' ? '' : ', exact'}`,
      'one core',
      [await race(on(2), on(1))],
      1.6,
    )
  }
}
