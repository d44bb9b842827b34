// What an agent pays for its jobs on one file: the calls, and the exact tokens of what the tools print.
// Each script decides its next call from the text of the last answer alone, as a model must.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { countTokens, extractSection, headTokens, loadTokenizer, parseHeadings } from '../index.js'
import { filesIn, fromDebian, fromNpm, fromPypi, textOf } from '../scripts/packages.mjs'
import { DEEPSEEK, tokenizerFile } from '../scripts/tokenizers.mjs'
import { saved } from './corpus.mjs'
import { row, table } from './measure.mjs'
import { toolsWith } from './tools.mjs'

const MANUAL_TOKENS = 300_000

/** @typedef {(name: string, args: object) => Promise<string>} Call */

/** The line that the first row with this title gives, in any kind of listing. @type {(answer: string, title: string) => number} */
function lineOf(answer, title) {
  const listed = answer.split('\n').find((line) => line.includes(` ${title} ~`) || line.includes(`] ${title} |`)) ?? ''
  return Number((/^ *(\d+) /.exec(listed) ?? /\| lines?[ =](\d+)/.exec(listed))?.[1])
}

/** Turns the pages of a listing until `title` is on one. @type {(call: Call, name: string, args: object, title: string) => Promise<number>} */
async function find(call, name, args, title) {
  for (let page = 1; ; page++) {
    const line = lineOf(await call(name, { ...args, page }), title)
    if (line) return line
  }
}

export async function agent() {
  const [counter, tools] = [await loadTokenizer(await tokenizerFile(DEEPSEEK)), toolsWith('calibrated')]
  /** @type {(job: string, text: string, name: string, wanted: string, script: (call: Call) => Promise<string>) => Promise<void>} */
  async function measure(job, text, name, wanted, script) {
    const file = saved(name, text)
    let [calls, tokens] = [0, 0]
    const last = await script(async (tool, args) => {
      const answer = await tools(tool, { file, ...args }).catch((error) => error.message)
      ;[calls, tokens] = [calls + 1, tokens + countTokens(answer, counter)]
      assert.ok(calls < 10, job)
      return answer
    })
    assert.ok(last.includes(wanted), job)
    const fetched = countTokens(last.slice(last.indexOf('\n\n')), counter)
    row(job, calls, tokens - fetched, fetched, countTokens(text, counter))
  }
  table("An agent's jobs on one file", 'Job', 'Calls', 'Tokens to find it', 'Tokens fetched', 'Reading it all')

  // Node's API documentation, a chapter to a file.
  const chapters = filesIn(fromDebian('nodejs-doc'), /api\/\w+\.md\.gz$/).map((path) => gunzipSync(readFileSync(path)))
  const manual = headTokens(chapters.join('\n'), MANUAL_TOKENS, { counter })
  const headings = parseHeadings(manual)
  const wanted = extractSection(
    manual,
    headings,
    headings.findIndex(({ title }) => title === 'Shell requirements'),
  ).text
  await measure('A section of a manual, from a misspelt title', manual, 'manual.md', wanted, async (call) => {
    const line = lineOf(await call('extract_section', { title: 'shel requirments' }), 'Shell requirements')
    return call('extract_section', { line })
  })
  await measure('The same, from the outline', manual, 'manual.md', wanted, async (call) => {
    const chapter = await find(call, 'extract_section', {}, 'Child process')
    return call('extract_section', {
      line: await find(call, 'split_by_headings', { line: chapter }, 'Shell requirements'),
    })
  })

  const source = textOf(join(fromPypi('click==8.1.7'), 'click/core.py'))
  await measure(
    'A function of a 3,000-line file, from the outline',
    source,
    'core.py',
    'def get_help_option(',
    async (call) => call('extract_section', { line: await find(call, 'extract_section', {}, 'get_help_option') }),
  )

  const rows = textOf(join(fromNpm('vega-datasets@3.3.1'), 'data/airports.csv'))
  await measure("A CSV's columns and its last rows", rows, 'airports.csv', rows.slice(-200), async (call) => {
    const chunk = Number(/(\d+) chunks/.exec(await call('split_text', {}))?.[1])
    const last = await call('split_text', { chunk })
    assert.ok(last.includes(rows.slice(0, rows.indexOf('\n'))))
    return last
  })
}
