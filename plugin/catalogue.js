'use strict'
// The five tools: what the model is told, and the job that each call becomes. The descriptions ride on every model
// request, so they are short.
const { runJob } = require('../native/jobs')
const reports = require('../report/documents')
const { DEFAULT_BUDGET, DEFAULT_LEVEL } = require('../report/defaults')
const { overviewTool } = require('./overview')
const { number, page, string } = require('./parameters')

const MIN_BUDGET = 50
const MAX_BUDGET = 100_000
const MAX_OVERLAP = 1000
const MAX_LISTED_CHUNKS = 200

const source = { text: string(), file: string('Workspace path; give text or file') }
const choice = { title: string('Heading, or part of it'), line: number('Line of the heading, from 1') }

/**
 * @template {Exclude<import('./types').Job, 'overview'>} Job
 * @param {Job} job
 * @param {import('./types').Call} call
 * @param {Omit<import('../native/types').Jobs[Job]['request'], 'source'>} request
 */
function onSource(job, { args, scope, options }, request) {
  const { text, file } = args.source()
  return runJob(
    job,
    /** @type {any} */ ({
      source: { scope: { ...scope, page: undefined }, file, page: args.position('page') ?? 1 },
      ...request,
    }),
    {
      ...options,
      text,
    },
  )
}

/** @param {import('./arguments').Arguments} args */
const chosen = (args) => ({ title: args.string('title'), line: args.position('line') })

/** @type {import('./types').Tool[]} */
exports.TOOLS = [
  {
    name: 'count_tokens',
    description: 'Count the tokens in a text or file.',
    parameters: source,
    job: 'count',
    report: reports.count,
    run: (call) => onSource('count', call, {}),
  },
  {
    name: 'split_text',
    description:
      'Split a text, file or one Markdown section into chunks within a token budget. Lists the chunks, or returns one.',
    parameters: {
      ...source,
      budget: number(`Tokens per chunk, ${MIN_BUDGET}-${MAX_BUDGET}, default ${DEFAULT_BUDGET}`),
      overlap: number(`Tokens repeated from the previous chunk, 0-${MAX_OVERLAP}`),
      chunk: number('Return the whole text of this chunk, from 1'),
      ...choice,
      page,
    },
    job: 'split',
    report: reports.split,
    run: (call) =>
      onSource('split', call, {
        budget: call.args.clamped('budget', MIN_BUDGET, MAX_BUDGET) ?? DEFAULT_BUDGET,
        overlap: call.args.clamped('overlap', 0, MAX_OVERLAP) ?? 0,
        chunk: call.args.position('chunk'),
        choice: chosen(call.args),
        cap: { maxChunks: MAX_LISTED_CHUNKS, maxBudget: MAX_BUDGET },
      }),
  },
  {
    name: 'extract_section',
    description:
      'Return one Markdown section by title or line. With neither, list the headings with their lines and tokens.',
    parameters: { ...source, ...choice, level: number('Only headings of this level, 1-6'), page },
    job: 'section',
    report: reports.section,
    run: (call) =>
      onSource('section', call, { choice: { ...chosen(call.args), level: call.args.clamped('level', 1, 6) } }),
  },
  {
    name: 'split_by_headings',
    description: 'List the sections of a Markdown document with their lines, tokens and shares.',
    parameters: {
      ...source,
      level: number(`Cut at headings of this level and higher, 1-6, default ${DEFAULT_LEVEL}`),
      budget: number('Flag sections over this many tokens'),
      page,
    },
    job: 'sections',
    report: reports.sections,
    run: (call) =>
      onSource('sections', call, {
        level: call.args.clamped('level', 1, 6) ?? DEFAULT_LEVEL,
        budget: call.args.optionalBudget(),
      }),
  },
  overviewTool,
]
