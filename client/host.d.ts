// The little that we use of dsh's web page.
import type { RowConfig } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ComponentType } from 'react'
import type { Translate } from './words'

type Select<State> = <Value>(pick: (state: State) => Value) => Value

/** What an entry of the dock under the composer is given. */
export interface DockProps {
  t: Translate
  sessionId: string
  useProjection(key: string): unknown
  useSession: Select<{ openState?: string }>
  useSessions: Select<{ byId: Record<string, { parentId?: string; origin?: string } | undefined> }>
}

/** The part of a session that the chat has loaded. */
export interface LoadedSession {
  getSnapshot(): { hasMore?: boolean }
  loadOlder(): Promise<void>
}

/** A tool call that has not ended. While the model is still writing it, it has no arguments. */
interface RunningCall {
  argsRaw?: string
}

interface EndedCall {
  kind: string
  /** Missing when the call is on an older page of the chat than its result. */
  call: { argsRaw: string } | null
  content: { type: string; text?: string }[]
  isError: boolean
  error?: { code?: string }
  meta?: unknown
}

/** What a tool's card is given. */
export interface CardProps {
  t: Translate
  toolName: string
  block: RunningCall | EndedCall
  cwd?: string
  openFile(path: string, at?: { line: number }): void
  inspect?(): void
}

export interface ClientContext {
  effect(setUp: () => unknown): void
  get(service: 'sessions'): { binding(id: string): { session: LoadedSession } | undefined } | undefined
  /** Runs `setUp` if and while the page has these services. */
  inject(services: string[], setUp: (ctx: ClientContext) => void): void
  configForms: { get(row: string): RowConfig }
  locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): unknown
    getSnapshot(): { active: string }
    subscribe(listener: () => void): () => void
  }
  slots: {
    inject(name: string, register: () => unknown): void
    register<Props>(
      entry: { name: string; locale: string } & ({ id: string; order: number } | { key: string }),
      component: ComponentType<Props>,
    ): unknown
  }
}
