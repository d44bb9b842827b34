// `npm run release:pack`: leaves one tarball, with every platform's binary, in the project's root.
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { binaryPath } from '../native/binding.js'
import { buildClient, installDependencies } from './build.mjs'
import { crossBuild, TARGETS } from './cross.mjs'
import { licences } from './licences.mjs'
import { textOf } from './packages.mjs'
import { CACHE, npm, ROOT } from './shell.mjs'

installDependencies()
await buildClient()

// Packed from a copy, so that the checkout keeps its own binary and the manifest loses what only a checkout can run.
const stage = join(CACHE, 'stage')
rmSync(stage, { recursive: true, force: true })
const {
  scripts: _scripts,
  devDependencies: _devDependencies,
  ...manifest
} = JSON.parse(textOf(join(ROOT, 'package.json')))
const shipped = new Set([
  'LICENSE',
  'README.md',
  'README.zh.md',
  ...manifest.files.map((/** @type {string} */ pattern) => pattern.split('/')[0]),
])
for (const name of readdirSync(ROOT).filter((name) => shipped.has(name)))
  cpSync(join(ROOT, name), join(stage, name), { recursive: true })
writeFileSync(join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
writeFileSync(join(stage, 'THIRD-PARTY-LICENSES.txt'), licences())
for (const target of Object.keys(TARGETS)) cpSync(crossBuild(target), join(stage, basename(binaryPath(target))))

for (const name of readdirSync(ROOT)) if (/^dsh-token-native-.*\.tgz$/.test(name)) rmSync(join(ROOT, name))
npm(['pack', '--pack-destination', ROOT], { cwd: stage })
