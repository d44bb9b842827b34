// `npm test` and `npm run test:…`: builds, then runs the named suites of `__test__/`.
import { join } from 'node:path'
import { build, installDependencies } from './build.mjs'
import { CURRENT_DSH, nodeBinary, OLDEST_DSH } from './host.mjs'
import { filesIn, textOf } from './packages.mjs'
import { ROOT, run } from './shell.mjs'

/** Ends a file that hangs. `--test-force-exit` would too, but it loses the results that are not yet written. */
const FILE_TIMEOUT_MS = 1_800_000

/**
 * The Rust tests run in the release profile, so that they share the addon's compiled dependencies. Only our own crate
 * is compiled as for a test.
 */
const AS_FOR_A_TEST = ['debug-assertions=true', 'overflow-checks=true', 'opt-level=1', 'codegen-units=16'].map(
  (setting) => `--config=profile.release.package.dsh-token-native.${setting}`,
)

const suites = process.argv.slice(2)
// The package's tests run what `release:pack` built.
if (suites.every((suite) => suite === 'package')) installDependencies()
else await build()
if (suites.includes('rust'))
  run('cargo', ['test', '--release', '--locked', '--lib', ...AS_FOR_A_TEST], { stdio: 'inherit' })
const files = suites
  .filter((suite) => suite !== 'rust')
  .flatMap((suite) => filesIn(join(ROOT, '__test__', suite), /\.test\.mjs$/))
/** The files that start dsh or its page, or drive its services, run on both hosts. The others run once. */
const onBothHosts = files.filter((file) => /support\/(dsh|page)\.mjs/.test(textOf(file)))

/** The oldest dsh runs on the oldest Node. */
const RUNS = [
  { version: CURRENT_DSH, chosen: files, node: () => process.execPath },
  { version: OLDEST_DSH, chosen: onBothHosts, node: () => nodeBinary(24) },
]
for (const { version, chosen, node } of RUNS) {
  if (chosen.length === 0) continue
  console.log(`\nWith dsh ${version}:\n`)
  // One file at a time, since they share the downloads in the cache.
  run(
    node(),
    ['--test', '--test-reporter=spec', '--test-concurrency=1', `--test-timeout=${FILE_TIMEOUT_MS}`, ...chosen],
    {
      stdio: 'inherit',
      env: { ...process.env, DSH_TEST_HOST: version },
    },
  )
}
