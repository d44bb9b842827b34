// Tokenizers of shapes that the hub's small public models do not have.
import { join } from 'node:path'
import { textOf } from '../../scripts/packages.mjs'
import { GPT2, tokenizerFile } from '../../scripts/tokenizers.mjs'
import { folderWith } from './files.mjs'

/** The path of a new `tokenizer.json` with these fields. */
export const savedTokenizer = (fields) =>
  join(
    folderWith({ 'tokenizer.json': JSON.stringify({ version: '1.0', added_tokens: [], ...fields }) }),
    'tokenizer.json',
  )

/** GPT-2's vocabulary in Llama 2's form: a mark before every input and for every space, and no cutting into words. */
export async function llamaStyle() {
  const { model } = JSON.parse(textOf(await tokenizerFile(GPT2)).replaceAll('Ġ', '▁'))
  const size = Object.keys(model.vocab).length
  for (let byte = 0; byte < 256; byte++)
    model.vocab[`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`] = size + byte
  const normalizers = [
    { type: 'Prepend', prepend: '▁' },
    { type: 'Replace', pattern: { String: ' ' }, content: '▁' },
  ]
  return savedTokenizer({
    normalizer: { type: 'Sequence', normalizers },
    model: { type: 'BPE', vocab: model.vocab, merges: model.merges, byte_fallback: true },
  })
}
