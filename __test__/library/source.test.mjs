// The outline of source code, also when it is broken or hostile.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseHeadings, splitByBudget, splitByHeadings } from '../../index.js'
import { sectionOf, testOutlines } from '../support/outlines.mjs'

const titles = (filename, text) => parseHeadings(text, { filename }).map(({ title }) => title)

testOutlines({
  'macros that stand for attributes hide no definition': [
    'a.h',
    'NS_BEGIN\nclass API_EXPORT API_NODISCARD Foo {\n  Q_OBJECT\n public:\n  MY_DEPRECATED("Use n") MY_INLINE int size() const MY_NOEXCEPT { return 1; }\n};\nTEST(Foo, Grows) {}\n',
    '1 Foo 2-6',
    '2 size 5-5',
    '1 TEST(Foo, Grows) 7-7',
  ],
  'a default export with no name goes by that word': ['a.js', 'export default function () {}\n', '1 default 1-1'],
  "the members of a prototype's object, and a property with accessors, go by their owner": [
    'a.js',
    "A.prototype = { pop: function () {} }\nObject.assign(B.prototype, { peek() {} })\nObject.defineProperties(C.prototype, {\n  sent: {\n    get() {},\n    set(value) {},\n  },\n})\nObject.defineProperty(d, 'size', { get: () => 1 })\nconst e = { get() {} }\n",
    '1 A.prototype.pop 1-1',
    '1 B.prototype.peek 2-2',
    '1 C.prototype.sent 4-7',
    '2 get 5-5',
    '2 set 6-6',
    '1 d.size 9-9',
    '2 get 9-9',
    '1 get 10-10',
  ],
  "a shell's patterns and backquotes hide no function": [
    'a.sh',
    'if [[ $OS == *@(sun|aix)* ]]; then\n  a() { :; }\nfi\nb() {\n  c="`grep -E "^E(\\[[^]=]*])?=" "$f" | cut`"\n  c="`which "$c"`"\n}\nd() { :; }\n',
    '1 a 2-2',
    '1 b 4-7',
    '1 d 8-8',
  ],
  'a backquote that is mere text is paired with no other': [
    'a.sh',
    "a() {\n  x='`'; y=`date`\n}\nb() {\n  echo '`' # see `x`\n}\nc() { echo 'hi'; }\n",
    '1 a 1-3',
    '1 b 4-6',
    '1 c 7-7',
  ],
  'a comment is no heading': ['a.py', 'import os\n# TODO fix\n'],
  'Python has its classes and functions, from their comments and decorators': [
    'a.py',
    '# About a.\n@cache\ndef a():\n    def inner(): pass\n\nx = 1  # not about B\nclass B:\n    # First.\n    async def c(self): ...\n    d = lambda: 1\n',
    '1 a 1-4',
    '1 B 7-10',
    '2 c 8-9',
    '2 d 10-10',
  ],
  'Rust has its items': [
    'a.rs',
    '//! Tides.\n/// A tide.\n#[derive(Debug)]\nstruct Tide;\nmod other;\nimpl<T> Show for Tide {\n    fn show() {\n        fn inner() {}\n    }\n}\nmod m { type A = u8; }\n',
    '1 Tide 2-4',
    '1 Show for Tide 6-10',
    '2 show 7-9',
    '1 m 11-11',
    '2 A 11-11',
  ],
  'JavaScript has its functions, however they are bound': [
    'a.jsx',
    '/** A. */\nexport const a = () => <b />\nconst n = 1, m = list.map(() => 1)\nclass C {\n  f = () => {}\n  get g() {}\n}\nexports.h = function () {}\nconst Row = memo(() => null)\n',
    '1 a 1-2',
    '1 C 4-7',
    '2 f 5-5',
    '2 g 6-6',
    '1 exports.h 8-8',
    '1 Row 9-9',
  ],
  'TypeScript has its types too': [
    'a.ts',
    'export interface I {\n  m(): void\n}\ntype T = { m(): void }\nnamespace N {\n  enum E {}\n}\nclass C {\n  @log\n  m() {}\n}\n',
    '1 I 1-3',
    '2 m 2-2',
    '1 T 4-4',
    '1 N 5-7',
    '2 E 6-6',
    '1 C 8-11',
    '2 m 9-10',
  ],
  'and so has TSX': ['a.tsx', 'function A<T,>(): Node {\n  return <p>a</p>\n}\n', '1 A 1-3'],
  'Go has its types, functions and methods': [
    'a.go',
    'package a\n\n// T is.\ntype T struct{}\n\ntype (\n\tU int\n\tV = U\n)\n\n// M does.\nfunc (t T) M() {}\nvar f = func() {}\nvar n = 1\n',
    '1 T 3-4',
    '1 U 7-7',
    '1 V 8-8',
    '1 T.M 11-12',
    '1 f 13-13',
  ],
  'Java has its classes and members': [
    'A.java',
    '/** A. */\n@Entity\npublic class A {\n  int n = 1;\n  A() {}\n  @Override\n  void m() { new Runnable() { public void run() {} }; }\n  enum E { X }\n}\n',
    '1 A 1-9',
    '2 A 5-5',
    '2 m 6-7',
    '2 E 8-8',
  ],
  'C has its functions and types, also under #if': [
    'a.c',
    'int declared(void);\ntypedef struct t { int n; } t_t;\nstruct s {\n  struct t *p;\n};\n#if A\n/* F. */\nstatic char *\nf(void)\n{\n}\n#endif\n',
    '1 t_t 2-2',
    '1 s 3-5',
    '1 f 7-11',
  ],
  'C++ has its namespaces, classes and templates': [
    'a.hpp',
    'namespace n {\n// C.\ntemplate <class T>\nclass C {\n  T& get() { return t; }\n};\n}\nvoid n::D::operator()() {}\n',
    '1 n 1-7',
    '2 C 2-6',
    '3 get 5-5',
    '1 n::D::operator() 8-8',
  ],
  'a syntax error loses only what it is in': [
    'a.py',
    'def a():\n    pass\n\nx = = 1\n\ndef b():\n    pass\n',
    '1 a 1-2',
    '1 b 6-7',
  ],
  'C# has its namespaces, types and members': [
    'a.cs',
    'namespace N\n{\n  /// <summary>A.</summary>\n  [Old]\n  public record A\n  {\n    int n;\n    public const int Max = 1;\n    int P { get; }\n    void M() { void Local() {} }\n    public static A operator +(A a, A b) => a;\n  }\n}\n',
    '1 N 1-13',
    '2 A 3-12',
    '3 Max 8-8',
    '3 P 9-9',
    '3 M 10-10',
    '3 operator + 11-11',
  ],
  'Ruby has its modules, classes, constants and methods': [
    'a.rb',
    'module M\n  MAX = 1\n  # A.\n  class A < B\n    def self.make = new\n    private def ok?\n      true\n    end\n  end\nend\n',
    '1 M 1-10',
    '2 MAX 2-2',
    '2 A 3-9',
    '3 self.make 5-5',
    '3 ok? 6-8',
  ],
  'and its tests and tasks': [
    'Rakefile',
    'describe Cart do\n  it "starts empty" do\n    def inner; end\n  end\nend\ntask test: :build do\nend\n',
    '1 Cart 1-5',
    '2 starts empty 2-4',
    '1 test 6-7',
  ],
  'PHP has its classes, constants and functions': [
    'a.php',
    '<p>Hi</p>\n<?php\nnamespace N;\n/** A. */\nfinal class A {\n  const MAX = 1;\n  #[Old]\n  public function m() {}\n}\nfunction f() {}\nit("works", function () {});\n',
    '1 A 4-9',
    '2 MAX 6-6',
    '2 m 7-8',
    '1 f 10-10',
    '1 works 11-11',
  ],
  'Kotlin has its classes, objects and functions': [
    'a.kt',
    '@Old(1)\nenum class E {\n  X\n}\nclass A\ninternal constructor(n: Int) {\n  val n = 1\n  companion object {\n    const val MAX = 1\n  }\n}\nfun String.shout() = 1\n',
    '1 E 1-4',
    '1 A 5-11',
    '2 companion 8-10',
    '3 MAX 9-9',
    '1 String.shout 12-12',
  ],
  'Swift has its types, extensions and functions': [
    'a.swift',
    '/// A.\nstruct A {\n  let n = 1\n  var twice: Int { n * 2 }\n  init() {}\n}\nextension A: P {\n  func m() {}\n}\n',
    '1 A 1-6',
    '2 twice 4-4',
    '2 init 5-5',
    '1 A 7-9',
    '2 m 8-8',
  ],
  'a script with no extension goes by its first line': [
    'deploy',
    '#!/usr/bin/env -S bash -e\n# Ships it.\nship() {\n  echo {é\n}\nfunction 清理 { :; }\n',
    '1 ship 2-5',
    '1 清理 6-6',
  ],
  'whatever its version': ['run', '#!/usr/bin/python3.12\ndef a(): pass\n', '1 a 2-2'],
  'and one of another language has no chapters': ['run', '#!/usr/bin/perl\n\nChapter 1\n\nText.\n'],
  "Vue's definitions are in its scripts": [
    'a.vue',
    '<template>\n<p>function no() {} é</p>\n</template>\n<script setup lang="ts">\nfunction a(x: number) {}\n</script>\n',
    '1 a 5-5',
  ],
  "and so are Svelte's": [
    'a.svelte',
    '<script>\n  const a = () => {}\n</script>\n{#if a < 1}<b>x</b>{/if}\n',
    '1 a 2-2',
  ],
  'a member may be called accessor': [
    'a.ts',
    'class A {\n a() {}\n accessor(n: string) {}\n b() {}\n}\n',
    '1 A 1-5',
    '2 a 2-2',
    '2 accessor 3-3',
    '2 b 4-4',
  ],
  'call signatures with no semicolons hide nothing': [
    'a.ts',
    'interface A {\n <T>(a: T): T\n <T extends F>(a: T): G<T>\n}\ninterface B {\n m(): void\n}\nfunction c() {}',
    '1 A 1-4',
    '1 B 5-7',
    '2 m 6-6',
    '1 c 8-8',
  ],
  "nor do Flow's types": [
    'a.js',
    '// @flow\nexport function a(x: ?string): N | null {}\nfunction c<T>(x: T) {}\n',
    '1 a 1-2',
    '1 c 3-3',
  ],
  'nor does a block that both branches of an #ifdef open': [
    'a.c',
    'int f(int a) {\n#ifdef A\n  if (a) {\n#else\n  if (!a) {\n#endif\n    g();\n  }\n}\nint h() {}\n',
    '1 f 1-9',
    '1 h 10-10',
  ],
  'a function that is called at once is looked into': [
    'a.js',
    '(function ($) {\n  function open(id) {}\n})(jQuery)\n',
    '1 open 2-2',
  ],
  'and so is one that holds the file, but no other callback': [
    'a.js',
    'on(() => { function no() {} })\ndefine(["a"], function (a) {\n  function open(id) {}\n  return open\n})\n',
    '1 open 3-3',
  ],
  'tests go by their strings': [
    'a.js',
    "describe('cart', () => {\n  it('starts empty', () => { function no() {} })\n  test.each([1])(`adds %i`, () => {})\n})\ntest(pattern)\n",
    '1 cart 1-4',
    '2 starts empty 2-2',
    '2 adds %i 3-3',
  ],
  'exported constants count': [
    'a.ts',
    'export const GET = withAuth(async () => {})\nconst n = f(1)\nexport let m = 1\n',
    '1 GET 1-1',
  ],
  "as do a Python module's": [
    'a.py',
    'DEFAULT_LIMITS = Limits(9)\nT = 1\nclass A:\n    RED = 1\n',
    '1 DEFAULT_LIMITS 1-1',
    '1 A 3-4',
  ],
  "and Rust's public ones": ['a.rs', 'pub const MAX: u8 = 1;\nconst MIN: u8 = 0;\n', '1 MAX 1-1'],
  'overloads that follow each other are one section': [
    'a.py',
    '@overload\ndef scale(a: int): ...\n@overload\ndef scale(a: str): ...\ndef scale(a):\n    return a\ndef b(): ...\ndef scale(): ...\n',
    '1 scale 1-6',
    '1 b 7-7',
    '1 scale 8-8',
  ],
})

