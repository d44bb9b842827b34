// Timing, and the tables that it is printed in.
import { spawnSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../scripts/shell.mjs'

const ROUND_MS = 30

/** @param {number[]} numbers */
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN

/** Keeps results alive, so that no call can be optimised away. @type {unknown[]} */
const sink = []

/** Milliseconds for each of `calls` calls. @type {(work: () => unknown, calls: number) => Promise<number>} */
export async function timed(work, calls = 1) {
  const started = performance.now()
  for (let call = 0; call < calls; call++) {
    sink[0] = work()
    if (sink[0] instanceof Promise) await sink[0]
  }
  const elapsedMs = performance.now() - started
  sink.pop()
  return elapsedMs / calls
}

/** Warms `work` up, and gives how many calls fill a round. @type {(work: () => unknown, roundMs: number) => Promise<number>} */
async function callsPerRound(work, roundMs) {
  let calls = 1
  while ((await timed(work, calls)) * calls < roundMs) calls *= 2
  return calls
}

/** @param {() => unknown} work */
export async function typicalMs(work) {
  const calls = await callsPerRound(work, ROUND_MS / 6)
  return median([await timed(work, calls), await timed(work, calls), await timed(work, calls)])
}

/** @typedef {{ oursMs: number, theirsMs: number, ratio: number }} Race */

/**
 * Times both turn about. The ratio is the median of the rounds' ratios, which a noisy machine moves least.
 * With `reset`, which runs before each round, a round is a single call.
 * @type {(ours: () => unknown, theirs: () => unknown, options?: { rounds?: number, reset?: () => unknown }) => Promise<Race>}
 */
export async function race(ours, theirs, { rounds = 9, reset } = {}) {
  const [ourCalls, theirCalls] = reset
    ? [1, 1]
    : [await callsPerRound(ours, ROUND_MS), await callsPerRound(theirs, ROUND_MS)]
  const results = []
  for (let round = 0; round < rounds; round++) {
    await reset?.()
    results.push({ a: await timed(ours, ourCalls), b: await timed(theirs, theirCalls) })
  }
  return {
    oursMs: median(results.map(({ a }) => a)),
    theirsMs: median(results.map(({ b }) => b)),
    ratio: median(results.map(({ a, b }) => b / a)),
  }
}

/** @param {number} value */
export const figure = (value) => String(Number(value.toPrecision(value >= 100 ? 3 : 2)))

/** @param {number} ms */
export const duration = (ms) =>
  ms >= 1000 ? `${figure(ms / 1000)} s` : ms >= 1 ? `${figure(ms)} ms` : `${figure(ms * 1000)} µs`

/** @param {(string | number)[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)

/** @type {(title: string, ...columns: string[]) => void} */
export function table(title, ...columns) {
  console.log(`\n### ${title}\n`)
  row(...columns)
  console.log(`|${'---|'.repeat(columns.length)}`)
}

export const RACE_COLUMNS = ['Job', 'Peer', 'Ours', "Peer's", 'Ratio']

/** The ratios printed so far, by job, for the chart. @type {Map<string, { peer: string, ratio: number }>} */
export const ratios = new Map()

/**
 * Prints one job's races, such as English and then Chinese.
 * @type {(job: string, peer: string, races: Race[]) => void}
 */
export function raceRow(job, peer, races) {
  const ratio = Math.min(...races.map((one) => one.ratio))
  const all = (/** @type {(one: Race) => string} */ show) => races.map(show).join(' / ')
  ratios.set(job, { peer, ratio })
  row(
    job,
    peer,
    all((one) => duration(one.oursMs)),
    all((one) => duration(one.theirsMs)),
    all((one) => `**${figure(one.ratio)}x**`),
  )
}

export const CLI = join(ROOT, 'dist/cli.js')

/**
 * Runs Node and gives what it printed. With `into`, that goes to a file instead.
 * @type {(args: string[], options?: { cwd?: string, env?: object, into?: string }) => string}
 */
export function node(args, { cwd = ROOT, env, into } = {}) {
  const file = into === undefined ? undefined : openSync(into, 'w')
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: { ...process.env, LC_ALL: 'C', ...env },
    maxBuffer: 1 << 30,
    stdio: ['pipe', file, 'pipe'],
  })
  if (file !== undefined) closeSync(file)
  if (status !== 0) throw new Error(`node ${args.join(' ')}: ${stderr}`)
  return String(stdout ?? '')
}

/**
 * The most memory that a run of Node holds, by Linux's accounts. `maxRSS` would start at what this process holds.
 * @type {(args: string[], options?: { cwd?: string }) => string}
 */
export function peakMemory(args, options) {
  const printStatus =
    'data:text/javascript,import fs from "fs";process.on("exit",()=>console.log(fs.readFileSync("/proc/self/status","utf8")))'
  const kilobytes = Number(/^VmHWM:\s*(\d+)/m.exec(node(['--import', printStatus, ...args], options))?.[1])
  return `${figure(kilobytes / 1000)} MB`
}
