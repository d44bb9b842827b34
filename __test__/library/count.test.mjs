import assert from 'node:assert/strict'
import { test } from 'node:test'
import { countTokens, estimateTokens, headTokens, splitByBudget, tailTokens } from '../../index.js'

const ESTIMATORS = ['classic', 'calibrated']

test('the classic rule is 0.6 per Han character and 0.25 per other code point, rounded up', () => {
  const samples = { '': 0, a: 1, 你好世界呀: 3, '你好，世界！Hello world!': 6, '🦉🦉🦉🦉': 1, かな한글: 1 }
  for (const [text, tokens] of Object.entries(samples)) assert.equal(estimateTokens(text), tokens, text)
  assert.equal(estimateTokens('山'.repeat(500_000)), 300_000)
})

test('a long string has one count however it crosses, with a pair or a lone surrogate on any block edge', () => {
  for (const counter of ESTIMATORS) {
    for (let lead = 32_764; lead < 32_771; lead++) {
      const text = `${'x'.repeat(lead)}${'🦉'.repeat(40_000)}\uD83D山\uDC00`
      const [whole] = splitByBudget(text, Infinity, { counter })
      assert.equal(whole.text, text)
      assert.equal(countTokens(text, counter), whole.est)
      assert.equal(countTokens(text.toWellFormed(), counter), whole.est)
    }
  }
})

test('a special token in the text is just text', () => {
  for (const counter of ESTIMATORS)
    assert.ok(countTokens('Stop at <|endoftext|> or <｜end▁of▁sentence｜>.', counter) > 5)
})

test('tailTokens gives the longest end that fits', () => {
  const text = 'The kiln cools overnight. 山高水长，🦉 \uD83D'.repeat(300)
  for (const counter of ESTIMATORS) {
    for (const tokens of [0, 1, 7, 100, 2000]) {
      const tail = tailTokens(text, tokens, { counter })
      assert.ok(text.endsWith(tail) && countTokens(tail, counter) <= tokens)
      const longer = [...text].slice(-[...tail].length - 1).join('')
      assert.ok(countTokens(longer, counter) > tokens)
    }
    assert.equal(tailTokens(text, Infinity, { counter }), text)
  }
  assert.equal(tailTokens('abcdefghij', 2, { counter: 'classic' }), 'cdefghij')
})

test('with no counter named, the count is the calibrated one', () => {
  const text = '天刚亮，渡口已经排起了长队。かな 2024-03-05,17.25\n'.repeat(40)
  assert.notEqual(countTokens(text, 'calibrated'), estimateTokens(text))
  assert.equal(countTokens(text), countTokens(text, 'calibrated'))
  assert.deepEqual(splitByBudget(text, 100), splitByBudget(text, 100, { counter: 'calibrated' }))
  assert.equal(tailTokens(text, 100), tailTokens(text, 100, { counter: 'calibrated' }))
})

test('headTokens gives the longest start that fits', () => {
  const text = `${' '.repeat(999)}The kiln cools overnight. 山高水长，🦉 \uD83D`.repeat(60)
  for (const counter of ESTIMATORS) {
    for (const tokens of [0, 1, 7, 100, 300, 1000]) {
      const head = headTokens(text, tokens, { counter })
      assert.ok(text.startsWith(head) && countTokens(head, counter) <= tokens)
      assert.ok(countTokens(head + String.fromCodePoint(text.codePointAt(head.length)), counter) > tokens)
    }
    assert.equal(headTokens(text, Infinity, { counter }), text)
  }
  assert.equal(headTokens('🦉🦉🦉🦉🦉', 1, { counter: 'classic' }), '🦉🦉🦉🦉')
})
