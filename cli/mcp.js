'use strict'
// `dsh-tokens mcp [root]`: serves the tools to any MCP host over standard input and output, confined to one folder.
const { statSync } = require('node:fs')
const { resolve } = require('node:path')
const { name, version } = require('../package.json')
const { callTool, declarationOf, textOf } = require('../plugin/call')
const { TOOLS } = require('../plugin/catalogue')
const { MAX_PAGE_BYTES } = require('../plugin/config')
const { ADVICE } = require('../plugin/prompt')
const { counterOf } = require('./counter')
const { ProtocolError, ProtocolErrorCode, Server, serveStdio } = require('./mcp-sdk')

/** They let a host run a call without asking the user. */
const ANNOTATIONS = { readOnlyHint: true, openWorldHint: false }

/**
 * The SDK's plain server, since the tools bring their own schemas and check their own arguments.
 * @param {Omit<import('../plugin/types').Setting, 'signal'>} setting
 */
function serverFor(setting) {
  const server = new Server({ name, version }, { capabilities: { tools: {} }, instructions: ADVICE })
  server.setRequestHandler('tools/list', () => ({
    tools: TOOLS.map(declarationOf).map(({ parameters, ...tool }) => ({
      ...tool,
      inputSchema: /** @type {any} */ (parameters),
      annotations: ANNOTATIONS,
    })),
  }))
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq: { signal } }) => {
    const tool = TOOLS.find((candidate) => candidate.name === params.name)
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}`)
    // Only the text is sent. Hosts show the model a structured result too, which would double its cost.
    return callTool(tool, params.arguments, { ...setting, signal }).then(
      ({ value }) => ({ content: [{ type: 'text', text: textOf(tool, value) }] }),
      (error) => ({ content: [{ type: 'text', text: error.message }], isError: true }),
    )
  })
  return server
}

/** It returns at once, and the process ends when the host closes standard input. @type {import('./types').Run} */
exports.run = async ({ paths, flags }, voice) => {
  const root = resolve(paths[0] ?? '.')
  if (paths.length > 1 || !statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(voice.words.mcpNeedsFolder(paths.join(' ')))
  const folders = { root, cwd: root, alsoReadable: [] }
  const setting = { folders, counter: await counterOf(flags, voice), locale: voice.locale, pageBytes: MAX_PAGE_BYTES }
  serveStdio(() => serverFor(setting))
  return 0
}
