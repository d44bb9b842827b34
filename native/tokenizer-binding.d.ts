// The addon's exports in `src/node/tokenizer.rs`.
import type { Loaded } from './types'

export interface TokenizerBinding {
  loadTokenizer(path: string): Promise<Loaded>
}
