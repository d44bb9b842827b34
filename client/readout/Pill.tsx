// A button in the dock, and the panel that it opens.
import { Fragment, type ReactNode, useState } from 'react'
import { ThoughtIcon } from '../icons'

interface Props {
  /** A sentence, or figures, of which the later ones are dropped if there is no room. */
  text: string | string[]
  label?: string
  onOpen?(): void
  children(layer: { anchor: HTMLElement; onClose(): void }): ReactNode
}

const Figures = ({ figures }: { figures: string[] }) => (
  <span className="tn-headline">
    {figures.map((figure, place) => (
      <Fragment key={place}>
        {place > 0 && ' '}
        <span>{place > 0 ? `· ${figure}` : figure}</span>
      </Fragment>
    ))}
  </span>
)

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
        {typeof text === 'string' ? <span className="tn-clip">{text}</span> : <Figures figures={text} />}
      </button>
      {anchor && children({ anchor, onClose: () => setAnchor(undefined) })}
    </div>
  )
}