test('code between definitions is a section of its own, but a closing bracket is not', () => {
  const text = 'setUp()\nclass B {\n  c() {}\n}\n\nrun()\n'
  const parts = splitByHeadings(text, { filename: 'a.js' }).map((part) => [part.title, part.text])
  assert.deepEqual(parts, [
    ['', 'setUp()\n'],
    ['B', 'class B {\n'],
    ['c', '  c() {}\n}\n'],
    ['', '\nrun()\n'],
  ])
})

test('a signature is one line, from after the decorators up to the body or the value', () => {
  for (const [filename, text, signature] of [
    [
      'a.py',
      '# Doc.\n@cache\ndef f(\n    a: int,\n    b=1,\n) -> int:  # why\n    pass\n',
      'def f(a: int, b=1) -> int',
    ],
    ['a.ts', 'export const f = async (a: { b: 1 }): T => {\n}\n', 'export const f = async (a: { b: 1 }): T'],
    ['a.ts', 'export const KEY = "hush"\n', 'export const KEY'],
    ['a.c', 'static char *\nf(void)\n{\n}\n', 'static char * f(void)'],
    ['a.go', 'package a\ntype T struct {\n}\n', 'type T struct'],
    ['A.java', '@Entity\npublic class A extends B {\n}\n', 'public class A extends B'],
    ['a.rs', `fn f(${'a: u8, '.repeat(50)}) {}\n`, `${`fn f(${'a: u8, '.repeat(50)}`.slice(0, 200)}…`],
    ['a.js', "it('works', () => {})\n", undefined],
    ['a.md', '# A\n', undefined],
  ])
    assert.equal(parseHeadings(text, { filename })[0].signature, signature)
})

/** By what is wrong: a file's name, its text, the line that is named, and its outline as `level title`. */
const BROKEN = {
  'a block is not closed': [
    'a.js',
    'function a() {\n  if (x) {\n}\nfunction b() {}\nfunction c() {}\n',
    2,
    '1 a',
    '1 b',
    '1 c',
  ],
  'a method is not closed': [
    'a.cs',
    'namespace N\n{\n  class A\n  {\n    void B()\n    {\n      Run();\n\n    [Old]\n    void C()\n    {\n    }\n  }\n}\n',
    6,
    '1 N',
    '2 A',
    '3 B',
    '3 C',
  ],
  'a member of an enum is not closed': [
    'A.java',
    'enum A {\n  X,\n  Y;\n  void b() {\n    run();\n  void c() {\n  }\n}\n',
    4,
    '1 A',
    '2 b',
    '2 c',
  ],
  'a namespace that is not indented holds the error': [
    'a.cpp',
    'namespace n {\nvoid a() {\n  run();\nvoid b() {\n  run();\n}\n}\nvoid c() {}\n',
    2,
    '1 n',
    '2 a',
    '2 b',
    '1 c',
  ],
  'a method of PHP is not closed': [
    'a.php',
    '<?php\n\nuse B;\nclass A {\n  function b() {\n    run();\n  function c() {}\n}\n',
    5,
    '1 A',
    '2 b',
    '2 c',
  ],
  'an end is missing': [
    'a.rb',
    'class A\n  def b\n    run\n\n  def c\n  end\nend\nclass D\nend\n',
    2,
    '1 A',
    '2 b',
    '2 c',
    '1 D',
  ],
  'a call is not closed': [
    'a.py',
    'def a():\n    x = f(1\n    y = 2\n\ndef b():\n    def inner(): pass\n',
    2,
    '1 a',
    '1 b',
  ],
  'the lines of a string are not indented': [
    'a.js',
    'class A {\n  a() {\n    return `\nfunction no() {}\n`\n  }\n  b() {\n    if (x) {\n  }\n  c() {}\n}\n',
    8,
    '1 A',
    '2 a',
    '2 b',
    '2 c',
  ],
}
for (const [fault, [filename, text, line, ...expected]] of Object.entries(BROKEN)) {
  test(`when ${fault}, the other definitions stay and the line is named`, async () => {
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const { headings, syntaxErrorLines } = await sectionOf(filename, saved)
      assert.deepEqual(
        [syntaxErrorLines, ...headings.map(({ level, title }) => `${level} ${title}`)],
        [[line], ...expected],
      )
    }
  })
}

