// Bills the mock model's requests as a provider would, by DeepSeek's tokenizer, and notes what each token was for.
import { countTokens, loadTokenizer } from '../../index.js'
import { DEEPSEEK, tokenizerFile } from '../../scripts/tokenizers.mjs'

const tokenizer = await loadTokenizer(await tokenizerFile(DEEPSEEK))

/** Tool calls in markup like DeepSeek's. `§` stands for a special token that this tokenizer is too old to have. */
function markupOf(calls) {
  const parameter = ([name, value]) =>
    `<§parameter name="${name}" string="${typeof value === 'string'}">${value}</§parameter>\n`
  const invoke = ({ name, input }) =>
    `<§invoke name="${name}">\n${Object.entries(input).map(parameter).join('')}</§invoke>\n`
  return calls.length > 0 ? `\n\n<§function_calls>\n${calls.map(invoke).join('')}</§function_calls>` : ''
}

const blocksOf = (content) => (Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' }])
const textOf = (content) =>
  blocksOf(content)
    .map((block) => block.text ?? block.thinking ?? '')
    .join('')

/** An assistant message's calls, in either protocol. */
const callsOf = ({ content, tool_calls = [] }) => [
  ...blocksOf(content).filter((block) => block.type === 'tool_use'),
  ...tool_calls.map(({ id, function: call }) => ({ id, name: call.name, input: JSON.parse(call.arguments) })),
]

/** A request's texts in order, each with its `row` or else the `call` whose result it is. */
function partsOf({ system, tools, messages }, rowOfUserText) {
  const calls = new Map(messages.flatMap(callsOf).map((call) => [call.id, call]))
  const ofMessage = (message) => {
    const { role, content, reasoning_content = '' } = message
    if (role === 'system') return { row: '(system)', text: textOf(content) }
    if (role === 'assistant')
      return { row: '(assistant)', text: reasoning_content + textOf(content) + markupOf(callsOf(message)) }
    if (role === 'tool') return { call: calls.get(message.tool_call_id), text: textOf(content) }
    return blocksOf(content).map((block) =>
      block.type === 'tool_result'
        ? { call: calls.get(block.tool_use_id), text: textOf(block.content) }
        : { row: rowOfUserText(block.text), text: block.text },
    )
  }
  return [
    { row: '(schemas)', text: JSON.stringify(tools ?? []) },
    { row: '(system)', text: textOf(system) },
    ...messages.flatMap(ofMessage),
  ]
}

/**
 * Gives the function for the model's `billWith`, and every part that it has billed, with its `tokens`.
 * The cache holds any start of a request that an earlier one had too.
 */
export function realBilling(rowOfUserText) {
  const [billed, cache] = [[], new Map()]
  function bill(body) {
    const sums = { fresh: 0, cached: 0 }
    let known = cache
    for (const part of partsOf(body, rowOfUserText)) {
      const [tokens, isCached] = [countTokens(part.text, tokenizer), known.has(part.text)]
      if (!isCached) known.set(part.text, new Map())
      known = known.get(part.text)
      sums[isCached ? 'cached' : 'fresh'] += tokens
      billed.push({ ...part, tokens })
    }
    return sums
  }
  return { bill, billed }
}
