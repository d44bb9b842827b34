'use strict'
// Reads a tool call's arguments, which dsh passes on from the model unchecked.
const { MAX_COUNT, property } = require('../native/arguments')
const { clipped } = require('../report/plain')

class Arguments {
  #values
  #words

  /**
   * @param {unknown} values
   * @param {import('../report/types').Words} words
   * @param {string[]} known the tool's parameters; any other is a mistake that would change the answer in silence
   */
  constructor(values, words, known) {
    this.#values = values ?? {}
    this.#words = words
    const unknown = Object.keys(this.#values).find((name) => !known.includes(name) && this.#read(name) !== undefined)
    if (unknown !== undefined) throw new TypeError(words.unknownParameter(clipped(unknown, 60), known))
  }

  /**
   * Models send `null` for a parameter that they mean to leave out.
   * @param {string} name
   */
  #read(name) {
    return property('args', this.#values, name) ?? undefined
  }

  /** @param {string} name */
  string(name) {
    const value = this.#read(name)
    if (value !== undefined && typeof value !== 'string') throw new TypeError(this.#words.mustBe(name, 'string'))
    return value
  }

  /**
   * A number, rounded down and clamped.
   * @param {string} name
   * @param {number} min
   */
  clamped(name, min, max = MAX_COUNT) {
    const value = this.#read(name)
    if (value === undefined) return undefined
    if (typeof value !== 'number' || Number.isNaN(value)) throw new TypeError(this.#words.mustBe(name, 'number'))
    return Math.min(Math.max(Math.floor(value), min), max)
  }

  /**
   * A line, chunk or page. It is not clamped, since a neighbour would be the wrong answer.
   * @param {string} name
   */
  position(name) {
    const value = this.#read(name)
    if (value === undefined) return undefined
    if (typeof value !== 'number' || !Number.isInteger(value) || value < 1)
      throw new RangeError(this.#words.mustBe(name, 'position'))
    return Math.min(value, MAX_COUNT)
  }

  /** A budget that only marks results. As in the original, one below 1 is none. */
  optionalBudget() {
    return this.clamped('budget', 0) || undefined
  }

  /** Exactly one of `text` and `file`. Beside the other, an empty one counts as left out. */
  source() {
    const text = this.string('text')
    const file = this.string('file')
    if (file ? text : text === undefined) throw new TypeError(this.#words.textOrFile)
    return file ? { file } : { text }
  }
}

exports.Arguments = Arguments
