// Gives each tool its card in the chat.
import type { ClientContext } from '../host'
import { NAMESPACE } from '../words'
import { Card } from './Card'

const SLOT = 'tool.call.toolview'
const TOOLS = ['count_tokens', 'split_text', 'extract_section', 'split_by_headings', 'budget_overview', 'find_passages']

export function addCards(ctx: ClientContext): void {
  for (const key of TOOLS)
    ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, key, locale: NAMESPACE }, Card))
}
