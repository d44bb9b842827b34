#!/usr/bin/env node
'use strict'
// `dsh-tokens`. Most of a small job's time is start-up, so it is bundled to `dist/cli.js`, and modules run only when needed.
const { systemLocale, wordsOf } = require('../report/locale')
const { printable } = require('../report/plain')
const { complain, printLine } = require('./output')
const { parse, UsageError } = require('./grammar')

const documents = () => require('./documents')
/** @type {Record<import('./types').Command, () => { run: import('./types').Run }>} */
const MODULES = {
  count: documents,
  split: documents,
  section: documents,
  sections: documents,
  text: () => require('./text'),
  find: () => require('./find'),
  overview: () => require('./overview'),
  pack: () => require('./pack'),
  thinking: () => require('./thinking'),
  usage: () => require('./usage'),
  mcp: () => require('./mcp'),
}

async function main() {
  /** @type {import('../report/types').Voice} */
  let voice = { words: wordsOf('en'), surface: 'cli' }
  try {
    const invocation = parse(process.argv.slice(2))
    if ('text' in invocation) {
      printLine(invocation.text)
      return 0
    }
    const { command, flags } = invocation
    const locale = flags.locale ?? systemLocale()
    voice = { ...voice, words: wordsOf(locale) }
    return await MODULES[command]().run(invocation, { ...voice, locale })
  } catch (error) {
    if (!(error instanceof UsageError)) return complain(error, voice)
    process.stderr.write(`dsh-tokens: ${printable(error.message)}\nSee dsh-tokens --help.\n`)
    return 2
  }
}

main().then((status) => {
  process.exitCode = status
})
