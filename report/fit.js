'use strict'
// Finds the largest size of a report that still fits.

/**
 * The largest whole number from `least` to `most` that `fits`, or `least` if none does. A smaller number must fit
 * whenever a larger one does.
 * @type {(least: number, most: number, fits: (size: number) => boolean) => number}
 */
function largestThatFits(least, most, fits) {
  if (most <= least || fits(most)) return most
  let [fitting, tooLarge] = [least, most]
  while (tooLarge - fitting > 1) {
    const middle = (fitting + tooLarge) >> 1
    if (fits(middle)) fitting = middle
    else tooLarge = middle
  }
  return fitting
}

module.exports = { largestThatFits }
