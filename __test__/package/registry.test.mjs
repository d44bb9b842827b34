// Publishes the release to a registry on loopback, and installs it from there as users do.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { basename, delimiter, dirname, join } from 'node:path'
import { after, test } from 'node:test'
import { TARGETS } from '../../scripts/cross.mjs'
import { nodeBinary } from '../../scripts/host.mjs'
import { filesIn } from '../../scripts/packages.mjs'
import { distTag, MANIFEST, PACKED_TARGETS, REGISTRY_PACKAGES, UNPACKED_TARGETS } from '../../scripts/release.mjs'
import { capture } from '../../scripts/shell.mjs'
import { dshWith, TOOLING } from '../support/dsh.mjs'
import { folderWith } from '../support/files.mjs'
import { assertAllToolsAnswered, CALLING_ALL_TOOLS, WORKSPACE } from '../support/five-tools.mjs'
import { INSTALLERS, namesIn, needs, TARBALL } from '../support/tarball.mjs'

const OWN_BINARY = 'dsh-token-native.linux-x64-gnu.node'

/** Verdaccio, with no link to any other registry. It is a process of its own, since the tests wait synchronously. */
async function startRegistry() {
  const storage = folderWith()
  const config = {
    storage,
    self_path: storage,
    auth: { htpasswd: { file: join(storage, 'htpasswd') } },
    packages: { '**': { access: '$all', publish: '$all' } },
    // A package is sent as Base64, which takes ours past the default of 10 MB.
    max_body_size: '50mb',
    web: { enable: false },
    log: { type: 'stdout', level: 'fatal' },
  }
  const script = `require('verdaccio').runServer(${JSON.stringify(config)}).then((server) =>
    server.listen(0, '127.0.0.1', () => process.send(server.address().port)))
    process.on('disconnect', () => process.exit())`
  const child = spawn(process.execPath, ['-e', script], { cwd: INSTALLERS, stdio: ['ignore', 2, 2, 'ipc'] })
  const exited = once(child, 'exit').then(([status]) => assert.ok(child.killed, `the registry ended with ${status}`))
  const [port] = await Promise.race([once(child, 'message'), exited])
  after(() => child.kill())
  return `http://127.0.0.1:${port}/`
}
const registry = await startRegistry()

/** The environment of a new user, who has no Rust, no cache and no registry but this one. */
function newUser() {
  const settings = `registry=${registry}\n${registry.replace('http:', '')}:_authToken=none\naudit=false\nupdate-notifier=false\n`
  return {
    HOME: folderWith({ '.npmrc': settings }),
    PATH: [dirname(nodeBinary(26)), '/usr/bin', '/bin'].join(delimiter),
    LC_ALL: 'C',
    pnpm_config_update_notifier: 'false',
  }
}

function publish(flags = ['--trial']) {
  const env = newUser()
  capture(nodeBinary(26), ['scripts/publish.mjs', ...flags], {
    env: { ...env, PATH: join(INSTALLERS, '.bin') + delimiter + env.PATH },
  })
}
publish()

const binariesIn = (folder) => [
  ...new Set(filesIn(folder, /dsh-token-native[^/]*\.node$/).map((path) => basename(path))),
]
const NPM = join(INSTALLERS, '.bin/npm')

test('publishing again, as after a run that broke off, succeeds', () => assert.doesNotThrow(() => publish()))

test('only a whole release is published without --trial', () => {
  if (UNPACKED_TARGETS.length > 0) assert.throws(() => publish([]))
  else assert.doesNotThrow(() => publish([]))
})

test('a prerelease is published as next, and any other version as latest', () => {
  assert.deepEqual(['1.0.0-rc.1', '1.0.0', '1.0.0+a-b'].map(distTag), ['next', 'latest', 'latest'])
  const tags = capture(NPM, ['dist-tag', 'ls', MANIFEST.name], { env: newUser() })
  assert.ok(tags.includes(`${distTag(MANIFEST.version)}: ${MANIFEST.version}`), tags)
})

