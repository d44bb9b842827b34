// What the dock shows: our figures, or why there are none.
import { useRef, useState } from 'react'
import type { ThinkingView } from '../..'
import { headline } from '../../report/thinking'
import type { DockProps, LoadedSession } from '../host'
import { jumpToTurn } from './jump'
import { Overview } from './Overview'
import { Panel } from './Panel'
import { Pill } from './Pill'
import { FIRST_CHOICE, tableHeight, Turns } from './Turns'
import { type HostUsage, Unavailable } from './Unavailable'

interface Props extends DockProps {
  loaded(): LoadedSession | undefined
  usageOpener(): (() => void) | undefined
}

function Thinking({ view, t, loaded, usageOpener, sessionId, useSessions }: Props & { view: ThinkingView }) {
  const [showsTurns, setShowsTurns] = useState(false)
  // Kept here, so that the table is as it was left when the user comes back from a turn.
  const [choice, setChoice] = useState(FIRST_CHOICE)
  const scrollRef = useRef(0)
  const isFork = useSessions(({ byId }) => Boolean(byId[sessionId]?.parentId) && byId[sessionId]?.origin !== 'subagent')
  const figures = headline(view.totals, t)
  function usageLink({ anchor, onClose }: { anchor: HTMLElement; onClose(): void }) {
    const open = usageOpener()
    if (!open) return undefined
    return () => {
      // dsh gives the focus back to what had it when its settings opened.
      anchor.focus()
      onClose()
      open()
    }
  }
  return (
    <Pill text={figures} label={t('pill', { figures: figures.join(' · ') })} onOpen={() => setShowsTurns(false)}>
      {(layer) =>
        showsTurns ? (
          <Panel key="turns" {...layer} label={t('perTurn')} tableHeightPx={tableHeight(view)}>
            <Turns
              view={view}
              t={t}
              choice={choice}
              sessionId={sessionId}
              scrollRef={scrollRef}
              onChoose={setChoice}
              onBack={() => setShowsTurns(false)}
              onJump={async (turn, signal) => {
                const pill = layer.anchor
                if (!(await jumpToTurn(turn, { pill, loaded, signal }))) return false
                pill.focus({ preventScroll: true })
                layer.onClose()
                return true
              }}
            />
          </Panel>
        ) : (
          <Panel key="overview" {...layer} label={t('title')}>
            <Overview
              view={view}
              isFork={isFork}
              t={t}
              onTurns={() => setShowsTurns(true)}
              onUsage={usageLink(layer)}
            />
          </Panel>
        )
      }
    </Pill>
  )
}

export function Readout(props: Props) {
  const { useProjection, useSession, t } = props
  const view = useProjection('thinkingStats') as ThinkingView | undefined
  const usage = useProjection('tokenUsage') as HostUsage | undefined
  // Until a session has opened, a projection that is missing may only be late.
  const hasOpened = useSession(({ openState }) => openState === 'open')
  if (view) return view.totals.thinking > 0 && <Thinking {...props} view={view} />
  return hasOpened && usage !== undefined && usage.outputTokens > 0 && <Unavailable usage={usage} t={t} />
}
