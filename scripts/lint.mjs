// `npm run lint`: generated files, formatting, lints and types.
import { npm, run } from './shell.mjs'

run(process.execPath, ['scripts/generate.mjs', '--check'])
for (const manifest of ['Cargo.toml', 'fuzz/Cargo.toml']) {
  run('cargo', ['fmt', '--all', '--check', '--manifest-path', manifest])
  run('cargo', [
    'clippy',
    '--workspace',
    '--all-targets',
    '--all-features',
    '--locked',
    '--manifest-path',
    manifest,
    '--target-dir',
    'target',
    '--',
    '--deny',
    'warnings',
  ])
}
for (const command of [['prettier', '--check', '.'], ['oxlint', '--deny-warnings'], ['tsc']])
  npm(['exec', '--', ...command])
