// The same text jobs in careful plain JavaScript: the rivals of the classic counter. They allocate little, take one
// pass where they can, and leave out what costs us time but rarely matters, such as graphemes.

/** @param {number} unit */
const price = (unit) =>
  unit < 0x3400
    ? 5
    : unit <= 0x4dbf || (unit >= 0x4e00 && unit <= 0x9fff) || (unit >= 0xf900 && unit <= 0xfaff)
      ? 12
      : unit >= 0xdc00 && unit <= 0xdfff
        ? 0
        : 5

/** @type {(text: string, start: number, end: number) => number} */
function priceOf(text, start, end) {
  let sum = 0
  for (let at = start; at < end; at++) sum += price(text.charCodeAt(at))
  return sum
}

/** @param {string} text */
export const estimate = (text) => Math.ceil(priceOf(text, 0, text.length) / 20)

/** @type {(text: string, tokens: number) => string} */
export function tail(text, tokens) {
  let start = text.length
  for (let left = tokens * 20; start > 0; start--) {
    left -= price(text.charCodeAt(start - 1))
    if (left < 0) break
  }
  return text.slice(start)
}

/** @type {(text: string, start: number, end: number) => number} */
function breaksIn(text, start, end) {
  const part = text.slice(start, end)
  let count = 0
  for (let at = part.indexOf('\n'); at >= 0; at = part.indexOf('\n', at + 1)) count++
  return count
}

const SEPARATORS = [['\n\n'], ['\n'], ['. ', '。', '! ', '? ', '！', '？'], [' ']]

/** Keeps whole the highest piece around `roomEnd` that fits a chunk. @type {(text: string, start: number, roomEnd: number, limit: number) => number} */
function cutBefore(text, start, roomEnd, limit) {
  const [room, beyond] = [text.slice(start, roomEnd), text.slice(roomEnd, roomEnd + limit / 5)]
  for (const separators of SEPARATORS) {
    let [before, after] = [0, roomEnd + beyond.length === text.length ? beyond.length : Infinity]
    for (const separator of separators) {
      const [last, next] = [room.lastIndexOf(separator), beyond.indexOf(separator)]
      if (last >= 0) before = Math.max(before, last + separator.length)
      if (next >= 0) after = Math.min(after, next + separator.length)
    }
    if (before > 0 && after < Infinity && priceOf(text, start + before, roomEnd + after) <= limit) return start + before
  }
  return roomEnd
}

/** @type {(text: string, budget: number) => import('../index.js').Chunk[]} */
export function split(text, budget) {
  const chunks = []
  for (let start = 0, line = 1; start < text.length;) {
    let [roomEnd, sum] = [start, 0]
    for (let next; roomEnd < text.length && (next = sum + price(text.charCodeAt(roomEnd))) <= budget * 20; roomEnd++)
      sum = next
    const end = roomEnd === text.length ? roomEnd : cutBefore(text, start, roomEnd, budget * 20)
    const endLine = line + breaksIn(text, start, end - 1)
    chunks.push({
      text: text.slice(start, end),
      est: Math.ceil((sum - priceOf(text, end, roomEnd)) / 20),
      start,
      end,
      startLine: line,
      endLine,
      headings: [],
    })
    ;[start, line] = [end, endLine + breaksIn(text, end - 1, end)]
  }
  return chunks
}

/** CommonMark's headings, by markdown-it's block parser alone. @type {(MarkdownIt: any) => typeof headings} */
export function headingsBy(MarkdownIt) {
  const parser = new MarkdownIt('commonmark')
  return (text) => {
    /** @type {any[]} */
    const tokens = []
    const state = new parser.block.State(text, parser, {}, tokens)
    parser.block.tokenize(state, state.line, state.lineMax)
    return tokens.flatMap(({ type, level, tag, map }, index) =>
      type === 'heading_open' && level === 0
        ? { level: Number(tag[1]), title: tokens[index + 1].content, line: map[0], start: state.bMarks[map[0]] }
        : [],
    )
  }
}

/** `#` headings outside fences. Not CommonMark. @param {string} text */
export function headings(text) {
  const found = []
  let [fenced, line, counted] = [false, 0, 0]
  for (const { 1: marks, 2: title = '', index } of text.matchAll(/^(?:```|~~~|(#{1,6}) +(.*))/gm)) {
    if (!marks) fenced = !fenced
    else if (!fenced) {
      ;[line, counted] = [line + breaksIn(text, counted, index), index]
      found.push({ level: marks.length, title, line, start: index })
    }
  }
  return found
}

/** @type {(text: string, level: number, headingsOf: typeof headings) => import('../index.js').Section[]} */
export function sections(text, level, headingsOf) {
  const cuts = headingsOf(text).filter((heading) => heading.level <= level)
  return cuts.map((heading, index) => {
    const body = text.slice(heading.start, cuts[index + 1]?.start)
    const endLine = cuts[index + 1]?.line ?? heading.line + 1 + breaksIn(body, 0, body.length - 1)
    return {
      title: heading.title,
      level: heading.level,
      startLine: heading.line + 1,
      endLine,
      text: body,
      est: estimate(body),
    }
  })
}
