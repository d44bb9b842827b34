import assert from 'node:assert/strict'
import { test } from 'node:test'
import { billedMixes, errorOf } from '../../bench/bills.mjs'

const { shown, summarised } = await billedMixes()

for (const [mixes, maxError] of [
  [shown, 0.025],
  [summarised, 0.03],
]) {
  for (const { name, replies } of mixes) {
    test(`thinking in ${name}, is within ${100 * maxError}% of what DeepSeek's tokenizer bills`, () => {
      const error = errorOf(replies, 'calibrated')
      assert.ok(error <= maxError, `${error}`)
    })
  }
}
