// Our tools as dsh calls them: `execute`, then `render`.
import { apply } from '../plugin/tools.js'
import { FOLDER } from './corpus.mjs'

/** @type {(counter: string) => (name: string, args: object, signal?: AbortSignal) => Promise<string>} */
export function toolsWith(counter) {
  const tools = new Map()
  const register = (/** @type {{ name: string }} */ tool) => tools.set(tool.name, tool)
  const ctx = /** @type {any} */ ({ tools: { register }, get() {}, on() {} })
  apply(ctx, { counter, locale: 'en' })
  return async (name, args, signal) => {
    const { execute, output } = tools.get(name)
    return output.render(args, await execute(args, { signal, agent: { session: { header: { cwd: FOLDER } } } }))[0].text
  }
}
