'use strict'
// Reads the runs of numbers that `src/node/records.rs` writes, slicing their text from the caller's string.

/** Small results arrive here. Nothing else runs between a call and the reading of its result. */
const scratch = new Uint32Array(16384)

class Records {
  #source
  #numbers
  #at = 0

  /**
   * @param {string} source
   * @param {Uint32Array | null} numbers what the addon returned; null if it used the scratch array
   */
  constructor(source, numbers) {
    this.#source = source
    this.#numbers = numbers ?? scratch
  }

  #next() {
    return /** @type {number} */ (this.#numbers[this.#at++])
  }

  /**
   * @template T
   * @param {() => T} read
   */
  #list(read) {
    const items = []
    for (let left = this.#next(); left > 0; left--) items.push(read())
    return items
  }

  /** Text that is not in the source. */
  #string() {
    let text = ''
    for (let left = this.#next(); left > 0; left--) text += String.fromCharCode(this.#next())
    return text
  }

  #title() {
    const lines = this.#next()
    if (lines === 0) return this.#string()
    let title = this.#source.slice(this.#next(), this.#next())
    for (let left = lines - 1; left > 0; left--) title += ` ${this.#source.slice(this.#next(), this.#next())}`
    return title
  }

  /** @returns {import('..').Heading[]} */
  outline() {
    return this.#list(() => {
      const heading = { level: this.#next(), title: this.#title(), line: this.#next() }
      const signature = this.#string()
      return signature ? { ...heading, signature } : heading
    })
  }

  /** @returns {import('..').Section} */
  section() {
    const level = this.#next()
    const title = this.#title()
    const text = this.#source.slice(this.#next(), this.#next())
    return { title, level, est: this.#next(), startLine: this.#next(), endLine: this.#next(), text }
  }

  sections() {
    return this.#list(() => this.section())
  }

  /**
   * @param {boolean} withPrefixes
   * @returns {import('..').Chunk[]}
   */
  chunks(withPrefixes) {
    /** By the heading's index. @type {Record<number, string>} */
    const titles = {}
    const title = () => (titles[this.#next()] ??= this.#title())
    return this.#list(() => {
      const start = this.#next()
      const end = this.#next()
      /** @type {import('..').Chunk} */
      const chunk = {
        text: this.#source.slice(start, end),
        est: this.#next(),
        start,
        end,
        startLine: this.#next(),
        endLine: this.#next(),
        headings: this.#list(title),
      }
      if (withPrefixes) chunk.prefix = this.#string()
      return chunk
    })
  }
}

module.exports = { Records, scratch }
