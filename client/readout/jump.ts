// Scrolls the chat to a turn. dsh has no API for this, so it goes by the marks in the page, which may change.
import type { LoadedSession } from '../host'

const ROW = '[data-chat-flow-key]'
/** How long dsh gets to draw the chat, or a page of older messages that has arrived. */
const DRAW_MS = 3000

interface Search {
  /** Tells which conversation is meant, since the page may show several. */
  pill: HTMLElement
  loaded(): LoadedSession | undefined
  signal: AbortSignal
}

const nextFrame = () => new Promise(requestAnimationFrame)

/** Waits until `isDrawn` holds, and gives whether it did in time. */
async function drawn(isDrawn: () => boolean): Promise<boolean> {
  const deadline = performance.now() + DRAW_MS
  while (!isDrawn() && performance.now() < deadline) await nextFrame()
  // dsh restores its own scroll position once it has drawn.
  await nextFrame()
  await nextFrame()
  return isDrawn()
}

/** dsh 0.1.0 names the turn only in the keys of a reply, an error and a turn's end. */
function turnOf({ dataset }: HTMLElement): number {
  return Number(
    dataset.chatTurn ?? /:(?:assistant-step|turn-error|turn-tail)(\d+)/.exec(dataset.chatFlowKey ?? '')?.[1],
  )
}

/** Where `turn` starts among `rows`: at its question, or else after the turn before it. -1 if it has no row. */
function startOf(turn: number, rows: HTMLElement[]): number {
  let index = rows.findIndex((row) => turnOf(row) === turn)
  const startsTurn = (row?: HTMLElement, previous?: HTMLElement) =>
    !row || !previous || row.dataset.chatFlowKind === 'user' || turnOf(previous) < turn
  while (!startsTurn(rows[index], rows[index - 1])) index -= 1
  return index
}

/** Shows the Chat tab, loads older messages as far back as the turn, and scrolls to its start. Gives whether it could. */
export async function jumpToTurn(turn: number, { pill, loaded, signal }: Search): Promise<boolean> {
  const conversation = pill.closest('[data-phase]') ?? document
  const rowsNow = () => [...conversation.querySelectorAll<HTMLElement>(ROW)].filter((row) => !row.closest('[hidden]'))

  const chatTab = conversation.querySelector<HTMLElement>('[role="tablist"] [role="tab"]')
  if (chatTab?.ariaSelected === 'false') {
    chatTab.click()
    await drawn(() => rowsNow().length > 0)
  }
  // The start of a turn is surely loaded once something of an earlier turn is.
  while (!signal.aborted && loaded()?.getSnapshot().hasMore && !rowsNow().some((row) => turnOf(row) < turn)) {
    const rowCount = conversation.querySelectorAll(ROW).length
    await loaded()?.loadOlder()
    if (!(await drawn(() => conversation.querySelectorAll(ROW).length > rowCount))) break
  }

  const rows = rowsNow()
  const start = signal.aborted ? undefined : rows[startOf(turn, rows)]
  start?.scrollIntoView({ block: 'start' })
  return start !== undefined
}
