// Where the pill sits: at the end of the host's row of statistics if it has one, and otherwise in our own slot.
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { createPortal } from 'react-dom'

export function Seat({ children }: { children: ReactNode }) {
  const slot = useRef<HTMLDivElement>(null)
  // One element that moves between the two places, so that the pill keeps its state.
  const [seat] = useState(() => Object.assign(document.createElement('span'), { className: 'tn-seat' }))

  useLayoutEffect(() => {
    const own = slot.current
    const composer = own?.closest('[data-slot="conversation.composer.dock"]')?.parentElement ?? own?.parentElement
    if (!own || !composer) return
    const sit = () => {
      const place = composer.querySelector('[data-composer-stats]') ?? own
      if (!place.contains(seat)) place.append(seat)
    }
    const observer = new MutationObserver(sit)
    observer.observe(composer, { childList: true, subtree: true })
    sit()
    return () => {
      observer.disconnect()
      seat.remove()
    }
  }, [seat])

  return (
    <>
      <div ref={slot} className="tn-slot" />
      {createPortal(children, seat)}
    </>
  )
}
