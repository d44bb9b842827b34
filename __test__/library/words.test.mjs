import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { test } from 'node:test'

test('no two subjects word the same thing, since one would replace the other', () => {
  const require = createRequire(import.meta.url)
  const names = readdirSync(new URL('../../report/words', import.meta.url)).filter(
    // convert.js is part of the subject of files.
    (name) => !['index.js', 'convert.js'].includes(name),
  )
  const keys = names.flatMap((name) => {
    const { errors, ...words } = require(`../../report/words/${name}`).en
    return Object.keys({ ...words, ...errors })
  })
  assert.deepEqual(
    keys.filter((key, index) => keys.indexOf(key) < index),
    [],
  )
})
