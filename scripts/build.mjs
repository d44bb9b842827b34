// Installs the development dependencies if need be, then builds the addon for this machine and the bundles.
import { appendFileSync, copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { binaryPath, candidateTargets } from '../native/binding.js'
import { capture, npm, once, ROOT } from './shell.mjs'

export function installDependencies() {
  const lock = readFileSync(join(ROOT, 'package-lock.json'), 'utf8')
  once(join(ROOT, 'node_modules'), lock, () =>
    npm(['install', '--include=dev', '--ignore-scripts', '--no-save', '--loglevel=error']),
  )
}

/**
 * Puts a built library in place as the binary of `target`. The old file is removed first, since writing into one that
 * a process has loaded crashes that process.
 * @param {string} library
 * @param {string} target
 */
function placeBinary(library, target) {
  rmSync(binaryPath(target), { force: true })
  copyFileSync(library, binaryPath(target))
}

/**
 * Compiles the addon for this machine, and gives the library's path and its target.
 * @param {string[]} features of the crate. They switch on nothing in its dependencies, which are compiled once.
 */
export function compileAddon(features) {
  const isMusl = /^host: .*musl/m.test(capture('rustc', ['-vV']))
  // With musl, Rust links statically by default and then makes no shared library.
  const env = isMusl
    ? { ...process.env, RUSTFLAGS: `${process.env.RUSTFLAGS ?? ''} -C target-feature=-crt-static` }
    : process.env
  // Cargo skips link-time optimization if it also builds the crate as a Rust library.
  const flags = ['--lib', '--crate-type', 'cdylib', '--release', '--locked', '--message-format=json-render-diagnostics']
  const messages = capture('cargo', ['rustc', ...flags, '--features', features.join()], { env })
  const artifacts = messages
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const { filenames } = artifacts.findLast((artifact) => artifact.target?.name === 'dsh_token_native')
  /** @type {string} */
  const library = filenames.find((/** @type {string} */ name) => /\.(so|dylib|dll)$/.test(name))
  return { library, target: /** @type {string} */ (candidateTargets().at(isMusl ? -1 : 0)) }
}

/** Builds the checkout's binary, which has the probes that the tests and the benchmark call. */
export function buildAddon() {
  const { library, target } = compileAddon(['probes'])
  if (!existsSync(binaryPath(target)) || !readFileSync(binaryPath(target)).equals(readFileSync(library)))
    placeBinary(library, target)
}

/** Bundles the client into the one classic script that dsh loads. React is the host's own. */
async function buildClient() {
  const esbuild = await import('esbuild')
  await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ['client/index.tsx'],
    outfile: 'dist/client.js',
    bundle: true,
    minify: true,
    format: 'cjs',
    target: 'es2022',
    charset: 'utf8',
    jsx: 'automatic',
    external: ['react', 'react-dom', '@deepseek-ai/dsh-client-ui-primitives'],
    banner: { js: 'window.__ModuleLoader__.load({id:"dsh-token-native",factory(require){var module={};' },
    footer: { js: 'return module.exports}})' },
    plugins: [
      {
        name: 'css-as-text',
        setup: (bundle) =>
          bundle.onLoad({ filter: /\.css$/ }, async ({ path }) => {
            const { code } = await esbuild.transform(readFileSync(path), { loader: 'css', minify: true })
            return { contents: code, loader: 'text' }
          }),
      },
    ],
  })
}

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = { absWorkingDir: ROOT, bundle: true, platform: 'node', target: 'node24.22' }

/** Bundles the command into one file, which starts several milliseconds sooner than its thirty modules. */
async function buildCommand() {
  const esbuild = await import('esbuild')
  await esbuild.build({
    ...FOR_NODE,
    entryPoints: ['cli/main.js'],
    outfile: 'dist/cli.js',
    // The manifest of a release differs from the checkout's.
    external: ['../package.json', './mcp-sdk'],
  })
}

/** The SDK's own files hold these, without their licences. */
const INSIDE_THE_SDK = `The SDK includes ajv, ajv-formats, fast-deep-equal and json-schema-traverse (MIT, copyright Evgeny
Poberezkin), and fast-uri (BSD-3-Clause, copyright Gary Court and the Fastify team).
`

/** Bundles the MCP SDK beside the command, with the licence of each package that went into it. */
async function buildMcpSdk() {
  const esbuild = await import('esbuild')
  const outfile = join(ROOT, 'dist/mcp-sdk.js')
  const { metafile } = await esbuild.build({
    ...FOR_NODE,
    entryPoints: ['cli/mcp-sdk.ts'],
    outfile,
    minify: true,
    metafile: true,
  })
  const inputs = Object.keys(metafile.inputs)
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []))
  const notices = [...packages].map(
    (folder) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(ROOT, folder, 'LICENSE'), 'utf8')}`,
  )
  notices.push(INSIDE_THE_SDK)
  appendFileSync(outfile, `\n/*\n${notices.join('\n\n')}*/\n`)
}

export const buildBundles = () => Promise.all([buildClient(), buildCommand(), buildMcpSdk()])

export async function build() {
  installDependencies()
  buildAddon()
  await buildBundles()
}

if (import.meta.main) await build()
