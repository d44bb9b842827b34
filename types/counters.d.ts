// The library's counters.

declare const loaded: unique symbol

/** A tokenizer from {@link loadTokenizer}. It belongs to the thread that loaded it. */
export interface Tokenizer {
  /** The absolute path that it was loaded from. */
  readonly path: string
  readonly [loaded]: true
}

/**
 * - `'classic'`: 0.6 tokens per Han character and 0.25 per other code point, rounded up.
 * - `'calibrated'`: an estimate fitted to a modern tokenizer; no vocabulary, no load time.
 * - a {@link Tokenizer}: exact, with no special tokens added.
 */
export type Counter = 'classic' | 'calibrated' | Tokenizer

export interface Priced {
  /** Left out: `'calibrated'`. */
  counter?: Counter | undefined
}

/** The classic estimate of `text`. */
export function estimateTokens(text: string): number

/** The tokens in `text`. A lone surrogate is priced as U+FFFD. */
export function countTokens(text: string, counter?: Counter): number

/**
 * Loads a `tokenizer.json`, or the one in a folder, off the event loop. The file's truncation and padding are
 * switched off. Rejects with `ERR_TOKENIZER`.
 */
export function loadTokenizer(path: string): Promise<Tokenizer>

export {}
