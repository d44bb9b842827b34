// Throw-away folders, and the command line.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { ROOT } from '../../scripts/shell.mjs'

export const CLI = join(ROOT, 'dist/cli.js')
export const LOGS = join(ROOT, '__test__/fixtures/logs')
/** Test options for what only POSIX systems have. The runner lists such tests as skipped, with this reason. */
export const POSIX = { skip: process.platform === 'win32' && 'needs POSIX files or terminals' }
export const LINUX = { skip: process.platform !== 'linux' && 'needs Linux' }

const made = []
process.on('exit', () => made.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })))

/** A new folder with these files, removed when the tests end. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-tokens-')))
  made.push(root)
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), contents)
  }
  return root
}

export const ENGLISH = { ...process.env, LC_ALL: 'C', NO_COLOR: '' }

export const cli = (args, { env, ...options } = {}) =>
  spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    input: '',
    env: { ...ENGLISH, ...env },
    ...options,
  })
