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

const MAX_RUNS = 12

/** Rising numbers as `1, 4-6, 9`, and with an ellipsis if that would be long. @param {number[]} numbers */
function runs(numbers) {
  const firsts = numbers.filter((number, index) => numbers[index - 1] !== number - 1)
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1)
  const shown = firsts
    .slice(0, MAX_RUNS)
    .map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`))
  return shown.join(', ') + (firsts.length > MAX_RUNS ? `, … (${numbers.length})` : '')
}

module.exports = { compact, many, marked, percent, ratio, runs }
