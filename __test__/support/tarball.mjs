// The packed release, and the tools that users install it with.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ALL_IN_ONE, PACKED_TARGETS, REGISTRY_PACKAGES } from '../../scripts/release.mjs'
import { capture, installApart } from '../../scripts/shell.mjs'

export const TARBALL = ALL_IN_ONE
if (![TARBALL, ...REGISTRY_PACKAGES.map(({ tarball }) => tarball)].every(existsSync))
  throw new Error('these tests need the packed release: run `npm run release:pack` first')

/** Test options for what needs one platform's binary, which a trial may lack. The runner lists such tests as skipped. */
export const needs = (target) => ({ skip: !PACKED_TARGETS.includes(target) && `${target} was not packed` })

/** The `node_modules` that holds a registry, and the newest npm and pnpm. */
export const INSTALLERS = join(
  installApart('registry', { dependencies: { verdaccio: '6.8.0', npm: '12.2.3', pnpm: '12.31.0' } }),
  'node_modules',
)

/** The files in a tarball. */
export const namesIn = (tarball) =>
  capture('tar', ['-tzf', tarball])
    .trim()
    .split('\n')
    .map((name) => name.replace('package/', ''))
    .sort()
