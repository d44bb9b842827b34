// The real dsh: as a process in a throw-away home that knows only the mock model, or its registries in this process.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { CURRENT_DSH, installDsh, installHost } from '../../scripts/host.mjs'
import { filesIn } from '../../scripts/packages.mjs'
import { folderWith } from './files.mjs'
import { startModel } from './model.mjs'

export const DSH_VERSION = process.env.DSH_TEST_HOST ?? CURRENT_DSH
export const IS_CURRENT = DSH_VERSION === CURRENT_DSH
/** Test options for what the oldest dsh does not have. The runner lists such tests as skipped, with this reason. */
export const CURRENT = { skip: !IS_CURRENT && `needs dsh ${CURRENT_DSH}` }

const HOST = installDsh(DSH_VERSION)
/** pnpm and Playwright are here, whichever dsh runs. */
export const TOOLING = installHost()
const hostRequire = createRequire(join(HOST, 'package.json'))
export const hostImport = (name) => import(pathToFileURL(hostRequire.resolve(`@deepseek-ai/${name}`)))

/** A cordis context with these of dsh's plugins, then ours. */
export async function contextWith(names, plugin, config) {
  const ctx = new (await hostImport('cordis')).Context()
  for (const name of names) await ctx.plugin((await hostImport(name)).default)
  await ctx.plugin(plugin, config)
  return ctx
}

/** Installs `spec` in a profile of a new home, with no Rust on the path. */
export async function dshWith(spec, profile, files) {
  const [model, root, workspace] = [await startModel(), folderWith(), folderWith(files)]
  const home = join(root, 'home')
  const manifest = join(HOST, 'node_modules/@deepseek-ai/dsh/package.json')
  const bin = join(dirname(manifest), hostRequire(manifest).bin.dsh)
  const system = process.platform === 'win32' ? [join(process.env.SystemRoot, 'System32')] : ['/usr/bin', '/bin']
  const env = {
    PATH: [dirname(process.execPath), join(TOOLING, 'node_modules/.bin'), ...system].join(delimiter),
    HOME: root,
    DSH_HOME: home,
    DSH_AGENTS_HOME: join(root, 'agents'),
    DSH_TELEMETRY_DISABLED: '1',
    DSH_TELEMETRY_OTLP_URL: model.url,
    DEEPSEEK_API_KEY: 'mock',
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
    HF_ENDPOINT: `${model.url}/hub`,
    // The folder picker in the page, not the desktop's.
    SSH_TTY: '1',
    pnpm_config_update_notifier: 'false',
  }

  function start(args, cwd) {
    const child = spawn(process.execPath, [bin, ...args], {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 1_800_000,
    })
    const run = { child, output: '', closed: once(child, 'close') }
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (run.output += data))
    return run
  }
  async function finish(args, status = 0) {
    const run = start(args, workspace)
    assert.equal((await run.closed)[0], status, run.output)
    return run.output
  }

  await finish(['plugin', '--profile', profile, 'add', spec]).catch((error) => {
    model.close()
    throw error
  })
  return {
    model,
    home,
    workspace,
    /** Runs `dsh` with these arguments, and gives what it printed. */
    run: finish,
    /** Adds a row to the profile's config. */
    configure(row) {
      const file = join(home, 'profiles', profile, 'cordis.patch.yml')
      writeFileSync(file, `${readFileSync(file, 'utf8').replace(/^\[\]$/m, '')}\n- ${JSON.stringify(row)}\n`)
    },
    ask: (prompt, status) => finish(['--profile', 'headless', prompt], status),
    logs: () => filesIn(join(home, 'sessions'), /\.zstd$/),
    /** It starts outside the workspace, as it does for users. */
    async serve() {
      const run = start(['web', '--no-open', '--port', '0'], root)
      const url = await new Promise((resolve, reject) => {
        run.child.stdout.on('data', () => /http:\/\/\S+(?=\s)/.exec(run.output)?.map(resolve))
        run.closed.then(() => reject(new Error(run.output)))
      })
      return { url, stop: () => run.child.kill() && run.closed }
    },
  }
}
