// The library's own tests, on the packed binaries that this machine can run.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { nodeBinary } from '../../scripts/host.mjs'
import { PACKED_TARGETS } from '../../scripts/release.mjs'
import { CACHE, capture, ROOT, run } from '../../scripts/shell.mjs'
import { folderWith } from '../support/files.mjs'
import { needs, TARBALL } from '../support/tarball.mjs'

const cwd = folderWith()
run('tar', ['-xzf', TARBALL, '--strip-components=1'], { cwd })
// Besides their helpers, the tests read examples in the docs and the counter's table.
for (const name of ['__test__', 'scripts', 'docs', 'src'])
  cpSync(join(ROOT, name), join(cwd, name), { recursive: true })
symlinkSync(CACHE, join(cwd, '.cache'))

/** The report of the library's tests, and its totals. */
function runTests(program, ...args) {
  // With this variable, Node would report to the runner of this file.
  const { NODE_TEST_CONTEXT: _context, ...env } = process.env
  const flags = ['--test', '--test-isolation=none', '--test-reporter=tap', '__test__/library/*.test.mjs']
  const { stdout, stderr } = spawnSync(program, [...args, ...flags], { cwd, env, encoding: 'utf8', maxBuffer: 1 << 28 })
  const total = (name) => Number(new RegExp(`^# ${name} (\\d+)$`, 'm').exec(stdout)?.[1])
  const report = stdout + stderr
  assert.ok(total('pass') > 50 && total('cancelled') === 0 && total('skipped') === 0, report)
  return { report, passed: total('pass'), failed: total('fail') }
}

// This comes first, and fetches what the emulated runs cannot.
test("the library's tests pass on Linux x64", () => {
  const { report, failed } = runTests(nodeBinary(26))
  assert.equal(failed, 0, report)
})

const EMULATED = {
  'x64 without AVX': ['linux-x64-gnu', () => ['qemu-x86_64', '-cpu', 'Nehalem', nodeBinary(26)]],
  arm64: ['linux-arm64-gnu', () => ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu', nodeBinary(26, 'linux-arm64')]],
}
for (const [name, [target, command]] of Object.entries(EMULATED)) {
  test(`those that start no process pass on Linux ${name}, under QEMU`, needs(target), (t) => {
    const { report, passed, failed } = runTests(...command(), '--import=./__test__/support/no-processes.mjs')
    const leftOut = report.match(/^ +error: 'this test starts a process'$/gm)?.length ?? 0
    t.diagnostic(`${passed} passed, and ${leftOut} start a process`)
    assert.equal(failed, leftOut, report)
  })
}

test('no packed binary holds a probe', () => {
  for (const target of PACKED_TARGETS) {
    const binary = readFileSync(join(cwd, `dsh-token-native.${target}.node`))
    assert.ok(binary.includes('runJob'), target)
    for (const probe of ['provokePanic', 'bareParse', 'simdLevel']) assert.ok(!binary.includes(probe), target + probe)
  }
})

test('the arm64 binary, as the release toolchain links it, needs only glibc 2.17', needs('linux-arm64-gnu'), () => {
  const binary = readFileSync(join(cwd, 'dsh-token-native.linux-arm64-gnu.node'), 'latin1')
  assert.ok(Math.max(...binary.match(/(?<=GLIBC_2\.)\d+/g)) <= 17)
})

test('an unsupported platform gets an error that names it and the way to build', () => {
  const code = `Object.defineProperty(process, 'platform', { value: 'sunos' })
    try { require('./').estimateTokens('a') } catch (error) { console.log(error.code, error.message) }`
  assert.match(capture(process.execPath, ['-e', code], { cwd }), /^ERR_NO_BINARY .*sunos-.*install Rust.*npm run build/)
})
