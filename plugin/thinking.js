'use strict'
// `dsh-token-native/thinking`: registers the `thinkingStats` projection. If `view` or a check of its result throws,
// dsh shows no chat history at all, and if `apply` does, other projections miss the event. So neither ever throws.
const { binding } = require('../native/binding')
const { applyThinking, estimatorIn, initThinking, viewThinking } = require('../native/thinking')

/** @import { ThinkingState } from '..' */

/**
 * Raise a counter's version whenever its fold or its state changes: dsh then drops its checkpoints and folds the logs
 * again. It does not do so for a change of config, so the two must never share a number.
 */
const STATE_VERSIONS = { classic: 1001, calibrated: 2002 }

/**
 * A full check takes far longer than a step of the fold, and dsh asks for one at every step. So a value is checked
 * only if it is not known to be sound, as whatever we make from a sound state is.
 * @param {string} what
 * @param {(json: string) => boolean} isValid
 */
function schemaOf(what, isValid) {
  const sound = new WeakSet()
  /** @type {<T extends object>(value: T) => T} */
  const trust = (value) => (sound.add(value), value)
  /** @type {<T extends object>(value: T) => T} */
  const parse = (value) => {
    if (sound.has(value)) return value
    if (!isValid(JSON.stringify(value) ?? '')) throw new TypeError(`not a thinkingStats ${what}`)
    return trust(value)
  }
  return { parse, trust, isTrusted: (/** @type {object} */ value) => sound.has(value) }
}
const stateSchema = schemaOf('state', (json) => binding().isThinkingState(json))
const viewSchema = schemaOf('view', (json) => binding().isThinkingView(json))

/** @type {typeof applyThinking} */
function apply(state, event) {
  try {
    const next = applyThinking(state, event)
    return next !== state && stateSchema.isTrusted(state) ? stateSchema.trust(next) : next
  } catch {
    return state
  }
}

/** @param {keyof typeof STATE_VERSIONS} counter */
function definitionFor(counter) {
  /** @type {(header?: unknown, inheritedEventCount?: number) => ThinkingState} */
  const init = (_header, inherited = 0) =>
    stateSchema.trust(initThinking(Number.isInteger(inherited) && inherited > 0 ? inherited : 0, { counter }))

  /**
   * dsh 0.1.0 restores a checkpoint without checking it. A damaged one shows nothing, which beats a wrong total.
   * @param {ThinkingState} state
   */
  function view(state) {
    try {
      return viewSchema.trust(viewThinking(stateSchema.parse(state)))
    } catch {
      return viewThinking(init())
    }
  }

  return {
    key: 'thinkingStats',
    stateVersion: STATE_VERSIONS[counter],
    init,
    apply,
    // dsh 0.1.0 reads these two,
    schema: viewSchema,
    view,
    // and later versions these. Those that know `summary` then keep the view out of their lists of sessions.
    stateSchema,
    wire: { viewSchema, view, summary: false },
  }
}

exports.name = 'dsh-token-native-thinking'
exports.inject = ['sessionProjections']

/**
 * A missing binary, a wrong config, or another plugin that has the key costs the readout and never stops dsh.
 * @type {(ctx: import('./types').Context, config?: unknown) => Promise<void>}
 */
exports.apply = async (ctx, config) => {
  try {
    binding()
    await ctx.sessionProjections.register(definitionFor(estimatorIn(config ?? undefined)))
  } catch (error) {
    ctx.logger?.warn(`dsh-token-native/thinking: ${/** @type {Error} */ (error).message}`)
  }
}
