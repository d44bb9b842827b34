// Runs programs for the scripts, the tests and the benchmark.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))
/** Everything that is fetched goes under here. */
export const CACHE = join(ROOT, '.cache')

/**
 * Runs a program and throws if it fails. Its output goes to standard error, unless `stdio` says otherwise.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2], maxBuffer: 1 << 30, ...options })
  if (result.error) throw new Error(`could not run ${program}: ${result.error.message}`)
  if (result.status !== 0) throw new Error(`${[program, ...args].join(' ')} failed (${result.status ?? result.signal})`)
  return String(result.stdout ?? '')
}

/**
 * Runs a program and gives what it printed.
 * @type {typeof run}
 */
export const capture = (program, args, options) => run(program, args, { stdio: ['ignore', 'pipe', 2], ...options })

/**
 * Runs npm, without the settings that an enclosing `npm run` put in the environment for this project.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
export function npm(args, options = {}) {
  const inherited = Object.entries(options.env ?? process.env).filter(
    ([name]) => !/^npm_config_(local_prefix|prefix|global|omit|include)$/i.test(name),
  )
  const settings = { ...options, env: Object.fromEntries(inherited) }
  // On Windows npm is a batch file, which only a shell can start.
  return process.platform === 'win32'
    ? run(
        'npm',
        args.map((arg) => `"${arg}"`),
        { ...settings, shell: true },
      )
    : run('npm', args, settings)
}

/**
 * Does `work` in `folder` unless it was last done there for the same `inputs`.
 * @param {string} folder
 * @param {string} inputs
 * @param {() => void} work
 */
export function once(folder, inputs, work) {
  const stamp = join(folder, '.done')
  const digest = createHash('sha256').update(inputs).digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return folder
  mkdirSync(folder, { recursive: true })
  work()
  writeFileSync(stamp, digest)
  return folder
}

/**
 * Installs npm packages in a folder of the cache, apart from this package, and gives the folder.
 * @param {string} name
 * @param {object} manifest
 */
export function installApart(name, manifest) {
  const folder = join(CACHE, name)
  const json = JSON.stringify({ private: true, ...manifest }, null, 2)
  return once(folder, json, () => {
    writeFileSync(join(folder, 'package.json'), json)
    npm(['install', '--legacy-peer-deps', '--ignore-scripts', '--no-package-lock', '--loglevel=error'], { cwd: folder })
  })
}
