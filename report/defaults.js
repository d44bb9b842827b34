'use strict'
// The defaults that the tools and the command line share.

exports.DEFAULT_BUDGET = 3000
exports.DEFAULT_FIND_BUDGET = 2000
