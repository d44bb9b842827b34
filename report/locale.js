'use strict'
// Chooses the language.

/** @returns {import('./types').Locale} */
function systemLocale() {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  // Intl takes milliseconds to start, and on Linux it only reads these same variables.
  const name =
    LC_ALL ||
    LC_MESSAGES ||
    LANG ||
    (process.platform === 'linux' ? '' : Intl.DateTimeFormat().resolvedOptions().locale)
  return name.startsWith('zh') ? 'zh' : 'en'
}

/**
 * @param {unknown} value
 * @returns {value is import('./types').Locale}
 */
const isLocale = (value) => value === 'zh' || value === 'en'

/**
 * @param {import('./types').Locale} locale
 * @returns {import('./types').Words}
 */
const wordsOf = (locale) => require('./words')[locale]

module.exports = { isLocale, systemLocale, wordsOf }
