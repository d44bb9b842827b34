// A label with a `?`, and the explanation that it opens.
import { useLayoutEffect, useState } from 'react'
import type { Fact } from '../../report/thinking'
import type { Translate } from '../words'
import { useLayer } from './layer'

function Note({ text, anchor, onClose }: { text: string; anchor: HTMLElement; onClose(): void }) {
  const note = useLayer(anchor, onClose)
  // The panel's blur would clip anything fixed inside it, but not what is in the browser's top layer.
  useLayoutEffect(() => {
    note.current?.setAttribute('popover', 'manual')
    note.current?.showPopover?.()
  }, [note])
  return (
    <span ref={note} role="note" className="tn-layer tn-note">
      {text}
    </span>
  )
}

export function Help({ fact, t }: { fact: Fact; t: Translate }) {
  /** The button, while its note is open. */
  const [anchor, setAnchor] = useState<HTMLElement>()
  const close = () => setAnchor(undefined)
  const text = fact.exact ? `${t(fact.help)}\n${t('base', { count: fact.exact })}` : t(fact.help)
  return (
    <span>
      {fact.label}
      <button
        type="button"
        className="tn-help"
        aria-expanded={anchor !== undefined}
        aria-label={t('explain', { label: fact.label })}
        onClick={({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget)}
        // The note may cover the next button. A click in the note moves the focus too, but to the panel.
        onBlur={({ relatedTarget }) => relatedTarget instanceof HTMLButtonElement && close()}
      >
        ?
      </button>
      <span aria-live="polite">{anchor && <Note text={text} anchor={anchor} onClose={close} />}</span>
    </span>
  )
}
