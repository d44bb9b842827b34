// Collects the licences of the crates that are linked into the binaries.
import { dirname } from 'node:path'
import { TARGETS } from './cross.mjs'
import { filesIn, textOf } from './packages.mjs'
import { capture } from './shell.mjs'

/** At the top of a crate, or beside the C code of zstd and tree-sitter, or the character maps of pdf-inspector. */
const LICENCE_FILE =
  /^(zstd\/|src\/unicode\/|external\/bcmaps\/)?(licen[cs]e|copying|copyright|notice|unlicense)[^/]*$/i
const RUNTIMES = `The binaries also hold parts of the Rust standard library (MIT OR Apache-2.0), of simdutf (MIT OR Apache-2.0,
copyright the simdutf authors), of LLVM's runtime libraries (Apache-2.0 WITH LLVM-exception) and, on Windows, of
MinGW-w64's runtime (ZPL-2.1, copyright the mingw-w64 project). The calibrated counter's table was fitted to the Qwen
vocabulary (Apache-2.0, copyright Alibaba Cloud).

The source of every crate, unchanged, is at https://crates.io/crates/<name>/<version>.`

/** One text for them all, in which each distinct licence stands once. */
export function licences() {
  const targets = Object.values(TARGETS).flatMap(({ triple }) => ['--target', triple])
  const tree = capture('cargo', ['tree', '--locked', '--edges', 'normal,no-proc-macro', '--prefix', 'none', ...targets])
  const linked = new Set(tree.match(/^\S+ v\S+/gm))
  const { packages } = JSON.parse(capture('cargo', ['metadata', '--locked', '--format-version', '1']))
  /** @type {Map<string, string[]>} */
  const users = new Map()
  const crates = []
  for (const { name, version, license, authors, source, manifest_path: manifest } of packages) {
    if (!source || !linked.has(`${name} v${version}`)) continue
    crates.push(
      `${name} ${version}: ${license}${authors.length > 0 ? `, by ${authors.map((/** @type {string} */ author) => author.replace(/ *<.*/, '')).join(', ')}` : ''}`,
    )
    for (const text of filesIn(dirname(manifest), LICENCE_FILE).map((path) => textOf(path).trim()))
      users.set(text, [...(users.get(text) ?? []), name])
  }
  const texts = [...users].map(([text, names]) => `${'='.repeat(80)}\n${names.join(', ')}\n\n${text}`)
  return `${['Crates in the binaries', crates.join('\n'), RUNTIMES, ...texts].join('\n\n')}\n`
}
