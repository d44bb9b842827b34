// What a caller waits for: the same jobs through the library, a tool, MCP and the command, on inputs that were never profiled.
import assert from 'node:assert/strict'
import { copyFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { findPassages, parseHeadings, readText } from '../index.js'
import { filesIn, fromDebian, fromNpm, fromPypi } from '../scripts/packages.mjs'
import { debianReference } from './documents.mjs'
import { CLI, duration, median, node, row, table, timed } from './measure.mjs'
import { toolsAt } from './tools.mjs'

const ROUNDS = 7

/** @typedef {{ library: () => Promise<unknown[]>, tool: string, values: Record<string, string>, command: string[] }} Job */

/** @type {(query: string) => (root: string, name: string) => Job} */
const search = (query) => (root, name) => ({
  library: async () => (await findPassages(query, [name], { root })).passages,
  tool: 'find_passages',
  values: { query, files: name },
  command: ['find', query, name],
})

/** @type {(root: string, name: string) => Job} */
const outline = (root, name) => ({
  library: async () => parseHeadings((await readText(join(root, name))).text, { filename: name }),
  tool: 'extract_section',
  values: { file: name },
  command: ['section', name],
})

/** @type {() => [label: string, job: typeof outline, path: string, isConverted?: boolean][]} */
const cases = () => {
  const [undici, elementUi] = [fromNpm('undici@6.20.1'), fromNpm('element-ui@2.15.14')]
  const pdf = debianReference('de')
  return [
    ['Search a README', search('how are redirects followed'), join(undici, 'README.md')],
    ['Search a package of 176 files', search('when is a request retried'), undici],
    ['Search a package of 994 files', search('close the dialog on escape'), elementUi],
    ['Search a PDF of 276 pages', search('Paketquellen einrichten'), pdf, true],
    ['The same again', search('Paketquellen einrichten'), pdf],
    ['Outline that PDF', outline, pdf, true],
    ['Outline a Ruby file', outline, String(filesIn(fromDebian('ruby-rack'), /rack\/request\.rb$/)[0])],
    ['Outline a small JSON file', outline, join(elementUi, 'package.json')],
    [
      'Outline a large JSON file',
      outline,
      join(fromPypi('botocore==1.29.27'), 'botocore/data/ec2/2016-11-15/service-2.json'),
    ],
  ]
}

export async function interfaces() {
  const root = mkdtempSync(join(tmpdir(), 'dsh-tokens-bench-'))
  const [call, client] = [toolsAt(root, 'calibrated'), new Client({ name: 'bench', version: '1' })]
  const env = /** @type {Record<string, string>} */ (process.env)
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', root], env }))
  try {
    table('Each interface', 'Job', 'Library', 'Tool', 'MCP', 'Command')
    for (const [label, jobOn, path, isConverted] of cases()) {
      const name = basename(path)
      cpSync(path, join(root, name), { recursive: true })
      const { library, tool, values, command } = jobOn(root, name)
      const ways = [
        async () => assert.ok((await library()).length > 0, label),
        () => call(tool, values),
        async () => assert.ok(!(await client.callTool({ name: tool, arguments: values })).isError, label),
        () => node([CLI, ...command], { cwd: root }),
      ]
      const cells = []
      for (const way of ways) {
        const times = []
        for (let round = 0; round < ROUNDS; round++) {
          // A file that has been written again is converted again.
          if (isConverted) copyFileSync(path, join(root, name))
          times.push(await timed(way, 1))
        }
        cells.push(duration(median(times)))
      }
      row(label, ...cells)
      rmSync(join(root, name), { recursive: true })
    }
  } finally {
    await client.close()
    rmSync(root, { recursive: true })
  }
}
