// The config, and the steps of docs/dsh.md as they are typed.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { textOf } from '../../scripts/packages.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { CURRENT, dshWith } from '../support/dsh.mjs'
import { POSIX } from '../support/files.mjs'
import { calling } from '../support/model.mjs'
import { toolsIn } from '../support/tools.mjs'

const dsh = await dshWith(ROOT, 'headless')
after(dsh.model.close)
const COUNTING = calling(['count_tokens', { text: '你好世界' }])

/** The first block of code under this heading. */
const stepsUnder = (heading) =>
  /```\w+\n([^]*?)```/.exec(textOf(join(ROOT, 'docs/dsh.md')).split(`# ${heading}\n`)[1])[1]

test('the documented row sets the counter and the language in a fresh profile', async () => {
  const file = join(dsh.home, 'profiles/headless/cordis.patch.yml')
  writeFileSync(file, textOf(file).replace(/^\[\]$/m, stepsUnder("In the profile's file")))
  await dsh.ask(COUNTING)
  assert.match(dsh.model.toolResults()[0], /^估算 tokens: 3\n/)
})

test("dsh's schema of all config has our options", CURRENT, async () => {
  assert.match(await dsh.run(['--profile', 'headless', '--dump-config-schema']), /"pageBytes"/)
})

test('after the documented removal dsh starts without the tools, though the config is still there', POSIX, async () => {
  const [, ...args] = stepsUnder('Removing it').trim().split(' ')
  await dsh.run(args)
  await dsh.ask('Which road?')
  const offered = JSON.stringify(dsh.model.requests.at(-1).tools)
  assert.deepEqual([offered.includes('"read"'), offered.includes('count_tokens')], [true, false])
})

test('a wrong config is the error of each call, which names the config and what it may hold', async () => {
  for (const [config, problem] of [
    ['classic', /must be a mapping/],
    [['classic'], /must be a mapping/],
    [{ locale: 'fr' }, /locale must be zh or en/],
    [{ counter: 5 }, /counter must be calibrated, classic/],
    [{ counter: '' }, /counter must be calibrated, classic/],
    [{ counter: 'clasic' }, /counter must be calibrated, classic.*clasic/],
    [{ conter: 'classic' }, /conter is not an option; there are counter, locale, hints, pageBytes, prices/],
    [{ hints: 'no' }, /hints must be true or false/],
    [{ prices: 'prices.json' }, /prices must be the path of a price file, absolute/],
    [{ toString: 1 }, /toString is not an option/],
    ...[3999, 50_001, 4000.5, '8000'].map((pageBytes) => [{ pageBytes }, /pageBytes must be .* from 4000 to 50000/]),
  ]) {
    const { isError, text } = await inSystemLocale('C', config)
    assert.ok(isError, JSON.stringify(config))
    assert.match(text, /^Error: Check the config of dsh-token-native \(token-native-tools\)/)
    assert.match(text, problem)
  }
})

test("a wrong config is explained in the user's language", async () => {
  for (const config of [{ counter: 'clasic' }, { counter: 5 }, { conter: 'classic' }, { pageBytes: 1 }, 'classic']) {
    const { text } = await inSystemLocale('zh_CN.UTF-8', config)
    assert.match(text, /^Error: 请检查 dsh-token-native 的配置/)
    assert.doesNotMatch(text, /\b(must|is|no such)\b/)
  }
})

test("the language is the config's, else the system's; an empty option has its default", async () => {
  const label = async (...args) => (await inSystemLocale(...args)).text.split(':')[0]
  assert.equal(await label('fr_FR.UTF-8', {}), 'Estimated tokens')
  assert.equal(await label('zh_CN.UTF-8', { counter: null, locale: null, pageBytes: null }), '估算 tokens')
  assert.equal(await label('zh_CN.UTF-8', { locale: 'en' }), 'Estimated tokens')
})

/** The result of a count under this config, on a system with this locale. */
async function inSystemLocale(name, config) {
  process.env.LC_ALL = name
  const { call } = await toolsIn({}, config)
  return call('count_tokens', { text: 'a' }).finally(() => delete process.env.LC_ALL)
}
