// A dsh (cordis) plugin. dsh loads it from the package's `cordis.patch.yml`.

export const name: string
/** The host services that it needs. */
export const inject: string[]
export function apply(ctx: any, config?: unknown): void | Promise<void>
