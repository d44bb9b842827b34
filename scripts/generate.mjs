// `npm run generate`: writes the jobs' typings and the tools' output schemas from their declarations in Rust.
// With `--check` it writes nothing, and fails if a file is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { binding } from '../native/binding.js'
import { buildAddon, installDependencies } from './build.mjs'
import { ROOT } from './shell.mjs'

/** The groups of jobs that are dsh tools. */
const TOOL_GROUPS = ['documents', 'files']

/** @type {(object: Record<string, any>, change: (value: any, key: string) => unknown) => Record<string, any>} */
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

/** @param {Record<string, object>} properties */
const objectOf = (properties) => ({ type: 'object', properties, required: Object.keys(properties) })

/**
 * A field that may be left out is never `null`: Rust skips it, and JavaScript passes `undefined`. schemars allows both.
 * @type {(schema: any, isOptional?: boolean) => any}
 */
function withoutNulls(schema, isOptional = false) {
  if (Array.isArray(schema)) return schema.map((item) => withoutNulls(item))
  if (typeof schema !== 'object' || schema === null) return schema
  const { type, anyOf, ...rest } = schema
  if (isOptional && Array.isArray(type)) return withoutNulls({ ...rest, type: type.find((name) => name !== 'null') })
  if (isOptional && anyOf?.at(-1).type === 'null') return withoutNulls({ ...rest, allOf: anyOf.slice(0, -1) })
  return mapValues(schema, (value, key) =>
    key === 'properties'
      ? mapValues(value, (field, name) => withoutNulls(field, !schema.required?.includes(name)))
      : withoutNulls(value),
  )
}

/**
 * A schema in the subset that dsh accepts, which has no references and no ranges. Alternatives of objects become one
 * object, in which their fields are optional.
 * @type {(schema: any, definitions: Record<string, object>) => any}
 */
function forDsh(schema, definitions) {
  const convert = (/** @type {any} */ part) => forDsh(part, definitions)
  if (schema.$ref) return convert(definitions[schema.$ref.split('/').at(-1)])
  if (schema.allOf) return convert(schema.allOf[0])
  const alternatives = (schema.anyOf ?? schema.oneOf ?? []).map(convert)
  const type = schema.type ?? alternatives[0]?.type
  if (type === 'array') return { type, items: convert(schema.items) }
  if (type !== 'object') return { type }
  const parts = [{ properties: mapValues(schema.properties ?? {}, convert) }, ...alternatives]
  const properties = Object.assign({}, ...parts.map((part) => part.properties))
  return { type, properties, required: schema.required ?? [], additionalProperties: false }
}

installDependencies()
buildAddon()
const { compile } = await import('json-schema-to-typescript')

/** @type {Record<string, string>} */
const files = {}
for (const [group, { jobs, definitions }] of Object.entries(withoutNulls(binding().jobDeclarations()))) {
  files[`${group}.d.ts`] = await compile({ ...objectOf(mapValues(jobs, objectOf)), definitions }, 'Jobs', {
    additionalProperties: false,
    bannerComment: '// Generated from `src/job` by `npm run generate`. Do not edit.',
    style: { semi: false, singleQuote: true },
  })
  if (!TOOL_GROUPS.includes(group)) continue
  files[`${group}.json`] = `${JSON.stringify(
    mapValues(jobs, ({ answer }) => forDsh(answer, definitions)),
    null,
    2,
  )}\n`
}

for (const [name, contents] of Object.entries(files)) {
  const path = join(ROOT, 'native/generated', name)
  if (!process.argv.includes('--check')) writeFileSync(path, contents)
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== contents)
    throw new Error(`native/generated/${name} is stale: run npm run generate`)
}