test('macros that the grammar of C cannot read are not called errors', async () => {
  const { headings, syntaxErrorLines = [] } = await sectionOf(
    'a.c',
    'int a(void) {\n  each(x, struct y) { run(int); }\n}\n',
  )
  assert.deepEqual([headings.length, syntaxErrorLines], [1, []])
})

test('a long run of comments is parsed, and one that cannot be is refused every time', () => {
  const around = (comments) => `def f():\n    x=1\n${comments}    y=2\ndef g(): pass\n`
  assert.deepEqual(titles('a.py', around('    # a comment line here\n'.repeat(100_000))), ['f', 'g'])
  assert.deepEqual(titles('a.js', `x = 1\n${'// a comment line here\n'.repeat(100_000)}function g() {}\n`), ['g'])
  for (let round = 0; round < 2; round++)
    assert.throws(() => titles('a.py', around('    # a\n     # b\n'.repeat(20_000))), { code: 'ERR_LIMIT' })
})

test('so is a run of errors that would take quadratic time', () => {
  assert.throws(() => titles('A.java', `{${':!'.repeat(1000)}`), { code: 'ERR_LIMIT' })
})

test('source over 4 MiB is refused an outline', () => {
  assert.throws(() => titles('a.py', 'def a():\n    pass\n'.repeat(240_000)), { code: 'ERR_LIMIT' })
})

