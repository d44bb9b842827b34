// `npm run calibrate [-- tokenizer.json]`: fits `src/count/calibrated.bin` to a tokenizer, which is Qwen's unless one is
// given. Every input is pinned and the fit is deterministic, so the table comes out the same byte for byte. It needs
// Debian 12 and pip.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { textOf } from '../scripts/packages.mjs'
import { CACHE, ROOT, run } from '../scripts/shell.mjs'
import { referenceTokenizer } from '../scripts/tokenizers.mjs'
import { dashscope, TEXTS } from './fitted-texts.mjs'
import { labelCharacters, labelText } from './label.mjs'
import { QWEN_SCALES, qwenTokenizer } from './qwen.mjs'

const given = process.argv[2]
const tokenizer = referenceTokenizer(
  given ? textOf(resolve(process.env.INIT_CWD ?? '.', given)) : qwenTokenizer(dashscope),
)
const scales = given ? {} : QWEN_SCALES

const labelled = []
for (const [kind, texts] of Object.entries(TEXTS))
  for (const text of texts) labelled.push(await labelText(tokenizer, `${text}\n`, scales[kind] ?? 1))

const folder = join(CACHE, 'calibration')
const [characters, text] = [join(folder, 'characters.bin'), join(folder, 'text.bin')]
mkdirSync(folder, { recursive: true })
writeFileSync(characters, await labelCharacters(tokenizer))
writeFileSync(text, Buffer.concat(labelled.map((pairs) => Buffer.from(pairs.buffer))))
const tables = join(ROOT, 'src/count/calibrated.bin')
run('cargo', ['run', '--release', '--package', 'calibration', '--', characters, text, tables])
