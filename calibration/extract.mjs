// Gets plain text out of the files in packages, and samples it.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { filesIn } from '../scripts/packages.mjs'

/** @typedef {(bytes: Buffer) => string} Extract */

const ENTITIES = /** @type {Record<string, string>} */ ({ lt: '<', gt: '>', amp: '&', quot: '"', nbsp: ' ' })

/** @type {Extract} */
export const raw = (bytes) => bytes.toString()

/** @type {Extract} The paragraphs of HTML or Mallard. */
export const paragraphs = (bytes) =>
  [...raw(bytes).matchAll(/<(p|div)(?: class="para"|(?<=p)(?: [^>]*)?)>(.*?)<\/\1>/gs)]
    .map(([, , inner = '']) =>
      inner
        .replace(/<[^>]*>/g, '')
        .replace(/&(\w+);/g, (all, name) => ENTITIES[name] ?? all)
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean)
    .join('\n\n')

/** @type {Extract} A manual page without its requests and font changes. */
export const manual = (bytes) =>
  raw(bytes)
    .replace(/^['.].*\n/gm, '')
    .replace(/\\f(\[\w*\]|\(..|.)|\\\(..|\\[&|,/:]/g, '')
    .replace(/\\([- ])/g, '$1')

/** @type {Extract} A file of quotations or verse, without its colours. */
export const fortunes = (bytes) =>
  raw(bytes)
    .replace(/\p{Cc}\[[\d;]*m/gu, '')
    .replace(/^%$/gm, '')

/** @type {Extract} The lines of generated code that hold its tables. */
export const longLines = (bytes) =>
  raw(bytes)
    .split('\n')
    .filter((line) => line.length > 500)
    .join('\n')

/** @type {Extract} The translations in a little-endian gettext catalogue. */
export function catalogue(bytes) {
  const table = bytes.readUInt32LE(16)
  const messages = Array.from({ length: bytes.readUInt32LE(8) }, (_, index) => {
    const start = bytes.readUInt32LE(table + 8 * index + 4)
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(table + 8 * index))
  })
  return messages.slice(1).join('\n').replaceAll('\0', '\n')
}

/** @type {(encoding: 'hex' | 'base64', width: number) => Extract} */
export const encoded = (encoding, width) => (bytes) =>
  bytes
    .subarray(0, 200_000)
    .toString(encoding)
    .replace(new RegExp(`.{${width}}`, 'g'), '$&\n')

/**
 * Keeps the lines that hold some of a script, as translations leave parts in English.
 * @type {(extract: Extract, script: RegExp) => Extract}
 */
export const translated = (extract, script) => (bytes) =>
  extract(bytes)
    .split(/(?<=\n)(?!\n)/)
    .filter((line) => script.test(line))
    .join('')

/**
 * About `chars` characters, in stretches spread evenly over the matching files.
 * @type {(folder: string, pattern: RegExp, extract: Extract, chars: number) => string}
 */
export function sample(folder, pattern, extract, chars) {
  const files = filesIn(folder, pattern)
  if (files.length === 0) throw new Error(`nothing in ${folder} matches ${pattern}`)
  const texts = files.map((path) => extract(path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)))
  // No one file may crowd out the rest; and one in a legacy encoding is of no use.
  const all = texts
    .filter((text) => !text.includes('\uFFFD'))
    .map((text) => text.slice(0, Math.max(chars / 4, (4 * chars) / files.length)))
    .join('\n')
  const stretches = Math.ceil(Math.min(chars, all.length) / 2000)
  const parts = Array.from({ length: stretches }, (_, index) =>
    all.substr(Math.floor((index * all.length) / stretches), 2000),
  )
  return parts.join('\n').replace(/\p{Cs}/gu, '')
}
