// Installs the package outside the checkout, as users do.
import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { nodeBinary } from '../../scripts/host.mjs'
import { PACKED_TARGETS, REGISTRY_PACKAGES } from '../../scripts/release.mjs'
import { capture, installApart, npm, ROOT, run } from '../../scripts/shell.mjs'
import { ENGLISH, folderWith } from '../support/files.mjs'
import { INSTALLERS, namesIn, TARBALL } from '../support/tarball.mjs'

const USE = `budgetOverview(['a.md'], { counter: 'classic' }).then((overview) => console.log(estimateTokens('你好世界'), splitByBudget('a b', 5).length, overview.tokens,
  parseHeadings('def f(): pass', { filename: 'a.py' })[0]?.title))`
const NAMES = '{ budgetOverview, estimateTokens, parseHeadings, splitByBudget }'
const CONSUMERS = {
  'package.json': '{}',
  'a.md': 'abcdefgh',
  'require.cjs': `const ${NAMES} = require('dsh-token-native')\n${USE}`,
  'import.mjs': `import ${NAMES} from 'dsh-token-native'\nimport { apply } from 'dsh-token-native/tools'\n${USE}`,
  'worker.cjs': `new (require('node:worker_threads').Worker)('./import.mjs')`,
  'typed.mts': `import ${NAMES} from 'dsh-token-native'
    import type { Chunk } from 'dsh-token-native'
    // @ts-expect-error A counter is one of two names, or a loaded tokenizer.
    export const wrong = (): Chunk[] => splitByBudget('a', 5, { counter: 'gpt2' })
    ${USE}`,
}

/** A repository with the working tree's files, committed or not. */
function gitUrl() {
  const cwd = folderWith()
  for (const name of capture('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
    .split('\0')
    .filter(Boolean))
    cpSync(join(ROOT, name), join(cwd, name))
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'test'],
  ])
    capture('git', args, { cwd, stdio: 'ignore' })
  return `git+${pathToFileURL(cwd)}`
}

/** As docs/installing.md gives them. npm 12 refuses Git unless it is told otherwise. */
const ROUTES = { 'the tarball': () => [TARBALL], 'a Git URL': () => ['--allow-git=root', gitUrl()] }
for (const [route, args] of Object.entries(ROUTES)) {
  describe(`installed from ${route}`, () => {
    const cwd = folderWith(CONSUMERS)
    // The build from Git reuses the checkout's compiled dependencies.
    const PATH = [join(INSTALLERS, '.bin'), dirname(process.execPath), process.env.PATH].join(delimiter)
    npm(['install', '--loglevel=error', ...args()], {
      cwd,
      env: { ...process.env, PATH, CARGO_TARGET_DIR: join(ROOT, 'target') },
    })

    test('dsh-tokens runs', () =>
      assert.match(
        capture(join(cwd, 'node_modules/.bin/dsh-tokens'), ['overview', 'a.md'], { cwd, env: ENGLISH }),
        /1 file, ~\d+ tokens/,
      ))

    test('dsh-tokens mcp answers, with no SDK installed', async (t) => {
      const client = new Client({ name: 'test', version: '1' })
      const command = join(cwd, 'node_modules/.bin/dsh-tokens')
      await client.connect(new StdioClientTransport({ command, args: ['mcp', cwd], env: ENGLISH }))
      t.after(() => client.close())
      const { content } = await client.callTool({ name: 'count_tokens', arguments: { file: 'a.md' } })
      assert.match(content[0].text, /Characters: 8\n/)
    })

    for (const major of [24, 26]) {
      test(`require, import, a worker, strict TypeScript and the command work on Node ${major}`, () => {
        run(
          join(ROOT, 'node_modules/.bin/tsc'),
          ['--strict', '--exactOptionalPropertyTypes', '--module', 'node16', 'typed.mts'],
          { cwd },
        )
        for (const script of ['require.cjs', 'import.mjs', 'worker.cjs', 'typed.mjs'])
          assert.equal(
            capture(nodeBinary(major), [script], { cwd, env: { ...ENGLISH, FORCE_COLOR: '0' } }),
            '3 1 2 f\n',
          )
        assert.match(
          capture(nodeBinary(major), ['node_modules/.bin/dsh-tokens', 'overview'], { cwd, env: ENGLISH }),
          /^Token budget overview/,
        )
      })
    }
  })
}

test('the tarball holds the binaries, the client, typings and licences, nothing stray, and no script', () => {
  const names = namesIn(TARBALL)
  const code =
    /^((index|(native|plugin|report(\/words)?)\/[\w-]+)\.js|types\/\w+\.d\.ts|native\/generated\/(\w+\.json|files\.d\.ts))$/
  const expected = [
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'README.zh.md',
    'THIRD-PARTY-LICENSES.txt',
    'client/script.d.ts',
    'cordis.patch.yml',
    'dist/cli.js',
    'dist/client.js',
    'dist/mcp-sdk.js',
    'icon.svg',
    'index.d.ts',
    ...['', 'thinking/', 'tools/'].flatMap((entry) => [`locale/${entry}en.json`, `locale/${entry}zh.json`]),
    'package.json',
    'plugin/entry.d.ts',
  ]
  assert.deepEqual(
    names.filter((name) => !code.test(name)).sort(),
    [...expected, ...PACKED_TARGETS.map((target) => `dsh-token-native.${target}.node`)].sort(),
  )
  const read = (name) => capture('tar', ['-xzOf', TARBALL, `package/${name}`])
  assert.deepEqual(
    Object.keys(JSON.parse(read('package.json'))).filter((key) => /scripts|dependencies/i.test(key)),
    [],
  )
  assert.match(read('THIRD-PARTY-LICENSES.txt'), /^pulldown-cmark .*MIT[^]*Zstandard/m)
})

test('publint and arethetypeswrong find nothing', () => {
  const bin = join(
    installApart('package-lints', { dependencies: { publint: '0.3.25', '@arethetypeswrong/cli': '0.18.5' } }),
    'node_modules/.bin',
  )
  for (const tarball of [TARBALL, REGISTRY_PACKAGES.at(-1).tarball]) {
    assert.match(capture(join(bin, 'publint'), ['run', '--strict', tarball]), /All good/)
    // The icons are exported for dsh to show, and are not modules.
    const icons = ['--exclude-entrypoints', 'tools/icon', 'thinking/icon']
    assert.match(capture(join(bin, 'attw'), [tarball, ...icons]), /No problems found/)
  }
})
