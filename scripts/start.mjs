// `npm start`: builds, then runs dsh-tokens. With no arguments it prints the overview of this repository.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { build } from './build.mjs'
import { ROOT } from './shell.mjs'

await build()
const args = process.argv.slice(2)
// npm has moved to the package's root; paths are meant from where it was called.
const [cwd, command] = args.length > 0 ? [process.env.INIT_CWD, args] : [ROOT, ['overview']]
process.exitCode =
  spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...command], { cwd, stdio: 'inherit' }).status ?? 1
