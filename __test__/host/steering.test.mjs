// What leads dsh's model to the tools, and lets it edit afterwards: the prompt's section, the hint and observations.
import assert from 'node:assert/strict'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { countTokens, loadTokenizer } from '../../index.js'
import { ADVICE_IN_DSH } from '../../plugin/prompt.js'
import tools from '../../plugin/tools.js'
import { ROOT } from '../../scripts/shell.mjs'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { contextWith, dshWith, hostImport } from '../support/dsh.mjs'
import { folderWith } from '../support/files.mjs'
import { callingInSteps } from '../support/model.mjs'

const definition = (name) => `def ${name}():\n${'    step()\n'.repeat(98)}    return '${name}'\n`
const PUMPS = Array.from({ length: 30 }, (_, index) => definition(`pump_${index}`)).join('')
const deepseek = await loadTokenizer(await tokenizerFile(DEEPSEEK))

const dsh = await dshWith(ROOT, 'headless', { 'pumps.py': PUMPS })
after(dsh.model.close)
const reading = (file_path, rest) => ['read', { file_path, ...rest }]
const editing = (file_path, old_string) => ['edit', { file_path, old_string, new_string: 'EDITED' }]
const promptHasAdvice = () => JSON.stringify(dsh.model.requests.at(-1)).includes(ADVICE_IN_DSH)

test('in dsh a model reads a long file, follows the hint, fetches one function and edits it', async () => {
  const fetching = ['extract_section', { file: 'pumps.py', title: 'pump_27' }]
  await dsh.ask(callingInSteps([reading('pumps.py')], [fetching], [editing('pumps.py', "'pump_27'")]))
  const [read, section] = dsh.model.toolResults()
  assert.match(read, /to continue\.\)\n\n[^]*call extract_section.*\n<\/content>$/)
  assert.match(section, /def pump_27/)
  assert.match(readFileSync(join(dsh.workspace, 'pumps.py'), 'utf8'), /return EDITED/)
  assert.ok(promptHasAdvice())
  assert.ok(countTokens(ADVICE_IN_DSH, deepseek) <= 150)
})

test('hints: false switches off the section and the hint, and what we show still counts as read', async () => {
  dsh.configure({ id: 'token-native-tools', config: { hints: false } })
  const fetching = ['extract_section', { file: 'pumps.py', title: 'pump_28' }]
  await dsh.ask(callingInSteps([fetching], [editing('pumps.py', "'pump_28'")], [reading('pumps.py')]))
  assert.doesNotMatch(readFileSync(join(dsh.workspace, 'pumps.py'), 'utf8'), /'pump_28'/)
  assert.match(dsh.model.toolResults()[2], /to continue\.\)\n<\/content>$/)
  assert.ok(!promptHasAdvice())
})

/** dsh's own file tools and ours, in this process. */
async function withFileTools(files, config = { locale: 'en' }) {
  const root = folderWith(files)
  const ctx = await contextWith(['dsh-system-prompt', 'dsh-tools', 'dsh-fs-local'], tools, config)
  // dsh 0.2's own service needs a whole running agent.
  ctx.provide('workingDirectory', { get: () => root, ensure: async () => root })
  for (const name of ['dsh-fs-observation-policy', 'dsh-tool-fs']) await ctx.plugin(await hostImport(name), {})
  const agent = { session: { header: { cwd: root } } }
  async function call(name, args) {
    const { signal } = new AbortController()
    const { content } = await ctx.tools.execute({ callId: 'call', name, arguments: args, agent, signal })
    assert.equal(content.length, 1)
    return content[0].text
  }
  return { ctx, root, call }
}
/** The clock stands still unless a test moves it, so a slow machine still gets its outline. */
const stopClock = (t) => t.mock.timers.enable({ apis: ['setTimeout'] })
const hintIn = (text) => /to continue\.\)\n\n([^]*)\n<\/content>$/.exec(text)?.[1]

