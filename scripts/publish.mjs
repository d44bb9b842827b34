// `node scripts/publish.mjs [flags of npm publish]`: publishes what `npm run release:pack` left in `dist/npm/`, to the
// registry that npm is set to. A package that is already there is passed over, so a run that broke off can be repeated.
import { MANIFEST, REGISTRY_PACKAGES } from './release.mjs'
import { npm } from './shell.mjs'

/** npm fails if it is not there, and also if it cannot tell; `npm publish` then says why. @param {string} spec */
function isPublished(spec) {
  try {
    return npm(['view', spec, 'version', '--prefer-online'], { stdio: 'pipe' }).trim() !== ''
  } catch {
    return false
  }
}

for (const { name, tarball } of REGISTRY_PACKAGES) {
  const spec = `${name}@${MANIFEST.version}`
  if (isPublished(spec)) console.error(`${spec} is already published`)
  else npm(['publish', tarball, '--access', 'public', '--loglevel=warn', ...process.argv.slice(2)])
}
