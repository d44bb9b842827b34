// The library's own tests, on the packed binaries that this machine can run.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { nodeBinary } from '../../scripts/host.mjs'
import { capture, ROOT, run } from '../../scripts/shell.mjs'
import { folderWith } from '../support/files.mjs'
import { TARBALL } from '../support/tarball.mjs'

const cwd = folderWith()
run('tar', ['-xzf', TARBALL, '--strip-components=1'], { cwd })
for (const name of ['__test__', 'scripts']) cpSync(join(ROOT, name), join(cwd, name), { recursive: true })

const NODES = {
  x64: () => [nodeBinary(24)],
  // Under this emulator Node crashes when it starts a process, addon or not, and the test of links runs mkfifo.
  'x64 without AVX, but for the test of links': () => [
    'qemu-x86_64',
    '-cpu',
    'Nehalem',
    nodeBinary(24),
    '--test-skip-pattern=links lead',
  ],
  'arm64, under QEMU': () => ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu', nodeBinary(24, 'linux-arm64')],
}
for (const [name, command] of Object.entries(NODES)) {
  test(`the library's tests pass on Linux ${name}`, () => {
    const [program, ...args] = [
      ...command(),
      '--test',
      '--test-isolation=none',
      '--test-reporter=tap',
      '__test__/library/*.test.mjs',
    ]
    const { stdout, stderr } = spawnSync(program, args, { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' })
    assert.match(stdout + stderr, /^# pass [1-9]\d+\n# fail 0\n# cancelled 0\n# skipped 0/m)
  })
}

test('an unsupported platform gets an error that names it and the way to build', () => {
  const code = `Object.defineProperty(process, 'platform', { value: 'sunos' })
    try { require('./').estimateTokens('a') } catch (error) { console.log(error.code, error.message) }`
  assert.match(capture(process.execPath, ['-e', code], { cwd }), /^ERR_NO_BINARY .*sunos-.*install Rust.*npm run build/)
})
