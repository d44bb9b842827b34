// The little that we use of dsh's web page.
import type { ComponentType } from 'react'
import type { Translate } from './words'

export interface DockProps {
  t: Translate
  sessionId?: string
  useProjection(key: string): unknown
}

export interface ClientContext {
  effect(setUp: () => unknown): void
  locale: { register(namespace: string, dictionaries: Record<string, Record<string, string>>): unknown }
  slots: {
    inject(name: string, register: () => unknown): void
    register(
      entry: { name: string; id: string; order: number; locale: string },
      component: ComponentType<DockProps>,
    ): unknown
  }
}
