// Installs the peers apart from the package, and loads them.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { installApart } from '../scripts/shell.mjs'

export const PEERS = installApart('peers', {
  dependencies: {
    '@chonkiejs/core': '0.0.11',
    '@langchain/core': '1',
    '@langchain/textsplitters': '1.0.2',
    'gpt-tokenizer': '4.1.2',
    'markdown-it': '14.1.0',
    md4x: '0.0.29',
    repomix: '1.19.0',
    tokenizers: '0.23.2',
    tokenx: '2.2.2',
    'tree-sitter-javascript': '0.25.0',
    'tree-sitter-python': '0.25.0',
    'web-tree-sitter': '0.25.10',
  },
})

// A module that lives beside the peers resolves them as their users do.
const bridge = join(PEERS, 'bridge.mjs')
writeFileSync(bridge, 'export default (name) => import(name)\n')

/** @type {(name: string) => Promise<any>} */
export const peer = (await import(pathToFileURL(bridge).href)).default
