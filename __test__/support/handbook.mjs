// A small project with enough in it for the cards to be worth looking at.
const SENTENCE = 'Let the kiln cool with the door shut, and note the cone and the hour in the log. '
const section = (heading, sentences) => `${heading}\n\n${SENTENCE.repeat(sentences).trim()}\n`

const MANUAL = [
  ['# Kiln manual', 2],
  ['## Installing', 6],
  ['### Power', 22],
  ['### Ventilation', 14],
  ['## Firing', 9],
  ['### Bisque', 40],
  ['### Glaze', 64],
  ['## Cleaning', 3],
  ['## Faults', 31],
]

export const HANDBOOK = {
  'manual.md': MANUAL.map((parts) => section(...parts)).join('\n'),
  'docs/glazes/celadon.md': section('# Celadon', 210),
  'docs/glazes/tenmoku.md': section('# Tenmoku', 120),
  'docs/safety.md': section('# Safety', 70),
  'logs/firings.csv': `date,cone,hours\n${'2026-03-14,6,11.5\n'.repeat(520)}`,
  'logs/photo.bin': '\0',
}
