// `npm run bench`: builds, then runs the benchmark on Node 24, whose zstd is one of the peers.
import { build } from './build.mjs'
import { nodeBinary } from './host.mjs'
import { run } from './shell.mjs'

await build()
run(nodeBinary(24), ['--expose-gc', 'bench/run.mjs', ...process.argv.slice(2)], { stdio: 'inherit' })
