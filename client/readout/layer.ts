// What the panel and the explanations have in common: they float by a button, and close on Escape or a click elsewhere.
import { type RefObject, useCallback, useEffect, useLayoutEffect, useRef } from 'react'

const MARGIN_PX = 12

/** The open layers, innermost last. Escape closes one at a time. */
const layers: object[] = []

/** Puts `layer` over the middle of `anchor`, or under it if there is more room there, and inside the window. Its CSS margin is the gap. */
function place(layer: HTMLElement, anchor: HTMLElement): void {
  const { left, width, top, bottom } = anchor.getBoundingClientRect()
  const { clientWidth, clientHeight } = document.documentElement
  const above = top >= clientHeight - bottom
  const centred = left + (width - layer.offsetWidth) / 2
  Object.assign(layer.style, {
    left: `${Math.max(MARGIN_PX, Math.min(centred, clientWidth - layer.offsetWidth - MARGIN_PX))}px`,
    top: above ? 'auto' : `${bottom}px`,
    bottom: above ? `${clientHeight - top}px` : 'auto',
    maxHeight: `${(above ? top : clientHeight - bottom) - 2 * MARGIN_PX}px`,
  })
}

/** Gives the ref for the layer's element. */
export function useLayer(anchor: HTMLElement, onClose: () => void): RefObject<HTMLDivElement> {
  const layer = useRef<HTMLDivElement>(null)
  const close = useRef(onClose)
  const follow = useCallback(() => layer.current && place(layer.current, anchor), [anchor])

  useLayoutEffect(() => {
    close.current = onClose
    follow()
  })

  useEffect(() => {
    const onPointer = (event: Event) => {
      // A jump to a turn clicks dsh's Chat tab, and needs the panel until it has ended.
      if (!event.isTrusted) return
      const path = event.composedPath()
      if (![layer.current, anchor].some((element) => element && path.includes(element))) close.current()
    }
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'Escape' || layers.at(-1) !== layer) return
      // The host would take it to mean "stop the turn".
      event.stopImmediatePropagation()
      anchor.focus()
      close.current()
    }
    const listening = new AbortController()
    const options = { capture: true, signal: listening.signal }
    // A click with no pointer comes from the keyboard or a screen reader.
    for (const type of ['pointerdown', 'click']) window.addEventListener(type, onPointer, options)
    for (const type of ['resize', 'scroll']) window.addEventListener(type, follow, options)
    window.addEventListener('keydown', onKey, options)
    // When the agent asks a question, dsh hides the composer and the pill with it.
    const resized = new ResizeObserver(() => (anchor.offsetParent ? follow() : close.current()))
    resized.observe(anchor)
    layers.push(layer)
    return () => {
      resized.disconnect()
      listening.abort()
      layers.splice(layers.indexOf(layer), 1)
    }
  }, [anchor, follow])

  return layer
}
