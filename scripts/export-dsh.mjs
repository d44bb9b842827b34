// A dsh plugin for the single-file dsh: writes the packages that are packed in the executable to a folder, and exits.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** Where the executable shows its own files. They can be listed and read there, but `cpSync` does not see them. */
const PACKED = resolve('/snapshot/node')

/** @type {(ctx: unknown, config: { folder: string }) => void} */
export function apply(_ctx, { folder }) {
  const pending = ['node_modules']
  for (const path of pending) {
    const [source, copy] = [join(PACKED, path), join(folder, path)]
    if (statSync(source).isDirectory()) {
      mkdirSync(copy, { recursive: true })
      pending.push(...readdirSync(source).map((name) => join(path, name)))
    } else {
      // The packed files have lost their modes, and some are programs.
      writeFileSync(copy, readFileSync(source), { mode: 0o755 })
    }
  }
  process.exit(0)
}
