// The text that the tables are fitted on. Every source is pinned.
import { join } from 'node:path'
import { fromDebian, fromNpm, fromPypi, textOf } from '../scripts/packages.mjs'
import { catalogue, encoded, fortunes, longLines, manual, paragraphs, raw, sample, translated } from './extract.mjs'

const HAN = /\p{Script=Han}/u
const ARABIC = /\p{Script=Arabic}/u
const THAI = /\p{Script=Thai}/u
const TURKISH = /[çğıöşü]/
const VIETNAMESE = /[ăđơưạ-ỹ]/
/** Each language's folder names, and a test that a line is really in it. @type {[string, RegExp][]} */
const LANGUAGES = [
  ['en-US|C', /\w/],
  ['ja(-JP)?', /[ぁ-ヿ]/],
  ['ko(-KR)?', /[가-힣]/],
  ['ru(-RU)?', /[а-я]/],
  ['de(-DE)?', /[äöüß]|\b(und|der|die|das)\b/],
  ['fr(-FR)?', /[éèà]/],
  ['pl(-PL)?', /[ąćęłńśźż]/],
  ['es(-ES)?|pt.BR|it(-IT)?|nl(-NL)?|sv(-SE)?|cs(-CZ)?', /[à-ỹ]/],
]

const handbook = fromDebian('debian-handbook=11.20220922')
const gnomeHelp = fromDebian('gnome-user-docs=43.0-2')
const freeciv = fromDebian('freeciv-data=3.0.6-1+deb12u1')
const gtk = fromDebian('libgtk-3-common=3.24.38-2~deb12u3')
const go = fromDebian('golang-1.19-src=1.19.8-2')
const verse = fromDebian('fortunes-zh=2.98')
const evolution = fromDebian('evolution-common=3.46.4-2+deb12u1')
const datasets = fromNpm('vega-datasets@3.3.1')
const bootstrap = fromNpm('bootstrap@5.3.3')
const npmSource = fromNpm('npm@10.8.2')
export const dashscope = fromPypi('dashscope==1.27.8')

/** @type {(folder: string, pattern: string, extract: import('./extract.mjs').Extract, chars: number, skip?: RegExp) => string[]} */
const inEachLanguage = (folder, pattern, extract, chars, skip = /^$/) =>
  LANGUAGES.filter(([names]) => !skip.test(names)).map(([names, script]) =>
    sample(folder, new RegExp(`/(${names})/${pattern}`), translated(extract, script), chars),
  )

/** Text that packages hold too little of: runs of one character, and indentation of every depth. */
function generated() {
  const ascii = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))
  const runs = [...ascii, '\t', '\n', '─', '═', '█', '…', '—'].flatMap((character) =>
    [5, 12, 31, 80, 200].map((length) => character.repeat(length)),
  )
  const lines = sample(dashscope, /\.py$/, raw, 100_000).split('\n')
  const indented = lines.map((line, index) => ' '.repeat((index * 7) % 64) + line.trim())
  return [runs.join('\n').repeat(3), indented.join('\n')]
}

/** @type {(language: string, script: RegExp) => string[]} */
const messagesIn = (language, script) =>
  [gtk, evolution].map((folder) =>
    sample(folder, new RegExp(`/${language}/LC_MESSAGES/.*mo$`), translated(catalogue, script), 200_000),
  )
/** @type {(locale: string, script: RegExp) => string} */
const handbookIn = (locale, script) =>
  sample(handbook, new RegExp(`/${locale}/.*html$`), translated(paragraphs, script), 500_000)

