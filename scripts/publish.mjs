// `node scripts/publish.mjs [flags of npm publish]`: publishes what `npm run release:pack` left in `dist/npm/`, to the
// registry that npm is set to. A package that is already there is passed over, so a run that broke off can be repeated.
// A trial, which lacks platforms, is refused unless `--trial` is among the flags.
import { distTag, MANIFEST, REGISTRY_PACKAGES, UNPACKED_TARGETS } from './release.mjs'
import { npm } from './shell.mjs'

/** npm fails if it is not there, and also if it cannot tell; `npm publish` then says why. @param {string} spec */
function isPublished(spec) {
  try {
    return npm(['view', spec, 'version', '--prefer-online'], { stdio: 'pipe' }).trim() !== ''
  } catch {
    return false
  }
}

const isTrial = process.argv.includes('--trial')
if (UNPACKED_TARGETS.length > 0 && !isTrial)
  throw new Error(`dist/npm lacks ${UNPACKED_TARGETS.join(', ')}: run npm run release:pack with no arguments`)

const given = process.argv.slice(2).filter((flag) => flag !== '--trial')
const flags = ['--access', 'public', '--tag', distTag(MANIFEST.version), '--loglevel=warn', ...given]
for (const { name, tarball } of REGISTRY_PACKAGES) {
  const spec = `${name}@${MANIFEST.version}`
  if (isPublished(spec)) console.error(`${spec} is already published`)
  else npm(['publish', tarball, ...flags])
}
