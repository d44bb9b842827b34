import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import zlib from 'node:zlib'
import { foldSessionLog } from '../../index.js'
import { filesIn } from '../../scripts/packages.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { end, expectedTotals, message, numbered, readRows, start, variedSession, viewOf } from '../support/events.mjs'
import { folderWith, LINUX, LOGS } from '../support/files.mjs'

const HEADER = { type: 'session', version: 0, id: 's', createdAt: 1 }
const line = (row) => `${JSON.stringify(row)}\n`
const frame = (text) => zlib.zstdCompressSync(text, { params: { [zlib.constants.ZSTD_c_checksumFlag]: 1 } })
const turns = (count) =>
  numbered(
    Array.from({ length: count }, (_, index) => [
      start(index + 1),
      message(index + 1, { thought: '想 "so"\n\uD83D', outputTokens: 9 }),
      end(index + 1),
    ]).flat(),
  )
const foldBytes = (bytes, options) => foldSessionLog(join(folderWith({ log: bytes }), 'log'), options)

for (const path of [...filesIn(LOGS, /zstd$/), process.env.DSH_TEST_LOG].filter(Boolean)) {
  test(`${relative(LOGS, path)} has the totals of an independent pass`, async () => {
    for (const options of [undefined, { counter: 'classic' }])
      assert.deepEqual((await foldSessionLog(path, options)).totals, expectedTotals(readRows(path), options))
  })
}

test('a fork leaves inherited turns out, by its header or by the marker', async () => {
  for (const name of ['session.jsonl.zstd', 'session.v3.jsonl.zstd']) {
    const view = await foldSessionLog(join(LOGS, 'web-fork', name))
    assert.deepEqual([view.whole, view.turns], [false, [[12, 100, 100, 0, 120, [0]]]])
  }
  const { whole, turns: rows } = await foldSessionLog(join(LOGS, 'v4-fork'))
  assert.deepEqual([whole, rows.map(([turn]) => turn)], [false, [13]])
})

test('plain, CRLF and many-frame logs of every version give the live view, with every row', async () => {
  const events = turns(450)
  for (const version of [0, 1, 2, 3, 4]) {
    const lines = [{ ...HEADER, version }, ...events].map(line)
    for (const bytes of [
      lines.join(''),
      lines.join('').replaceAll('\n', '\r\n').trimEnd(),
      Buffer.concat(lines.map(frame)),
    ]) {
      const view = await foldBytes(bytes)
      assert.equal(view.turns.length, 450)
      assert.deepEqual({ ...view, turns: view.turns.slice(-200) }, viewOf(events))
    }
  }
})

test('a log torn at any byte of its last message keeps all that came before, and none of that message', async () => {
  const events = turns(2).slice(0, -1)
  const lines = [HEADER, ...events].map(line)
  const [before, after] = [viewOf(events.slice(0, -1)).totals, viewOf(events).totals]
  assert.ok(before.thinking < after.thinking)
  // A line is whole without its line break, and a frame's text without its four bytes of checksum.
  for (const [parts, spareBytes] of [
    [lines.map(frame), 4],
    [lines.map((text) => Buffer.from(text)), 1],
  ]) {
    const whole = Buffer.concat(parts)
    for (let lost = 1; lost < parts.at(-1).length; lost++)
      assert.deepEqual(
        (await foldBytes(whole.subarray(0, -lost))).totals,
        lost > spareBytes ? before : after,
        `${lost}`,
      )
  }
})

test("a log gives the live fold's view, by either rule, wherever a message has its stream", async () => {
  const events = variedSession()
  const stream = [{ type: 'chunk', chunk: { type: 'finish', stream: [] } }]
  const layouts = [
    ({ type, seq, data }) => ({ type, seq, time: 1, data: { ...data, stream } }),
    ({ type, seq, data: { usage, ...data } }) => ({ type, seq, time: 1, data: { ...data, stream, usage } }),
    ({ type, seq, data }) => ({ data: { stream, ...data }, seq, type }),
  ]
  for (const counter of ['calibrated', 'classic']) {
    for (const layout of layouts) {
      const log = frame([{ ...HEADER, version: 4 }, ...events.map(layout)].map(line).join(''))
      assert.deepEqual(await foldBytes(log, { counter }), viewOf(events, { counter }))
    }
  }
})

