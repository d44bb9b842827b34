// What we cost the process that we run in: start-up, memory, stalls, and growth with the input.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { countTokens, loadTokenizer, splitByBudget } from '../index.js'
import { GPT2, tokenizerFile } from '../scripts/tokenizers.mjs'
import { ofBytes, saved, TEXTS, tree } from './corpus.mjs'
import { HOSTILE } from './hostile.mjs'
import { CLI, duration, figure, median, node, race, row, table, timed } from './measure.mjs'
import { hugeLog } from './thinking.mjs'
import { toolsWith } from './tools.mjs'

const MB = 1e6
const LARGE_BYTES = 50 * MB

/** @type {(what: string, value: number, unit: string) => void} */
const measured = (what, value, unit) => row(what, `${figure(value)}${unit}`)

/**
 * Runs `work` in a new process after `setUp`, and gives its time, and how far memory rose at the peak and in the end.
 * It reads Linux's accounts of the process.
 * @type {(setUp: string, work: string) => { ms: number, peak: number, kept: number }}
 */
function inProcess(setUp, work) {
  const code = `const fs = require('fs'), bytes = (name) => 1024 * RegExp(name + ':\\\\s*(\\\\d+)').exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
    const settle = async () => { for (let round = 0; round < 3; round++) gc(), await new Promise((resolve) => setTimeout(resolve, 30)) }
    ;(async () => {
      ${setUp}; await settle(); fs.writeFileSync('/proc/self/clear_refs', '5')
      const before = bytes('VmRSS'), started = performance.now()
      await ${work}
      const ms = performance.now() - started, peak = bytes('VmHWM') - before
      await settle()
      console.log(JSON.stringify({ ms, peak, kept: bytes('VmRSS') - before }))
    })()`
  return JSON.parse(node(['--expose-gc', '-e', code]))
}

async function startUp() {
  const [small, empty] = [saved('small.md', ofBytes(TEXTS.English, 4000)), saved('empty.cjs', '')]
  const { oursMs, theirsMs } = await race(
    () => node([CLI, 'count', small]),
    () => node([empty]),
    { rounds: 21 },
  )
  measured('`dsh-tokens count` of a small file, over an empty script', oursMs - theirsMs, ' ms')
  const loads = Array.from({ length: 9 }, () => inProcess('', "require('./').countTokens('Hello, 世界', 'calibrated')"))
  measured('`require` and the first call: time', median(loads.map(({ ms }) => ms)), ' ms')
  measured('`require` and the first call: memory', median(loads.map(({ peak }) => peak)) / MB, ' MB')
}

/** @type {(files: string[], gpt2: string) => void} */
function memory(files, gpt2) {
  const counters = ["'classic'", "'calibrated'", `await lib.loadTokenizer(${JSON.stringify(gpt2)})`]
  /** @param {string} work */
  const everyWay = (work) =>
    files.flatMap((file) =>
      counters.map((counter) =>
        inProcess(
          `const lib = require('./'), counter = ${counter}; globalThis.text = fs.readFileSync(${JSON.stringify(file)}, 'utf8')`,
          work,
        ),
      ),
    )
  const [counts, splits] = [
    everyWay('lib.countTokens(text, counter)'),
    everyWay('lib.splitByBudget(text, 512, { counter, markdown: true }).length'),
  ]
  measured('Peak memory to count 50 MB, over its size', Math.max(...counts.map(({ peak }) => peak)) / LARGE_BYTES, 'x')
  measured('Peak memory to split 50 MB, over its size', Math.max(...splits.map(({ peak }) => peak)) / LARGE_BYTES, 'x')
  row('Memory still held after counting 50 MB', `${figure(Math.max(...counts.map(({ kept }) => kept)) / MB)} MB`)
  measured(
    'Peak memory to fold a 1 GB log',
    inProcess("const lib = require('./')", `lib.foldSessionLog(${JSON.stringify(hugeLog())})`).peak / MB,
    ' MB',
  )
}

/** @type {(files: string[], gpt2: string) => Promise<void>} */
async function stalls(files, gpt2) {
  const aborts = []
  const stallsMs = []
  const [folder, inline] = [tree(), ofBytes(TEXTS.Chinese, 800_000)]
  globalThis.gc?.()
  for (const call of ['calibrated', gpt2].map(toolsWith)) {
    const delays = monitorEventLoopDelay({ resolution: 1 })
    delays.enable()
    for (const file of files) {
      for (const name of ['count_tokens', 'extract_section', 'split_by_headings']) await call(name, { file })
      await call('split_text', { file, chunk: 5 })
    }
    await call('budget_overview', { files: folder })
    await Promise.all(Array.from({ length: 50 }, () => call('count_tokens', { text: inline })))
    delays.disable()
    stallsMs.push(delays.max / 1e6)

    // Three calls fill the threads, so the next one's answer shows when their work has really stopped.
    const controller = new AbortController()
    const calls = [1, 2, 3].map(() =>
      call('split_text', { file: files[0], chunk: 5 }, controller.signal).catch(() => {}),
    )
    await sleep(40)
    aborts.push(
      await timed(() => (controller.abort(), Promise.all([...calls, call('count_tokens', { text: 'a' })])), 1),
    )
  }
  measured('Longest stall of the event loop: 50 MB files, the tree, 50 calls at once', Math.max(...stallsMs), ' ms')
  row('From aborting three 50 MB splits until a thread is free', duration(Math.max(...aborts)))
}

/** @param {string} gpt2 */
async function growth(gpt2) {
  /** @type {import('../index.js').Counter[]} */
  const counters = ['classic', 'calibrated', await loadTokenizer(gpt2)]
  /** @type {(title: string, inputs: [string, () => string[]][]) => Promise<void>} */
  async function worst(title, inputs) {
    for (const verb of ['count', 'split']) {
      let [most, slowest] = [{ ratio: 0, name: '' }, 0]
      for (const [name, make] of inputs) {
        const [small = '', large = ''] = make()
        for (const counter of counters) {
          const work = (/** @type {string} */ text) => () =>
            verb === 'count'
              ? countTokens(text, counter)
              : splitByBudget(text, 200, { counter, markdown: true, overlap: 20 })
          const { ratio, theirsMs } = await race(work(small), work(large), { rounds: 3 })
          if (ratio > most.ratio) most = { ratio, name: `${name}, ${typeof counter === 'string' ? counter : 'exact'}` }
          slowest = Math.max(slowest, theirsMs)
        }
      }
      measured(
        `Time to ${verb} ${title}: the worst (${most.name}); the longest call took ${duration(slowest)}`,
        most.ratio,
        'x',
      )
    }
  }
  await worst(
    '50 MB, over 5 MB',
    Object.entries(TEXTS).map(([name, text]) => [name, () => [5 * MB, 50 * MB].map((bytes) => ofBytes(text, bytes))]),
  )
  await worst(
    'a million hostile units, over 100,000',
    Object.entries(HOSTILE).map(([name, unit]) => [
      name,
      () => [1e5, 1e6].map((units) => ofBytes(unit, (units / unit.length) * Buffer.byteLength(unit))),
    ]),
  )
}

export async function footprint() {
  const gpt2 = await tokenizerFile(GPT2)
  const files = [
    saved('large-en.md', ofBytes(TEXTS.English, LARGE_BYTES)),
    saved('large-zh.md', ofBytes(TEXTS.Chinese, LARGE_BYTES)),
  ]
  table('Start-up, memory, stalls and growth', 'What', 'Measured')
  await startUp()
  memory(files, gpt2)
  await stalls(files, gpt2)
  await growth(gpt2)
}
