import assert from 'node:assert/strict'
import { dirname, join } from 'node:path'
import { describe, test } from 'node:test'
import {
  budgetOverview,
  countTokens,
  estimateTokens,
  headTokens,
  loadTokenizer,
  splitByBudget,
  splitByHeadings,
  tailTokens,
} from '../../index.js'
import { installHost } from '../../scripts/host.mjs'
import { filesIn, textOf } from '../../scripts/packages.mjs'
import { DEEPSEEK, GPT2, MINILM, referenceTokenizer, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { cli, folderWith } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const MANUALS = filesIn(join(installHost(), 'node_modules/@deepseek-ai'), /^dsh-s[^/]*\/README(\.zh)?\.md$/)
  .map(textOf)
  .join('\n')
const SAMPLES = [
  '',
  ' ',
  'Hello, world!',
  '  two  spaces\t\r\n\r\nand 1234567 Ünïcödé ｆｕｌｌ ﬁ e\u0301',
  '你好，世界！こんにちは 안녕하세요 Привет مرحبا नमस्ते สวัสดี 🦉👩‍👩‍👧',
  'Stop at <|endoftext|>, [SEP], </s> or <｜end▁of▁sentence｜>.',
  `${' '.repeat(32)}total += 1\n`.repeat(200),
  `${'='.repeat(3000)}\n${'q'.repeat(3000)}\n${'山川湖海'.repeat(700)}`,
  MANUALS,
]

for (const model of [DEEPSEEK, GPT2, MINILM, 'FacebookAI/xlm-roberta-base']) {
  describe(model, async () => {
    const path = await tokenizerFile(model)
    const counter = await loadTokenizer(dirname(path))

    test("counts equal the reference implementation's, with special tokens and without, and no truncation or padding", async () => {
      const reference = referenceTokenizer(textOf(path))
      const withSpecials = await loadTokenizer(path, { specialTokens: true })
      assert.ok(MANUALS.length > 200_000)
      for (const text of SAMPLES) {
        const expected = async (addSpecialTokens) =>
          (await reference.encode(text, null, { addSpecialTokens })).getLength()
        assert.equal(countTokens(text, counter), await expected(false), text.slice(0, 60))
        assert.equal(countTokens(text, withSpecials), await expected(true), text.slice(0, 60))
      }
    })

    test('chunks, tails and sections are within their budgets by exact count', () => {
      for (const [text, budget, overlap] of [
        [MANUALS, 512, 0],
        [MANUALS.slice(0, 40_000), 60, 15],
        [SAMPLES.slice(0, -1).join('\n'), 9, 0],
      ]) {
        const chunks = splitByBudget(text, budget, { counter, overlap, markdown: true })
        let end = 0
        for (const chunk of chunks) {
          assert.equal(chunk.est, countTokens(chunk.text, counter))
          assert.ok(chunk.est <= budget && chunk.start <= end && chunk.end > end)
          assert.ok(countTokens(text.slice(chunk.start, end), counter) <= overlap)
          end = chunk.end
        }
        assert.equal(end, text.length)
        assert.ok(chunks.reduce((sum, chunk) => sum + chunk.est, 0) > 0.65 * budget * chunks.length)
      }
      for (const tokens of [3, 100, 30_000]) {
        const tail = tailTokens(MANUALS, tokens, { counter })
        assert.ok(
          countTokens(tail, counter) <= tokens && countTokens(MANUALS.slice(-tail.length - 1), counter) > tokens,
        )
      }
      for (const section of splitByHeadings(MANUALS, { counter }))
        assert.equal(section.est, countTokens(section.text, counter))
    })
  })
}

test("the calibrated counter is near DeepSeek's on indented source, where the classic rule is not", async () => {
  const [text, deepseek] = [SAMPLES[6], await loadTokenizer(await tokenizerFile(DEEPSEEK))]
  const error = (sample) => Math.abs(countTokens(sample, 'calibrated') / countTokens(sample, deepseek) - 1)
  assert.equal(estimateTokens(text), 2150)
  assert.ok(error(text) < 0.2, `${error(text)}`)
  assert.ok(error(MANUALS) < 0.12)
  assert.match(
    await (await toolsIn({}, { locale: 'en' })).text('count_tokens', { text }),
    /\(classic rule: ~2150\)[^]*^Counter: calibrated/m,
  )
})

test('exact figures carry no ~ and agree in the library, the tools and the command line', async () => {
  const counter = await tokenizerFile(GPT2)
  const { root, text } = await toolsIn({ 'a.md': '# Hello\n\nHello, world!' }, { counter, locale: 'en' })
  assert.equal((await budgetOverview(['.'], { root, counter: await loadTokenizer(counter) })).tokens, 8)
  const outputs = [await text('budget_overview', { files: '.', budget: 5 })]
  for (const name of ['count_tokens', 'split_text', 'extract_section', 'split_by_headings'])
    outputs.push(await text(name, { file: 'a.md' }))
  for (const command of ['count', 'split', 'section', 'sections', 'overview'])
    outputs.push(cli([command, 'a.md', '--counter', counter], { cwd: root }).stdout)
  for (const output of outputs) {
    assert.match(output, /\b8 tokens|Tokens: 8/)
    assert.doesNotMatch(output.replace(/\(classic rule.*|^Counter: .*\(exact\)$/gm, ''), /~|Counter/)
  }
})

test('a bad tokenizer is an error, never an estimate', async () => {
  const root = folderWith({ 'bad.json': '{"model":5}', 'empty/x': '' })
  for (const name of ['bad.json', 'empty', 'gone.json']) {
    await assert.rejects(loadTokenizer(join(root, name)), { code: 'ERR_TOKENIZER', message: new RegExp(name) })
    const result = await (await toolsIn({}, { counter: join(root, name) })).call('count_tokens', { text: 'a' })
    assert.ok(result.isError && result.text.includes(name))
    assert.equal(cli(['count', '--counter', join(root, name)]).status, 1)
  }
})

test('a counter that is neither a name nor a file gets the list of names, in the language of the user', () => {
  for (const name of ['clasic', GPT2]) {
    const { status, stderr } = cli(['count', '--counter', name], { cwd: folderWith() })
    assert.equal(status, 1)
    assert.match(
      stderr,
      new RegExp(`counter must be calibrated, classic, deepseek, hf:owner/model .* no ${name}$`, 'm'),
    )
  }
  assert.match(
    cli(['count', '--counter', 'clasic', '--locale', 'zh']).stderr,
    /counter 必须是 calibrated.*找不到 clasic/,
  )
})

test('wrong options of loadTokenizer are refused', async () => {
  const path = await tokenizerFile(GPT2)
  await assert.rejects(loadTokenizer(path, { specialTokens: 1 }), { code: 'ERR_INVALID_ARG_TYPE' })
  await assert.rejects(loadTokenizer(path, { special: true }), { code: 'ERR_INVALID_ARG_VALUE' })
})

test("with special tokens, chunks, heads and tails fit the model's window", async () => {
  const path = await tokenizerFile(MINILM)
  const [counter, reference] = [await loadTokenizer(path, { specialTokens: true }), referenceTokenizer(textOf(path))]
  const inWindow = async (text) => (await reference.encode(text, null, { addSpecialTokens: true })).getLength()
  const text = MANUALS.slice(0, 20_000)
  for (const context of [false, true]) {
    for (const chunk of splitByBudget(text, 64, { counter, context, markdown: true, overlap: 8 })) {
      assert.equal(chunk.est, await inWindow((chunk.prefix ?? '') + chunk.text))
      assert.ok(chunk.est <= 64)
    }
  }
  for (const end of [headTokens, tailTokens]) assert.equal(await inWindow(end(text, 256, { counter })), 256)
  assert.throws(() => splitByBudget(text, 2, { counter }), { code: 'ERR_INVALID_ARG_VALUE' })
})
