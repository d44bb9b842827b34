// A search as a tool and as a command.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { countTokens, loadTokenizer } from '../../index.js'
import { fromNpm } from '../../scripts/packages.mjs'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { cli, folderWith } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const root = folderWith({
  'manual.md': '# Kettle\n\n## Cleaning\n\nUse vinegar.\n',
  'legacy.txt': Buffer.from('café', 'latin1'),
  'logo.png': '\0',
  '.env': 'PASSWORD=hunter2',
})

test('the tool and the command give each passage under its path, lines and headings, and say what was not searched', async () => {
  const { text } = await toolsIn(root, { locale: 'en' })
  const answer = await text('find_passages', { query: 'vinegar lemon' })
  assert.match(
    answer,
    /^==> manual\.md:1-5 \| Kettle\n# Kettle\n[^]*vinegar\.\n\nFound nowhere: lemon\nNot searched: legacy\.txt \(not UTF-8.*, \.env \(may hold secrets\)$/,
  )
  assert.equal(cli(['find', 'vinegar lemon'], { cwd: root }).stdout, `${answer}\n`)
  assert.match(
    await text('find_passages', { query: 'café', files: 'legacy.txt, *.md', encoding: 'latin1' }),
    /^==> legacy\.txt:1\ncafé$/,
  )
})

test('the tool has no way to a secret, and says that it left one out', async () => {
  const { text } = await toolsIn(root, { locale: 'en' })
  assert.match(
    await text('find_passages', { query: 'password' }),
    /^Nothing found in 1 file\.\nFound nowhere: password\n.*\.env \(may hold secrets\)$/,
  )
  assert.match(
    await text('find_passages', { query: 'password', files: '.env' }),
    /^Error: No file could be read[^]*may hold secrets$/,
  )
  assert.match(await text('find_passages', { query: 'password', includeSecrets: true }), /no parameter includeSecrets/)
  assert.match(cli(['find', 'password', '--include-secrets'], { cwd: root }).stdout, /hunter2/)
})

test('the command fails for a path that is not there, and for no question', () => {
  const statusOf = (...args) => cli(['find', ...args], { cwd: root }).status
  assert.deepEqual(
    [statusOf('tea'), statusOf('vinegar', '.', './gone.md'), statusOf('vinegar', 'gone.md'), statusOf()],
    [0, 1, 1, 2],
  )
})

test("the whole answer fits the budget and the host's cap, in both languages and by an exact counter", async () => {
  const [fastify, file] = [fromNpm('fastify@5.1.0'), await tokenizerFile(DEEPSEEK)]
  const deepseek = await loadTokenizer(file)
  for (const [config, counter] of [
    [{ locale: 'zh', pageBytes: 4000 }, 'calibrated'],
    [{ locale: 'en', counter: file }, deepseek],
  ]) {
    const { call } = await toolsIn(fastify, config)
    for (const budget of [50, 120, 500, 2000, 9000]) {
      for (const query of [
        'how is the body limit enforced',
        'samovar ladle tureen trivet colander reply',
        '请求的钩子 hook',
      ]) {
        const { text, value } = await call('find_passages', { query, budget })
        assert.ok(countTokens(text, counter) <= budget && Buffer.byteLength(text) <= (config.pageBytes ?? 50_000), text)
        assert.ok(budget < 500 || value.passages.length > 0)
        for (const passage of value.passages)
          assert.ok(text.includes(`${passage.path}:${passage.startLine}`) && text.includes(passage.text))
      }
    }
  }
})

test('a drawing that is a PDF inside is passed over like any picture, unless it is named', () => {
  const drawing = Buffer.from('%PDF-1.6\r%\xe2\xe3\xcf\xd3\r\n', 'latin1')
  const cwd = folderWith({ 'a.md': 'Use vinegar.\n', 'logo.ai': drawing, 'notes/manual.txt': drawing })
  assert.match(cli(['find', 'vinegar'], { cwd }).stdout, /\nNot searched: notes\/manual\.txt \(misnamed[^,]*$/)
  assert.match(cli(['find', 'vinegar', 'a.md', 'logo.ai'], { cwd }).stdout, /Not searched: logo\.ai \(misnamed/)
  assert.equal(cli(['overview', '.', '!notes', '--budget', '1k'], { cwd }).status, 0)
})
