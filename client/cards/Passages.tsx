// The body of a Find card: each passage under a link to its lines, and then the places that were only named.
import type { Found } from '../../plugin/card'
import { grouped } from '../../report/thinking'
import { excerptOf } from './call'
import { type DrawingOf, Lines } from './Parts'
import { PathName } from './PathName'

type Props = DrawingOf<'passages'> & { told: string }

function Where({ found, meta, t, openAt }: Props & { found: Found }) {
  const { file, path, name, lines, converted } = found
  const open = (line?: number) => openAt?.(converted ? undefined : line, path)
  return (
    <p className="tn-place">
      <button type="button" className="tn-file" title={file} aria-label={file} onClick={() => open(lines?.[0])}>
        <PathName path={file} />
      </button>
      <bdi title={name}>{name}</bdi>
      <Lines part={found} meta={{ ...meta, converted }} t={t} openAt={open} />
    </p>
  )
}

export function Passages(props: Props) {
  const { meta, told, t } = props
  const { parts, more } = meta.passages
  // If dsh shortened the result, the passages cannot be told apart in it.
  const isWhole = parts.every(({ text }) => text.of === told.length)
  return (
    <>
      {parts.map((passage, index) => (
        <section key={index} className="tn-passage">
          <Where {...props} found={passage} />
          {isWhole && <pre>{excerptOf(told, passage.text)}</pre>}
        </section>
      ))}
      {more > 0 && <p>{t('more', { count: grouped(more) })}</p>}
      {!isWhole && <pre>{told}</pre>}
      {meta.leads.length > 0 && (
        <section>
          <p>{t('leads')}</p>
          {meta.leads.map((lead, index) => (
            <Where key={index} {...props} found={lead} />
          ))}
        </section>
      )}
    </>
  )
}
