// Our tools in dsh's own registry, which checks their schemas and values as it does in a real session.
import tools from '../../plugin/tools.js'
import { contextWith } from './dsh.mjs'
import { folderWith } from './files.mjs'

export async function toolsIn(files, config = { counter: 'classic', locale: 'zh' }, plugin = tools) {
  const ctx = await contextWith(['dsh-system-prompt', 'dsh-tools'], plugin, config)
  const root = typeof files === 'string' ? files : folderWith(files)
  const agent = { session: { header: { cwd: root } } }
  async function call(name, args, signal = new AbortController().signal) {
    const { content, value, meta, isError } = await ctx.tools.execute({
      callId: 'call',
      name,
      arguments: args,
      agent,
      signal,
    })
    return { text: content[0].text, value, meta, isError }
  }
  return { ctx, root, call, text: async (name, args) => (await call(name, args)).text }
}
