'use strict'
// The defaults that the tools and the command line share.

exports.DEFAULT_BUDGET = 3000
exports.DEFAULT_FIND_BUDGET = 2000

/** Whoever gives a search a budget wants it used. Without one, the answer is brief. @param {number | undefined} budget */
exports.findSize = (budget) => ({ budget: budget ?? exports.DEFAULT_FIND_BUDGET, isBrief: budget === undefined })
