'use strict'
// `thinking`: one session as the browser shows it, or a list of sessions.
const { runJob } = require('../native/jobs')
const { defaultHome } = require('../native/thinking')
const { branch, localTime } = require('../report/usage')
const { shortId } = require('../report/usage-figures')
const { note, title } = require('../report/lines')
const thinking = require('../report/thinking')
const thinkingWords = require('../report/thinking-words')
const { printJson, printReport, withProgress } = require('./output')
const { estimatorOf, reportFailures } = require('./sessions')

/** @import { Block, Words } from '../report/types' */
/** @import { Translate } from '../report/thinking' */

/** @type {(session: import('../native/generated/sessions').Session, t: Translate) => Block[]} */
function sessionReport({ view, title: name, id }, t) {
  const { totals } = view
  const facts = thinking.facts(totals, t).map(({ label, value = '' }) => ({ lead: '', cells: [label, value] }))
  const models = thinking.modelRows(view, t).map((row) => ({ lead: '- ', ...row }))
  const turns = view.turns.map((row) => ({
    lead: '',
    cells: thinking.turnCells(row, view, t),
    share: thinking.fraction(row[1], row[4]),
  }))
  return [
    title(`${t('title')}: ${thinking.tokensText(totals.thinking, totals.folded > 0, t)} · ${name ?? id}`),
    { columns: 'lr', rows: facts },
    thinking
      .scope(view, t)
      .map(({ label }) => label)
      .join(' '),
    ...(models.length > 0 ? ['', title(t('models')), { columns: 'errr', rows: models }] : []),
    ...(turns.length > 0
      ? [
          '',
          title(t('perTurn')),
          { columns: 'rrrler', header: thinking.COLUMNS.map((key) => t(key)), rows: turns.reverse() },
        ]
      : []),
  ]
}

/** @type {(list: import('../native/generated/sessions').SessionList, path: string, words: Words, t: Translate) => Block[]} */
function listReport({ sessions, totals: all }, path, words, t) {
  /** @type {(when: string, name: string, id: string, totals: import('..').ThinkingTotals) => import('../report/types').Row} */
  const row = (when, name, id, totals) => {
    const [amount = '', share = ''] = totals.thinking > 0 ? thinking.headline(totals, t) : ['—', '—']
    const cells = [when, name, id, amount, share, thinking.reasoningTurnsText(totals, t)]
    return { lead: '', cells, share: thinking.fraction(totals.thinking, totals.output) }
  }
  const rows = sessions.map(({ createdAt, depth, title: name, id, totals }) =>
    row(localTime(createdAt), `${branch(depth)}${name ?? words.untitled}`, shortId(id), totals),
  )
  const heading = title(words.sessions(sessions.length, path))
  if (rows.length === 0) return [heading]
  return [heading, { columns: 'lelrrr', rows: [...rows, row('', words.total, '', all)] }, note(words.sessionHint)]
}

/** @type {import('./types').Run} */
exports.run = async ({ paths: [named], flags }, voice) => {
  const home = defaultHome()
  const request = { path: named, home, estimator: estimatorOf(flags) }
  const answer = await withProgress(voice, (onProgress) => runJob('thinking', request, { onProgress }))
  /** @type {Translate} */
  const t = (key, values = {}) =>
    thinkingWords[voice.locale][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]))
  if (flags.json) printJson([answer])
  else printReport('view' in answer ? sessionReport(answer, t) : listReport(answer, named ?? home, voice.words, t))
  return reportFailures('failures' in answer ? answer.failures : [], voice)
}
