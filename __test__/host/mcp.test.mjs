// `dsh-tokens mcp`, through the official SDK's client.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { linkSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { TOOLS } from '../../plugin/catalogue.js'
import { nodeBinary } from '../../scripts/host.mjs'
import { textOf } from '../../scripts/packages.mjs'
import { ROOT } from '../../scripts/shell.mjs'
import { CLI, cli, ENGLISH, folderWith, POSIX } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const FILES = { 'manual.md': '# Kettle\n\nBoil water.\n\n## Cleaning\n\nUse vinegar.\n' }
const root = folderWith(FILES)

async function connect(t, args, { command = process.execPath, cwd, ...options } = {}) {
  const client = new Client({ name: 'test', version: '1' }, options)
  await client.connect(new StdioClientTransport({ command, args: [CLI, ...args], env: ENGLISH, cwd }))
  t.after(() => client.close())
  async function call(name, values, signal) {
    const { content, isError = false } = await client.callTool({ name, arguments: values }, { signal })
    return { text: content[0].text, isError }
  }
  return { client, call }
}

for (const mode of ['legacy', 'auto']) {
  test(`a client that negotiates as ${mode} gets the tools, and the words that dsh's model gets`, async (t) => {
    const { client, call } = await connect(t, ['mcp', root], { versionNegotiation: { mode } })
    const { tools } = await client.listTools()
    assert.deepEqual(
      tools.map(({ name, inputSchema, annotations }) => [name, inputSchema.properties, annotations.readOnlyHint]),
      TOOLS.map(({ name, parameters }) => [name, parameters, true]),
    )
    assert.match(client.getInstructions(), /extract_section/)
    const inDsh = await toolsIn(root, { locale: 'en' })
    const given = { file: 'manual.md', files: '.', query: 'vinegar' }
    for (const { name, parameters } of TOOLS) {
      const values = Object.fromEntries(Object.entries(given).filter(([key]) => key in parameters))
      assert.deepEqual(await call(name, values), { text: await inDsh.text(name, values), isError: false })
    }
  })
}

test('it reads nothing outside its root, which is the working directory unless one is named', POSIX, async (t) => {
  const cwd = folderWith({ 'a.md': '# Inside\n' })
  symlinkSync(join(root, 'manual.md'), join(cwd, 'link.md'))
  const { call } = await connect(t, ['mcp'], { cwd })
  assert.match((await call('extract_section', { file: 'a.md' })).text, /Inside/)
  for (const file of [join(root, 'manual.md'), 'link.md']) {
    const { text, isError } = await call('extract_section', { file })
    assert.ok(isError && /outside the workspace/.test(text), text)
  }
})

test('a wrong call is an error that says why, and the next one works', async (t) => {
  const { call } = await connect(t, ['mcp', root, '--counter', 'classic', '--locale', 'zh'])
  await assert.rejects(call('count', {}), /Unknown tool: count/)
  for (const values of [undefined, { file: 7 }, { file: 'manual.md', titel: 'a' }])
    assert.ok((await call('count_tokens', values)).isError)
  assert.match((await call('count_tokens', { text: '你好世界' })).text, /^估算 tokens: 3\n/)
})

/** 400 GB in links, which keep a job busy until it is stopped. Windows allows a file about 1,000 links. */
function endlessFolder() {
  const text = 'abcd'.repeat(10_000_000)
  const folder = folderWith(Object.fromEntries(Array.from({ length: 10 }, (_, index) => [index, text])))
  for (let index = 10; index < 10_000; index++) linkSync(join(folder, `${index % 10}`), join(folder, `${index}`))
  return folder
}

test('calls that are cancelled free their threads for the next', async (t) => {
  const { client, call } = await connect(t, ['mcp', endlessFolder()])
  const cancel = new AbortController()
  // As many as may run at once, so that no other call can begin while they do.
  const endless = Promise.allSettled([1, 2, 3].map(() => call('budget_overview', { files: '.' }, cancel.signal)))
  await client.listTools()
  const next = call('count_tokens', { text: 'a' })
  cancel.abort()
  assert.match((await next).text, /^Estimated tokens/)
  assert.deepEqual(new Set((await endless).map(({ status }) => status)), new Set(['rejected']))
})

test('it ends when its input does, and refuses to start without a folder or a counter', async () => {
  const server = spawn(process.execPath, [CLI, 'mcp', root], { stdio: ['pipe', 'inherit', 'inherit'] })
  server.stdin.end()
  assert.deepEqual(await once(server, 'exit'), [0, null])
  for (const [args, cause] of [
    [[join(root, 'manual.md')], /manual\.md is not one/],
    [[root, root], /one folder/],
    [[root, '--counter', 'clasic'], /there is no clasic/],
  ]) {
    const { status, stdout, stderr } = cli(['mcp', ...args])
    assert.deepEqual([status, stdout], [1, ''])
    assert.match(stderr, cause)
  }
})

test("the docs' recipe works, on the oldest Node too", async (t) => {
  const recipe = JSON.parse(/```json\n([^]*?)```/.exec(textOf(join(ROOT, 'docs/mcp.md')))[1])
  const { command, args } = recipe.mcpServers.tokens
  assert.equal(command, 'dsh-tokens')
  const { call } = await connect(t, args.with(-1, root), { command: nodeBinary(24) })
  assert.match((await call('extract_section', { file: 'manual.md', title: 'clean' })).text, /Use vinegar/)
})

test('no other command loads the SDK', () => {
  const preload = join(
    folderWith({ 'a.cjs': "process.on('exit', () => console.error(Object.keys(require.cache)))" }),
    'a.cjs',
  )
  const loadedBy = (args) =>
    cli(args, { cwd: root, env: { NODE_OPTIONS: `--require=${JSON.stringify(preload)}` } }).stderr
  assert.match(loadedBy(['mcp']), /mcp-sdk/)
  assert.doesNotMatch(loadedBy(['count', 'manual.md']), /mcp-sdk/)
})
