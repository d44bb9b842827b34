// Our tools as dsh calls them: `execute`, then `render`.
import { apply } from '../plugin/tools.js'
import { FOLDER } from './corpus.mjs'

/** @type {(cwd: string, counter: string) => (name: string, args: object, signal?: AbortSignal) => Promise<{ text: string, value: any }>} */
export function toolsAt(cwd, counter) {
  const tools = new Map()
  const register = (/** @type {{ name: string }} */ tool) => tools.set(tool.name, tool)
  const ctx = /** @type {any} */ ({ tools: { register }, get() {}, on() {}, inject() {} })
  apply(ctx, { counter, locale: 'en' })
  return async (name, args, signal) => {
    const { execute, output } = tools.get(name)
    const value = await execute(args, { signal, agent: { session: { header: { cwd } } } })
    return { text: output.render(args, value)[0].text, value }
  }
}

/** What the model reads, in the benchmark's folder. @type {(counter: string) => (name: string, args: object, signal?: AbortSignal) => Promise<string>} */
export function toolsWith(counter) {
  const call = toolsAt(FOLDER, counter)
  return async (name, args, signal) => (await call(name, args, signal)).text
}
