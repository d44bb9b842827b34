'use strict'
// The six tools: what the model is told, and the job that each call becomes. The descriptions ride on every model
// request, so they are short.
const { DEFAULT_BUDGET, DEFAULT_FIND_BUDGET } = require('../report/defaults')
const reports = require('../report/documents')
const { found } = require('../report/find')
const { overview } = require('../report/overview')
const { MAX_ROWS } = require('../report/pages')
const { findAnswer, listingAnswer, overviewAnswer, textAnswer } = require('./answers')

const MIN_BUDGET = 50
const MAX_BUDGET = 100_000
const MAX_OVERLAP = 1000
const MAX_LISTED_CHUNKS = 200

/** @type {(type: string) => (description?: string) => object} */
const typed = (type) => (description) => (description ? { type, description } : { type })
const string = typed('string')
const number = typed('number')

const page = number('Page of a long result')
const source = { text: string(), file: string('Give text or file'), encoding: string() }
const choice = { title: string('Only this section'), line: number('Only the section at this line') }

/** @param {import('./arguments').Arguments} args */
const chosen = (args) => ({ title: args.string('title')?.trim() || undefined, line: args.position('line') })

/** @type {import('./types').Tool[]} */
exports.TOOLS = [
  {
    name: 'count_tokens',
    description: 'Count the tokens in a text, a file or one section, to learn what reading it would cost.',
    parameters: { ...source, ...choice },
    job: 'count',
    report: reports.count,
    run: (call) => textAnswer('count', call, { choice: chosen(call.args) }),
  },
  {
    name: 'split_text',
    description:
      'Split a text, file or section into chunks within a token budget, keeping functions, tables and CSV records whole. ' +
      'Lists the chunks, or returns one. Use it rather than read to work through all of a long file.',
    parameters: {
      ...source,
      budget: number(`Tokens per chunk, ${MIN_BUDGET}-${MAX_BUDGET}, default ${DEFAULT_BUDGET}`),
      overlap: number(`Tokens repeated from the previous chunk, 0-${MAX_OVERLAP}`),
      chunk: number('Return the text of this chunk, from 1'),
      ...choice,
      page,
    },
    job: 'split',
    report: reports.split,
    run(call) {
      const chunk = call.args.position('chunk')
      const request = {
        budget: call.args.clamped('budget', MIN_BUDGET, MAX_BUDGET) ?? DEFAULT_BUDGET,
        overlap: call.args.clamped('overlap', 0, MAX_OVERLAP) ?? 0,
        chunk,
        choice: chosen(call.args),
        cap: { maxChunks: MAX_LISTED_CHUNKS, maxBudget: MAX_BUDGET },
      }
      return chunk ? textAnswer('split', call, request) : listingAnswer('split', 'chunks', call, request)
    },
  },
  {
    name: 'extract_section',
    description:
      'Return one section of a document (Markdown, HTML, PDF, Office, EPUB, notebook), one function of a source file or one key of JSON or YAML, ' +
      'by title or line. With neither, give the outline.',
    parameters: {
      ...source,
      title: string('Heading or name, part of it, "Parent > Child" or "page 12"'),
      line: number('Any line of the section'),
      level: number('Only headings of this level, 1-6'),
      page,
    },
    job: 'section',
    report: reports.section,
    run(call) {
      const { title, line } = chosen(call.args)
      const request = { choice: { title, line, level: call.args.clamped('level', 1, 6) } }
      return title || line
        ? textAnswer('section', call, request)
        : listingAnswer('section', 'headings', call, { ...request, maxOutlineRows: MAX_ROWS.headings })
    },
  },
  {
    name: 'split_by_headings',
    description:
      'List the sections of a document or source file with their lines and tokens, or those inside one section.',
    parameters: {
      ...source,
      level: number('Cut at headings of this level and higher, 1-6, default 2'),
      budget: number('Flag sections over this many tokens'),
      ...choice,
      page,
    },
    job: 'sections',
    report: reports.sections,
    run(call) {
      const { args } = call
      return listingAnswer('sections', 'sections', call, {
        choice: chosen(args),
        level: args.clamped('level', 1, 6),
        budget: args.optionalBudget(),
      })
    },
  },
  {
    name: 'budget_overview',
    description:
      'Before reading many files, learn their tokens, the largest folders and files, and what to leave out to fit a budget. Skips what Git ignores.',
    parameters: {
      files: string('Up to 50 files, folders, globs or !globs to leave out, separated by commas or newlines'),
      budget: number('Total token budget'),
      encoding: string('If not UTF-8, e.g. gb18030'),
      page,
    },
    required: ['files'],
    job: 'overview',
    report: overview,
    run: overviewAnswer,
  },
  {
    name: 'find_passages',
    description:
      'Answer a question about code or documents (also PDF, Office, EPUB, notebooks) in one call: returns the best-matching passages with paths and lines.',
    parameters: {
      query: string('A question, keywords or a name, in the words that the files would use'),
      files: string('Files, folders or globs, comma-separated; default all'),
      budget: number(`Tokens to fill. Default: only strong matches, up to ${DEFAULT_FIND_BUDGET}`),
      encoding: string(),
    },
    required: ['query'],
    job: 'find',
    report: found,
    run: (call) => findAnswer(call, call.args.clamped('budget', MIN_BUDGET, MAX_BUDGET)),
  },
]
