'use strict'
// Loads the addon on first use, so that a missing binary fails a call and never the import: dsh does not start if a
// plugin throws while it loads.
const { join } = require('node:path')
const { makeError } = require('./errors')

/** The binaries that may run here. On Linux, trying both is faster than finding out which C library is in use. */
const SUFFIXES = /** @type {Record<string, string[]>} */ ({ linux: ['-gnu', '-musl'], win32: ['-msvc'] })

/** Where a clone, and the all-in-one tarball, keep a binary. @param {string} target such as `linux-x64-gnu` */
const binaryPath = (target) => join(__dirname, '..', `dsh-token-native.${target}.node`)

/** The optional dependency that holds a binary, in an install from a registry. @param {string} target */
const platformPackage = (target) => `dsh-token-native-${target}`

/** @returns {string[]} */
const candidateTargets = () =>
  (SUFFIXES[process.platform] ?? ['']).map((suffix) => `${process.platform}-${process.arch}${suffix}`)

/**
 * The optional dependencies that this install lists for this platform. A clone and the tarball list none, so they
 * never load the binary of some other version that happens to be installed nearby.
 */
function listedPackages() {
  const { optionalDependencies = {} } = /** @type {{ optionalDependencies?: object }} */ (require('../package.json'))
  return candidateTargets()
    .map(platformPackage)
    .filter((name) => name in optionalDependencies)
}

/** @returns {import('./types').Binding} */
function load() {
  const packages = listedPackages()
  /** @type {NodeJS.ErrnoException[]} */
  const failures = []
  for (const source of packages.length > 0 ? packages : candidateTargets().map(binaryPath)) {
    try {
      const addon = require(source)
      addon.setErrorMaker(makeError)
      return addon
    } catch (error) {
      failures.push(/** @type {NodeJS.ErrnoException} */ (error))
    }
  }
  const platform = `${process.platform}-${process.arch}`
  const isMissing = packages.length > 0 && failures.every(({ code }) => code === 'MODULE_NOT_FOUND')
  throw makeError({
    code: 'ERR_NO_BINARY',
    platform,
    cause: failures,
    missingPackage: isMissing ? packages.join(' / ') : undefined,
  })
}

/** @type {import('./types').Binding | undefined} */
let loaded

/** The addon. */
const binding = () => (loaded ??= load())

module.exports = { binaryPath, binding, candidateTargets, platformPackage }
