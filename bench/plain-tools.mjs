// The five tools in plain JavaScript, on the classic rule: each confines the path, reads, works and renders.
import { isUtf8 } from 'node:buffer'
import { readFile, realpath } from 'node:fs/promises'
import { resolve, sep } from 'node:path'
import { estimate, sections, split } from './plain-text.mjs'

/** @type {(root: string, file: string) => Promise<string>} */
async function read(root, file) {
  const path = await realpath(resolve(root, file))
  if (!path.startsWith(root + sep)) throw new Error('outside the workspace')
  const bytes = await readFile(path)
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('not text')
  return bytes.toString()
}

/** @type {(headings: typeof import('./plain-text.mjs').headings) => Record<string, (root: string, args: any) => Promise<string>>} */
export const plainTools = (headings) => ({
  async count_tokens(root, { file }) {
    const text = await read(root, file)
    let [han, pairs] = [0, 0]
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at)
      if (unit < 0x3400) continue
      if (unit <= 0x4dbf || (unit >= 0x4e00 && unit <= 0x9fff) || (unit >= 0xf900 && unit <= 0xfaff)) han++
      else if (unit >= 0xdc00 && unit <= 0xdfff) pairs++
    }
    const chars = text.length - pairs
    return `~${Math.ceil((12 * han + 5 * (chars - han)) / 20)} tokens, ${chars} characters, ${((100 * han) / chars).toFixed(1)}% CJK`
  },
  async split_text(root, { file }) {
    const text = await read(root, file)
    const above = headings(text)
    const rows = split(text, 3000).map(({ est, start, startLine, endLine }, index) => {
      const title = above.findLast((heading) => heading.start <= start)?.title
      return `${index + 1}. [~${est} tokens] | lines ${startLine}-${endLine} | ${title} | ${text.slice(start, start + 60).replace(/\s+/g, ' ')}`
    })
    return rows.join('\n')
  },
  async extract_section(root, { file, title }) {
    const text = await read(root, file)
    const all = headings(text)
    const matches = all.filter((heading) => heading.title.normalize('NFKC').toLowerCase().includes(title.toLowerCase()))
    const [first = { start: 0, level: 0 }] = matches
    const body = text.slice(
      first.start,
      all.find((next) => next.start > first.start && next.level <= first.level)?.start,
    )
    return `~${estimate(body)} tokens, ${matches.length} matches\n\n${body}`
  },
  async split_by_headings(root, { file }) {
    const all = sections(await read(root, file), 2, headings)
    const total = all.reduce((sum, section) => sum + section.est, 0)
    return all
      .map(
        ({ level, title, startLine, endLine, est }, index) =>
          `${index + 1}. [H${level}] ${title} | lines ${startLine}-${endLine} | ~${est} tokens (${((100 * est) / total).toFixed(1)}%)`,
      )
      .join('\n')
  },
  async budget_overview(root, { files }) {
    const text = await read(root, files)
    return `1. ${files} | ~${estimate(text)} tokens | ${text.length} chars`
  },
})
