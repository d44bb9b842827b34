// Prints the tables of docs/performance.md. Arguments choose among them; a run of all also redraws the chart.
import { writeFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { join } from 'node:path'
import { binding } from '../native/binding.js'
import { ROOT } from '../scripts/shell.mjs'
import { againstPeers, losses } from './against-peers.mjs'
import { agent } from './agent.mjs'
import { chart } from './chart.mjs'
import { commands } from './commands.mjs'
import { heldOut, TEXTS } from './corpus.mjs'
import { documents } from './documents.mjs'
import { answers, search } from './find.mjs'
import { footprint } from './footprint.mjs'
import { interfaces } from './interfaces.mjs'
import { matrix } from './matrix.mjs'
import { ratios } from './measure.mjs'
import { source } from './source.mjs'
import { thinking } from './thinking.mjs'

const markdown = [TEXTS.English, TEXTS.Chinese]
const PARTS = {
  // First, since starting a process takes about 25 ms longer for each gigabyte that this one has come to hold.
  commands,
  search,
  interfaces,
  peers: () => againstPeers(markdown),
  source,
  documents,
  agent,
  answers,
  thinking,
  losses: () => losses(markdown),
  footprint,
  'held-out': () => againstPeers(Object.values(heldOut()), 'Against peers, on held-out text'),
  matrix,
}

const chosen = process.argv.slice(2)
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name))
if (unknown) throw new Error(`${unknown} is not among ${Object.keys(PARTS).join(', ')}`)

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}-${process.arch} at ${binding().simdLevel()}, Node ${process.versions.node}.`,
)
for (const [name, part] of Object.entries(PARTS)) {
  if (chosen.length === 0 || chosen.includes(name)) await part()
  if (chosen.length === 0 && name === 'thinking') writeFileSync(join(ROOT, 'docs/images/speed.svg'), chart(ratios))
}
