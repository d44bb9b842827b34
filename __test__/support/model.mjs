// A stand-in for DeepSeek's chat endpoint, on loopback. The newest user message picks the reply by a word in braces.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** 40 Latin characters and 10 Han: 20 tokens by the thinking rule. */
const THOUGHT = 'Weigh both routes, then pick the better.先比较两条路线再决定'
const SCRIPT = /\{(counted|uncounted|plain|fail|retry|hang|call)\}(.*)/s

const bill = (output, reasoning) => ({
  prompt_tokens: 1000,
  prompt_cache_hit_tokens: 800,
  prompt_cache_miss_tokens: 200,
  completion_tokens: output,
  ...(reasoning && { completion_tokens_details: { reasoning_tokens: reasoning } }),
})
const textOf = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text).join('') : (content ?? ''))

function stream(response, deltas, usage) {
  const finish_reason = deltas.some((delta) => delta.tool_calls) ? 'tool_calls' : 'stop'
  const chunks = deltas.map((delta) => ({ choices: [{ index: 0, delta }] }))
  if (usage) chunks.push({ choices: [{ index: 0, delta: {}, finish_reason }] }, { choices: [], usage })
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const chunk of chunks) response.write(`data: ${JSON.stringify(chunk)}\n\n`)
  if (usage) response.end('data: [DONE]\n\n')
}

export async function startModel() {
  const requests = []
  const retried = new Set()
  const thought = { reasoning_content: THOUGHT }
  const answer = { content: 'The coast road is shorter.' }

  const server = createServer(async (request, response) => {
    const refuse = (status) => response.writeHead(status).end('{"error":{"message":"refused by the mock"}}')
    if (!request.url.endsWith('/chat/completions')) return refuse(404)
    const body = await json(request)
    if (request.headers['x-deepseek-harness-compact'])
      return stream(response, [thought, { content: 'A summary.' }], bill(77, 70))
    if (!body.tools?.length) return stream(response, [{ content: 'Route planning' }], bill(3))
    requests.push(body)

    const asked = body.messages.findLastIndex((message) => message.role === 'user' && SCRIPT.test(textOf(message)))
    const [, script, rest] = SCRIPT.exec(textOf(body.messages[asked] ?? {})) ?? []
    if (script === 'fail') return refuse(400)
    if (script === 'retry' && !retried.has(asked)) return retried.add(asked) && refuse(503)
    if (script === 'hang') return stream(response, [thought])
    if (script === 'plain') return stream(response, [answer], bill(20))
    if (script === 'uncounted') return stream(response, [thought, answer], bill(80))
    if (script === 'call' && !body.messages.slice(asked).some((message) => message.role === 'tool')) {
      const tool_calls = JSON.parse(rest).map(([name, args], index) => ({
        index,
        id: `call_${requests.length}_${index}`,
        type: 'function',
        function: { name, arguments: JSON.stringify(args) },
      }))
      return stream(response, [thought, { tool_calls }], bill(50, 40))
    }
    stream(response, [thought, answer], bill(120, 100))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** What the tools told the model, in the newest request. */
    toolResults: () =>
      requests
        .at(-1)
        .messages.filter((message) => message.role === 'tool')
        .map(textOf),
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
