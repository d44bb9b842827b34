'use strict'
// Opens the counter that `--counter` names.
const { openCounter } = require('../native/counter')

/** @type {(flags: import('./types').Flags, voice: import('../report/types').Voice) => Promise<import('..').Counter>} */
exports.counterOf = (flags) => openCounter(flags.counter)
