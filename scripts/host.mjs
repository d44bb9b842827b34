// Installs the real dsh, and what it takes to run it, in the cache. None of it is a dependency of this package.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fromNpm, fromPypi } from './packages.mjs'
import { CACHE, installApart, once, ROOT, run } from './shell.mjs'

/** The dsh that people run. DeepSeek publishes it on PyPI. */
export const CURRENT_DSH = '0.2.1-rc.2'
/** The oldest dsh that we support, and the newest whose dependencies resolve on npm. */
export const OLDEST_DSH = '0.1.0-rc.8'
/** The oldest dsh's peers. npm takes many minutes to work them out, so they are listed and peer resolution is off. */
const PEERS =
  `anonymous-user-id atomic-write bash-local code-runtime compaction fs invariants output-retention sandbox scope
  session-telemetry session-title-llm shell spill subagent-in-process-driver timeout workflow`.split(/\s+/)
/** This dsh dies at start with later versions of these. */
const CORDIS = {
  '@deepseek-ai/cordis': '4.0.1',
  '@deepseek-ai/cordis-plugin-group': '1.0.1',
  '@deepseek-ai/cordis-plugin-hmr': '1.0.16',
  '@deepseek-ai/cordis-plugin-include': '1.0.6',
  '@deepseek-ai/cordis-plugin-loader': '1.0.2',
  '@deepseek-ai/cordis-plugin-timer': '1.1.3',
}
/** The first is inside dsh's executable, which is why what we ship must run on it. */
const NODE_VERSIONS = { 24: '24.22.0', 26: '26.15.1' }

/** Gives the folder whose `node_modules` holds the oldest dsh, pnpm and Playwright. */
export function installHost() {
  const dsh = ['dsh', ...PEERS.map((name) => `dsh-${name}`)].map((name) => [`@deepseek-ai/${name}`, OLDEST_DSH])
  const dependencies = { ...CORDIS, ...Object.fromEntries(dsh), pnpm: '11', 'playwright-core': '1.66.1' }
  return installApart('host', { dependencies, overrides: CORDIS })
}

/**
 * The wheel holds dsh as one executable with its packages inside. Tests import those packages and run the web profile,
 * which the executable cannot, so it is started once with a plugin that writes them out.
 */
function installCurrentDsh() {
  const folder = join(CACHE, `dsh-${CURRENT_DSH}`)
  const exporter = join(ROOT, 'scripts/export-dsh.mjs')
  return once(folder, readFileSync(exporter, 'utf8'), () => {
    const wheel = fromPypi(`deepseek-harness-runtime-bin==${CURRENT_DSH.replace('-rc.', 'rc')}`)
    const programs = join(wheel, 'deepseek_harness_runtime/runtime')
    const name = readdirSync(programs).find((file) => /^deepseek-harness-.*(x64|arm64)(\.exe)?$/.test(file))
    if (!name) throw new Error(`${programs} holds no dsh`)
    chmodSync(join(programs, name), 0o755)

    const [patch, home] = [join(folder, 'export.patch.yml'), join(folder, 'home')]
    const plugin = { id: 'export', name: join(folder, 'export-dsh.mjs'), config: { folder } }
    cpSync(exporter, plugin.name)
    writeFileSync(patch, JSON.stringify([{ insert: [plugin] }]))
    const env = { SystemRoot: process.env.SystemRoot, HOME: home, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' }
    run(join(programs, name), ['--profile', 'sdk-minimal', '--patch', patch], { cwd: folder, env })
    rmSync(home, { recursive: true, force: true })

    // The web profile imports this package, which the executable holds only as a dependency of another.
    const picker = 'node_modules/@deepseek-ai/dsh-host-directory-picker'
    const nested = join(folder, 'node_modules/@deepseek-ai/dsh', `${picker}-browse`, picker)
    cpSync(nested, join(folder, picker), { recursive: true })
  })
}

/**
 * Gives the folder whose `node_modules` holds this version of dsh.
 * @param {string} version
 */
export function installDsh(version) {
  if (version === CURRENT_DSH) return installCurrentDsh()
  if (version === OLDEST_DSH) return installHost()
  throw new Error(`the tests know dsh ${CURRENT_DSH} and ${OLDEST_DSH}, not ${version}`)
}

/**
 * The path of a Node binary from npm.
 * @param {keyof typeof NODE_VERSIONS} major
 * @param {string} platform
 */
export function nodeBinary(major, platform = `${process.platform}-${process.arch}`) {
  const name = platform.replace('win32', 'win').replace('darwin-arm64', 'bin-darwin-arm64')
  return join(
    fromNpm(`node-${name}@${NODE_VERSIONS[major]}`),
    'bin',
    platform.startsWith('win32') ? 'node.exe' : 'node',
  )
}
