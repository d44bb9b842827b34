// Units that, repeated, make naive counters, splitters and parsers quadratic.

export const HOSTILE = {
  'one letter': 'q',
  'equals signs': '=',
  spaces: ' ',
  newlines: '\n',
  Han: '山',
  'combining marks': '\u0301',
  flags: '🇳🇴',
  'full stops': '. ',
  quotes: '> ',
  fences: '```\n',
  headings: '# a\n',
  brackets: '[',
  'nested brackets': '[a](<b',
}
