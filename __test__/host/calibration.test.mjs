// The kinds of text on which the calibrated estimate drifts when the fitted text holds too little of them.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { longLines, raw, sample } from '../../calibration/extract.mjs'
import { countTokens, loadTokenizer } from '../../index.js'
import { fromNpm, textOf } from '../../scripts/packages.mjs'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'

const deepseek = await loadTokenizer(await tokenizerFile(DEEPSEEK))
const messages = (language) => {
  const path = join(fromNpm('typescript@5.6.3'), `lib/${language}/diagnosticMessages.generated.json`)
  return Object.values(JSON.parse(textOf(path))).join('\n')
}

for (const [kind, percent, text] of [
  ['Simplified Chinese', 5, messages('zh-cn')],
  ['Traditional Chinese', 5, messages('zh-tw')],
  ["a parser's tables", 10, sample(fromNpm('@lezer/php@1.0.6'), /dist\/index\.js$/, longLines, 60_000)],
  ["a highlighter's patterns", 10, sample(fromNpm('prismjs@1.30.0'), /^components\/.*min\.js$/, raw, 60_000)],
]) {
  test(`the estimate of ${kind} is within ${percent}%`, () => {
    const error = countTokens(text, 'calibrated') / countTokens(text, deepseek) - 1
    assert.ok(Math.abs(error) < percent / 100, `${error}`)
  })
}
