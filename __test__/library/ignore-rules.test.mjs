// Which files a walk takes. Git itself is the oracle.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeEach, test } from 'node:test'
import { budgetOverview } from '../../index.js'
import { cli, folderWith, POSIX } from '../support/files.mjs'

let home
beforeEach(() => {
  home = folderWith({ '.config/git/ignore': '' })
  for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name]
  Object.assign(process.env, { HOME: home, USERPROFILE: home, XDG_CONFIG_HOME: '', GIT_CONFIG_NOSYSTEM: '1' })
})

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' })
const shownByGit = (cwd) =>
  git(cwd, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').slice(0, -1).sort()
const walked = async (root, ...paths) =>
  (await budgetOverview(paths.length > 0 ? paths : ['.'], { root })).files.map((file) => file.path).sort()
const filled = (...names) => Object.fromEntries(names.map((name) => [name, 'x']))

/** A generator of whole numbers below a bound, the same on every run. */
function seeded(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * bound)
  }
}

const FOLDERS = ['a', 'b', 'ab', '.hid', 'Doc', '文档', 'a b']
const FILES = ['x', 'x.log', 'y.LOG', '.env', 'x1.md', '{x,y}', '#x', '!x', '[x]', '茶.md', 'x y']
// `a**` has a test of its own: before a slash, Git 2.47 lets it match across folders, against its manual and Git 2.56.
const WILD = String.raw`* ** *.log x* ?  *.* [ab] [!a]* x[[:digit:]].md {x,y} *.{md,log} \#x \!x \[x] [x a* **b doc ?.md`

function randomRepository(random) {
  const pick = (items) => items[random(items.length)]
  const some = (most, make) => Array.from({ length: random(most + 1) }, make)
  const part = () => pick(pick([FOLDERS, FILES, WILD.split(/ +/)]))
  const rule = () =>
    [
      pick(['', '', '', '!']),
      pick(['', '', '', '/', '**/']),
      [...some(random(3), part), part()].join('/'),
      pick(['', '', '', '/', '/**', ' ', '\t']),
    ].join('')
  const rules = () => pick(['', '\uFEFF']) + some(5, rule).join(pick(['\n', '\r\n']))
  const files = filled(...Array.from({ length: 40 }, () => [...some(3, () => pick(FOLDERS)), pick(FILES)].join('/')))
  const folders = [...new Set(Object.keys(files).map((name) => dirname(name)))]
  for (const folder of ['.', ...some(6, () => pick(folders))]) files[`${folder}/.gitignore`] = rules()
  const top = folderWith(files)
  git(top, 'init', '--template=')
  git(top, 'config', 'core.ignoreCase', pick(['false', 'false', 'true']))
  mkdirSync(join(top, '.git/info'))
  writeFileSync(join(top, '.git/info/exclude'), rules())
  writeFileSync(join(home, '.config/git/ignore'), rules())
  return { top, folders, names: Object.keys(files) }
}

test('in random repositories, from the top or from a folder, a walk takes just the files that Git shows', async () => {
  let [shown, ignored] = [0, 0]
  for (let seed = 1; seed <= Number(process.env.WALK_SEEDS ?? 25); seed++) {
    const { top, folders } = randomRepository(seeded(Math.imul(seed, 2654435761)))
    const expected = shownByGit(top)
    assert.deepEqual(await walked(top), expected, `seed ${seed}`)
    for (const folder of folders) {
      const under = expected.filter((name) => name.startsWith(`${folder}/`))
      if (under.length === 0) continue
      assert.deepEqual(await walked(top, folder), under, `seed ${seed}, naming ${folder}`)
      const names = under.map((name) => name.slice(folder.length + 1))
      assert.deepEqual(await walked(join(top, folder)), names, `seed ${seed}, with ${folder} as the root`)
    }
    shown += expected.length
    ignored += git(top, 'ls-files', '-z', '--others').split('\0').length - 1 - expected.length
    rmSync(top, { recursive: true })
  }
  assert.ok(shown > 150 && ignored > 150, `${shown} shown, ${ignored} ignored`)
})

test('in random repositories, a walk takes tracked files too, whatever the rules and the kind of index', async () => {
  let trackedThoughIgnored = 0
  for (let seed = 1; seed <= 15; seed++) {
    const { top, names } = randomRepository(seeded(Math.imul(seed, 2654435761)))
    const untracked = shownByGit(top).length
    git(top, '--literal-pathspecs', 'add', '--force', '--', ...names.filter((_, index) => index % 3 === 0))
    git(top, 'update-index', ['--index-version=2', '--index-version=4', '--split-index'][seed % 3])
    assert.deepEqual(await walked(top), shownByGit(top), `seed ${seed}`)
    trackedThoughIgnored += shownByGit(top).length - untracked
  }
  assert.ok(trackedThoughIgnored > 20, `${trackedThoughIgnored}`)
})

