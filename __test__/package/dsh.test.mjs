import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openDsh } from '../support/page.mjs'
import { TARBALL } from '../support/tarball.mjs'

test('dsh plugin add of the tarball, with no Rust on the path, gives the tools and the pill', async (t) => {
  const { dsh, say, pillText, errors, close } = await openDsh(TARBALL)
  t.after(close)
  await say('{call}[["extract_section",{"file":"plan.md","title":"plan"}]]', 1)
  assert.match(dsh.model.toolResults()[0], /the right plan/)
  assert.equal(await pillText('140 · 82.4%'), '140 · 82.4%')
  assert.deepEqual(errors, [])
})
