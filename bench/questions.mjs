// Questions whose answers are known, made from public repositories, and how an answer to one is scored.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { textOf } from '../scripts/packages.mjs'
import { CACHE, capture, once, run } from '../scripts/shell.mjs'

/**
 * @typedef {{ path: string, from: number, to: number }} Lines
 * @typedef {{ path: string, text: string }} Excerpt
 * @typedef {{ query: string, lines?: Lines[], excerpts?: Excerpt[] }} Question
 * @typedef {{ root: string, questions: Question[] }} QuestionSet
 * @typedef {Pick<import('../index.js').Passage, 'path' | 'startLine' | 'endLine' | 'text'>} Shown
 */

const FOLDER = join(CACHE, 'questions')
/** A commit whose subject has one of these describes no behaviour to ask about. */
const CHORE =
  /typo|lint|format|bump|refactor|clean|style|comment|typing|type (hint|annot)|chore|revert|release|version|test|warning/i
const MIN_SUBJECT_WORDS = 5
const [MIN_ANSWER_LINES, MAX_ANSWER_LINES] = [3, 40]
/** An excerpt is scored in runs of this many characters. */
const RUN = /.{1,12}/gsu

/** A clone with its history. One that is already in the cache is used as it is. @param {string} repository `owner/name` */
export function cloneOf(repository) {
  const folder = join(FOLDER, 'clones', repository)
  if (!existsSync(folder)) run('git', ['clone', '--quiet', `https://github.com/${repository}.git`, folder])
  return folder
}

/** At most `count` of `items`, at even steps. @type {<Item>(items: Item[], count: number) => Item[]} */
function spread(items, count) {
  const step = Math.max(1, Math.floor(items.length / count))
  return items.filter((_, index) => index % step === 0).slice(0, count)
}

/** Blame is slow, so a set is made once. @type {(name: string, make: (folder: string) => QuestionSet) => QuestionSet} */
function kept(name, make) {
  const folder = join(FOLDER, 'sets', name.replace(/\W+/g, '-'))
  once(folder, name, () => writeFileSync(join(folder, 'set.json'), JSON.stringify(make(join(folder, 'texts')))))
  return JSON.parse(textOf(join(folder, 'set.json')))
}

/** @type {(root: string, path: string, text: string) => void} */
function save(root, path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true })
  writeFileSync(join(root, path), text)
}

/**
 * A commit's subject is the question, and its lines that still stand are the answer, if they are few and lie in one of
 * the `wanted` files. The whole repository is searched.
 * @type {(repository: string, wanted: RegExp, about?: 'code' | 'docs') => QuestionSet}
 */