const vietnamese = [
  ...messagesIn('vi', VIETNAMESE),
  handbookIn('vi-VN', VIETNAMESE),
  sample(gnomeHelp, /\/vi\/.*page$/, translated(paragraphs, VIETNAMESE), 300_000),
  sample(fromDebian('manpages-vi=4.18.1-1'), /man\/vi\//, translated(manual, VIETNAMESE), 300_000),
].map((text) => text.normalize('NFC'))

const turkish = [
  ...messagesIn('tr', TURKISH),
  handbookIn('tr-TR', TURKISH),
  sample(fromDebian('manpages-tr=2.0.6-2'), /man\/tr\//, translated(manual, TURKISH), 400_000),
]

/** Everyday Chinese, which manuals lack: a dictionary's words, each about as often as people use it, in clauses of six. */
function everydayChinese() {
  const dictionary = textOf(join(fromDebian('python3-jieba=0.42.1-3'), 'usr/lib/python3/dist-packages/jieba/dict.txt'))
  const words = dictionary.split('\n').flatMap((line) => {
    const [word, uses = 0] = line.split(' ')
    return Array(Math.round(Number(uses) / 150)).fill(word)
  })
  // Stepping by a prime shuffles them.
  return words.map((_, index) => words[(index * 104_729) % words.length] + (index % 6 === 5 ? '，' : '')).join('')
}

/**
 * The file holds Debian's manuals, which are modern, and the classics.
 * @param {(quotation: string) => boolean} isWanted
 */
function chineseQuotations(isWanted) {
  const wanted = (/** @type {Buffer} */ bytes) =>
    fortunes(Buffer.from(raw(bytes).split(/^%$/m).filter(isWanted).join('')))
  return sample(verse, /fortunes\/chinese$/, translated(wanted, HAN), 2_000_000)
}

const chinese = [
  chineseQuotations((quotation) => quotation.includes('Debian')),
  everydayChinese(),
  ...['CN', 'TW'].flatMap((region) => [
    handbookIn(`zh-${region}`, HAN),
    sample(freeciv, new RegExp(`/zh_${region}/LC_MESSAGES/.*mo$`), translated(catalogue, HAN), 400_000),
    ...messagesIn(`zh_${region}`, HAN),
    sample(fromDebian('manpages-zh=1.6.4.0-1'), new RegExp(`man/zh_${region}/`), translated(manual, HAN), 500_000),
  ]),
  sample(gnomeHelp, /\/zh_CN\/.*page$/, translated(paragraphs, HAN), 300_000),
  sample(fromDebian('debian-faq-zh-cn=11.1'), /html$/, translated(paragraphs, HAN), 200_000),
  // Stories and dialogue.
  ...['httt', 'utbs', 'nr'].map((campaign) =>
    sample(fromDebian(`wesnoth-1.16-${campaign}=1:1.16.9-1`), /zh_.*mo$/, translated(catalogue, HAN), 400_000),
  ),
]

/** What bundles hold beside code: the regular expressions of highlighters, and the tables of generated parsers. */
const packed = [
  sample(
    fromNpm('tm-grammars@1.32.22'),
    /grammars\/.*json$/,
    (bytes) => JSON.stringify(JSON.parse(raw(bytes))),
    600_000,
  ),
  sample(fromNpm('@highlightjs/cdn-assets@11.12.0'), /^languages\/.*min\.js$/, raw, 300_000),
  ...['cpp@1.1.6', 'java@1.1.5', 'rust@1.0.3'].map((version) =>
    sample(fromNpm(`@lezer/${version}`), /dist\/index\.js$/, longLines, 200_000),
  ),
]

const minified = [
  sample(bootstrap, /\.min\.(js|css)$/, raw, 300_000),
  sample(fromNpm('echarts@5.5.1'), /dist\/echarts\.min\.js$/, raw, 500_000),
]

const code = [
  sample(go, /\.go$/, raw, 1_500_000),
  sample(dashscope, /\.py$/, raw, 700_000),
  sample(npmSource, /\.js$/, raw, 1_200_000),
  sample(npmSource, /package\.json$/, raw, 300_000),
  sample(bootstrap, /\.scss$/, raw, 150_000),
]

const other = [
  ...messagesIn('ar', ARABIC),
  handbookIn('ar-MA', ARABIC),
  ...inEachLanguage(handbook, '.*html$', paragraphs, 500_000),
  ...inEachLanguage(gnomeHelp, '.*page$', paragraphs, 300_000),
  ...inEachLanguage(freeciv, 'LC_MESSAGES/.*mo$', catalogue, 400_000, /US/),
  ...inEachLanguage(gtk, 'LC_MESSAGES/.*mo$', catalogue, 100_000, /US/),
  ...['ja=0.5.0.0.20221215+dfsg-1', 'ru=4.18.1-1', 'de=4.18.1-1', 'fr=4.18.1-1', 'pl=1:4.18.1-1'].map((version) =>
    sample(fromDebian(`manpages-${version}`), /man\/.*\/man[157]\//, manual, 400_000),
  ),
  ...['=1:1.99.1-7.3', '-ru=1.52-3.1', '-de=0.35-1'].map((version) =>
    sample(fromDebian(`fortunes${version}`), /games\/fortunes\/.*u8$/, fortunes, 600_000),
  ),
  sample(fromDebian('debian-faq-ko=11.1'), /html$/, translated(paragraphs, /[가-힣]/), 200_000),
  chineseQuotations((quotation) => !quotation.includes('Debian')),
  sample(verse, /fortunes\/(tang300|song100)$/, fortunes, 200_000),
  sample(go, /(go\.sum|\.s|\.c|\.bash|\.txt)$/, raw, 400_000),
  sample(handbook, /en-US\/.*html$/, raw, 200_000),
  sample(npmSource, /\.md$/, raw, 1_000_000),
  sample(fromNpm('element-ui@2.15.14'), /CHANGELOG\.(zh-CN|en-US)\.md$/, raw, 200_000),
  sample(datasets, /data\/.*\.[ct]sv$/, raw, 600_000),
  sample(datasets, /data\/.*\.json$/, raw, 700_000),
  sample(datasets, /parquet$/, encoded('hex', 64), 150_000),
  sample(datasets, /png$/, encoded('hex', 4000), 100_000),
  sample(gnomeHelp, /\/C\/.*png$/, encoded('base64', 76), 150_000),
  sample(handbook, /en-US\/.*png$/, encoded('base64', 4000), 150_000),
  ...generated(),
]

/** By kind, since the counts of some kinds are scaled. */
export const TEXTS = { vietnamese, turkish, thai: messagesIn('th', THAI), chinese, minified, packed, code, other }
