'use strict'
// `dsh-token-native/thinking`: registers the `thinkingStats` projection. If `view` or a check of its result throws,
// dsh shows no chat history at all, and if `apply` does, other projections miss the event. So neither ever throws.
const { applyThinking, initThinking, viewThinking } = require('..')
const { binding } = require('../native/binding')

/** Raise it whenever the fold or its state changes: dsh then drops its checkpoints and folds the logs again. */
const STATE_VERSION = 1000

/** @type {(what: string, isValid: (json: string) => boolean) => { parse<T>(value: T): T }} */
const schemaOf = (what, isValid) => ({
  parse(value) {
    if (!isValid(JSON.stringify(value) ?? '')) throw new TypeError(`not a thinkingStats ${what}`)
    return value
  },
})
const stateSchema = schemaOf('state', (json) => binding().isThinkingState(json))
const viewSchema = schemaOf('view', (json) => binding().isThinkingView(json))

/**
 * dsh 0.1.0 restores a checkpoint without checking it. A damaged one shows nothing, which beats a wrong total.
 * @param {import('..').ThinkingState} state
 */
function view(state) {
  try {
    return viewSchema.parse(viewThinking(state))
  } catch {
    return viewThinking(initThinking())
  }
}

const definition = {
  key: 'thinkingStats',
  stateVersion: STATE_VERSION,
  /** @type {(header?: unknown, inheritedEventCount?: number) => import('..').ThinkingState} */
  init: (_header, inherited = 0) => initThinking(Number.isInteger(inherited) && inherited > 0 ? inherited : 0),
  /** @type {typeof applyThinking} */
  apply(state, event) {
    try {
      return applyThinking(state, event)
    } catch {
      return state
    }
  },
  // dsh 0.1.0 reads these two,
  schema: viewSchema,
  view,
  // and later versions these. Those that know `summary` then keep the view out of their lists of sessions.
  stateSchema,
  wire: { viewSchema, view, summary: false },
}

exports.name = 'dsh-token-native-thinking'
exports.inject = ['sessionProjections']

/**
 * A missing binary, or another plugin that has the key, costs the readout and never stops dsh.
 * @param {import('./types').Context} ctx
 */
exports.apply = async (ctx) => {
  try {
    binding()
    await ctx.sessionProjections.register(definition)
  } catch (error) {
    ctx.logger?.warn(/** @type {Error} */ (error).message)
  }
}
