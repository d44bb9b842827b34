import assert from 'node:assert/strict'
import { test } from 'node:test'
import { dshWith } from '../support/dsh.mjs'
import { assertAllToolsAnswered, CALLING_ALL_TOOLS, WORKSPACE } from '../support/five-tools.mjs'
import { openDsh } from '../support/page.mjs'
import { TARBALL } from '../support/tarball.mjs'

test('dsh plugin add of the tarball, with no Rust on the path, gives the tools in headless', async (t) => {
  const { ask, model } = await dshWith(TARBALL, 'headless', WORKSPACE)
  t.after(model.close)
  await ask(CALLING_ALL_TOOLS)
  assertAllToolsAnswered(model)
})

test('in the web profile it gives the tools and the pill', async (t) => {
  const { dsh, say, pillReads, errors, close } = await openDsh(TARBALL)
  t.after(close)
  await say(CALLING_ALL_TOOLS, 1)
  assertAllToolsAnswered(dsh.model)
  await pillReads(/^~?\d+ · ~?[\d.]+%$/)
  assert.deepEqual(errors, [])
})
