'use strict'
// How numbers read, in the tools, the terminal and the browser.

/** @param {number} part @param {number} whole */
const ratio = (part, whole) => (whole > 0 ? part / whole : 0)

/**
 * With one decimal.
 * @param {number} fraction
 */
function percent(fraction) {
  // Several times faster than `toFixed`, which shows in a long list.
  const tenths = Math.round(1000 * fraction)
  return `${Math.floor(tenths / 10)}.${tenths % 10}%`
}

/**
 * 517, 12.2K, 517K, 1.2M. The unit is chosen after rounding, so 999,500 is 1M.
 * @param {number} count
 */
function compact(count) {
  let scaled = count
  for (const unit of ['', 'K', 'M']) {
    if (scaled < 999.5) return `${rounded(scaled)}${unit}`
    scaled /= 1000
  }
  return `${rounded(scaled)}B`
}

/** @param {number} scaled */
const rounded = (scaled) => (scaled < 100 ? Math.round(scaled * 10) / 10 : Math.round(scaled))

/**
 * @param {string | number} figure
 * @param {boolean} estimated
 */
const marked = (figure, estimated) => `${estimated ? '~' : ''}${figure}`

/** `1 file`, `2 files`. @param {number} count @param {string} noun */
const many = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`

module.exports = { compact, many, marked, percent, ratio }
