// The dialog: the overview, or the table of turns.
import { type KeyboardEvent, type RefObject, useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import { useLayer } from './layer'
import { Overview } from './Overview'
import type { Reading } from './reading'
import { Turns } from './Turns'
import type { Translate } from './words'

interface Props {
  reading: Reading
  t: Translate
  anchor: RefObject<HTMLElement>
  onClose(): void
}

/** The dialog stands at the end of the document, so Tab would leave it for the browser's own controls. */
function keepFocusInside(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Tab') return
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('button')]
  const edges = event.shiftKey ? [stops[0], event.currentTarget] : [stops.at(-1)]
  if (!edges.includes(event.target as HTMLElement)) return
  event.preventDefault()
  stops.at(event.shiftKey ? -1 : 0)?.focus()
}

export function Panel({ reading, t, anchor, onClose }: Props) {
  const panel = useLayer(anchor, onClose)
  const [wantsTurns, setWantsTurns] = useState(false)
  const view = wantsTurns ? reading.view : undefined
  useEffect(() => panel.current?.focus(), [panel, wantsTurns])

  const onJumped = () => {
    anchor.current?.focus({ preventScroll: true })
    onClose()
  }
  return createPortal(
    <div
      ref={panel}
      role="dialog"
      aria-label={t(view ? 'perTurn' : 'title')}
      tabIndex={-1}
      className={view ? 'tn-layer tn-panel tn-wide' : 'tn-layer tn-panel'}
      onKeyDown={keepFocusInside}
    >
      {view ? (
        <Turns view={view} t={t} onBack={() => setWantsTurns(false)} onJumped={onJumped} />
      ) : (
        <Overview reading={reading} t={t} onTurns={() => setWantsTurns(true)} />
      )}
    </div>,
    document.body,
  )
}
