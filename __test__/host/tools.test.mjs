import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { countTokens, loadTokenizer } from '../../index.js'
import { ADVICE_IN_DSH } from '../../plugin/prompt.js'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { folderWith } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const MANUAL = '# 总览\n简介\n\n## 安装\n步骤一\n\n### 依赖\n无\n\n## 使用\n运行\n'
const { call, text, ctx } = await toolsIn({
  'manual.md': MANUAL,
  'b1.md': 'a'.repeat(304),
  'b2.md': 'a'.repeat(104),
  'x, y.md': 'a',
  'notes.txt': MANUAL,
})
const CLASSIC = '计数器: classic（估算口径: CJK 约 0.6 token/字，其他约 0.25/字符）'
const lines = async (...args) => (await text(...args)).split('\n')

async function refusal(...args) {
  const result = await call(...args)
  assert.ok(result.isError, result.text)
  return result.text
}

test('count_tokens gives the estimate, the characters and the CJK share', async () => {
  assert.deepEqual(await lines('count_tokens', { text: '你好世界' }), [
    '估算 tokens: 3',
    '总字符数: 4',
    'CJK 字符: 4（占 100.0%）',
    CLASSIC,
  ])
})

test('split_text clamps its numbers and lists lines, headings and previews', async () => {
  const source = `# 甲\n\n${'山'.repeat(70)}\n\n${'🦉'.repeat(61)}`
  assert.deepEqual((await lines('split_text', { text: source, budget: 1 })).slice(0, 3), [
    '分块完成: 共 2 块（预算 50 tokens）',
    `1. [~45 tokens] | 第 1~4 行 | 甲 | # 甲 ${'山'.repeat(56)}…`,
    `2. [~16 tokens] | 第 5~5 行 | 甲 | ${'🦉'.repeat(60)}…`,
  ])
  const sizes = async (args) => /（(.*)）/.exec(await text('split_text', { text: 'a', ...args }))[1]
  assert.equal(await sizes({ overlap: -4 }), '预算 3000 tokens')
  assert.equal(await sizes({ budget: 1e99, overlap: 1e99 }), '预算 100000 tokens，重叠 1000')
  assert.equal(await sizes({ budget: 60.9, overlap: 500 }), '预算 60 tokens，重叠 59')
})

test("split_text splits one section, with the file's lines, and returns a chunk whole", async () => {
  const { value, text: shown } = await call('split_text', { file: 'manual.md', title: '安装', chunk: 1 })
  assert.deepEqual(
    [value.chunks[0].startLine, value.chunks[0].endLine, value.chunks[0].headings],
    [4, 9, ['总览', '安装']],
  )
  assert.ok(shown.endsWith('\n\n## 安装\n步骤一\n\n### 依赖\n无\n\n'))
  assert.match(await refusal('split_text', { file: 'manual.md', chunk: 2 }), /chunk 2 超出范围: 最大为 1/)
  assert.deepEqual((await call('split_text', { file: 'notes.txt' })).value.chunks[0].headings, [])
})

test('the cap of 200 chunks is on listings only, and its error names a budget that works', async () => {
  const args = { text: 'A short sentence. '.repeat(9000), budget: 50, overlap: 20 }
  const [, budget] = /超过单次上限.*budget=(\d+)/.exec(await refusal('split_text', args))
  assert.ok((await call('split_text', { ...args, budget: Number(budget) })).value.count <= 200)
  assert.equal((await call('split_text', { ...args, chunk: 700 })).value.chunks[0].index, 700)
})

test('extract_section lists the outline with lines and tokens, at one level if asked', async () => {
  assert.deepEqual((await lines('extract_section', { file: 'manual.md' })).slice(0, 3), [
    '标题目录: 共 4 个',
    '- [H1] 总览 | 第 1~11 行 | ~16 tokens',
    '  - [H2] 安装 | 第 4~9 行 | ~9 tokens',
  ])
  assert.match(await text('extract_section', { file: 'manual.md', level: 2 }), /共 2 个/)
})

