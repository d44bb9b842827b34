// What each format of prose takes for a heading, and what every format keeps whole.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { splitByBudget } from '../../index.js'
import { testOutlines } from '../support/outlines.mjs'

testOutlines({
  'a line of a formula that is just = is no underline': [
    'a.md',
    '## Rotation\n\n$$\nu\n=\n-y\n$$\n\nText.\n',
    '2 Rotation 1-9',
  ],
  'nor is it however the formula is wrapped': [
    'a.md',
    '# A\n\nSo $$u\n=\ny$$ and\n\n\\[\nv\n-\nw\n\\]\n\n\\begin{align*}\nx\n=\n\\end{align*}\n\n$$\nz\n\nn\n=\n# k\n$$\n\nB $$x$$\n===\n',
    '1 A 1-25',
    '1 B $$x$$ 26-27',
  ],
  'a stray $$ or one in code hides no heading': [
    'a.md',
    'It costs $$\n# A\nor $$.\n\n```\n$$\n```\n# B\n\n$$\n\n# C\n\n$$\n',
    '1 A 2-7',
    '1 B 8-11',
    '1 C 12-14',
  ],
  'a rule after a table is no underline': ['a.md', '## Sec\n\n| a |\n|---|\n| 1 |\n---\n\nmore\n', '2 Sec 1-8'],
  'nor is one after a page of text': ['a.md', `# A\n\n${'A line of the page.\n'.repeat(60)}---\n`, '1 A 1-63'],
  'slides between rules are not front matter': [
    'a.md',
    '---\n# Slide one\n---\n# Slide two\n',
    '1 Slide one 2-3',
    '1 Slide two 4-4',
  ],
  'front matter may start with a blank line or a comment': [
    'a.md',
    '---\n\n# draft\ntags:\n- a\n---\n# A\n',
    '1 A 7-7',
  ],
  'HTML headings count in Markdown, but not in code or a comment': [
    'a.md',
    '<div align="center">\n  <h1>Tide &amp; <b>time</b></h1>\n</div>\n\nUse `<h2>x</h2>`.\n\n```\n<h2>no</h2>\n```\n\n<!-- <h2>no</h2> -->\n\n<h2><img alt="Logo" src=a></h2>\n',
    '1 Tide & time 2-13',
    '2 Logo 13-13',
  ],
  'headings count among MDX components': [
    'a.mdx',
    '<Steps>\n### Download\n\nText.\n\n### Unpack\n</Steps>\n',
    '3 Download 2-5',
    '3 Unpack 6-7',
  ],
  'in .md too, as Docusaurus reads it': [
    'a.md',
    '<Tabs>\n<TabItem value="a">\n## npm\n</TabItem>\n</Tabs>\n',
    '2 npm 3-5',
  ],
  'indentation makes no code in MDX': [
    'a.mdx',
    '<div>\n  <Tab>\n    ## Shell\n    ```sh\n    # comment\n    ```\n  </Tab>\n</div>\n',
    '2 Shell 3-8',
  ],
  "a page's headings lose their tags and link marks, and none is in a script": [
    'a.html',
    '<title><h1>no</h1></title>\n<H1 id="a">Tide<a href="#a">¶</a></H1>\n<script>"<h2>no</h2>"</script>\n<p title="<h2>no</h2>">\n<h2>High<br>\n  water</h2>\n<pre><h3>no</h3></pre>\n',
    '1 Tide 2-7',
    '2 High water 5-7',
  ],
  "a novel's chapter line is a heading": [
    'a.txt',
    '前文结束。\n\n第二回 过河\n\n天刚亮，渡口已经排起了长队。\n',
    '1 第二回 过河 3-5',
  ],
  'also in text with no name and no other headings': [
    undefined,
    '第一章初见\n他来了。\n第2章：重逢\n她走了。\n',
    '1 第一章初见 1-2',
    '1 第2章：重逢 3-4',
  ],
  "a law's parts, chapters and sections nest, and its articles are text": [
    '民法',
    '第一编　总则\n第一章　基本规定\n第一条　为了保护权益，制定本法。\n第二章　自然人\n第一节　能力\n第二条　自然人一律平等。\n',
    '1 第一编　总则 1-6',
    '2 第一章　基本规定 2-3',
    '2 第二章　自然人 4-6',
    '3 第一节　能力 5-6',
  ],
  'a label may be spaced with no-break spaces': [
    'a.txt',
    '第\u00A01\u00A0章\u00A0概览\n\n正文。\n\nChapter\u00A02.\u00A0Tides\n\nText.\n',
    '1 第\u00A01\u00A0章\u00A0概览 1-4',
    '1 Chapter\u00A02.\u00A0Tides 5-7',
  ],
  'a table of contents holds no headings': [
    'a.txt',
    'Contents\n\nChapter 1\nChapter 2\n\nPART I\n\nChapter 1\n\nIt rained.\n\nCHAPTER 2. The Ferry\n\nIt stopped.\n',
    '1 PART I 6-14',
    '2 Chapter 1 8-11',
    '2 CHAPTER 2. The Ferry 12-14',
  ],
  'prose that starts like a chapter line is prose': [
    'a.txt',
    '第三回合他赢了\n\n第一章的内容很少\n\n第二章 讲了两件事，都很重要。\n\n第一部门\n\nChapter 4 describes the gauge\n\nAs we saw in\nChapter 5.\n\nPart A, which is\n\nBook I read\n\n前言\n',
  ],
  'reStructuredText levels go by the order of the styles': [
    'a.rst',
    '====\nTide\n====\n\nInstall\n=======\n\nOn Windows\n~~~~~~~~~~\n',
    '1 Tide 1-9',
    '2 Install 5-9',
    '3 On Windows 8-9',
  ],
  'a transition, a table and a literal block hold no title': [
    'a.rst',
    '安装\n====\n\n----\n\n=== ===\na   b\n=== ===\n\nRun::\n\n  make\n  ----\n\n.. _b:\nB\n-\n',
    '1 安装 1-17',
    '2 B 16-17',
  ],
  'AsciiDoc has both styles of title, and none in a listing': [
    'a.adoc',
    '= Tide\n:toc:\n\n[[install]]\n== Install\n\n[source,sh]\n----\n== no\n----\n\nNAME\n----\ntext\n',
    '1 Tide 1-14',
    '2 Install 4-11',
    '2 NAME 12-14',
  ],
  'a short line before an AsciiDoc listing is no title': [
    'a.adoc',
    '== A\n\nRun:\n----\nls\n----\n\n== B\n',
    '2 A 1-7',
    '2 B 8-8',
  ],
  'a heading right under HTML counts': [
    'a.md',
    '<table><tr><td>a</td></tr></table>\n## Results\n<div><pre>\n# no\n</pre></div>\n',
    '2 Results 2-5',
  ],
  "neither the end of Pandoc's table nor that of an admonition is underlined": [
    'a.md',
    '# A\n\n  -----------\n  Name  Age\n  ----- -----\n  Bob   3\n\n  Al    4\n  -----------\n\n:::note\nText.\n:::\n---\n',
    '1 A 1-14',
  ],
  "MDX's comments and template literals hold no heading": [
    'a.mdx',
    '# A {/* #a */}\n\n{/*\n## Old\n*/}\n\n<Code>{`\n# comment\n`}</Code>\n',
    '1 A {/* #a */} 1-9',
  ],
  "XHTML's empty title and script hide nothing": ['a.xhtml', '<title/><script src="a"/><h1>Doc</h1>\n', '1 Doc 1-1'],
  'web novels have their own chapter lines': [
    'a.txt',
    '正文 第一章 下山\n走了。\n【第二章】 入城\n到了。\n第三章 走吧，少年。\n好。\n第四章和亲\n完。\n',
    '1 正文 第一章 下山 1-2',
    '1 【第二章】 入城 3-4',
    '1 第三章 走吧，少年。 5-6',
    '1 第四章和亲 7-8',
  ],
  "a chapter's text may follow at once, and its contents may give titles a line of their own": [
    'a.txt',
    'Chapter 1\nThe Storm\n\nChapter 2\n1984\n\nBOOK THE FIRST\n\nChapter 1: The Storm\nIt was dark.\n\nSection 5 OS calls are below.\n\nChapter 2: 1984\nIt was light.\n',
    '1 BOOK THE FIRST 7-15',
    '2 Chapter 1: The Storm 9-13',
    '2 Chapter 2: 1984 14-15',
  ],
  'articles hold sections in American law': [
    'a.txt',
    'Article I\n\nSection 1\n\nText.\n\nArticle II\n\nSection 1\n\nText.\n',
    '1 Article I 1-6',
    '2 Section 1 3-6',
    '1 Article II 7-11',
    '2 Section 1 9-11',
  ],
  'and lie in chapters in European law': [
    'a.txt',
    'CHAPTER I\nGeneral provisions\nArticle 1\nText.\n',
    '1 CHAPTER I 1-4',
    '2 Article 1 3-4',
  ],
  'nothing is a heading in a file of another kind': ['a.conf', '# Servers\n\nChapter 1\n'],
  'a heading whose end tag is missing ends at the next': [
    'a.html',
    '<h1>A<h2>B</h2>\n<h2>C',
    '1 A 1-2',
    '2 B 1-1',
    '2 C 2-2',
  ],
  "a component's tag does not hide the end of a script": ['a.md', '<script>\n<Foo/></script>\n\n# A', '1 A 4-4'],
  'nor that of a style or a declaration': [
    'a.md',
    '<style>\n<Foo/></style>\n\n# A\n<!DOCTYPE\n<Foo>\n\n# B',
    '1 A 4-7',
    '1 B 8-8',
  ],
  'LaTeX has its sections, but none in a comment, a macro or verbatim text': [
    'a.tex',
    '\\newcommand{\\s}[1]{\n\\section{#1}}\n\\section*{Tides of {\\em May}}\n% \\section{Old}\n\\begin{verbatim}\n\\section{No}\n\\end{verbatim}\n\\subsection[Short]{High\n  water}\n\\begin{frame}[t]{Gauge}\n\\end{frame}\n\\section{End}\n',
    '1 Tides of {\\em May} 3-11',
    '2 High water 8-11',
    '3 Gauge 10-11',
    '1 End 12-12',
  ],
  'numbered lines nest, and neither their contents nor a list among them counts': [
    'a.txt',
    '1. Scope\n\n1.1. Terms\n\n2. Use\n\n1. Scope\n\nText.\n\n1.1. Terms\n\nThese:\n\n1. Ebb\n\n2. Flood\n\nText.\n\n2. Use\n\n2.1 Gauges\n---------\nText.\n',
    '1 1. Scope 7-20',
    '2 1.1. Terms 11-20',
    '1 2. Use 21-25',
    '2 2.1 Gauges 23-25',
  ],
  'they lie under chapter lines': [
    'a.txt',
    '第 1 章 潮汐\n\n1.1. 涨潮\n\n正文。\n\n1.1.1. 大潮\n\n正文。\n\n1.2. 落潮\n\n正文。\n',
    '1 第 1 章 潮汐 1-13',
    '2 1.1. 涨潮 3-10',
    '3 1.1.1. 大潮 7-10',
    '2 1.2. 落潮 11-13',
  ],
  'the steps of a list are no headings': [
    'a.txt',
    '1. Unpack\n\n   Use tar.\n\n2. Build\n\n   Use make.\n\n3. Run\n\n   Go.\n',
  ],
  'nor are versions or dates': [
    'NEWS',
    ['1.2.1 Third', '1.2 Second', '1.1 First', '01 May 2020', '02 May 2020', '03 May 2020']
      .map((line) => `${line}\n\n${'Mended. '.repeat(60)}\n\n`)
      .join(''),
  ],
})

