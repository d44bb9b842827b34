// The parts that dsh's page lends to plugins, as far as we use them.
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ComponentType, ReactNode } from 'react'

  /** A line of the chat that opens. */
  export const DisclosureRow: ComponentType<{
    icon: ReactNode
    title: string
    titleClassName: string
    running: boolean
    open: boolean
    expandable: boolean
    expandOnRowClick: boolean
    keepContentWhenOpen: boolean
    onToggle(): void
    collapsedContent: ReactNode
    children: ReactNode
  }>
  /** Gives whether it could. */
  export function writeClipboard(text: string): Promise<boolean>

  // dsh 0.1.0 has none of what follows.

  export interface FieldSpec {
    field: string
    format(value: unknown): string
    /** Gives nothing for text that is not allowed. */
    parse(text: string): { kind: 'clear' } | { kind: 'set'; value: unknown } | undefined
  }
  export interface FieldState {
    text: string
    overridden: boolean
    invalid: boolean
  }
  export interface FormState {
    writable: boolean
    saving: boolean
    /** Whether there are edits to save. */
    dirty: boolean
  }
  /** One row's config, as the page knows it. */
  export interface RowConfig {
    getSnapshot(): object
    subscribe(listener: () => void): () => void
    /** Gives whether dsh took the changes. */
    mutate(changes: object[]): Promise<boolean>
  }
  /** Holds a form's edits until they are saved to a row's config. */
  export class SettingsFormModel {
    constructor(config: RowConfig, fields: FieldSpec[])
    bind<State>(read: () => State): { getSnapshot(): State; subscribe(listener: () => void): () => void }
    shell(): FormState
    field(name: string): FieldState
    actions(): { edit(name: string, text: string): void; resetField(name: string): void; discard(): void }
    save(): Promise<void>
    dispose(): void
  }
  export const SettingsForm: ComponentType<{
    labels: Record<'unavailable' | 'readOnly' | 'saveFailed' | 'save' | 'saving', string>
    state: FormState
    onSave(): void
    onDiscard(): void
    children: ReactNode
  }>
  export const SettingsValueField: ComponentType<
    FieldState &
      Record<'id' | 'label' | 'hint' | 'placeholder' | 'invalidLabel' | 'overriddenLabel' | 'resetLabel', string> & {
        disabled: boolean
        onEdit(text: string): void
        onReset(): void
      }
  >
}
