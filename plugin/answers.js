'use strict'
// Runs the one job of a tool's call, and cuts the page that the model gets from its answer.
const { shortWithin, withinTokens } = require('../native/fit')
const { runJob } = require('../native/jobs')
const { findSize } = require('../report/defaults')
const reports = require('../report/documents')
const { foundWithin } = require('../report/find')
const { MAX_LEFT_OUT } = require('../report/leave-out')
const { listingPage, overviewPage, rowsThrough, shortenedToFit } = require('../report/pages')
const { requireFiles } = require('../report/skipped')
const { isSpilled } = require('./services')

/** @import { Jobs } from '../native/types' */
/** @import { Answered, Call } from './types' */
/** @typedef {keyof import('../native/generated/documents').Jobs & keyof typeof reports} DocumentJob */

/** A page of text leaves this share of the result to the lines above it. */
const HEADER_SHARE = 0.2
/** A search's budget is lowered to what the host takes at this rate. */
const USUAL_BYTES_PER_TOKEN = 4

/** @type {(job: DocumentJob, call: Call, request: object) => Promise<any>} */
async function onDocument(job, { args, scope, options, counted }, request) {
  const { text, file } = args.source()
  /** @type {import('../native/generated/documents').Source} */
  const source = {
    input: file ? { file: { scope, path: file } } : 'inline',
    format: file && isSpilled(file, scope) ? 'markdown' : 'ofInput',
    encoding: args.string('encoding') || undefined,
    readableTitles: true,
  }
  return { ...(await runJob(job, { source, ...request }, { ...options, text })), ...counted }
}

/**
 * An answer that is no listing: a count, or one page of a section's or a chunk's text.
 * @type {<Job extends DocumentJob>(job: Job, call: Call, request: Omit<Jobs[Job]['request'], 'source'>) => Promise<Answered>}
 */
exports.textAnswer = async (job, call, request) => {
  const headerBytes = Math.floor(call.pageBytes * HEADER_SHARE)
  const extent = { page: call.args.position('page'), textBytes: call.pageBytes - headerBytes - 1 }
  const whole = await onDocument(job, call, job === 'count' ? request : { ...request, extent })
  const isShort = shortWithin(headerBytes)
  const page = shortenedToFit(whole, (value) => {
    const blocks = reports[job](value, { words: call.words, surface: 'tool' })
    return isShort(job === 'count' ? blocks : blocks.slice(0, -1))
  })
  return { page, whole }
}

/**
 * One page of the answer's `list`.
 * @type {<Job extends DocumentJob>(job: Job, list: 'headings' | 'sections' | 'chunks', call: Call, request: Omit<Jobs[Job]['request'], 'source'>) => Promise<Answered>}
 */
exports.listingAnswer = async (job, list, call, request) => {
  const wanted = call.args.position('page') ?? 1
  const whole = await onDocument(job, call, { ...request, extent: { maxRows: rowsThrough(list, wanted) } })
  const isShort = shortWithin(call.pageBytes)
  const fits = (/** @type {any} */ value) => isShort(reports[job](value, { words: call.words, surface: 'tool' }))
  return { page: listingPage(whole, list, wanted, fits), whole }
}

/** @type {(call: Call) => Promise<Answered>} */
exports.overviewAnswer = async ({ args, scope, words, options, pageBytes, counted }) => {
  const paths = args.string('files')
  if (!paths?.trim()) throw new TypeError(words.required('files'))
  const wanted = args.position('page') ?? 1
  const request = {
    scope,
    paths,
    budget: args.optionalBudget(),
    encoding: args.string('encoding') || undefined,
    maxRows: rowsThrough('files', wanted),
    maxLeftOut: MAX_LEFT_OUT,
  }
  const whole = { ...requireFiles(await runJob('overview', request, options), words), ...counted }
  return { page: overviewPage(whole, wanted, { words, surface: 'tool' }, shortWithin(pageBytes)), whole }
}

/** @type {(call: Call, asked: number | undefined) => Promise<Answered>} */
exports.findAnswer = async ({ args, scope, words, options, pageBytes, counted }, asked) => {
  const { budget, isBrief } = findSize(asked)
  const query = args.string('query')
  if (!query?.trim()) throw new TypeError(words.required('query'))
  const request = {
    scope,
    paths: args.string('files')?.trim() || '.',
    query,
    isBrief,
    budget: Math.min(budget, Math.floor(pageBytes / USUAL_BYTES_PER_TOKEN)),
    encoding: args.string('encoding') || undefined,
  }
  const answer = { ...requireFiles(await runJob('find', request, options), words), ...counted }
  const page = foundWithin(
    answer,
    { words, surface: 'tool' },
    withinTokens(answer.maxTokens, options.counter, pageBytes),
  )
  return { page, whole: page }
}
