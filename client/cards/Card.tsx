// A tool call's row in the chat, in dsh's own frame, and what it opens.
import { DisclosureRow } from '@deepseek-ai/dsh-client-ui-primitives'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from 'react'
import type { CardProps } from '../host'
import { BudgetIcon, CountIcon, FindIcon, OutlineIcon, SectionsIcon, SplitIcon, TextIcon } from '../icons'
import { Body } from './Body'
import { type Kind, readCall } from './call'
import { PathName } from './PathName'
import { outcomeOf, subjectOf, verdictOf } from './summary'

const ICONS: Record<Kind, ReactNode> = {
  count: <CountIcon />,
  outline: <OutlineIcon />,
  section: <TextIcon />,
  chunks: <SplitIcon />,
  chunk: <TextIcon />,
  sections: <SectionsIcon />,
  overview: <BudgetIcon />,
  passages: <FindIcon />,
}

const Dot = () => <span className="tn-dot"> · </span>

/** A link inside the row, which must not also open or close it. */
function FileLink({ name, onOpen }: { name: string; onOpen(): void }) {
  const onClick = (event: MouseEvent) => {
    event.stopPropagation()
    onOpen()
  }
  const onKeyDown = (event: KeyboardEvent) => ['Enter', ' '].includes(event.key) && event.stopPropagation()
  return (
    <button
      type="button"
      className="tn-subject tn-file"
      title={name}
      aria-label={name}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <PathName path={name} />
    </button>
  )
}

export function Card({ toolName, block, cwd, openFile, inspect, t }: CardProps) {
  const [open, setOpen] = useState(false)
  const call = useMemo(() => readCall(toolName, block), [toolName, block])
  const { kind, state, meta } = call
  const [subject, outcome, verdict] = [subjectOf(call, t, cwd), outcomeOf(call, t), meta && verdictOf(meta, t)]
  const opener = (line?: number, path = meta?.path ?? '') =>
    openFile(path, line && !meta?.converted ? { line } : undefined)
  const openAt = meta?.path || meta?.kind === 'passages' ? opener : undefined
  const firstLine = (meta && 'part' in meta ? meta.part : meta?.within)?.lines?.[0]

  const line = (
    <span className="tn-line">
      {subject && <Dot />}
      {subject && meta?.path && <FileLink name={subject} onOpen={() => opener(firstLine)} />}
      {subject && !meta?.path && (
        <span className="tn-subject" title={subject}>
          {call.args.file ? <PathName path={subject} /> : subject}
        </span>
      )}
      {outcome.length > 0 && (
        <span className="tn-outcome" title={outcome.join(' · ')}>
          {outcome.map((phrase, index) => (
            <span key={index}>
              <Dot />
              {phrase}
            </span>
          ))}
        </span>
      )}
      {verdict && <Dot />}
      {verdict && <span className={verdict.isWarning ? 'tn-ruling tn-over' : 'tn-ruling'}>{verdict.text}</span>}
    </span>
  )
  return (
    <div className="tn-card" data-tool={toolName} data-state={state}>
      {(state === 'running' || state === 'error') && <span className="tn-unseen">{t(state)}</span>}
      <DisclosureRow
        icon={ICONS[kind]}
        title={t(`${kind}Title`)}
        titleClassName="tn-card-title"
        running={state === 'running'}
        open={open}
        expandable={state !== 'running'}
        expandOnRowClick
        keepContentWhenOpen
        onToggle={() => setOpen(!open)}
        collapsedContent={line}
      >
        {open && <Body call={call} t={t} openAt={openAt} inspect={inspect} />}
      </DisclosureRow>
    </div>
  )
}
