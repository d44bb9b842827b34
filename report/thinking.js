'use strict'
// A thinking view as labelled figures, which the browser and the terminal each draw in their own way.
const { compact, marked, percent, ratio } = require('./figures')

/** @import { ThinkingRow, ThinkingTotals, ThinkingView } from '..' */
/** @typedef {keyof typeof import('./thinking-words').en} Key */
/** @typedef {(key: Key, values?: Record<string, string | number>) => string} Translate */
/** @typedef {{ label: string, value?: string, help: Key }} Fact */

const NOTHING = '—'
/** @type {Key[]} */
const COLUMNS = ['columnTurn', 'columnThinking', 'columnOutput', 'columnSource', 'columnModel', 'columnShare']

/** @type {(part: number, whole: number) => number} */
const fraction = (part, whole) => Math.min(1, ratio(part, whole))
/** @type {(part: number, whole: number, estimated: boolean) => string} */
const share = (part, whole, estimated) => marked(percent(fraction(part, whole)), estimated)
/** @type {(count: number, t: Translate, shown?: string) => string} */
const turnsText = (count, t, shown = String(count)) => t(count === 1 ? 'turn' : 'turns', { count: shown })
/** @type {(count: number, estimated: boolean, t: Translate) => string} */
const tokensText = (count, estimated, t) => t('tok', { count: marked(compact(count), estimated) })
/** @type {(totals: ThinkingTotals, t: Translate) => string} */
const reasoningTurnsText = ({ reasoningTurns, turns }, t) => turnsText(turns, t, `${reasoningTurns} / ${turns}`)

/**
 * `37.2K · 70.7% · 4 / 6 turns`, in parts. The turns are named only when some did not think.
 * @type {(totals: ThinkingTotals, t: Translate) => string[]}
 */
function headline(totals, t) {
  const { thinking, output, folded, reasoningTurns, turns } = totals
  const parts = [marked(compact(thinking), folded > 0), share(thinking, output, folded > 0)]
  return reasoningTurns < turns ? [...parts, reasoningTurnsText(totals, t)] : parts
}

/** @type {(totals: ThinkingTotals, t: Translate) => Fact[]} */
function facts(totals, t) {
  const { thinking, folded, foldedTurns } = totals
  /** @type {(key: 'ofOutput' | 'ofTotal', base: number) => Fact} */
  const shareOf = (key, base) => ({
    label: t(key, { base: tokensText(base, false, t) }),
    value: share(thinking, base, folded > 0),
    help: `${key}Help`,
  })
  const all = [shareOf('ofOutput', totals.output), shareOf('ofTotal', totals.total)]
  if (totals.turns > 0)
    all.push({ label: t('reasoningTurns'), value: reasoningTurnsText(totals, t), help: 'reasoningTurnsHelp' })
  if (folded > 0) {
    all.push({
      label: t('uncounted'),
      value: `${turnsText(foldedTurns, t)} · ${tokensText(folded, true, t)}`,
      help: 'uncountedHelp',
    })
    all.push({ label: t('estimate', { amount: tokensText(folded, false, t) }), help: 'estimateHelp' })
  }
  return all
}

/** @type {(row: ThinkingRow) => boolean} */
const hasMessage = ([, , , , output, labels]) => output > 0 || labels.length > 0

/** @type {(row: ThinkingRow, view: ThinkingView) => boolean} */
const isAwaitingReply = (row, view) => view.running && row[0] === view.asOfTurn && !hasMessage(row)

/**
 * What the figures cover, a sentence at a time.
 * @type {(view: ThinkingView, t: Translate) => Fact[]}
 */
function scope(view, t) {
  const { totals, turns: rows } = view
  const newest = rows.at(-1)
  const noReply = totals.turns - totals.settledTurns - (newest && isAwaitingReply(newest, view) ? 1 : 0)
  /** @type {Fact[]} */
  const all = [
    { label: t(view.whole ? 'scope' : 'scopeOwn', { turns: turnsText(totals.turns, t) }), help: 'scopeHelp' },
  ]
  if (noReply > 0) all.push({ label: t('noReply', { turns: turnsText(noReply, t) }), help: 'noReplyHelp' })
  if (!view.whole) all.push({ label: t('inherited'), help: 'inheritedHelp' })
  if (rows.length < view.turnCount) all.push({ label: t('capped', { count: rows.length }), help: 'cappedHelp' })
  return all
}

/**
 * A turn's cells, in the order of {@link COLUMNS}.
 * @type {(row: ThinkingRow, view: ThinkingView, t: Translate) => string[]}
 */
function turnCells(row, view, t) {
  const [turn, thinking, reported, folded, output, labels] = row
  const source = reported && folded ? 'mixed' : reported ? 'reported' : folded ? 'estimated' : 'none'
  return [
    String(turn),
    thinking ? marked(compact(thinking), folded > 0) : NOTHING,
    hasMessage(row) ? compact(output) : NOTHING,
    t(isAwaitingReply(row, view) ? 'running' : source),
    labels.map((index) => view.labels[index]).join(', ') || NOTHING,
    thinking ? share(thinking, output, folded > 0) : NOTHING,
  ]
}

/**
 * Each model's name, thinking, share of its output and turns, the largest first.
 * @type {(view: ThinkingView, t: Translate) => { cells: string[], share: number }[]}
 */
function modelRows(view, t) {
  // A model's figure is exact only if the listed rows hold every estimate and none of those is its own.
  const estimates = view.turns.filter(([, , , folded]) => folded > 0)
  const isEstimated = (/** @type {string} */ label) =>
    estimates.length < view.totals.foldedTurns ||
    estimates.some((row) => row[5].some((index) => view.labels[index] === label))
  return [...view.models]
    .sort((a, b) => b.thinking - a.thinking)
    .map(({ label, thinking, output, turns }) => {
      const estimated = thinking > 0 && isEstimated(label)
      const cells = [label, tokensText(thinking, estimated, t), share(thinking, output, estimated), turnsText(turns, t)]
      return { cells, share: fraction(thinking, output) }
    })
}

module.exports = { COLUMNS, facts, fraction, headline, modelRows, reasoningTurnsText, scope, tokensText, turnCells }
