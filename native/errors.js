'use strict'
// Makes the errors that the addon throws. It gives a code and details; the class and the message are chosen here.

/** @param {import('./types').Failure} failure */
function classOf({ code, argument }) {
  if (code === 'ERR_INVALID_ARG_VALUE') return argument === 'state' ? TypeError : RangeError
  return code === 'ERR_LIMIT' || code === 'ERR_NO_SUCH_PART' ? RangeError : Error
}

/** @type {(failure: import('./types').Failure) => Error} */
function makeError(failure) {
  const message = require('../report/words').en.errors[failure.code ?? '']?.(failure)
  return Object.assign(new (classOf(failure))(message ?? failure.code), failure)
}

module.exports = { makeError }