test('extract_section reports every heading of a name, and line picks one', async () => {
  const source = '# Kettle\n## Cleaning\nvinegar\n# Grinder\n## Cleaning\nbrush\n'
  assert.match(
    await text('extract_section', { text: source, title: 'cleaning' }),
    /第 2~3 行[^]*line=5[^]*\n## Cleaning\nvinegar\n$/,
  )
  assert.match(await text('extract_section', { text: source, title: 'cleaning', line: 5 }), /\n## Cleaning\nbrush\n$/)
  assert.match(await text('extract_section', { text: source, line: 6 }), /\n## Cleaning\nbrush\n$/)
  assert.match(
    await refusal('extract_section', { text: source, title: 'Cleaning', level: 1 }),
    /未找到标题[^]*- \[H1\] Kettle \| line=1\n- \[H2\] Cleaning \| line=2/,
  )
})

test('a line before the first heading picks the preamble', async () => {
  const args = { text: `${'pre '.repeat(300)}\n\n# A\nx\n`, line: 1, budget: 200 }
  assert.match(await text('split_text', args), /共 2 块.*\n章节: \(前言\) \| 第 1~2 行/)
})

test('split_by_headings names the preamble or the whole text, and flags what is over budget', async () => {
  assert.deepEqual(await lines('split_by_headings', { text: `abc\n## 使用\n${'a'.repeat(1191)}`, budget: 150 }), [
    '按标题切分完成: 共 2 节（切分级别 ≤ H2，合计 ~301 tokens），单节预算 150 tokens',
    '1. (前言) | 第 1~1 行 | ~1 tokens (0.3%)',
    '2. [H2] 使用 | 第 2~3 行 | ~300 tokens (99.7%)  ⚠ 超预算',
    '',
    '提示: 1 节超出预算 150 tokens，可对超预算节调用 split_text（用 title 或 line 指定该节）继续按 token 切块。',
    CLASSIC,
  ])
  assert.match(await text('split_by_headings', { text: 'abc', level: 99 }), /≤ H6[^]*1\. \(全文\)/)
})

test("wrong calls are refused in the words that the original's users match on", async () => {
  assert.match(await refusal('count_tokens', {}), /text 或 file/)
  assert.match(await refusal('count_tokens', { text: 'a', file: 'b1.md' }), /text 或 file/)
  assert.match(await refusal('count_tokens', { file: '../gone.md' }), /工作目录之外/)
  assert.match(await refusal('count_tokens', { file: process.execPath }), /工作目录之外/)
  assert.match(await refusal('count_tokens', { file: '.' }), /是目录/)
  assert.match(await refusal('count_tokens', { text: 'a'.repeat(500_001) }), /过长.*500000/)
  assert.equal((await call('count_tokens', { text: '🦉'.repeat(500_000), file: null })).value.chars, 500_000)
})

test('every parameter of every tool refuses the wrong type by name', async () => {
  for (const { name, parameters } of ctx.tools.schemas()) {
    const valid = { budget_overview: { files: '.' }, find_passages: { query: 'a' } }[name] ?? { text: MANUAL }
    for (const [parameter, { type }] of Object.entries(parameters.properties)) {
      for (const wrong of [type === 'string' ? 5 : '5', [], true])
        assert.match(await refusal(name, { ...valid, [parameter]: wrong }), new RegExp(`${parameter} 必须是`))
      if (type === 'string') assert.doesNotMatch(await text(name, { ...valid, [parameter]: '\uD83D\0' }), /internal/)
    }
  }
})

test("the pages of a chunk's text join back into it", async () => {
  const text = `# 全\n${'山高水长，来日方长。\n'.repeat(2000)}`
  const page = async (page) => (await call('split_text', { text, budget: 1e5, chunk: 1, page })).value.chunks[0].text
  assert.equal((await page(1)) + (await page(2)), text)
  assert.match(await refusal('split_text', { text, budget: 1e5, chunk: 1, page: 3 }), /page 3 超出范围/)
})

test('a fetched section has the line of tokens that the original has', async () =>
  assert.match(await text('extract_section', { file: 'manual.md', title: '使用' }), /^章节: .*\n估算 tokens: 4\n/))

test("paths are resolved and confined by the session's workspace, not the process's", async () => {
  const outer = folderWith({ 'launch/plan.md': 'wrong', 'workspace/plan.md': 'the right plan' })
  const [tools, before] = [await toolsIn(join(outer, 'workspace')), process.cwd()]
  process.chdir(join(outer, 'launch'))
  try {
    assert.equal((await tools.call('count_tokens', { file: 'plan.md' })).value.chars, 14)
    assert.match(await tools.text('count_tokens', { file: join(outer, 'launch/plan.md') }), /工作目录之外/)
  } finally {
    process.chdir(before)
  }
})

test("the six schemas and the prompt's section cost at most 1,100 tokens together", async () => {
  const schemas = ctx.tools.schemas()
  assert.equal(schemas.length, 6)
  const tokens = countTokens(
    JSON.stringify(schemas) + ADVICE_IN_DSH,
    await loadTokenizer(await tokenizerFile(DEEPSEEK)),
  )
  assert.ok(tokens <= 1100, `${tokens}`)
})
