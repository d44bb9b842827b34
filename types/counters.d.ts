// The library's counters.

declare const loaded: unique symbol

/** A tokenizer from {@link loadTokenizer}. It belongs to the thread that loaded it. */
export interface Tokenizer {
  /** `hf:owner/model` if it is from the hub; otherwise its `path`. */
  readonly name: string
  /** The absolute path that it was loaded from. */
  readonly path: string
  readonly [loaded]: true
}

/**
 * - `'classic'`: 0.6 tokens per Han character and 0.25 per other code point, rounded up.
 * - `'calibrated'`: an estimate fitted to a modern tokenizer; no vocabulary, no load time.
 * - a {@link Tokenizer}: exact.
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

export interface TokenizerOptions {
  /**
   * Whether every count includes the tokens that the model puts around a text, such as `[CLS]` and `[SEP]`, as its
   * window does. Left out: `false`.
   */
  specialTokens?: boolean | undefined
}

/**
 * Loads a tokenizer off the event loop. Its truncation and padding are switched off. Rejects with `ERR_TOKENIZER`.
 *
 * `pathOrHub` is the path of a `tokenizer.json` or of its folder; `hf:owner/model`, a model on Hugging Face's hub; or
 * `deepseek`, which is short for `hf:deepseek-ai/DeepSeek-V4-Pro`. One from the hub is fetched once into the user's
 * cache, and then works offline. `HF_ENDPOINT` and `HF_TOKEN` are honoured.
 */
export function loadTokenizer(pathOrHub: string, options?: TokenizerOptions): Promise<Tokenizer>

export {}
