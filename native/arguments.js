'use strict'
// Checks the library's arguments. Each value is read once, here, so a getter cannot change it under the addon.

/** The addon takes 32-bit numbers. No text within the limits has more tokens, so larger ones mean the same. */
const MAX_COUNT = 2 ** 32 - 1

/** @param {unknown} value */
const describe = (value) => (value === null ? 'null' : typeof value === 'number' ? String(value) : typeof value)

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
const wrongType = (name, expected, value) =>
  Object.assign(new TypeError(`${name} must be ${expected}; got ${describe(value)}`), { code: 'ERR_INVALID_ARG_TYPE' })

/** @param {string} message */
const wrongValue = (message) => Object.assign(new RangeError(message), { code: 'ERR_INVALID_ARG_VALUE' })

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
function string(name, value) {
  if (typeof value !== 'string') throw wrongType(name, 'a string', value)
  return value
}

/** @type {(name: string, value: unknown) => string | undefined} */
const optionalString = (name, value) => (value === undefined ? value : string(name, value))

/**
 * A whole number in a range. With no `max`, anything up to `Infinity` is taken.
 * @param {string} name
 * @param {unknown} value
 * @param {number} min
 * @returns {number}
 */
function whole(name, value, min, max = Infinity) {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value)
  if (Math.floor(value) !== value || value < min || value > max) {
    throw wrongValue(
      `${name} must be a whole number ${max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`}; got ${value}`,
    )
  }
  return Math.min(value, MAX_COUNT)
}

/**
 * A property, with a getter's exception turned into an error that names it.
 * @param {string} name what to call `owner`
 * @param {any} owner
 * @param {string | number} key
 * @returns {unknown}
 */
function property(name, owner, key) {
  try {
    return owner[key]
  } catch (cause) {
    const path = typeof key === 'number' ? `${name}[${key}]` : `${name}.${key}`
    throw Object.assign(new TypeError(`${path} could not be read`, { cause }), { code: 'ERR_INVALID_ARG_TYPE' })
  }
}

/**
 * The values of an options object, in the order of `keys`. A key that is not among them is a mistake.
 * @param {unknown} value
 * @param {readonly string[]} keys
 * @returns {unknown[]}
 */
function options(value, keys) {
  if (value === undefined) return []
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw wrongType('options', 'an object', value)
  for (const key in value) {
    if (!keys.includes(key)) throw wrongValue(`options.${key} is not an option; there are ${keys.join(', ')}`)
  }
  return keys.map((key) => property('options', value, key))
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {unknown[]}
 */
function array(name, value) {
  if (!Array.isArray(value)) throw wrongType(name, 'an array', value)
  return value
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean}
 */
function boolean(name, value) {
  if (typeof value !== 'boolean') throw wrongType(name, 'a boolean', value)
  return value
}

/**
 * @param {unknown} value
 * @returns {AbortSignal | undefined}
 */
function signal(value) {
  if (value !== undefined && !(value instanceof AbortSignal)) throw wrongType('signal', 'an AbortSignal', value)
  return value
}

module.exports = {
  array,
  boolean,
  MAX_COUNT,
  optionalString,
  options,
  property,
  signal,
  string,
  whole,
  wrongType,
  wrongValue,
}
