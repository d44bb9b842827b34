// A label with a `?`, and the explanation that it opens.
import { type RefObject, useLayoutEffect, useRef, useState } from 'react'
import type { Fact } from '../../report/thinking'
import type { Translate } from '../words'
import { useLayer } from './layer'

function Note({ text, anchor, onClose }: { text: string; anchor: RefObject<HTMLElement>; onClose(): void }) {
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
  const button = useRef<HTMLButtonElement>(null)
  const [open, setOpen] = useState(false)
  const text = fact.exact ? `${t(fact.help)}\n${t('base', { count: fact.exact })}` : t(fact.help)
  return (
    <span>
      {fact.label}
      <button
        ref={button}
        type="button"
        className="tn-help"
        aria-expanded={open}
        aria-label={t('explain', { label: fact.label })}
        onClick={() => setOpen(!open)}
        // The note may cover the next button. A click in the note moves the focus too, but to the panel.
        onBlur={({ relatedTarget }) => relatedTarget instanceof HTMLButtonElement && setOpen(false)}
      >
        ?
      </button>
      <span aria-live="polite">{open && <Note text={text} anchor={button} onClose={() => setOpen(false)} />}</span>
    </span>
  )
}
