'use strict'
// The JSON Schemas of the tools' values, which Code Mode programs get: a job's answer, and what the tool adds to it.

/** @type {Record<string, { properties: object, required: string[] }>} */
const ANSWERS = { ...require('../native/generated/documents.json'), ...require('../native/generated/files.json') }

const COUNTED = { counter: { type: 'string' }, exact: { type: 'boolean' }, locale: { type: 'string' } }
const PAGED = {
  page: { type: 'integer' },
  pages: { type: 'integer' },
  compact: { type: 'boolean' },
  pathChars: { type: 'integer' },
}

/** @type {Record<string, object>} */
exports.OUTPUTS = Object.fromEntries(
  Object.entries(ANSWERS).map(([job, answer]) => [
    job,
    {
      ...answer,
      properties: { ...answer.properties, ...COUNTED, ...PAGED },
      required: [...answer.required, ...Object.keys(COUNTED)],
    },
  ]),
)
