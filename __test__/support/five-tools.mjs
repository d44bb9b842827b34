// One call of each tool, and what the model should be told.
import assert from 'node:assert/strict'
import { calling } from './model.mjs'

const file = 'manual.md'
export const WORKSPACE = { [file]: '# Kettle\n\nBoil water.\n\n## Cleaning\n\nUse vinegar.\n' }

const CASES = [
  [['count_tokens', { file }], /^Estimated tokens: ~\d+/],
  [['split_text', { file }], /^Split into 1 chunk /],
  [['extract_section', { file, title: 'clean' }], /\n## Cleaning\n\nUse vinegar\./],
  [['split_by_headings', { file }], /^Split by headings: 2 sections/],
  [['budget_overview', { files: '.' }], /^Token budget overview: 1 file/],
]

export const CALLING_ALL_TOOLS = calling(...CASES.map(([call]) => call))

export function assertAllToolsAnswered(model) {
  const results = model.toolResults().slice(-CASES.length)
  for (const [index, [, expected]] of CASES.entries()) assert.match(results[index], expected)
}
