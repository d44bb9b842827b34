'use strict'
// The JSON Schemas of the tools' values, in the subset that dsh accepts. Code Mode programs get these values.

const integer = { type: 'integer' }
const string = { type: 'string' }

/** @param {object} items */
const list = (items) => ({ type: 'array', items })

/**
 * @param {Record<string, object>} required
 * @param {Record<string, object>} optional
 */
const object = (required, optional = {}) => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
  additionalProperties: false,
})

/** @param {string[]} names */
const integers = (...names) => Object.fromEntries(names.map((name) => [name, integer]))

const common = { counter: string, exact: { type: 'boolean' }, locale: string }
const paged = { ...common, ...integers('page', 'pages') }
const section = object({ title: string, ...integers('level', 'startLine', 'endLine', 'est') })
const picked = { section, others: list(object({ title: string, ...integers('level', 'line') })), otherCount: integer }
const chunk = object(
  { ...integers('index', 'est', 'start', 'end', 'startLine', 'endLine'), headings: list(string) },
  { preview: string, text: string },
)
const entry = object({ path: string, ...integers('tokens', 'chars') })

/** @type {Record<import('./types').Job, object>} */
exports.OUTPUTS = {
  count: object({ ...common, ...integers('tokens', 'classic', 'chars', 'han') }),
  split: object({ ...paged, ...integers('count', 'budget', 'overlap'), chunks: list(chunk) }, picked),
  section: object(paged, { count: integer, headings: list(section), ...picked, text: string }),
  sections: object(
    { ...paged, ...integers('count', 'level', 'tokens', 'over', 'first'), sections: list(section) },
    { budget: integer },
  ),
  overview: object(
    {
      ...paged,
      ...integers('tokens', 'chars', 'fileCount', 'skippedCount', 'drop', 'dropTokens', 'first'),
      files: list(entry),
      folders: list(entry),
      skipped: list(object({ path: string, reason: string })),
      largest: entry,
    },
    { budget: integer },
  ),
}
