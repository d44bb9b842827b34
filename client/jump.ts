// Scrolls the chat to a turn. dsh has no API for this, so it goes by the marks in the page, which may change.

/** Gives false if the turn is not in the page. Older messages are never loaded for it. */
export function jumpToTurn(turn: number): boolean {
  const marks = [
    `[data-chat-turn="${turn}"]`,
    `[data-chat-flow-key*=":assistant-step${turn}:"]`,
    // A failed turn has no reply, only its end.
    `[data-chat-flow-key$=":turn-tail${turn}"]`,
    `[data-turn-tail="${turn}"]`,
  ]
  const found = marks
    .flatMap((mark) => [...document.querySelectorAll(mark)])
    .find((element) => element.getClientRects().length > 0)
  found?.scrollIntoView({ block: 'start' })
  return found !== undefined
}
