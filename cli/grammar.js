'use strict'
// The command line's grammar and its help.
const { parseArgs } = require('node:util')
const { MAX_COUNT } = require('../native/arguments')
const { DEFAULT_BUDGET, DEFAULT_FIND_BUDGET } = require('../report/defaults')
const { isLocale } = require('../report/locale')

const HELP = `Usage: dsh-tokens <command> [options] [file…]

Commands
  find Q     Print the passages that answer the question Q; by default, from this folder
               --budget N     tokens to fill; by default, only strong matches, within ${DEFAULT_FIND_BUDGET}
  count      Count the tokens in each file
  split      Split into chunks within a budget
               --budget N     tokens per chunk (${DEFAULT_BUDGET})
               --overlap N    tokens repeated from the chunk before (0)
               --break-at N   start a chunk at every heading of this level or higher
               --context      put each chunk's headings and table header before it, within the budget
               --chunk N      print the whole text of one chunk
               --jsonl        print every chunk, with its text, as a line of JSON
  section    Show the outline of a document or a source file, or one section
               --level N      only headings of this level
  sections   List the sections with their sizes
               --level N      cut at headings of this level and higher (2)
               --budget N     flag the sections over it
  text       Print a file's text; that of a PDF, Office, EPUB or notebook file as Markdown
  overview   Rank files, folders and globs ('!glob' leaves out); by default, this folder
               --budget N     say what to drop, and exit with 3, when the total is over it
               --each N       exit with 3 when any one file is over it
               --top N        list the N largest files and folders, in place of the tree
  pack       Print files as one prompt that fits; an outline stands in for a file that does not
               --budget N     tokens in the whole prompt (required)
               --query Q      give the passages that answer Q the first claim
  thinking   Show the thinking in one dsh session (its log, folder or id); by default, list them all
  usage      Total what dsh's sessions were billed, and how much of it was thinking
               --since D, --until D   a date such as 2027-01-31, or days back such as 7d
               --by K         day (the default), month, model, project, session, tool or file
               --project DIR  only the sessions of the project in this folder
               --prices FILE  add money, from a JSON file of prices
  mcp        Serve the tools to an MCP host on standard input and output, confined to a folder; by default, this one

With no file, or with -, count, split, section, sections and text read standard input. The first four also take:
  --title T      only this section: a heading or a definition's name, part of one, or "Parent > Child"
  --line N       only the section at this line
  --filename F   read the text as a file of this name is read; or say --markdown or --plain

Options
  --counter C    calibrated (the default), classic, deepseek, hf:owner/model, or the path of a tokenizer.json
  --encoding E   read files in a legacy encoding, such as gb18030
  --include-secrets   let find and pack give keys, tokens and files such as .env
  --locale L     en or zh; by default, the system's
  --json         print the result as JSON
  -h, --help     show this help
  -v, --version  show the version

N may end in k or m: 1.5k is 1500.
Exit status: 0 done, 1 error, 2 bad usage, 3 over a budget of the overview.`

/** @type {Record<string, [min: number, max: number]>} */
const NUMBERS = {
  budget: [1, MAX_COUNT],
  overlap: [0, MAX_COUNT],
  line: [1, MAX_COUNT],
  chunk: [1, MAX_COUNT],
  level: [1, 6],
  'break-at': [1, 6],
  each: [1, MAX_COUNT],
  top: [1, MAX_COUNT],
}
const STRINGS = [
  'title',
  'query',
  'filename',
  'counter',
  'locale',
  'encoding',
  'since',
  'until',
  'by',
  'project',
  'prices',
]
const SWITCHES = ['json', 'jsonl', 'markdown', 'plain', 'context', 'include-secrets']
const ON_DOCUMENTS = ['counter', 'encoding', 'title', 'line', 'filename', 'markdown', 'plain']
/** @type {Record<import('./types').Command, string[]>} */
const FLAGS = {
  find: ['counter', 'encoding', 'budget', 'include-secrets'],
  count: ON_DOCUMENTS,
  split: [...ON_DOCUMENTS, 'budget', 'overlap', 'break-at', 'context', 'chunk', 'jsonl'],
  section: [...ON_DOCUMENTS, 'level'],
  sections: [...ON_DOCUMENTS, 'level', 'budget'],
  text: ['encoding', 'filename'],
  overview: ['counter', 'encoding', 'budget', 'each', 'top'],
  pack: ['counter', 'encoding', 'budget', 'query', 'include-secrets'],
  thinking: ['counter'],
  usage: ['counter', 'since', 'until', 'by', 'project', 'prices'],
  mcp: ['counter'],
}

class UsageError extends Error {}

/** @param {string} flag @param {string} text @param {[number, number]} range */
function wholeNumber(flag, text, [min, max]) {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)([km]?)$/.exec(text.toLowerCase()) ?? []
  // As an exponent, the unit adds no rounding error: 1.1 * 1000 is not a whole number.
  const value = Number(digits + ({ k: 'e3', m: 'e6' }[unit] ?? ''))
  if (Number.isInteger(value) && value >= min && value <= max) return value
  throw new UsageError(`--${flag} takes a whole number from ${min} to ${max}, not "${text}"`)
}

/** @param {string[]} args */
function tokenize(args) {
  /** @type {import('node:util').ParseArgsOptionsConfig} */
  const options = { help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } }
  for (const name of [...Object.keys(NUMBERS), ...STRINGS]) options[name] = { type: 'string' }
  for (const name of SWITCHES) options[name] = { type: 'boolean' }
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message.split(/\.\s/)[0])
  }
}

/**
 * @param {string[]} args
 * @returns {import('./types').Invocation | { text: string }} what to run, or just something to print
 */
function parse(args) {
  const { values, positionals } = tokenize(args)
  const [name, ...paths] = positionals
  if (values.help || name === 'help') return { text: HELP }
  if (values.version) return { text: require('../package.json').version }
  if (name === undefined) throw new UsageError(`name a command: ${Object.keys(FLAGS).join(', ')}`)
  if (!Object.hasOwn(FLAGS, name)) throw new UsageError(`unknown command "${name}"`)
  const command = /** @type {import('./types').Command} */ (name)

  /** @type {Record<string, unknown>} */
  const flags = {}
  for (const [flag, value] of Object.entries(values)) {
    if (![...FLAGS[command], 'json', 'locale'].includes(flag)) throw new UsageError(`${command} takes no --${flag}`)
    const range = NUMBERS[flag]
    flags[flag] = range ? wholeNumber(flag, String(value), range) : value
  }
  if (flags.locale !== undefined && !isLocale(flags.locale)) throw new UsageError('--locale takes en or zh')
  if (flags.json && flags.jsonl) throw new UsageError('give --json or --jsonl, not both')
  if (flags.markdown && flags.plain) throw new UsageError('give --markdown or --plain, not both')
  if (command === 'thinking' && paths.length > 1) throw new UsageError('thinking takes one log, folder or id')
  if (command === 'find' && !paths[0]) throw new UsageError('find needs a question')
  if (paths.includes('') || flags.counter === '') throw new UsageError('a path is empty')
  return { command, paths, flags }
}

module.exports = { parse, UsageError }