export const commits = (repository, wanted, about = 'code') =>
  kept(`${repository} ${about} ${wanted.source}`, () => {
    const root = cloneOf(repository)
    const git = (/** @type {string[]} */ ...args) => capture('git', args, { cwd: root })
    /** @type {Map<string, Lines[]>} */
    const standing = new Map()
    for (const path of git('ls-files')
      .split('\n')
      .filter((name) => wanted.test(name) && !/\.(png|svg)$/.test(name))) {
      const hunks = git('blame', '--incremental', 'HEAD', '--', path).matchAll(/^([0-9a-f]{40}) \d+ (\d+) (\d+)$/gm)
      for (const [, id = '', first, count] of hunks)
        standing.set(id, [
          ...(standing.get(id) ?? []),
          { path, from: Number(first), to: Number(first) + Number(count) - 1 },
        ])
    }
    const questions = git('log', '--no-merges', '--format=%H %s')
      .trim()
      .split('\n')
      .map((row) => ({
        query: row
          .slice(41)
          .replace(/\s*[([]?#\d+[)\]]?/g, '')
          .trim(),
        lines: standing.get(row.slice(0, 40)) ?? [],
      }))
      .filter(({ query, lines }) => {
        const length = lines.reduce((sum, { from, to }) => sum + to - from + 1, 0)
        const isOnTopic = about === 'docs' ? /\bdoc/i.test(query) : !/docs?\b/i.test(query)
        const isClear = isOnTopic && query.split(' ').length >= MIN_SUBJECT_WORDS && !CHORE.test(query)
        return (
          isClear &&
          length >= MIN_ANSWER_LINES &&
          length <= MAX_ANSWER_LINES &&
          lines.every(({ path }) => path === lines[0]?.path)
        )
      })
    return { root, questions: spread(questions, 100) }
  })

/**
 * Reading comprehension in SQuAD's format. Each article becomes a file, without its title.
 * @type {(repository: string, file: string) => QuestionSet}
 */
export const articles = (repository, file) =>
  kept(`${repository} ${file}`, (root) => {
    /** @type {{ paragraphs: { context: string, qas: { question: string, answers: { text: string }[] }[] }[] }[]} */
    const all = JSON.parse(textOf(join(cloneOf(repository), file))).data
    const questions = all.flatMap(({ paragraphs }, number) => {
      const path = `${number}.md`
      save(root, path, paragraphs.map(({ context }) => context.replaceAll('\n', ' ')).join('\n\n'))
      const asked = paragraphs.flatMap(({ qas }) => qas)
      return asked.map(({ question, answers }) => ({
        query: question,
        excerpts: [{ path, text: String(answers[0]?.text) }],
      }))
    })
    return { root, questions: spread(questions, 200) }
  })

/** Chroma's five long English texts, with the excerpts that answer each question. @type {() => QuestionSet} */
export const longTexts = () =>
  kept('chunking_evaluation', (root) => {
    const data = join(
      cloneOf('brandonstarxel/chunking_evaluation'),
      'chunking_evaluation/evaluation_framework/general_evaluation_data',
    )
    const toJson = 'import csv, json, sys; json.dump(list(csv.DictReader(sys.stdin)), sys.stdout)'
    /** @type {{ question: string, references: string, corpus_id: string }[]} */
    const rows = JSON.parse(
      String(execFileSync('python3', ['-c', toJson], { input: textOf(join(data, 'questions_df.csv')) })),
    )
    for (const id of new Set(rows.map((row) => row.corpus_id)))
      save(root, `${id}.md`, textOf(join(data, `corpora/${id}.md`)))
    const questions = rows.map(({ question, references, corpus_id: id }) => ({
      query: question,
      excerpts: JSON.parse(references).map((/** @type {{ content: string }} */ { content }) => ({
        path: `${id}.md`,
        text: content,
      })),
    }))
    return { root, questions }
  })

/**
 * Where the answer is lines, 1 if any of them is shown. Where it is excerpts, the share of their runs that is shown
 * together with a neighbour.
 * @type {(question: Question, shown: Shown[]) => number}
 */
export function score({ lines, excerpts = [] }, shown) {
  const inFile = (/** @type {string} */ path) => shown.filter((passage) => passage.path === path)
  if (lines)
    return Number(
      lines.some(({ path, from, to }) => inFile(path).some((one) => one.startLine <= to && from <= one.endLine)),
    )
  const verdicts = excerpts.flatMap(({ path, text }) => {
    const runs = text.match(RUN) ?? []
    const isShown = (/** @type {string} */ part) => inFile(path).some((passage) => passage.text.includes(part))
    return runs.map((own, index) => isShown(own + (runs[index + 1] ?? '')) || isShown((runs[index - 1] ?? '') + own))
  })
  return verdicts.filter(Boolean).length / verdicts.length
}

/** The sets that the ranking was tuned on. @type {Record<string, () => QuestionSet>} */
export const TUNED = {
  click: () => commits('pallets/click', /^src\/click\/.*\.py$/),
  gin: () => commits('gin-gonic/gin', /(?<!_test)\.go$/),
  Sidekiq: () => commits('sidekiq/sidekiq', /^lib\/.*\.rb$/),
  "click's docs": () => commits('pallets/click', /^docs\//, 'docs'),
  'English prose': longTexts,
  Chinese: () => articles('ymcui/cmrc2018', 'squad-style-data/cmrc2018_dev.json'),
}

/** The sets that played no part in any choice. @type {Record<string, () => QuestionSet>} */
export const HELD_OUT = {
  'ripgrep (Rust)': () => commits('BurntSushi/ripgrep', /^crates\/[^/]+\/(?!tests|examples|benches).*\.rs$/),
  'Fastify (JavaScript)': () => commits('fastify/fastify', /^(lib\/.*|fastify)\.js$/),
  'XQuAD, English': () => articles('google-deepmind/xquad', 'xquad.en.json'),
  'XQuAD, German': () => articles('google-deepmind/xquad', 'xquad.de.json'),
}
