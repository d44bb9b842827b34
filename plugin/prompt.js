'use strict'
// Tells the model when our tools beat its host's own. It is in English, as dsh's prompt is, and it never changes, since
// that would spoil the provider's cache of the prompt.

const ADVICE =
  'To learn where or how something is done in code or documents, call find_passages first: one call returns the best ' +
  'passages with their lines, in place of grep and then read. Use grep for every occurrence of an exact string. ' +
  'For one function or section of a long file, call extract_section rather than page through it with read. ' +
  'Both open PDF, Office, EPUB and notebook files.'
const ADVICE_IN_DSH = `${ADVICE} Text files that they show count as read, so you can edit next.`

/** In dsh 0.2, just after what the prompt says of `read`. */
const ORDER = 1150

/**
 * Whether an agent has our tools. A preset may have taken them away.
 * @type {(ctx: import('./types').Context, agent: unknown) => boolean}
 */
const hasOurTools = (ctx, agent) => ctx.tools.get('extract_section', agent) !== undefined

/** @param {import('./types').Context} ctx */
function addAdvice(ctx) {
  /** @param {{ scope?: unknown }} assembly */
  const text = ({ scope }) => (hasOurTools(ctx, scope) ? ADVICE_IN_DSH : '')
  ctx.inject(['systemPrompt'], ({ systemPrompt }) => {
    systemPrompt.section?.({ name: 'tool:token-native', order: ORDER, text })
  })
}

module.exports = { addAdvice, ADVICE, ADVICE_IN_DSH, hasOurTools }
