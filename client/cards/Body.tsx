// What a card opens. Whatever comes from a file is drawn as text, never as markup.
import { writeClipboard } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect, useState } from 'react'
import { grouped } from '../../report/thinking'
import type { Translate } from '../words'
import { type Call, excerptOf } from './call'
import { Notes, OtherMatches } from './Limits'
import { Overview } from './Overview'
import { type Drawing, Lines, Parts } from './Parts'
import { Passages } from './Passages'
import { amount, nameOf, tokensOf } from './summary'

const COPIED_MS = 1500
/** Of the arguments of a call that failed, which may hold a whole document. */
const MAX_ASKED_CHARS = 2000

function Copy({ text, t }: { text: string; t: Translate }) {
  const [isCopied, setCopied] = useState(false)
  useEffect(() => {
    if (!isCopied) return undefined
    const timer = setTimeout(() => setCopied(false), COPIED_MS)
    return () => clearTimeout(timer)
  }, [isCopied])
  return (
    <button type="button" aria-live="polite" onClick={async () => setCopied(await writeClipboard(text))}>
      {t(isCopied ? 'copied' : 'copy')}
    </button>
  )
}

/** A body's parts: the line at its head, what stands below, and what Copy copies if not all that the model was told. */
interface Layout {
  head: ReactNode
  content: ReactNode
  copied?: string
}

function layoutOf(drawing: Drawing, told: string): Layout {
  const { meta, t } = drawing
  const counter = t(meta.exact ? 'exactBy' : 'estimatedBy', { counter: meta.counter })
  const label = t(`${meta.kind}Title`)
  switch (meta.kind) {
    case 'count':
      return {
        head: counter,
        content: (
          <p className="tn-figures">
            <strong>{tokensOf(meta.tokens, meta, t)}</strong>
            {amount(meta.chars, 'character', t)}
          </p>
        ),
      }
    case 'outline': {
      const full = Math.max(...meta.listing.parts.map((part) => part.tokens))
      return { head: counter, content: <Parts {...drawing} listing={meta.listing} label={label} full={full} /> }
    }
    case 'chunks':
      return { head: counter, content: <Parts {...drawing} listing={meta.listing} label={label} full={meta.budget} /> }
    case 'sections':
      return {
        head: meta.budget ? `${counter} · ${t('budgetOfEach', { budget: grouped(meta.budget) })}` : counter,
        content: (
          <Parts {...drawing} listing={meta.listing} label={label} full={meta.tokens} limit={meta.budget} showsShares />
        ),
      }
    case 'overview':
      return { head: counter, content: <Overview meta={meta} t={t} /> }
    case 'passages':
      return { head: counter, content: <Passages {...drawing} meta={meta} told={told} /> }
    case 'section':
    case 'chunk': {
      const text = excerptOf(told, meta.text)
      const head = (
        <>
          <bdi>{nameOf(meta.part, t)}</bdi> <Lines {...drawing} part={meta.part} />
          {meta.kind === 'section' &&
            !meta.others &&
            meta.otherCount > 0 &&
            ` · ${t('otherMatches', { count: meta.otherCount })}`}
        </>
      )
      const opening = meta.kind === 'chunk' && meta.opening
      const content = (
        <>
          {opening && (
            <section className="tn-opening">
              <p>{t('opening')}</p>
              <pre>{opening}</pre>
            </section>
          )}
          <pre>{text}</pre>
        </>
      )
      return { head, content, copied: text }
    }
  }
}

/** An error, or a result that has no data for a card. */
const plainLayout = ({ args, told }: Call): Layout => ({
  head: <code>{JSON.stringify(args).slice(0, MAX_ASKED_CHARS)}</code>,
  content: <pre>{told}</pre>,
})

export function Body({ call, inspect, ...rest }: { call: Call; inspect?(): void } & Omit<Drawing, 'meta'>) {
  const { meta, told } = call
  const { head, content, copied = told } = meta ? layoutOf({ ...rest, meta }, told) : plainLayout(call)
  return (
    <div className="tn-body">
      <header>
        <span>{head}</span>
        {inspect && (
          <button type="button" onClick={inspect}>
            {rest.t('inspect')}
          </button>
        )}
        <Copy text={copied} t={rest.t} />
      </header>
      <div className="tn-content" tabIndex={0}>
        {meta && <Notes {...rest} meta={meta} />}
        {content}
        {meta && <OtherMatches {...rest} meta={meta} />}
      </div>
    </div>
  )
}
