// Outlines and chunks of real source code, against Python's `ast` and the TypeScript compiler.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { test } from 'node:test'
import { countTokens, parseHeadings, splitByBudget } from '../../index.js'
import { runJob } from '../../native/jobs.js'
import { filesIn, fromNpm, fromPypi, textOf } from '../../scripts/packages.mjs'
import { capture } from '../../scripts/shell.mjs'

const ts = createRequire(import.meta.url)(join(fromNpm('typescript@5.6.3'), 'lib/typescript.js'))

/** For each file, its definitions outside functions: `[name, depth, first line, last line]`. */
const PYTHON = `
import ast, json, sys
def walk(node, depth):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield child.name, depth, min(part.lineno for part in [child, *child.decorator_list]), child.end_lineno
            if isinstance(child, ast.ClassDef):
                yield from walk(child, depth + 1)
        else:
            yield from walk(child, depth)
print(json.dumps([list(walk(ast.parse(open(path, 'rb').read()), 1)) for path in sys.argv[1:]]))`

function typescriptDefinitions(path) {
  const file = ts.createSourceFile(path, textOf(path), ts.ScriptTarget.Latest, true)
  const line = (offset) => file.getLineAndCharacterOfPosition(offset).line + 1
  const found = []
  function visit(node) {
    const isBound = ts.isVariableDeclaration(node) && node.initializer && ts.isFunctionLike(node.initializer)
    const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)
    const isFunction =
      ts.isFunctionDeclaration(node) ||
      ts.isMethodDeclaration(node) ||
      ts.isAccessor(node) ||
      ts.isConstructorDeclaration(node)
    const name = ts.isConstructorDeclaration(node) ? 'constructor' : node.name?.getText()
    if (
      name &&
      !ts.isGlobalScopeAugmentation(node) &&
      (isBound || isType || isFunction || ts.isClassDeclaration(node) || ts.isModuleDeclaration(node))
    ) {
      const whole = isBound && node.parent.declarations.length === 1 ? node.parent.parent : node
      const doc = whole.jsDoc?.at(-1)
      // A comment with a blank line under it is about more than what follows.
      const start = doc && line(doc.end) + 1 >= line(whole.getStart()) ? doc.pos : whole.getStart()
      found.push([name, undefined, line(start), line(whole.end)])
    }
    if (!ts.isFunctionLike(node) && !ts.isTypeAliasDeclaration(node)) ts.forEachChild(node, visit)
  }
  visit(file)
  return found
}

/** Asserts that each definition is outlined with its lines, and is not cut if it fits. Gives how many there were. */
async function check(path, definitions) {
  const text = textOf(path)
  const lines = text.split(/(?<=\n)/)
  const { headings } = await runJob('section', {
    source: { input: { file: { scope: { root: '.', confined: false }, path } } },
  })
  assert.equal(parseHeadings(text, { filename: path }).length, headings.length)
  const splits = [100, 400].map((budget) => [budget, splitByBudget(text, budget, { filename: path })])
  // Ours may take in plain comments above and below, which these parsers pass over.
  const isComment = (from, to) =>
    from <= to && lines.slice(from - 1, to - 1).every((line) => /^\s*(#|\/[/*]|\*|$)/.test(line))
  for (const [name, depth, first, last] of definitions) {
    const about = `${path}: ${name}, lines ${first}-${last}`
    // Overloads that follow each other are one section.
    const namesakes = definitions.filter(([other]) => other === name)
    const matches = ({ title, level, startLine, endLine }) =>
      title === name &&
      level === (depth ?? level) &&
      namesakes.some(([, , start]) => start <= first && isComment(startLine, start)) &&
      namesakes.some(([, , , end]) => end >= last && isComment(end + 1, endLine + 1))
    const heading = headings.find(matches)
    assert.ok(heading, about)
    const tokens = countTokens(lines.slice(heading.startLine - 1, heading.endLine).join(''))
    for (const [budget, chunks] of splits.filter(([budget]) => tokens <= budget))
      assert.ok(
        chunks.some((chunk) => chunk.startLine <= first && last <= chunk.endLine),
        `${about} is cut at ${budget}`,
      )
  }
  return definitions.length
}

test("Python's definitions are those that its own parser finds", async () => {
  const paths = ['click==8.1.7', 'rich==13.9.4'].flatMap((spec) => filesIn(fromPypi(spec), /\.py$/))
  const expected = JSON.parse(capture('python3', ['-c', PYTHON, ...paths]))
  let checked = 0
  for (const [index, path] of paths.entries()) checked += await check(path, expected[index])
  assert.ok(checked > 1500, `${checked}`)
})

test("JavaScript's and TypeScript's are those that the compiler finds", async () => {
  const paths = [
    ...filesIn(fromNpm('undici@6.20.1'), /^lib\/.*\.js$/),
    ...filesIn(fromNpm('rxjs@7.8.1'), /^src\/.*\.ts$/),
    ...filesIn(fromNpm('react-native-paper@5.12.5'), /^src\/.*\.tsx$/),
  ]
  let checked = 0
  for (const path of paths) checked += await check(path, typescriptDefinitions(path))
  assert.ok(checked > 1500, `${checked}`)
})

test('with any one closing brace gone from a real file, nine in ten of its other definitions stay', () => {
  const paths = [
    join(fromNpm('undici@6.20.1'), 'lib/web/fetch/headers.js'),
    join(fromNpm('rxjs@7.8.1'), 'src/internal/Subject.ts'),
  ]
  for (const filename of paths) {
    const text = textOf(filename)
    const titlesOf = (code) => parseHeadings(code, { filename }).map(({ title }) => title)
    const [all, braces] = [titlesOf(text), [...text.matchAll(/\}/g)]]
    assert.ok(all.length > 15 && braces.length > 30)
    for (const { index } of braces) {
      const kept = titlesOf(text.slice(0, index) + text.slice(index + 1))
      const lost = all.filter((title) => !kept.includes(title))
      // The definition that has the error may go too.
      assert.ok(lost.length <= 1 + all.length / 10, `${filename} at ${index} loses ${lost}`)
    }
  }
})
