'use strict'
// A thinking view as labelled figures, which the browser and the terminal each draw in their own way.
const { compact, marked, percent, ratio } = require('./figures')

/** @import { ThinkingRow, ThinkingTotals, ThinkingView } from '..' */
/** @typedef {keyof typeof import('./thinking-words').en} Key */
/** @typedef {(key: Key, values?: Record<string, string | number>) => string} Translate */
/** @typedef {{ label: string, value?: string, exact?: string, help: Key }} Fact `exact` is the label's figure, in full */

const NOTHING = '—'
/** @type {Key[]} */
const COLUMNS = ['columnTurn', 'columnThinking', 'columnOutput', 'columnSource', 'columnModel', 'columnShare']

/** 1,234,567. `toLocaleString` would start `Intl`, which takes milliseconds. @param {number} count */
const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ',')
/** @type {(part: number, whole: number) => number} */
const fraction = (part, whole) => Math.min(1, ratio(part, whole))
/** @type {(part: number, whole: number, estimated: boolean) => string} */
const share = (part, whole, estimated) => marked(percent(fraction(part, whole)), estimated)
/** @type {(count: number, t: Translate, shown?: string) => string} */
const turnsText = (count, t, shown = String(count)) => t(count === 1 ? 'turn' : 'turns', { count: shown })
/** @type {(count: number, estimated: boolean, t: Translate) => string} */
const tokensText = (count, estimated, t) => t('tok', { count: marked(compact(count), estimated) })
/** @type {(count: number, estimated: boolean, t: Translate) => string} */
const exactTokensText = (count, estimated, t) => t('tok', { count: marked(grouped(count), estimated) })
/** @type {(totals: ThinkingTotals, t: Translate) => string} */
const reasoningTurnsText = ({ reasoningTurns, turns }, t) => turnsText(turns, t, `${reasoningTurns} / ${turns}`)

/**
 * `37.2K · 70.7% · 4 / 6 turns`, in parts. The turns are named only when some did not think.
 * @type {(totals: ThinkingTotals, t: Translate) => string[]}
 */
function headline(totals, t) {
  const { thinking, output, folded: estimated, outputEstimated, reasoningTurns, turns } = totals
  const parts = [marked(compact(thinking), estimated > 0), share(thinking, output, estimated > 0 || outputEstimated)]
  return reasoningTurns < turns ? [...parts, reasoningTurnsText(totals, t)] : parts
}

/** @type {(totals: ThinkingTotals, t: Translate) => Fact[]} */
function facts(totals, t) {
  const { thinking, reported, folded: estimated, foldedTurns: estimatedTurns, outputEstimated } = totals
  /** @type {(key: 'ofOutput' | 'ofTotal', base: number) => Fact} */
  const shareOf = (key, base) => ({
    label: t(key, { base: tokensText(base, outputEstimated, t) }),
    value: share(thinking, base, estimated > 0 || outputEstimated),
    exact: exactTokensText(base, outputEstimated, t),
    help: `${key}Help`,
  })
  const all = [shareOf('ofOutput', totals.output), shareOf('ofTotal', totals.total)]
  if (totals.turns > 0)
    all.push({ label: t('reasoningTurns'), value: reasoningTurnsText(totals, t), help: 'reasoningTurnsHelp' })
  // When all of it is estimated, as it usually is, this would only repeat the total.
  if (estimated > 0 && reported > 0) {
    all.push({
      label: t('uncounted'),
      value: `${turnsText(estimatedTurns, t)} · ${tokensText(estimated, true, t)}`,
      help: 'uncountedHelp',
    })
  }
  return all
}

/** @type {(row: ThinkingRow) => boolean} */
const hasMessage = ([, , , , output, labels]) => output > 0 || labels.length > 0

/** @type {(row: ThinkingRow, view: ThinkingView) => boolean} */
const isAwaitingReply = (row, view) => view.running && row[0] === view.asOfTurn && !hasMessage(row)

/**
 * What the figures cover, a sentence at a time. `isFork` is what the page knows of the session: dsh 0.1.0 does not
 * tell the fold, which then cannot leave inherited turns out.
 * @type {(view: ThinkingView, t: Translate, isFork?: boolean) => Fact[]}
 */
function scope(view, t, isFork = false) {
  const { totals, turns: rows } = view
  const newest = rows.at(-1)
  const noReply = totals.turns - totals.settledTurns - (newest && isAwaitingReply(newest, view) ? 1 : 0)
  const extent = !view.whole ? 'scopeOwn' : isFork ? 'scopeWithInherited' : 'scope'
  /** @type {Fact[]} */
  const all = [{ label: t(extent, { turns: turnsText(totals.turns, t) }), help: 'scopeHelp' }]
  if (noReply > 0) all.push({ label: t('noReply', { turns: turnsText(noReply, t) }), help: 'noReplyHelp' })
  if (!view.whole) all.push({ label: t('inherited'), help: 'inheritedHelp' })
  if (totals.folded > 0 || view.models.some((model) => model.outputEstimated))
    all.push({ label: t('estimate'), help: view.counter === 'classic' ? 'classicEstimateHelp' : 'estimateHelp' })
  return all
}

/**
 * A turn's cells, in the order of {@link COLUMNS}.
 * @type {(row: ThinkingRow, view: ThinkingView, t: Translate) => string[]}
 */
function turnCells(row, view, t) {
  const [turn, thinking, reported, estimated, output, labels, outputEstimated = false] = row
  const source = reported && estimated ? 'mixed' : reported ? 'reported' : estimated ? 'estimated' : 'none'
  return [
    String(turn),
    thinking ? marked(compact(thinking), estimated > 0) : NOTHING,
    hasMessage(row) ? marked(compact(output), outputEstimated) : NOTHING,
    t(isAwaitingReply(row, view) ? 'running' : hasMessage(row) ? source : 'unanswered'),
    labels.map((index) => view.labels[index]).join(', ') || NOTHING,
    thinking ? share(thinking, output, estimated > 0 || outputEstimated) : NOTHING,
  ]
}

/**
 * Each model's name, thinking, share of its output and turns, the largest first.
 * @type {(view: ThinkingView, t: Translate) => { cells: string[], share: number }[]}
 */
function modelRows(view, t) {
  return [...view.models]
    .sort((a, b) => b.thinking - a.thinking)
    .map(({ label, thinking, output, turns, thinkingEstimated, outputEstimated }) => {
      const shareText = share(thinking, output, thinkingEstimated || (thinking > 0 && outputEstimated))
      const cells = [label, tokensText(thinking, thinkingEstimated, t), shareText, turnsText(turns, t)]
      return { cells, share: fraction(thinking, output) }
    })
}

module.exports = {
  COLUMNS,
  facts,
  fraction,
  grouped,
  headline,
  modelRows,
  reasoningTurnsText,
  scope,
  tokensText,
  turnCells,
}