const indented = (levels) => Array.from({ length: levels }, (_, level) => `${' '.repeat(level)}if "x":\n`).join('')

test('Python is outlined as deep as Python allows', () => {
  assert.deepEqual(titles('a.py', `${indented(99)}${' '.repeat(99)}pass\ndef a(): pass\n`), ['a'])
})

test("what overflows a grammar's scanner, or nests without end, is split as plain text", () => {
  const nested = `${'{(['.repeat(10_000)}a${'])}'.repeat(10_000)}`
  for (const [filename, text] of [
    ['a.py', indented(512)],
    ['a.py', `${indented(384)}${'f"{'.repeat(255)}`],
    ['a.rb', `a = <<${'A'.repeat(300)}\nb\n`],
    ['a.rb', `${'"#{'.repeat(203)}<<AAAA\n`],
    ['a.sh', `cat ${'<<A '.repeat(300)}\n`],
    ['a.sh', 'echo {\u{10FFFF} {1..\u{10FFFF}'],
    ['a.php', `<?php ${'<<<A\n{$a['.repeat(300)}`],
    ['a.cs', '$"{'.repeat(300)],
    ['a.kt', 'class A {\n  val a = 1\n  @B'],
    ...'rs py js tsx go java c cpp cs rb php kt swift sh html json yaml toml'
      .split(' ')
      .map((ending) => [`a.${ending}`, nested]),
  ])
    assert.equal(
      splitByBudget(text, 500, { filename })
        .map((chunk) => chunk.text)
        .join(''),
      text,
    )
})

test('TypeScript that is newer than its grammar is not called an error', async () => {
  const text = "export type * from './a'\nexport type * as b from './b'\nclass C {\n  abstract(n: string) {}\n}\n"
  const { headings, syntaxErrorLines } = await sectionOf('a.ts', text)
  assert.deepEqual([headings.map(({ title }) => title), syntaxErrorLines ?? []], [['C', 'abstract'], []])
})
