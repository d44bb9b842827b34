// dsh trusts a checkpoint for as long as its `stateVersion` is ours. So each version is tied to what its fold does.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import plugin from '../../plugin/thinking.js'
import { ROOT } from '../../scripts/shell.mjs'
import { variedSession } from '../support/events.mjs'

/** Never change a line here. Raise the version in `plugin/thinking.js`, and add a line for it. */
const FINGERPRINTS = {
  1001: '2343d4ec8b66305d',
  2001: '8d4f862be60a3368',
  2002: '257837b324de9baa',
}

for (const counter of ['calibrated', 'classic']) {
  test(`the ${counter} fold does what it did when its stateVersion was set`, async () => {
    let definition
    await plugin.apply({ sessionProjections: { register: (given) => (definition = given) } }, { counter })
    const hash = createHash('sha256')
    // No session could try every weight of the table.
    if (counter === 'calibrated') hash.update(readFileSync(join(ROOT, 'src/count/calibrated.bin')))
    let state = definition.init({}, 5)
    for (const event of variedSession()) {
      state = definition.apply(state, event)
      hash.update(JSON.stringify([state, definition.view(state)]))
    }
    const fingerprint = hash.digest('hex').slice(0, 16)
    assert.equal(
      fingerprint,
      FINGERPRINTS[definition.stateVersion],
      `the fold has changed: raise its stateVersion, and list the new one with ${fingerprint}`,
    )
  })
}
