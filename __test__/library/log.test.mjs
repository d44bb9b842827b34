import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import zlib from 'node:zlib'
import { foldSessionLog } from '../../index.js'
import { filesIn } from '../../scripts/packages.mjs'
import { end, expectedTotals, message, numbered, readRows, start, viewOf } from '../support/events.mjs'
import { folderWith, LOGS } from '../support/files.mjs'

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
const foldBytes = (bytes) => foldSessionLog(join(folderWith({ log: bytes }), 'log'))

for (const path of [...filesIn(LOGS, /zstd$/), process.env.DSH_TEST_LOG].filter(Boolean)) {
  test(`${relative(LOGS, path)} has the totals of an independent pass`, async () => {
    assert.deepEqual((await foldSessionLog(path)).totals, expectedTotals(readRows(path)))
  })
}

test('a fork leaves inherited turns out, by its header or by the marker', async () => {
  for (const name of ['session.jsonl.zstd', 'session.v3.jsonl.zstd']) {
    const view = await foldSessionLog(join(LOGS, 'web-fork', name))
    assert.deepEqual([view.whole, view.turns], [false, [[12, 100, 100, 0, 120, [0]]]])
  }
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

test('a log torn at any byte of its last frame or line keeps all that came before', async () => {
  const lines = [HEADER, ...turns(2)].map(line)
  for (const parts of [lines.map(frame), lines.map((text) => Buffer.from(text))]) {
    const whole = Buffer.concat(parts)
    for (let lost = 1; lost < parts.at(-1).length; lost++)
      assert.deepEqual((await foldBytes(whole.subarray(0, -lost))).totals, viewOf(turns(2)).totals)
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
