'use strict'
// What `thinking` and `usage` share.
const { estimatorIn } = require('../native/thinking')
const { UsageError } = require('./grammar')
const { complain } = require('./output')

/**
 * Runs one of the library's checks, whose messages start with an option's name, on the flags of the same names.
 * @type {<T>(check: () => T) => T}
 */
function checkFlags(check) {
  try {
    return check()
  } catch (error) {
    throw new UsageError(`--${/** @type {Error} */ (error).message}`)
  }
}

/** @param {import('./types').Flags} flags */
const estimatorOf = ({ counter }) => checkFlags(() => estimatorIn({ counter }))

/**
 * Names what could not be read, and gives the exit status.
 * @type {(failures: unknown[], voice: import('../report/types').Voice) => number}
 */
function reportFailures(failures, voice) {
  for (const failure of failures) complain(failure, voice)
  return failures.length > 0 ? 1 : 0
}

module.exports = { checkFlags, estimatorOf, reportFailures }