test('the check in CI counts a tracked file that a rule matches, and fails if the index is damaged', () => {
  for (const hash of ['sha1', 'sha256']) {
    const cwd = folderWith({
      '.gitignore': 'a/\n',
      'AGENTS.md': 'x',
      'a/AGENTS.md': 'word '.repeat(9000),
      'a/b/AGENTS.md': 'x',
    })
    git(cwd, 'init', '--template=', `--object-format=${hash}`)
    git(cwd, 'add', '--force', 'a/AGENTS.md')
    const check = () => cli(['overview', '**/AGENTS.md', '--each=2k', '--json'], { cwd })
    assert.deepEqual([check().status, JSON.parse(check().stdout).fileCount], [3, 2])
    truncateSync(join(cwd, '.git/index'), 40)
    assert.deepEqual([check().status, check().stderr], [1, 'dsh-tokens: .git/index: could not be read\n'])
  }
})

test('a link brings back nothing that is ignored, unless its folder was named', POSIX, async () => {
  const top = folderWith({
    '.gitignore': 'local/\n*.log\n',
    ...filled('local/a', 'local/d/b', 'local/own/.git/HEAD', 'local/own/c', 'c.log', 'kept.log', 'w/e'),
  })
  const links = {
    config: '../local',
    deep: '../local/d',
    own: '../local/own',
    a: '../local/a',
    c: '../c.log',
    kept: '../kept.log',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, 'w', name))
  symlinkSync('../a', join(top, 'local/d/up'))
  git(top, 'init', '--template=')
  git(top, 'add', '--force', 'kept.log')
  assert.deepEqual(await walked(top, 'w'), ['w/e', 'w/kept'])
  assert.deepEqual(await walked(top, 'local/d'), ['local/d/b', 'local/d/up'])
})

test('an excludesFile holds if a config that is included names it', async () => {
  const top = folderWith({ ...filled('a.md', 'a.swp'), 'rules.txt': '*.md\n' })
  git(top, 'init', '--template=')
  writeFileSync(join(home, 'rules'), '*.swp\n')
  writeFileSync(join(home, 'more'), '[core]\nexcludesFile = ~/rules\n')
  for (const section of ['include', `includeIf "gitdir:${top.replaceAll('\\', '/')}/"`]) {
    writeFileSync(join(home, '.gitconfig'), `[${section}]\npath = more\n`)
    assert.deepEqual([await walked(top), shownByGit(top)], Array(2).fill(['a.md', 'rules.txt']))
  }
  writeFileSync(join(top, '.git/more'), '[core]\nexcludesFile = rules.txt\n')
  git(top, 'config', 'include.path', 'more')
  assert.deepEqual([await walked(top), shownByGit(top)], Array(2).fill(['a.swp', 'rules.txt']))
})

test('a .git that holds no repository changes no rule', async () => {
  const top = folderWith({
    '.gitignore': '*.log\n',
    'b/.git': 'gitdir: gone\n',
    ...filled('a/x', 'a/x.log', 'b/x.log'),
  })
  git(top, 'init', '--template=')
  mkdirSync(join(top, 'a/.git/hooks'), { recursive: true })
  assert.deepEqual([await walked(top), shownByGit(top)], Array(2).fill(['.gitignore', 'a/x']))
  assert.deepEqual(await walked(join(top, 'a')), ['x'])
})

test('two stars after a letter match within one name', async () => {
  const root = folderWith({ '.gitignore': 'a**/x', ...filled('ax', 'ab/x', 'a/b/x') })
  assert.deepEqual(await walked(root), ['.gitignore', 'a/b/x', 'ax'])
})

test("in a monorepo's package, the library and the command leave out what the repository ignores", async () => {
  const top = folderWith({
    '.git/HEAD': '',
    '.gitignore': 'node_modules/\n',
    ...filled('packages/app/node_modules/m/i.js', 'packages/app/i.js', 'packages/app/.github/AGENTS.md'),
  })
  const root = join(top, 'packages/app')
  const expected = ['.github/AGENTS.md', 'i.js']
  assert.deepEqual(await walked(root), expected)
  const { files } = JSON.parse(cli(['overview', '--json'], { cwd: root }).stdout)
  assert.deepEqual(files.map((file) => file.path).sort(), expected)
  assert.deepEqual(await walked(root, '**/AGENTS.md'), ['.github/AGENTS.md'])
})

test("with no repository, the root's own .gitignore files hold, and no others", async () => {
  writeFileSync(join(home, '.config/git/ignore'), '*.md\n')
  const outer = folderWith({ '.gitignore': '*.md\n', 'w/.gitignore': '*.log\n', ...filled('w/d/a.md', 'w/d/a.log') })
  assert.deepEqual(await walked(join(outer, 'w'), 'd'), ['d/a.md'])
})

test('a nested repository starts afresh', async () => {
  const top = folderWith({
    '.git/HEAD': '',
    '.gitignore': '*.log\n',
    'inner/.git/HEAD': '',
    'inner/.git/info/exclude': '*.tmp\n',
    ...filled('a.log', 'a.tmp', 'inner/d/b.log', 'inner/d/b.tmp'),
  })
  assert.deepEqual(await walked(top), ['.gitignore', 'a.tmp', 'inner/d/b.log'])
  assert.deepEqual(await walked(top, 'inner/d'), ['inner/d/b.log'])
})

