// A `?` and the explanation that it opens.
import { type RefObject, useRef, useState } from 'react'
import type { Fact } from '../report/thinking'
import { useLayer } from './layer'
import type { Translate } from './words'

function Note({ text, anchor, onClose }: { text: string; anchor: RefObject<HTMLElement>; onClose(): void }) {
  return (
    <span ref={useLayer(anchor, onClose)} role="note" className="tn-layer tn-note">
      {text}
    </span>
  )
}

export function Help({ fact, t }: { fact: Fact; t: Translate }) {
  const button = useRef<HTMLButtonElement>(null)
  const [open, setOpen] = useState(false)
  return (
    <>
      <button
        ref={button}
        type="button"
        className="tn-help"
        aria-expanded={open}
        aria-label={t('explain', { label: fact.label })}
        onClick={() => setOpen(!open)}
      >
        ?
      </button>
      <span aria-live="polite">
        {open && <Note text={t(fact.help)} anchor={button} onClose={() => setOpen(false)} />}
      </span>
    </>
  )
}
