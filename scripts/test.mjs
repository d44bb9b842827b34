// `npm test`, `npm run test:browser` and `npm run test:package`: builds, then runs those suites on Node 24, which dsh needs.
import { join } from 'node:path'
import { build } from './build.mjs'
import { installHost, nodeBinary } from './host.mjs'
import { filesIn } from './packages.mjs'
import { ROOT, run } from './shell.mjs'

const suites = process.argv.slice(2)
await build()
installHost()
if (suites.includes('rust')) run('cargo', ['test', '--locked', '--lib'], { stdio: 'inherit' })
const files = suites
  .filter((suite) => suite !== 'rust')
  .flatMap((suite) => filesIn(join(ROOT, '__test__', suite), /\.test\.mjs$/))
// One file at a time, since they share the downloads in the cache.
run(nodeBinary(24), ['--test', '--test-reporter=spec', '--test-concurrency=1', '--test-force-exit', ...files], {
  stdio: 'inherit',
})
