// Installs the real dsh, and what it takes to run it, in the cache. None of it is a dependency of this package.
import { join } from 'node:path'
import { fromNpm } from './packages.mjs'
import { installApart } from './shell.mjs'

/** The newest dsh whose dependencies resolve. */
const DSH_VERSION = '0.1.0-rc.8'
/** dsh's peers. npm takes many minutes to work them out, so they are listed and peer resolution is off. */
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
const NODE_VERSIONS = { 18: '18.20.8', 20: '20.20.2', 24: '24.24.0' }

/** Gives the folder whose `node_modules` holds dsh, pnpm and Playwright. */
export function installHost() {
  const dsh = ['dsh', ...PEERS.map((name) => `dsh-${name}`)].map((name) => [`@deepseek-ai/${name}`, DSH_VERSION])
  const dependencies = { ...CORDIS, ...Object.fromEntries(dsh), pnpm: '11', 'playwright-core': '1.66.1' }
  return installApart('host', { dependencies, overrides: CORDIS })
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
