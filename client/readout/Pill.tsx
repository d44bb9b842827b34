// A button in the dock, and the panel that it opens.
import { type ReactNode, type RefObject, useRef, useState } from 'react'
import { ThoughtIcon } from '../icons'

interface Props {
  text: string
  label?: string
  onOpen?(): void
  children(layer: { anchor: RefObject<HTMLElement>; onClose(): void }): ReactNode
}

export function Pill({ text, label, onOpen, children }: Props) {
  const anchor = useRef<HTMLButtonElement>(null)
  const [open, setOpen] = useState(false)
  const toggle = () => {
    if (!open) onOpen?.()
    setOpen(!open)
  }
  return (
    <div className="tn-slot">
      <button
        ref={anchor}
        type="button"
        className="tn-pill"
        aria-haspopup="dialog"
        aria-expanded={open}
        aria-label={label}
        onClick={toggle}
      >
        <ThoughtIcon />
        <span className="tn-clip">{text}</span>
      </button>
      {open && children({ anchor, onClose: () => setOpen(false) })}
    </div>
  )
}
