// Asks a tokenizer for everything that the fit needs, as the two arrays of 16-bit pairs that `main.rs` reads.

/** @typedef {ReturnType<typeof import('../scripts/tokenizers.mjs').referenceTokenizer>} Tokenizer */

/** Prices are in 64ths of a token, as in the tables. */
const PER_TOKEN = 64
const UNITS = 1 << 16
const NO_SPECIALS = { addSpecialTokens: false }

/**
 * For each UTF-16 unit: the tokens that it takes alone, and how many tokens of the vocabulary hold it.
 * @param {Tokenizer} tokenizer
 */
export async function labelCharacters(tokenizer) {
  const pairs = new Uint16Array(2 * UNITS)
  // Some tokenizers put a token before every text. Counting after a first line leaves that out.
  const lines = Array.from({ length: UNITS }, (_, unit) => `a\n${String.fromCharCode(unit)}`)
  const [first, ...encodings] = await tokenizer.encodeBatch(['a\n', ...lines], NO_SPECIALS)
  for (const [unit, encoding] of encodings.entries())
    pairs[2 * unit] = Math.max(1, encoding.getLength() - first.getLength())

  const ids = Object.values(tokenizer.getVocab(false)).map((id) => [id])
  const everyToken = (await tokenizer.decodeBatch(ids, false)).join('')
  const uses = new Map()
  for (const character of everyToken.split('')) uses.set(character, (uses.get(character) ?? 0) + 1)
  for (const [character, count] of uses) pairs[2 * character.charCodeAt(0) + 1] = Math.min(count, UNITS - 1)
  return pairs
}

/**
 * Each UTF-16 unit of `text`, with the price of the tokens that end at it.
 * @param {Tokenizer} tokenizer
 * @param {string} text
 * @param {number} scale what one token counts for
 */
export async function labelText(tokenizer, text, scale) {
  // The tokenizer's offsets count code points.
  const tokensEndingAt = new Map()
  for (const [, end] of (await tokenizer.encode(text, null, NO_SPECIALS)).getOffsets())
    tokensEndingAt.set(end, (tokensEndingAt.get(end) ?? 0) + 1)

  const pairs = new Uint16Array(2 * text.length)
  let [units, codePoints] = [0, 0]
  for (const character of text) {
    for (const half of character.split('')) pairs[2 * units++] = half.charCodeAt(0)
    pairs[2 * units - 1] = Math.round((tokensEndingAt.get(++codePoints) ?? 0) * scale * PER_TOKEN)
  }
  return pairs
}
