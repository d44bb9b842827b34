// `npm run release:pack`: leaves the all-in-one tarball in the project's root, and the packages for a registry in
// `dist/npm/`: a main one with no binary, and one for each platform, of which an install takes only its own.
//
// `npm run release:pack -- <target>…` packs a trial for the package's tests, which is much quicker. It has those
// platforms, and this machine's from the dependencies that are already compiled.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { binaryPath, platformPackage } from '../native/binding.js'
import { buildBundles, compileAddon, installDependencies } from './build.mjs'
import { crossBuild, TARGETS } from './cross.mjs'
import { licences } from './licences.mjs'
import { MANIFEST, REGISTRY_FOLDER } from './release.mjs'
import { npm, ROOT } from './shell.mjs'

const LICENCES = 'THIRD-PARTY-LICENSES.txt'
/** npm's names for the C libraries, by the last part of a target. @type {Record<string, string[]>} */
const LIBC = { gnu: ['glibc'], musl: ['musl'] }

/** What is published has no script to run and nothing to build with. */
const { scripts: _scripts, devDependencies: _devDependencies, devEngines: _devEngines, ...manifest } = MANIFEST
/** @param {string} target */
const binaryName = (target) => basename(binaryPath(target))

/**
 * Packs a package from a folder of its own, so that the checkout keeps its own manifest and binary.
 * @param {string} destination
 * @param {Record<string, string>} copied the path of each file or folder to copy, by its name in the package
 * @param {Record<string, string>} written the text of each file to write
 * @param {object} packageJson
 */
function pack(destination, copied, written, packageJson) {
  const stage = mkdtempSync(join(tmpdir(), 'dsh-token-native-'))
  try {
    for (const [name, path] of Object.entries(copied))
      cpSync(path, join(stage, name), { recursive: true, filter: (source) => source !== REGISTRY_FOLDER })
    for (const [name, text] of Object.entries(written)) writeFileSync(join(stage, name), text)
    writeFileSync(join(stage, 'package.json'), `${JSON.stringify(packageJson, null, 2)}\n`)
    npm(['pack', '--loglevel=warn', '--pack-destination', destination], { cwd: stage })
  } finally {
    rmSync(stage, { recursive: true })
  }
}

/** The checkout's files and folders that hold something that is shipped. npm picks from them by `files`. */
function sources() {
  const folders = manifest.files.map((/** @type {string} */ pattern) => pattern.split('/')[0])
  const shipped = new Set(['LICENSE', 'README.md', 'README.zh.md', ...folders])
  const names = readdirSync(ROOT).filter((name) => shipped.has(name))
  return Object.fromEntries(names.map((name) => [name, join(ROOT, name)]))
}

/** npm and pnpm skip an optional dependency whose `os`, `cpu` or `libc` is not the machine's. @param {string} target */
function platformManifest(target) {
  const [os, cpu, abi = ''] = target.split('-')
  const { name, version, license, repository, engines } = manifest
  return {
    name: platformPackage(target),
    version,
    description: `The ${target} binary of ${name}`,
    license,
    repository,
    engines,
    os: [os],
    cpu: [cpu],
    libc: LIBC[abi],
    main: binaryName(target),
  }
}

/**
 * Gives the path of each library, by its target.
 * @param {string[]} trialTargets none for a release
 */
function buildLibraries(trialTargets) {
  const unknown = trialTargets.find((target) => !Object.hasOwn(TARGETS, target))
  if (unknown) throw new Error(`${unknown} is not one of ${targets.join(', ')}`)
  const isTrial = trialTargets.length > 0
  const built = new Map((isTrial ? trialTargets : targets).map((target) => [target, crossBuild(target)]))
  if (isTrial) {
    const { target, library } = compileAddon([])
    if (!built.has(target)) built.set(target, library)
  }
  return built
}

installDependencies()
await buildBundles()
const targets = Object.keys(TARGETS)
const libraries = buildLibraries(process.argv.slice(2))
const notices = { [LICENCES]: licences() }

for (const name of readdirSync(ROOT)) if (/^dsh-token-native-.*\.tgz$/.test(name)) rmSync(join(ROOT, name))
const binaries = Object.fromEntries([...libraries].map(([target, library]) => [binaryName(target), library]))
pack(ROOT, { ...sources(), ...binaries }, notices, manifest)

rmSync(REGISTRY_FOLDER, { recursive: true, force: true })
mkdirSync(REGISTRY_FOLDER)
const optionalDependencies = Object.fromEntries(targets.map((target) => [platformPackage(target), manifest.version]))
pack(REGISTRY_FOLDER, sources(), {}, { ...manifest, optionalDependencies })
for (const [target, library] of libraries) {
  const readme = `The ${target} binary of \`${manifest.name}\`. Install that package, which brings this one.\n`
  const copied = { LICENSE: join(ROOT, 'LICENSE'), [binaryName(target)]: library }
  pack(REGISTRY_FOLDER, copied, { ...notices, 'README.md': readme }, platformManifest(target))
}
