// The files of a release, which `pack.mjs` makes.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { platformPackage } from '../native/binding.js'
import { TARGETS } from './cross.mjs'
import { textOf } from './packages.mjs'
import { ROOT } from './shell.mjs'

export const MANIFEST = JSON.parse(textOf(join(ROOT, 'package.json')))
/** @type {(folder: string, name: string) => string} */
const tarballIn = (folder, name) => join(folder, `${name}-${MANIFEST.version}.tgz`)

/** The package with every platform's binary in it, which installs from a file or a URL. */
export const ALL_IN_ONE = tarballIn(ROOT, MANIFEST.name)

export const REGISTRY_FOLDER = join(ROOT, 'dist/npm')
/** The platforms that were last packed: all of them in a release, and a few in a trial. */
export const PACKED_TARGETS = Object.keys(TARGETS).filter((target) =>
  existsSync(tarballIn(REGISTRY_FOLDER, platformPackage(target))),
)
export const UNPACKED_TARGETS = Object.keys(TARGETS).filter((target) => !PACKED_TARGETS.includes(target))

/**
 * The packages for a registry, in the order that they are published in. The main one has no binary and comes last, so
 * that nobody can install it before the one for their platform is there.
 */
export const REGISTRY_PACKAGES = [...PACKED_TARGETS.map(platformPackage), MANIFEST.name].map((name) => ({
  name,
  tarball: tarballIn(REGISTRY_FOLDER, name),
}))

/**
 * The tag that a version is published under. npm refuses a prerelease that names none, and `latest` would give it to
 * everyone.
 * @param {string} version
 */
export const distTag = (version) => (/^[\d.]+-/.test(version) ? 'next' : 'latest')
