#!/usr/bin/env node
'use strict'
// `dsh-tokens`. Modules are loaded only where they are needed, since most of a small job's time is start-up.
const { systemLocale, wordsOf } = require('../report/locale')
const { printable } = require('../report/plain')
const { complain, printLine } = require('./output')
const { parse, UsageError } = require('./grammar')

/** Any other command has a module of its own name. @type {Record<string, string>} */
const MODULES = { count: './documents', split: './documents', section: './documents', sections: './documents' }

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
    /** @type {{ run: import('./types').Run }} */
    const { run } = require(MODULES[command] ?? `./${command}`)
    return await run(invocation, { ...voice, locale })
  } catch (error) {
    if (!(error instanceof UsageError)) return complain(error, voice)
    process.stderr.write(`dsh-tokens: ${printable(error.message)}\nSee dsh-tokens --help.\n`)
    return 2
  }
}

main().then((status) => {
  process.exitCode = status
})
