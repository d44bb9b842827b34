// Exact counts of long and strange texts, and vocabularies that would exhaust the process.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { countTokens, loadTokenizer } from '../../index.js'
import { textOf } from '../../scripts/packages.mjs'
import { capture } from '../../scripts/shell.mjs'
import { DEEPSEEK, MINILM, referenceTokenizer, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { llamaStyle, savedTokenizer } from '../support/tokenizers.mjs'

/** Where the first part of a long text ends, or soon after. */
const PART_BYTES = 64 << 10
const prose = (bytes) => Buffer.alloc(bytes, 'The tide turns, and 12 boats leave.\n').toString()

const TOKENIZERS = {
  SmolLM2: await tokenizerFile('HuggingFaceTB/SmolLM2-135M-Instruct'),
  DeepSeek: await tokenizerFile(DEEPSEEK),
  MiniLM: await tokenizerFile(MINILM),
  "one in Llama 2's form": await llamaStyle(),
}
const countBy = async (reference, text) => (await reference.encode(text, null, { addSpecialTokens: false })).getLength()

for (const [name, path] of Object.entries(TOKENIZERS)) {
  test(`with ${name}, a long run at the end of a part does not change the count`, async () => {
    const [counter, reference] = [await loadTokenizer(path), referenceTokenizer(textOf(path))]
    const runs = [
      [' ', 129],
      [' ', 161],
      ['\n', 301],
      ['7', 1000],
      ['q', 999],
      ['=', 515],
      ['山', 401],
      ['a1', 300],
    ]
    for (const [unit, times] of runs) {
      const text = `${prose(PART_BYTES - 40)}x${unit.repeat(times)}\nNext ${prose(PART_BYTES + 100)}`
      assert.equal(countTokens(text, counter), await countBy(reference, text), JSON.stringify([unit, times]))
    }
  })
}

test('a tokenizer that never falls into step after a cut is still counted right', async () => {
  // It takes `a.` four times over from the start of the text, so every token depends on how far away that is.
  const tokens = ['a', '.', 'b', 'a.', 'a.a.', 'a.a.a.a.']
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]))
  const path = savedTokenizer({ model: { type: 'BPE', vocab, merges: ['a .', 'a. a.', 'a.a. a.a.'] } })
  const [counter, reference] = [await loadTokenizer(path), referenceTokenizer(textOf(path))]
  for (const times of [140_000, 140_001, 140_002, 140_003]) {
    const text = `bb${'a.'.repeat(times)}`
    assert.equal(countTokens(text, counter), await countBy(reference, text), `${times}`)
  }
})

test("a long text in Llama 2's form is counted in the memory of a short one", () => {
  const script = `const { countTokens, loadTokenizer } = require('./')
    loadTokenizer(process.argv[1]).then((counter) => {
      const text = Buffer.alloc(12e6, 'The tide turns, and 12 boats leave. ').toString()
      const before = process.resourceUsage().maxRSS
      console.log(JSON.stringify([countTokens(text, counter), (process.resourceUsage().maxRSS - before) / 1000]))
    })`
  const [tokens, megabytes] = JSON.parse(capture(process.execPath, ['-e', script, TOKENIZERS["one in Llama 2's form"]]))
  assert.ok(tokens > 2e6 && megabytes < 200, `${tokens} tokens, ${megabytes} MB`)
})

test('megabytes with no space are counted, but one run of over 4 MiB is refused', async () => {
  const counter = await loadTokenizer(TOKENIZERS.DeepSeek)
  const row = '{"x":12.5,"y":[3,4]},'
  const [two, three] = [2, 3].map((rows) => countTokens(row.repeat(rows), counter))
  assert.equal(countTokens(row.repeat(300_002), counter), two + 300_000 * (three - two))
  for (const letter of ['a', ' ', '7', '山'])
    assert.throws(() => countTokens(letter.repeat(20e6), counter), {
      code: 'ERR_TOKENIZER',
      message: /4 MiB.*calibrated/,
    })
})

const unigramWith = (token) => ({
  type: 'Unigram',
  unk_id: 0,
  vocab: [
    ['<unk>', 0],
    [token, -1],
  ],
})

test('a token or an id far beyond those of any real vocabulary is refused', async () => {
  const long = 'a'.repeat(200_000)
  const unigram = unigramWith(long)
  await assert.rejects(loadTokenizer(savedTokenizer({ model: unigram })), {
    code: 'ERR_TOKENIZER',
    message: /256 bytes/,
  })
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false, special: true }
  const added = {
    model: { type: 'BPE', vocab: { a: 0 }, merges: [] },
    added_tokens: [{ id: 1, content: long, ...flags }],
  }
  await assert.rejects(loadTokenizer(savedTokenizer(added)), { code: 'ERR_TOKENIZER', message: /2048 bytes/ })
  for (const kind of [
    { type: 'BPE', merges: [] },
    { type: 'WordLevel', unk_token: 'a' },
    { type: 'WordPiece', unk_token: 'a', continuing_subword_prefix: '##', max_input_chars_per_word: 100 },
  ]) {
    const load = (vocab) => loadTokenizer(savedTokenizer({ model: { ...kind, vocab: { a: 0, ...vocab } } }))
    await assert.rejects(load({ b: 2_000_000_000 }), { code: 'ERR_TOKENIZER', message: /id above 4000000/ })
    await assert.rejects(load({ [long]: 1 }), { code: 'ERR_TOKENIZER', message: /2048 bytes/ })
    assert.equal(countTokens('a', await load({ b: 4_000_000 })), 1)
  }
})

test('the longest Unigram token that is allowed loads and counts', async () => {
  const long = 'a'.repeat(256)
  const model = unigramWith(long)
  assert.equal(countTokens(long + long, await loadTokenizer(savedTokenizer({ model }))), 2)
})