test('a flipped bit anywhere before the last frame is an error or changes nothing', async () => {
  const frames = [HEADER, ...turns(2)].map(line).map(frame)
  const [whole, expected] = [Buffer.concat(frames), viewOf(turns(2))]
  for (let at = 0; at < whole.length - frames.at(-1).length; at++) {
    const damaged = Buffer.from(whole)
    damaged[at] ^= 1 << (at % 8)
    await foldBytes(damaged).then(
      (view) => assert.deepEqual(view, expected, `byte ${at}`),
      (error) => assert.match(error.code, /^ERR_(DAMAGED_LOG|NOT_A_LOG)$/),
    )
  }
})

test('damage that looks like a skippable frame hides nothing', async () => {
  const frames = [HEADER, ...turns(2)].map(line).map(frame)
  frames[2].writeUInt32LE(0x184d2a50, 0)
  frames[2].writeUInt32LE(frames[2].length - 8, 4)
  await assert.rejects(foldBytes(Buffer.concat(frames)), { code: 'ERR_DAMAGED_LOG' })
})

test('a broken line or a malformed message before the tail is an error that names the line', async () => {
  for (const broken of [
    '{"type":"step/start","seq":1,"da',
    'garbage\n',
    line({ type: 'assistant/message', data: {} }),
    '\0\0\0\n',
  ]) {
    const log = line(HEADER) + broken + turns(1).slice(1).map(line).join('')
    for (const bytes of [log, frame(log)])
      await assert.rejects(foldBytes(bytes), { code: 'ERR_DAMAGED_LOG', message: /line 2/ })
  }
})

test('a message of millions of blocks is refused, and one of millions of keys is read, in little memory', LINUX, () => {
  const logOf = (content) =>
    frame(line(HEADER) + line(message(1, { outputTokens: 9 })).replace('"content":[]', content))
  const cwd = folderWith({
    blocks: logOf(`"content":[${'{},'.repeat(5e6)}{}]`),
    keys: logOf(`${'"a":{},'.repeat(2e6)}"content":[]`),
    blank: frame(line(HEADER) + '\n'.repeat(5e6)),
  })
  const code = `const { foldSessionLog } = require(${JSON.stringify(join(ROOT, 'index.js'))})
    const peak = () => parseInt(fs.readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1])
    const read = (name) => foldSessionLog(name).then((view) => view.turnCount, (error) => error.message)
    ;(async () => [await read('blocks'), await read('keys'), await read('blank'), peak()])()
      .then((results) => console.log(JSON.stringify(results)))`
  const [blocks, keys, blank, peakKilobytes] = JSON.parse(execFileSync(process.execPath, ['-e', code], { cwd }))
  assert.match(blocks, /line 2: .* limit of 100000 blocks/)
  assert.deepEqual([keys, blank], [1, 0])
  assert.ok(peakKilobytes < 250_000, `${peakKilobytes} KB`)
})

test('a log of 50,000 models has the right totals', async () => {
  const spend = (_, index) => message(index + 1, { model: `m${index}`, reasoningTokens: 1, outputTokens: 2 })
  const view = await foldBytes([HEADER, ...Array.from({ length: 50_000 }, spend)].map(line).join(''))
  assert.deepEqual([view.totals.thinking, view.models.length, view.models.at(-1).thinking], [50_000, 101, 49_900])
})

test('what is not a log, a newer log and an endless line each say so', async () => {
  for (const bytes of [
    '',
    '# Notes\n',
    line(start(1)),
    frame('[]\n'),
    readFileSync(process.execPath).subarray(0, 9999),
  ]) {
    await assert.rejects(foldBytes(bytes), { code: 'ERR_NOT_A_LOG' })
  }
  await assert.rejects(foldBytes(line({ ...HEADER, version: 5 })), { code: 'ERR_LOG_VERSION' })
  await assert.rejects(foldSessionLog(join(LOGS, 'gone')), { code: 'ERR_FILE', reason: 'not-found' })
  const endless = Buffer.concat([frame(line(HEADER)), ...Array(2000).fill(frame(Buffer.alloc(1 << 20, 'a')))])
  await assert.rejects(foldBytes(endless), { code: 'ERR_DAMAGED_LOG', message: /64 MiB/ })
})