test('an install downloads at most 12 MB on every platform that was packed', (t) => {
  const [main, ...platforms] = REGISTRY_PACKAGES.toReversed()
  for (const { name, tarball } of platforms) {
    const bytes = statSync(main.tarball).size + statSync(tarball).size
    t.diagnostic(`${name}: ${(bytes / 1e6).toFixed(1)} MB`)
    assert.ok(bytes <= 12e6, `${name}: ${bytes} bytes`)
  }
})

test('the main package is the tarball without its binaries, and each binary comes with its licences', () => {
  const isOfBinaries = (name) => /\.node$|^THIRD-PARTY/.test(name)
  assert.deepEqual(
    namesIn(REGISTRY_PACKAGES.at(-1).tarball),
    namesIn(TARBALL).filter((name) => !isOfBinaries(name)),
  )
  for (const [index, target] of PACKED_TARGETS.entries()) {
    const files = [
      'LICENSE',
      'README.md',
      'THIRD-PARTY-LICENSES.txt',
      `dsh-token-native.${target}.node`,
      'package.json',
    ]
    assert.deepEqual(namesIn(REGISTRY_PACKAGES[index].tarball), files)
  }
})

const COMMANDS = {
  'npm 12': [NPM, 'install'],
  'pnpm 11': [join(TOOLING, 'node_modules/.bin/pnpm'), 'add'],
  'pnpm 12': [join(INSTALLERS, '.bin/pnpm'), 'add'],
}
for (const [installer, [program, verb]] of Object.entries(COMMANDS)) {
  test(`${installer} installs this platform's binary alone, and the library and the command work`, () => {
    const options = { cwd: folderWith({ 'package.json': '{}', 'a.md': 'abcdefgh' }), env: newUser() }
    capture(program, [verb, MANIFEST.name], options)
    assert.deepEqual(binariesIn(options.cwd), [OWN_BINARY])
    const script = `import('dsh-token-native').then(({ estimateTokens }) => console.log(estimateTokens('你好世界')))`
    for (const major of [24, 26]) assert.equal(capture(nodeBinary(major), ['-e', script], options), '3\n')
    assert.match(capture('node_modules/.bin/dsh-tokens', ['count', 'a.md'], options), /tokens/i)
  })
}

for (const target of Object.keys(TARGETS)) {
  test(`npm gives ${target} its own binary`, needs(target), () => {
    const env = newUser()
    const [os, cpu, abi] = target.split('-')
    const cwd = folderWith({ 'package.json': '{}' })
    const machine = [`--os=${os}`, `--cpu=${cpu}`, `--libc=${abi === 'musl' ? 'musl' : 'glibc'}`]
    capture(NPM, ['install', MANIFEST.name, ...machine], { cwd, env })
    assert.deepEqual(binariesIn(cwd), [`dsh-token-native.${target}.node`])
  })
}

test('an install without optional dependencies loads, and its first call says what is missing', () => {
  const options = { cwd: folderWith({ 'package.json': '{}' }), env: newUser() }
  capture(NPM, ['install', MANIFEST.name, '--omit=optional'], options)
  const script = `const { estimateTokens } = require('dsh-token-native')
    try { estimateTokens('a') } catch (error) { console.log(error.code, error.message) }`
  assert.match(
    capture(process.execPath, ['-e', script], options),
    /^ERR_NO_BINARY .*dsh-token-native-linux-x64-gnu.* is not installed.*--omit=optional/,
  )
})

test('dsh plugin add by name replaces the tarball with one binary, and the tools answer', async (t) => {
  const { run, ask, model, home } = await dshWith(TARBALL, 'headless', WORKSPACE)
  t.after(model.close)
  await run(['plugin', '--profile', 'headless', 'add', `${MANIFEST.name}@latest`, '--registry', registry])
  assert.deepEqual(binariesIn(join(home, 'profiles/headless')), [OWN_BINARY])
  await ask(CALLING_ALL_TOOLS)
  assertAllToolsAnswered(model)
})