for (const counter of ['classic', 'calibrated']) {
  const texts = (text, budget, options) =>
    splitByBudget(text, budget, { counter, ...options }).map((chunk) => chunk.text)
  const assertAll = (chunks, pattern) => {
    assert.ok(chunks.length > 3)
    for (const chunk of chunks) assert.match(chunk, pattern)
  }

  test(`by ${counter}, an HTML table is cut between rows, in Markdown and in a page`, () => {
    for (const row of ['<tr><td>华东</td><td>12.5</td></tr>', '\n<tr>\n<td>华东</td>\n\n<td>12.5</td>\n</tr>']) {
      for (const filename of ['a.md', 'a.html'])
        assertAll(texts(`<table>${row.repeat(60)}</table>`, 100, { filename }), /<\/tr>(\n|<\/table>)?$/)
    }
  })

  test(`by ${counter}, CSV is cut between records, whatever its separator and despite a stray quote`, () => {
    for (const separator of [',', ';', '\t']) {
      const text = `id,note\n0,5" pipe\n${'1,"Seal ""A"" replaced.\n\nChecked twice."\r\n'.repeat(40)}`.replaceAll(
        ',',
        separator,
      )
      assertAll(texts(text, 60, { filename: 'a.csv' }), /twice\."\r\n$/)
    }
  })

  test(`by ${counter}, so it is when records end in CR and the lines of a field in LF`, () => {
    for (let budget = 12; budget < 20; budget++)
      assertAll(texts(`id,note\r${'1,"one\ntwo"\r'.repeat(30)}`, budget, { filename: 'a.csv' }), /two"\r$/)
  })

  test(`by ${counter}, a fenced block under a tab or an admonition is whole`, () => {
    const block = '    ```sh\n    make a\n\n    make b\n\n    make c\n    ```\n\n'
    for (const lead of ['=== "Tab"\n', '!!! note\n', `!!! note\n\n    ${'Mind the tide. '.repeat(5)}\n\n`]) {
      for (let budget = 30; budget < 45; budget++)
        assertAll(texts((lead + block).repeat(9), budget, { markdown: true }), /^[^`]*(```sh[^`]*```[^`]*)*$/)
    }
  })

  test(`by ${counter}, an environment of LaTeX that fits is whole`, () => {
    const text = 'So we have:\n\n\\begin{align}\na + b\n\n= c + d\n\\end{align}\n\n'.repeat(20)
    for (let budget = 30; budget < 45; budget++)
      assertAll(texts(text, budget, { filename: 'a.tex' }), /^[^\\]*(\\begin[^\\]*\\end[^\\]*)*$/)
  })

  test(`by ${counter}, data is cut between its records, minified or not`, () => {
    const records = Array.from({ length: 80 }, (_, id) => ({
      id,
      name: `pier no. ${id}`,
      tags: ['a b', 'c'],
      at: { x: 1 },
    }))
    const files = [
      ['a.json', JSON.stringify(records, null, 2), /^(\[\n)? {2}\{\n/],
      ['a.json', JSON.stringify({ records }), /^(\{"records":\[)?\{"id"/],
      ['a.yaml', records.map(({ id }) => `- id: ${id}\n  at:\n    x: 1\n\n    y: 2\n`).join(''), /^- id/],
      ['a.toml', records.map(({ id }) => `[[pier]]\nid = ${id}\n\nat = [\n  1,\n]\n`).join(''), /^\[\[pier/],
    ]
    for (const [filename, text, start] of files)
      for (let budget = 90; budget < 130; budget += 3) assertAll(texts(text, budget, { filename }), start)
  })

  test(`by ${counter}, a formula or a literal block that fits is whole`, () => {
    assertAll(
      texts('So we have:\n\n$$\na + b\n\n= c + d\n$$\n\n'.repeat(20), 40, { markdown: true }),
      /^[^$]*(\$\$[^$]*\$\$[^$]*)*$/,
    )
    assertAll(
      texts('Then run::\n\n  make a\n\n  make b\n\n'.repeat(20), 30, { filename: 'a.rst' }),
      /^Then[^]*make b\n\n$/,
    )
    assertAll(
      texts('[source]\n----\nmake a\n\nmake b\n----\n\n'.repeat(20), 40, { filename: 'a.adoc' }),
      /^\[source[^]*----\n\n$/,
    )
  })

  test(`by ${counter}, a sentence ends at the mark of any script`, () => {
    for (const sentence of [
      'सुबह लोग नदी के किनारे इकट्ठा हुए। ',
      'لوگ صبح دریا کے کنارے جمع ہوئے۔ ',
      'هل وصل الناس إلى النهر؟ ',
      'ሰዎች ወንዙ ዳር ተሰበሰቡ።',
      '川辺に１．５トンの荷が着いた．',
    ])
      for (const chunk of texts(sentence.repeat(40), 60)) assert.equal(chunk.replaceAll(sentence, ''), '')
  })

  test(`by ${counter}, no chunk of a novel ends on a chapter's title`, () => {
    const text = Array.from(
      { length: 20 },
      (_, index) => `第${index + 1}回 过河\n\n${'天刚亮，渡口已经排起了长队。'.repeat(3 + (index % 4))}\n\n`,
    ).join('')
    for (let budget = 50; budget < 100; budget++) assertAll(texts(text, budget, { filename: 'a.txt' }), /。\s*$/)
  })

  test(`by ${counter}, a long function is cut between its outermost statements`, () => {
    const statement = '  // Why.\n  if (ready) {\n    start(1)\n\n    start(2)\n  }\n'
    for (let budget = 40; budget < 70; budget++)
      assertAll(
        texts(`function run() {\n${statement.repeat(20)}}\n`, budget, { filename: 'a.js' }),
        /^(function run|  \/\/ Why)/,
      )
  })

  test(`by ${counter}, minified code is cut between statements`, () => {
    assertAll(
      texts('function a(b,c){return b?c+1:c-1}var d=a(1,2);'.repeat(60), 60, { filename: 'a.min.js' }),
      /^(function a|var d)/,
    )
  })
}
