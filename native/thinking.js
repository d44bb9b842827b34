'use strict'
// The library's functions on a session's events and logs.
const check = require('./arguments')
const { binding } = require('./binding')
const { runJob } = require('./jobs')

/** @type {typeof import('..').initThinking} */
exports.initThinking = (inheritedEventCount = 0) =>
  binding().initThinking(check.whole('inheritedEventCount', inheritedEventCount, 0))

/** @type {typeof import('..').applyThinking} */
exports.applyThinking = (state, event) => {
  let type
  try {
    type = /** @type {{ type: unknown }} */ (event).type
  } catch {
    return state
  }
  // Nearly every event is a stream chunk, and this comparison costs a hundredth of a call into the addon.
  return type === 'assistant/message' || type === 'turn/start' || type === 'turn/end'
    ? binding().applyThinking(state, event)
    : state
}

/** @type {typeof import('..').viewThinking} */
exports.viewThinking = (state) => binding().viewThinking(state)

/** @type {typeof import('..').foldSessionLog} */
exports.foldSessionLog = async (path) => (await runJob('log', { path: check.string('path', path) })).view
