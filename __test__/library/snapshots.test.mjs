// The chunks of a few documents, so that a moved boundary shows in a diff. To accept a change, run this file with
// `node --test --test-update-snapshots`.
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { splitByBudget } from '../../index.js'

const path = (name) => fileURLToPath(new URL(`../fixtures/documents/${name}`, import.meta.url))
const SPLITS = [
  [40, {}],
  [70, { overlap: 12 }],
  [60, { breakAt: 2, context: true }],
]

for (const filename of ['guide.md', 'ferry.txt', 'tides.py']) {
  test(`the chunks of ${filename} are where they were`, (t) => {
    const text = readFileSync(path(filename), 'utf8')
    const shown = SPLITS.flatMap(([budget, options]) => [
      `======== budget ${budget} ${JSON.stringify(options)}\n`,
      ...splitByBudget(text, budget, { counter: 'classic', filename, ...options }).map(
        (chunk) =>
          `-------- ${chunk.est} tokens, under [${chunk.headings.join(' > ')}]\n${chunk.prefix ?? ''}${chunk.text}¶\n`,
      ),
    ])
    t.assert.fileSnapshot(shown.join(''), path(`${filename}.chunks`), { serializers: [String] })
  })
}
