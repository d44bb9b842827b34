import { existsSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { ROOT } from '../../scripts/shell.mjs'

export const TARBALL = join(ROOT, `${manifest.name}-${manifest.version}.tgz`)
if (!existsSync(TARBALL)) throw new Error('these tests need the tarball: run `npm run release:pack` first')
