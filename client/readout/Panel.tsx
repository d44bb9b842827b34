// The dialog that floats by the pill.
import { type KeyboardEvent, type ReactNode, useEffect } from 'react'
import { createPortal } from 'react-dom'
import { ThoughtIcon } from '../icons'
import { useLayer } from './layer'

interface Props {
  label: string
  anchor: HTMLElement
  onClose(): void
  /** Given for the table, whose panel is wider and keeps its size whatever it lists. */
  tableHeightPx?: number
  children: ReactNode
}

/** The dialog stands at the end of the document, so Tab would leave it for the browser's own controls. */
function keepFocusInside(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Tab') return
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('button, [tabindex="0"]')]
  const edges = event.shiftKey ? [stops[0], event.currentTarget] : [stops.at(-1) ?? event.currentTarget]
  if (!edges.includes(event.target as HTMLElement)) return
  event.preventDefault()
  stops.at(event.shiftKey ? -1 : 0)?.focus()
}

export function Panel({ label, anchor, onClose, tableHeightPx, children }: Props) {
  const panel = useLayer(anchor, onClose)
  // The focus starts on what scrolls, so that the keys scroll it.
  useEffect(() => (panel.current?.querySelector('tbody') ?? panel.current)?.focus(), [panel])
  return createPortal(
    <div
      ref={panel}
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      className={tableHeightPx ? 'tn-layer tn-panel tn-wide' : 'tn-layer tn-panel'}
      style={{ height: tableHeightPx }}
      onKeyDown={keepFocusInside}
    >
      {children}
    </div>,
    document.body,
  )
}

export const Title = ({ text, value }: { text: string; value: string }) => (
  <header className="tn-row tn-title">
    <h2>
      <ThoughtIcon />
      {text}
    </h2>
    <span className="tn-value">{value}</span>
  </header>
)
