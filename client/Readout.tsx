// The pill, and the panel that it opens.
import { useRef, useState } from 'react'
import { headline } from '../report/thinking'
import type { DockProps } from './host'
import { ThoughtIcon } from './icons'
import { Panel } from './Panel'
import { type Reading, useReading } from './reading'
import { Seat } from './Seat'
import type { Translate } from './words'

function Pill({ reading, t }: { reading: Reading; t: Translate }) {
  const button = useRef<HTMLButtonElement>(null)
  const [open, setOpen] = useState(false)
  const figures = headline(reading.totals, t).join(' · ')
  return (
    <>
      <button
        ref={button}
        type="button"
        className="tn-pill"
        aria-haspopup="dialog"
        aria-expanded={open}
        aria-label={t('pill', { figures })}
        onClick={() => setOpen(!open)}
      >
        <ThoughtIcon />
        <span>{figures}</span>
      </button>
      {open && <Panel reading={reading} t={t} anchor={button} onClose={() => setOpen(false)} />}
    </>
  )
}

export function Readout({ useProjection, t }: DockProps) {
  const reading = useReading(useProjection)
  if (!reading) return null
  return (
    <Seat>
      <Pill reading={reading} t={t} />
    </Seat>
  )
}
