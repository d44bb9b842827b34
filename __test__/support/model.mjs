// A stand-in for DeepSeek's endpoints, on loopback: chat completions for dsh 0.1 and Messages for dsh 0.2.
// The newest word in braces that the user wrote picks the reply:
//
//   {counted}    thinks and answers; the default. Only chat completions can bill the thinking apart
//   {uncounted}  the same, and the bill never does
//   {plain}      answers without thinking
//   {call}[…]    makes the calls of each list that follows, one list a step, and then answers; see `calling`
//   {fail}       is refused            {retry}   is refused once
//   {hang}       thinks and stalls     {silent}  stalls before it sends anything
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const THOUGHT = 'Weigh both routes, then pick the better.先比较两条路线再决定'
const ANSWER = 'The coast road is shorter.'
const SCRIPT = /\{(counted|uncounted|plain|fail|retry|hang|silent|call)\}(.*)/g
/** The input that every request is billed, unless a test says otherwise. */
const FLAT_BILL = { fresh: 200, cached: 800 }

/** In a call's arguments, stands for the file to which dsh spilled an earlier result. */
export const SPILLED = '<spilled>'

/** A prompt that makes the model call these tools at once. Each is `[name, arguments]`. */
export const calling = (...calls) => callingInSteps(calls)
/** The same, with a list of calls for each step. */
export const callingInSteps = (...steps) => `{call}${steps.map((calls) => JSON.stringify(calls)).join(' then ')}`

/** A reply as server-sent events. One with no `output`, which is its bill, is left unfinished. */
function chatEvents({ thought, text, calls = [], output, reasoning }, { fresh, cached }) {
  const choice = (delta, finish_reason) => ({ choices: [{ index: 0, delta, finish_reason }] })
  const tool_calls = calls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }))
  const deltas = [thought && { reasoning_content: thought }, text && { content: text }, calls[0] && { tool_calls }]
  const usage = {
    prompt_tokens: fresh + cached,
    prompt_cache_hit_tokens: cached,
    prompt_cache_miss_tokens: fresh,
    completion_tokens: output,
    ...(reasoning && { completion_tokens_details: { reasoning_tokens: reasoning } }),
  }
  const chunks = deltas.filter(Boolean).map((delta) => choice(delta))
  if (output) chunks.push(choice({}, calls[0] ? 'tool_calls' : 'stop'), { choices: [], usage })
  return [...chunks.map((chunk) => JSON.stringify(chunk)), ...(output ? ['[DONE]'] : [])].map((data) => `data: ${data}`)
}

function messagesEvents({ thought, text, calls = [], output }, { fresh, cached }) {
  const blocks = [
    thought && { opening: { type: 'thinking', thinking: '' }, delta: { type: 'thinking_delta', thinking: thought } },
    text && { opening: { type: 'text', text: '' }, delta: { type: 'text_delta', text } },
    ...calls.map(({ id, name, input }) => ({
      opening: { type: 'tool_use', id, name, input: {} },
      delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    })),
  ].filter(Boolean)
  const events = [
    { type: 'message_start', message: { role: 'assistant', content: [], usage: {} } },
    ...blocks.flatMap(({ opening, delta }, index) => [
      { type: 'content_block_start', index, content_block: opening },
      { type: 'content_block_delta', index, delta },
      ...(output ? [{ type: 'content_block_stop', index }] : []),
    ]),
  ]
  const usage = { input_tokens: fresh, cache_read_input_tokens: cached, output_tokens: output }
  const delta = { stop_reason: calls[0] ? 'tool_use' : 'end_turn' }
  if (output) events.push({ type: 'message_delta', delta, usage }, { type: 'message_stop' })
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}`)
}

const PROTOCOLS = { completions: chatEvents, messages: messagesEvents }

const partsOf = ({ content }) => (Array.isArray(content) ? content : [{ text: content ?? '' }])
const textOf = (message) =>
  partsOf(message)
    .flatMap((part) => part.text ?? [])
    .join('\n')
/** Messages joins a failed turn's question to the next one, so one message may hold two scripts. */
const scriptOf = (message) => message?.role === 'user' && [...textOf(message).matchAll(SCRIPT)].at(-1)
const resultsOf = (message) =>
  message.role === 'tool' ? [message] : partsOf(message).filter((part) => part.type === 'tool_result')

export async function startModel() {
  const requests = []
  const retried = new Set()
  const hubRequests = []
  const planned = []
  let held, bill, replier
  /** What the tools told the model, in the newest request. */
  const toolResults = () => requests.at(-1).messages.flatMap(resultsOf).map(textOf)

  /** A reply, the status of a refusal, or nothing. */
  function replyTo(body, headers) {
    if (headers['x-deepseek-harness-compact'])
      return { thought: THOUGHT, text: 'A summary.', output: 77, reasoning: 70 }
    if (!body.tools?.length) return { text: 'Route planning', output: 3 }
    requests.push(body)
    if (planned.length > 0) return planned.shift()
    if (replier) return replier(body)

    const asked = body.messages.findLastIndex(scriptOf)
    const [, script, rest] = scriptOf(body.messages[asked]) || []
    if (script === 'fail') return 400
    if (script === 'retry' && !retried.has(asked)) return retried.add(asked) && 503
    if (script === 'silent') return undefined
    if (script === 'hang') return { thought: THOUGHT }
    if (script === 'plain') return { text: ANSWER, output: 20 }
    if (script === 'uncounted') return { thought: THOUGHT, text: ANSWER, output: 80 }
    const step = body.messages.slice(asked).filter((message) => message.role === 'assistant').length
    const spilled = /\S+dsh-spill\S+\.txt/.exec(toolResults().join('\n'))?.[0]
    const withSpilled = (_key, value) => (value === SPILLED ? spilled : value)
    const wanted = script === 'call' && JSON.parse(`[${rest.replaceAll(']] then [[', ']],[[')}]`, withSpilled)[step]
    if (!wanted) return { thought: THOUGHT, text: ANSWER, output: 120, reasoning: 100 }
    const calls = wanted.map(([name, input], index) => ({ id: `call_${requests.length}_${index}`, name, input }))
    return { thought: THOUGHT, calls, output: 50, reasoning: 40 }
  }

  const server = createServer(async (request, response) => {
    const eventsOf = PROTOCOLS[request.url.split('/').at(-1)]
    // It also stands in for a hub that never answers.
    if (request.url.startsWith('/hub/')) return void hubRequests.push(request.url)
    const body = eventsOf && (await json(request))
    const reply = body ? replyTo(body, request.headers) : 404
    await held
    if (reply === undefined) return
    if (typeof reply === 'number') return response.writeHead(reply).end('{"error":{"message":"refused by the mock"}}')
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    // A request for a title has no tools, and dsh logs no bill for it.
    const input = bill && body.tools?.length ? bill(body) : FLAT_BILL
    for (const event of eventsOf(reply, input)) response.write(`${event}\n\n`)
    if (reply.output) response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    hubRequests,
    toolResults,
    /** Has the next requests answered with these replies, whatever was asked. */
    plan: (...replies) => planned.push(...replies),
    /** Has every request answered by a function from it to a reply. */
    replyWith: (given) => (replier = given),
    /** Has the input billed by a function from a request to `{ fresh, cached }`. */
    billWith: (given) => (bill = given),
    /** Holds replies back until the function that this gives is called. */
    hold() {
      const { promise, resolve } = Promise.withResolvers()
      held = promise
      return resolve
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
