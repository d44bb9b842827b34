// Tokenizers by name: from the real hub, and from stand-ins on loopback that fail in each way that it can.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { beforeEach, test } from 'node:test'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import { countTokens, loadTokenizer } from '../../index.js'
import { GPT2, MINILM, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { CLI, ENGLISH, folderWith, LINUX } from '../support/files.mjs'
import { toolsIn } from '../support/tools.mjs'

const FILE = readFileSync(await tokenizerFile(GPT2))
const NAME = 'hf:owner/model'
const HELLO = 'Hello, world!'
const REAL_SETTINGS = { ...process.env }

// Each test starts with an empty cache of its own, and none of the user's settings for the hub.
beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith('HF_')) delete process.env[name]
  process.env.XDG_CACHE_HOME = folderWith()
})
const cachedFiles = () =>
  readdirSync(process.env.XDG_CACHE_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => entry.name)

/** A server that answers with `answer`, and notes each request. */
async function serve(t, answer = (_request, response) => response.end(FILE)) {
  const requests = []
  const server = createServer((request, response) => {
    requests.push({ url: request.url, authorization: request.headers.authorization })
    answer(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  t.after(close)
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close }
}

async function standIn(t, answer) {
  const hub = await serve(t, answer)
  process.env.HF_ENDPOINT = hub.url
  return hub
}

/** The servers run in this process, so the command cannot be waited for synchronously. */
const run = (program, args) =>
  promisify(execFile)(program, args, {
    cwd: folderWith({ 'a.txt': HELLO }),
    env: { ...process.env, LC_ALL: ENGLISH.LC_ALL, TERM: 'xterm' },
  })

test('the real hub serves tokenizers by name, which then work offline', async () => {
  if (REAL_SETTINGS.HF_ENDPOINT) process.env.HF_ENDPOINT = REAL_SETTINGS.HF_ENDPOINT
  for (const model of [GPT2, MINILM]) assert.equal(countTokens(HELLO, await loadTokenizer(`hf:${model}`)), 4)
  process.env.HF_HUB_OFFLINE = '1'
  assert.equal(countTokens(HELLO, await loadTokenizer(`hf:${MINILM}`, { specialTokens: true })), 6)
  await assert.rejects(loadTokenizer(NAME), { code: 'ERR_TOKENIZER', message: /HF_HUB_OFFLINE/ })
})

test('deepseek is fetched once, and serves the library, the tools and the command', async (t) => {
  const hub = await standIn(t)
  process.env.HF_ENDPOINT = `${hub.url}/mirror/`
  const { stdout, stderr } = await run(process.execPath, [CLI, 'count', 'a.txt', '--counter', 'deepseek'])
  assert.match(stdout, /\b4\b[^]*DeepSeek-V4-Pro.*\(exact\)/)
  assert.equal(stderr, '')
  const tokenizer = await loadTokenizer('deepseek')
  assert.deepEqual(tokenizer, {
    name: 'hf:deepseek-ai/DeepSeek-V4-Pro',
    path: join(process.env.XDG_CACHE_HOME, 'dsh-token-native/tokenizers/deepseek-ai/DeepSeek-V4-Pro/tokenizer.json'),
  })
  const tools = await toolsIn({}, { counter: 'deepseek', locale: 'en' })
  assert.match(await tools.text('count_tokens', { text: HELLO }), /\b4\b[^]*\(exact\)/)
  assert.deepEqual(hub.requests, [
    { url: '/mirror/deepseek-ai/DeepSeek-V4-Pro/resolve/main/tokenizer.json', authorization: undefined },
  ])
})

test('a terminal shows how far the download has got, and the line is then cleared', LINUX, async (t) => {
  await standIn(t)
  const command = `${process.execPath} ${CLI} count a.txt --counter ${NAME}`
  const { stdout } = await run('script', ['-qec', command, '/dev/null'])
  assert.ok(stdout.includes('Fetching the tokenizer: 1.4 / 1.4 MB\x1B[K\r\x1B[K'), JSON.stringify(stdout))
})

test('nothing but a name on the hub makes a connection', async (t) => {
  const hub = await standIn(t)
  for (const path of [GPT2, './deepseek', hub.url]) await assert.rejects(loadTokenizer(path), { reason: 'not-found' })
  for (const name of ['hf:', 'hf:..', 'hf:/a', 'hf:../x', 'hf:a/..', 'hf:a/b/c', 'hf:a/b?c', 'hf:a\\b/c', 'hf:a/b\n'])
    await assert.rejects(loadTokenizer(name), { code: 'ERR_TOKENIZER', message: /the form hf:owner\/model/ })
  assert.deepEqual(hub.requests, [])
})

test('the token follows a redirect within the endpoint, and goes to no other host', async (t) => {
  const storage = await serve(t)
  const hub = await standIn(t, ({ url }, response) =>
    response.writeHead(307, { location: url === '/moved' ? `${storage.url}/blob` : '/moved' }).end(),
  )
  process.env.HF_TOKEN = 'hf_secret\n'
  assert.equal(countTokens(HELLO, await loadTokenizer(NAME)), 4)
  assert.deepEqual(
    hub.requests.map((request) => request.authorization),
    ['Bearer hf_secret', 'Bearer hf_secret'],
  )
  assert.deepEqual(storage.requests, [{ url: '/blob', authorization: undefined }])
})

const half = FILE.subarray(0, FILE.length / 2)
const withLength = (response, length = FILE.length) => response.writeHead(200, { 'content-length': length })
const FAULTS = {
  'asks for a token': [(response) => response.writeHead(401).end(), /answered 401.*HF_TOKEN/],
  refuses: [(response) => response.writeHead(403).end(), /answered 403.*HF_ENDPOINT/],
  'lacks the model': [(response) => response.writeHead(404).end(), /answered 404.*Check the name/],
  'is down': [(response) => response.writeHead(503).write('Sorry'), /answered 503.*Try again/],
  'hangs up': [(response) => response.destroy(), /could not reach 127\.0\.0\.1.*HF_ENDPOINT/],
  'never answers': [() => {}, /sent nothing for 0\.5 s/],
  'stalls in the middle': [(response) => withLength(response).write(half), /sent nothing for 0\.5 s/],
  'cuts the file short': [(response) => withLength(response).write(half, () => response.destroy()), /cut short/],
  'sends half the file as the whole': [(response) => response.end(half), /not a usable tokenizer\.json/],
  'sends a login page': [(response) => response.end('<html>Sign in</html>'), /not a usable tokenizer\.json/],
  'redirects in a circle': [(response) => response.writeHead(302, { location: '/' }).end(), /without end/],
  'redirects to a file': [(response) => response.writeHead(302, { location: 'file:///a' }).end(), /not secure/],
  'announces a huge file': [(response) => withLength(response, 1e10).write(half), /limit of 64 MiB/],
  'sends a small file that unpacks to a huge one': [
    (response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(70e6), { level: 1 })),
    /limit of 64 MiB/,
  ],
}
for (const [fault, [answer, message]] of Object.entries(FAULTS)) {
  test(`a hub that ${fault} gives an error and leaves nothing behind, and the next try works`, async (t) => {
    let isMended = false
    await standIn(t, (_request, response) => (isMended ? response.end(FILE) : answer(response)))
    if (/nothing/.test(message.source)) process.env.HF_HUB_DOWNLOAD_TIMEOUT = '0.5'
    await assert.rejects(loadTokenizer(NAME), { code: 'ERR_TOKENIZER', path: NAME, message })
    assert.deepEqual(cachedFiles(), [])
    isMended = true
    delete process.env.HF_HUB_DOWNLOAD_TIMEOUT
    assert.equal(countTokens(HELLO, await loadTokenizer(NAME)), 4)
  })
}

for (const fault of ['is down', 'hangs up', 'cuts the file short']) {
  test(`a hub that ${fault} for a moment is tried again`, async (t) => {
    const hub = await standIn(t, (_request, response) =>
      hub.requests.length > 1 ? response.end(FILE) : FAULTS[fault][0](response),
    )
    assert.equal(countTokens(HELLO, await loadTokenizer(NAME)), 4)
    assert.equal(hub.requests.length, 2)
  })
}

test('a hub that lacks the model, or asks for a long wait, is asked once', async (t) => {
  for (const head of [[404], [429, { 'retry-after': '300' }]]) {
    const hub = await standIn(t, (_request, response) => response.writeHead(...head).end())
    await assert.rejects(loadTokenizer(NAME), { status: head[0] })
    assert.equal(hub.requests.length, 1)
  }
})

test('a name with no owner is loaded, and no token is sent where the user has switched that off', async (t) => {
  const hub = await standIn(t)
  Object.assign(process.env, { HF_TOKEN: 'hf_secret', HF_HUB_DISABLE_IMPLICIT_TOKEN: '1' })
  assert.equal(countTokens(HELLO, await loadTokenizer('hf:gpt2')), 4)
  assert.deepEqual(hub.requests, [{ url: '/gpt2/resolve/main/tokenizer.json', authorization: undefined }])
})

test('a Git LFS pointer is named as the cause, on disk and from a mirror', async (t) => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 1355256\n`
  await assert.rejects(loadTokenizer(folderWith({ 'tokenizer.json': pointer })), { message: /git lfs pull/ })
  await standIn(t, (_request, response) => response.end(pointer))
  await assert.rejects(loadTokenizer(NAME), { message: /Git LFS.*HF_ENDPOINT/ })
})

test('a failure ends the command with status 1 and no figure, in the language of the user', async (t) => {
  ;(await standIn(t)).close()
  await assert.rejects(run(process.execPath, [CLI, 'count', 'a.txt', '--counter', NAME, '--locale', 'zh']), {
    code: 1,
    stdout: '',
    stderr: /无法连接 127\.0\.0\.1:\d+（ECONNREFUSED）.*HF_ENDPOINT/,
  })
})

test('loads at the same time leave one whole file, and a damaged one is replaced', async (t) => {
  await standIn(t)
  const [{ path }] = await Promise.all([1, 2, 3].map(() => loadTokenizer(NAME)))
  assert.deepEqual(cachedFiles(), ['tokenizer.json'])
  writeFileSync(path, half)
  await loadTokenizer(NAME)
  assert.ok(readFileSync(path).equals(FILE))
})

test('a wrong setting is named, and its value is not shown', async (t) => {
  const hub = await standIn(t)
  const failsWith = async (settings, message) => {
    Object.assign(process.env, { HF_ENDPOINT: hub.url, HF_TOKEN: '' }, settings)
    const error = await loadTokenizer(NAME).catch((thrown) => thrown)
    assert.match(error.message, message)
    assert.doesNotMatch(JSON.stringify(error, Object.getOwnPropertyNames(error)), /secret/)
  }
  await failsWith({ HF_ENDPOINT: hub.url.replace('http://', '') }, /HF_ENDPOINT must be/)
  await failsWith({ HF_ENDPOINT: hub.url.replace('//', '//me:secret@') }, /HF_ENDPOINT must be/)
  await failsWith({ HF_TOKEN: 'hf_secret\nmore' }, /HF_TOKEN holds/)
  await failsWith({ XDG_CACHE_HOME: join(folderWith({ file: '' }), 'file') }, /could not save.*XDG_CACHE_HOME/)
})
