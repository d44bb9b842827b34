// What the model was told besides the result itself: its limits, and the other headings that matched.
import { grouped } from '../../report/thinking'
import { type Drawing, Lines } from './Parts'

export function Notes({ meta: { notes }, t }: Drawing) {
  return notes?.[t('notesLanguage') as keyof typeof notes].map((note) => (
    <p key={note} className="tn-limit tn-over">
      {note}
    </p>
  ))
}

export function OtherMatches(drawing: Drawing) {
  const { meta, t } = drawing
  if (!meta.others) return null
  const { places, count } = meta.others
  return (
    <section>
      <p>{t('alsoMatched')}</p>
      {places.map(({ name, line }) => (
        <p key={line} className="tn-place">
          <bdi title={name}>{name}</bdi>
          <Lines {...drawing} part={{ lines: [line, line] }} />
        </p>
      ))}
      {count > places.length && <p>{t('more', { count: grouped(count - places.length) })}</p>}
    </section>
  )
}
