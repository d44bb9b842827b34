// The addon's exports in `src/node/tokenizer.rs`.
import type { Loaded } from './types'

export interface TokenizerBinding {
  /** Errors call the tokenizer `name`, or else by its path. */
  loadTokenizer(path: string, specialTokens: boolean, name?: string): Promise<Loaded>
}
