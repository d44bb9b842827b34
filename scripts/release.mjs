// The files of a release, which `pack.mjs` makes.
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
/**
 * The packages for a registry, in the order that they are published in. The main one has no binary and comes last, so
 * that nobody can install it before the one for their platform is there.
 */
export const REGISTRY_PACKAGES = [...Object.keys(TARGETS).map(platformPackage), MANIFEST.name].map((name) => ({
  name,
  tarball: tarballIn(REGISTRY_FOLDER, name),
}))
