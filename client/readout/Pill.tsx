// A button in the dock, and the panel that it opens.
import { type ReactNode, useState } from 'react'
import { ThoughtIcon } from '../icons'

interface Props {
  text: string
  label?: string
  onOpen?(): void
  children(layer: { anchor: HTMLElement; onClose(): void }): ReactNode
}

export function Pill({ text, label, onOpen, children }: Props) {
  /** The button, while its panel is open. */
  const [anchor, setAnchor] = useState<HTMLElement>()
  const toggle = (button: HTMLElement) => {
    if (!anchor) onOpen?.()
    setAnchor(anchor ? undefined : button)
  }
  return (
    <div className="tn-slot">
      <button
        type="button"
        className="tn-pill"
        aria-haspopup="dialog"
        aria-expanded={anchor !== undefined}
        aria-label={label}
        onClick={({ currentTarget }) => toggle(currentTarget)}
      >
        <ThoughtIcon />
        <span className="tn-clip">{text}</span>
      </button>
      {anchor && children({ anchor, onClose: () => setAnchor(undefined) })}
    </div>
  )
}
