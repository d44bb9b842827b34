// Qwen's vocabulary as a `tokenizer.json`: what the shipped tables are fitted to.
import { join } from 'node:path'
import { textOf } from '../scripts/packages.mjs'

/** Qwen's pattern, but keeping marks with their letters and taking digits three at a time, as DeepSeek and OpenAI do. */
const PIECES = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`

/**
 * What Qwen's counts are multiplied by, for the kinds of text on which they clearly differ from DeepSeek's. An estimate
 * that is too low overflows a budget, so only Chinese is scaled down: Russian would take Ukrainian down with it.
 * @type {Record<string, number>}
 */
export const QWEN_SCALES = {
  vietnamese: 1.5,
  turkish: 1.3,
  thai: 1.2,
  minified: 1.1,
  packed: 1.1,
  code: 1.05,
  chinese: 0.94,
}

/** The character that stands for each byte in a byte-level vocabulary: itself if printable, else one from U+0100 on. */
function byteAlphabet() {
  let next = 0x100
  const characters = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte))
  return characters.map((character) => (/[!-~¡-¬®-ÿ]/.test(character) ? character : String.fromCharCode(next++)))
}

/** @param {string} dashscope the unpacked `dashscope` package, which holds the vocabulary in tiktoken's format */
export function qwenTokenizer(dashscope) {
  const alphabet = byteAlphabet()
  const tokens = textOf(join(dashscope, 'dashscope/resources/qwen.tiktoken'))
    .trim()
    .split('\n')
    .map((line) => Array.from(Buffer.from(line.replace(/ .*/, ''), 'base64'), (byte) => alphabet[byte]).join(''))
  const known = new Set(tokens)
  // tiktoken merges any two tokens that make a third, in the order of the third.
  const merges = tokens.flatMap((token) =>
    Array.from(token, (_, at) => [token.slice(0, at), token.slice(at)]).filter((pair) =>
      pair.every((half) => known.has(half)),
    ),
  )
  const numbers = [2, 3].flatMap((digits) =>
    Array.from({ length: 10 ** digits }, (_, number) => String(number).padStart(digits, '0')),
  )
  const vocab = Object.fromEntries([...tokens, ...numbers].map((token, id) => [token, id]))
  const bytes = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false, use_regex: false }
  const split = { type: 'Split', pattern: { Regex: PIECES }, behavior: 'Isolated', invert: false }
  return JSON.stringify({
    version: '1.0',
    added_tokens: [],
    pre_tokenizer: { type: 'Sequence', pretokenizers: [split, bytes] },
    decoder: bytes,
    model: { type: 'BPE', ignore_merges: true, vocab, merges },
  })
}