test('what is ignored is read when it is named, even under a rule that ignores everything', async () => {
  const top = folderWith({
    '.git/HEAD': '',
    '.gitignore': '*\n',
    'w/.gitignore': '*.log\n',
    ...filled('w/d/a', 'w/d/a.log'),
  })
  assert.deepEqual(await walked(top), [])
  assert.deepEqual(await walked(top, 'w/d'), ['w/d/a'])
  assert.deepEqual(await walked(top, 'w/d/a.log'), ['w/d/a.log'])
  assert.deepEqual(await walked(join(top, 'w')), ['.gitignore', 'd/a'])
})

test("a linked work tree has its repository's exclude file, and the file that core.excludesFile names", async () => {
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = A\nemail = a@example.com\n')
  appendFileSync(join(home, '.gitconfig'), '[Core]\n\texcludesfile = "~/my rules" # mine\n[other]\nexcludesFile = no\n')
  writeFileSync(join(home, 'my rules'), '*.swp\n')
  const [main, linked] = [folderWith(), folderWith()]
  git(main, 'init', '--template=')
  git(main, 'commit', '--allow-empty', '-m', 'Start')
  git(main, 'worktree', 'add', '--detach', linked)
  mkdirSync(join(main, '.git/info'))
  writeFileSync(join(main, '.git/info/exclude'), '*.tmp\n')
  for (const name of ['a.md', 'a.swp', 'a.tmp']) writeFileSync(join(linked, name), 'x')
  assert.deepEqual([await walked(linked), shownByGit(linked)], [['a.md'], ['a.md']])
})

test('a repository in the root cannot have a file outside read as its rules', POSIX, async () => {
  const outer = folderWith({
    words: 'a.md\n',
    'w/.git/config': '[core]\nexcludesFile = ../words\n',
    'w/.git/HEAD': '',
    'w/.git/info/other': '',
    'w/a.md': 'x',
  })
  const root = join(outer, 'w')
  for (const name of ['.git/info/exclude', '.gitignore']) symlinkSync(join(outer, 'words'), join(root, name))
  symlinkSync('.git', join(root, 'shortcut'))
  assert.deepEqual(await walked(root), ['a.md'])
})

test("a FIFO in the place of any of Git's files does not block a walk", POSIX, async () => {
  const top = folderWith({ '.git/HEAD': '', '.git/info/other': '', 'w/a.md': 'x' })
  rmSync(join(home, '.config/git/ignore'))
  const own = ['.gitignore', '.git/config', '.git/info/exclude'].map((name) => join(top, name))
  execFileSync('mkfifo', [...own, join(home, '.gitconfig'), join(home, '.config/git/ignore')])
  assert.deepEqual(await walked(join(top, 'w')), ['a.md'])
})

test('30,000 rules all hold, and rules past the limits are refused, never dropped', async () => {
  const rules = (count) => Array.from({ length: count }, (_, index) => `report${index}-*\n`).join('')
  const names = ['report0-a', 'report15000-a', 'report29999-a', 'report30000-a']
  const root = folderWith({ 'd/.gitignore': rules(30_000), ...filled(...names.map((name) => `d/${name}`)) })
  assert.deepEqual(await walked(root), ['d/.gitignore', 'd/report30000-a'])
  writeFileSync(join(root, 'd/.gitignore'), `${'**/'.repeat(500)}report?????-a\n${'*'.repeat(80)}0-a\n`)
  assert.deepEqual(await walked(root), ['d/.gitignore'])
  for (const text of [rules(300_000), '*a'.repeat(17)]) {
    writeFileSync(join(root, 'd/.gitignore'), text)
    await assert.rejects(walked(root), { code: 'ERR_FILE', path: 'd/.gitignore', reason: 'too-many-rules' })
  }
})

test('a huge ignore file above the root is refused without telling where it lies', POSIX, async () => {
  const top = folderWith({ '.git/HEAD': '', '.gitignore': '', 'w/a.md': 'x' })
  truncateSync(join(top, '.gitignore'), 2 ** 36)
  await assert.rejects(walked(join(top, 'w')), { path: '…/.gitignore', reason: 'too-many-rules' })
})

test('an index whose trees of folders nest without end does not overflow the stack', () => {
  const levels = 300_000
  const extensions = {
    TREE: `${'\0-1 1\n'.repeat(levels)}\0-1 0\n`,
    UNTR: `${'\0'.repeat(117)}.gitignore\0\x01${'\0\x01\0'.repeat(levels)}\0\0\0`,
  }
  for (const [signature, body] of Object.entries(extensions)) {
    const cwd = folderWith({ '.gitignore': '*.log\n', 'a.log': 'x' })
    git(cwd, 'init', '--template=')
    const index = Buffer.from(`DIRC\0\0\0\x02\0\0\0\0${signature}size${body}${'\0'.repeat(20)}`)
    index.writeUInt32BE(body.length, 16)
    writeFileSync(join(cwd, '.git/index'), index)
    const { status, stdout } = cli(['overview', '--json'], { cwd })
    assert.deepEqual([status, stdout && JSON.parse(stdout).fileCount], [0, 1], signature)
  }
})
