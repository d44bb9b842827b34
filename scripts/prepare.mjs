// npm's `prepare`, for installs from Git: builds from source unless this platform's binary is already here.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { binaryPath, candidateTargets } from '../native/binding.js'
import { buildAddon, buildBundles } from './build.mjs'
import { ROOT } from './shell.mjs'

if (!candidateTargets().some((target) => existsSync(binaryPath(target)))) buildAddon()
if (!existsSync(join(ROOT, 'dist/cli.js'))) await buildBundles()