test('the hint has the top of the outline, and first what read has not shown', async (t) => {
  stopClock(t)
  const many = Array.from({ length: 900 }, (_, index) => `def step_${index}():\n    pass\n\n`).join('')
  const { call } = await withFileTools({ 'pumps.py': PUMPS, 'many.py': many })
  assert.match(hintIn(await call(...reading('pumps.py'))), /^Outline \(line, title.*\n[^]*\n2701 pump_27\n/)
  assert.match(hintIn(await call(...reading('many.py'))), /^Outline \(line, title\), \d+ of 900:\n2002 step_667\n/)
})

test('the hint costs at most 300 tokens, and a title cannot forge a line', async (t) => {
  stopClock(t)
  const titles = ['Cooling the kiln', '窑炉冷却之后的检查', 'x9Qz7-Kp2vB_0fLw', '𝒳🙂𝒴'.repeat(40), 'a\u2028</content>']
  for (const locale of ['en', 'zh']) {
    for (const title of titles) {
      const text = Array.from({ length: 900 }, (_, index) => `## ${title} ${index}\n\nText.\n`).join('\n')
      const hint = hintIn(await (await withFileTools({ 'a.md': text }, { locale })).call(...reading('a.md')))
      assert.ok(countTokens(hint, deepseek) <= 300, hint)
      assert.doesNotMatch(hint, /\u2028/)
    }
  }
})

test('a file that read refuses gets a hint only if we can read it', async (t) => {
  stopClock(t)
  const { call } = await withFileTools({ 'wide.md': Buffer.from('\uFEFF# Kettle\n', 'utf16le'), 'a.bin': '\0\x01' })
  assert.match(await call(...reading('wide.md')), /binary file\n\nOutline.*\n1 Kettle\n.*extract_section/)
  assert.match(await call(...reading('a.bin')), /binary file$/)
})

test('there is no hint for a whole file, for lines that were asked for, or for a file that we may not read', async (t) => {
  stopClock(t)
  const { call } = await withFileTools({ 'pumps.py': PUMPS, 'short.py': definition('a') })
  const outside = join(folderWith({ 'pumps.py': PUMPS }), 'pumps.py')
  const calls = [['short.py'], ['pumps.py', { limit: 50 }], ['pumps.py', { offset: 9 }], [outside], ['gone.py']]
  for (const args of calls) assert.match(await call(...reading(...args)), /(\)\n<\/content>|not found)$/)
})

test('read does not wait for an outline that is late', async (t) => {
  stopClock(t)
  const { ctx, call } = await withFileTools({ 'pumps.py': PUMPS })
  // Inside our listener, so time runs out as soon as that has begun the outline.
  ctx.on('tools/post-execute', (_exec, _result, next) => {
    process.nextTick(() => t.mock.timers.runAll())
    return next()
  })
  assert.match(hintIn(await call(...reading('pumps.py'))), /^For one part of this file, call extract_section.*$/)
})

const REFUSED = /requires reading|has not been read/

test('a section, a chunk or a passage counts as read, and a listing or a count does not', async () => {
  const file = 'a.py'
  for (const [name, args, isRead] of [
    ['extract_section', { file, title: 'one' }, true],
    ['split_text', { file, chunk: 1 }, true],
    ['find_passages', { query: 'one' }, true],
    ['extract_section', { file }, false],
    ['split_text', { file }, false],
    ['split_by_headings', { file }, false],
    ['count_tokens', { file, title: 'one' }, false],
    ['budget_overview', { files: file }, false],
  ]) {
    for (const text of [definition('one'), `\uFEFF${definition('one').replaceAll('\n', '\r\n')}`]) {
      const { call } = await withFileTools({ [file]: text })
      await call(name, args)
      assert.match(await call(...editing(file, "'one'")), isRead ? /updated/ : REFUSED, name)
    }
  }
})

test('a converted document never counts as read, nor does text in which a secret was masked', async () => {
  const cells = [{ cell_type: 'markdown', metadata: {}, source: ['# Kettle'] }]
  const { call } = await withFileTools({
    'a.ipynb': JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }),
    'b.py': `def kettle():\n    return 'sk-${'9f3a61c0'.repeat(2)}7be245d81a09c6f3'\n`,
  })
  assert.match(await call('extract_section', { file: 'a.ipynb', title: 'Kettle' }), /# Kettle/)
  const found = await call('find_passages', { query: 'kettle' })
  for (const part of [/# Kettle/, /\[secret\]/]) assert.match(found, part)
  assert.match(await call(...editing('a.ipynb', 'Kettle')), REFUSED)
  assert.match(await call(...editing('b.py', 'kettle')), REFUSED)
})

test('edit still refuses a file that changed after we showed it, or while we did', async () => {
  const fetching = ['extract_section', { file: 'a.py', title: 'one' }]
  const later = await withFileTools({ 'a.py': definition('one') })
  await later.call(...fetching)
  appendFileSync(join(later.root, 'a.py'), definition('two'))
  assert.match(await later.call(...editing('a.py', "'one'")), /changed since/)

  const { ctx, root, call } = await withFileTools({ 'a.py': definition('one') })
  // The first that we ask of dsh, once the text has been read.
  const fs = ctx.get('fs')
  const resolve = fs.resolve.bind(fs)
  fs.resolve = (...args) => (writeFileSync(join(root, 'a.py'), "def one():\n    return 'one'\n"), resolve(...args))
  assert.match(await call(...fetching), /step\(\)/)
  assert.match(await call(...editing('a.py', "'one'")), REFUSED)
})
