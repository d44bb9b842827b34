// How the panel words what the terminal words otherwise: counts in full, and models by their shortest distinct names.
import type { ThinkingRow, ThinkingView } from '../..'
import { marked } from '../../report/figures'
import { grouped } from '../../report/thinking'

export const inFull = (count: number, estimated: boolean): string => marked(grouped(count), estimated)

export function countsOf([, thinking, , estimated, output, , outputEstimated = false]: ThinkingRow) {
  return { thinking: inFull(thinking, estimated > 0), output: inFull(output, outputEstimated) }
}

const withoutProvider = (label: string) => label.slice(label.indexOf('/') + 1)

/** A `provider/model` label as its model alone, unless two providers served models of one name. */
export function modelNamer({ models, labels }: ThinkingView): (label: string) => string {
  const all = new Set([...labels, ...models.map(({ label }) => label)])
  return new Set([...all].map(withoutProvider)).size === all.size ? withoutProvider : (label) => label
}
