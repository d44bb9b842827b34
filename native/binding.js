'use strict'
// Loads the addon on first use, so that a missing binary fails a call and never the import: dsh does not start if a
// plugin throws while it loads.
const { join } = require('node:path')
const { makeError } = require('./errors')

/** The binaries that may run here. On Linux, trying both is faster than finding out which C library is in use. */
const SUFFIXES = /** @type {Record<string, string[]>} */ ({ linux: ['-gnu', '-musl'], win32: ['-msvc'] })

/** @param {string} target such as `linux-x64-gnu` */
const binaryPath = (target) => join(__dirname, '..', `dsh-token-native.${target}.node`)

/** @returns {string[]} */
const candidateTargets = () =>
  (SUFFIXES[process.platform] ?? ['']).map((suffix) => `${process.platform}-${process.arch}${suffix}`)

/** @returns {import('./types').Binding} */
function load() {
  const failures = []
  for (const target of candidateTargets()) {
    try {
      const addon = require(binaryPath(target))
      addon.setErrorMaker(makeError)
      return addon
    } catch (error) {
      failures.push(error)
    }
  }
  const platform = `${process.platform}-${process.arch}`
  const message =
    `dsh-token-native has no binary that loads on ${platform}. Install the release tarball if it covers this platform; ` +
    'otherwise install Rust (https://rustup.rs), run `npm run build` in a clone of the repository and install that folder.'
  throw Object.assign(new Error(message, { cause: failures }), { code: 'ERR_NO_BINARY', platform })
}

/** @type {import('./types').Binding | undefined} */
let loaded

/** The addon. */
const binding = () => (loaded ??= load())

module.exports = { binaryPath, binding, candidateTargets }
