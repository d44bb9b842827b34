// Runs the examples in the docs, in docs/examples. In JavaScript, `code // → value` is an assertion.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { parseHeadings } from '../../index.js'
import { textOf } from '../../scripts/packages.mjs'
import { installApart, ROOT } from '../../scripts/shell.mjs'
import { cli } from '../support/files.mjs'

const cwd = join(ROOT, 'docs/examples')
// An example may import LangChain, which is no dependency of ours, so it is found where it is installed apart.
const LANGCHAIN = pathToFileURL(join(installApart('langchain', { dependencies: { '@langchain/core': '1' } }), 'x'))
const RESOLVE = `import { registerHooks } from 'node:module'
  registerHooks({ resolve: (name, context, next) =>
    next(name, name.startsWith('@langchain/') ? { ...context, parentURL: '${LANGCHAIN}' } : context) })`
const NODE_FLAGS = ['--input-type=module', '--import', `data:text/javascript,${encodeURIComponent(RESOLVE)}`]
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code)
const anchorsOf = (path) =>
  parseHeadings(textOf(path)).map(({ title }) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
const argsOf = (command) => command.replace(/ +#.*/, '').split(' ').slice(1)

for (const page of globSync(['README*.md', 'docs/*.md'], { cwd: ROOT })) {
  test(`the examples and links in ${page} work`, () => {
    const text = textOf(join(ROOT, page))
    for (const code of blocks(text, 'js')) {
      const input = `import assert from 'node:assert/strict'\n${code.replace(/^(.+) \/\/ → (.+)$/gm, 'assert.deepEqual($1, $2)')}`
      execFileSync(process.execPath, NODE_FLAGS, { cwd, input })
    }
    for (const session of blocks(text, 'console').flatMap((code) => code.split(/^\$ /m).slice(1))) {
      const [command, ...output] = session.split('\n')
      assert.equal(cli(argsOf(command), { cwd }).stdout, output.join('\n'))
    }
    for (const command of blocks(text, 'sh').flatMap((code) => code.match(/^dsh-tokens .*/gm) ?? [])) {
      assert.equal(cli(argsOf(command), { cwd, env: { DSH_HOME: cwd } }).status, 0, command)
    }
    for (const [, link, anchor] of text.matchAll(/(?:\]\(|src=")(?!http)([^#)"]*)(?:#([^)]+))?/g)) {
      const path = link ? join(ROOT, dirname(page), link) : join(ROOT, page)
      assert.ok(existsSync(path), link)
      if (anchor) assert.ok(anchorsOf(path).includes(anchor), `${link}#${anchor}`)
    }
  })
}
