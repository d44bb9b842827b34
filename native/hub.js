'use strict'
// Tokenizers from Hugging Face's hub. Each is fetched once into the user's cache, and then works offline.
const { randomUUID } = require('node:crypto')
const { mkdir, open, rename, rm } = require('node:fs/promises')
const { homedir } = require('node:os')
const { dirname, isAbsolute, join } = require('node:path')
const { download, DownloadError } = require('./download')
const { makeError } = require('./errors')

/** @import { OnProgress } from './download' */
/** @import { Failure, Loaded } from './types' */

/** The hub's own rule for names, of which the oldest have no owner. It also keeps a name from leading out of the cache. */
const HUB_NAME = /^hf:((?:\w[\w.-]{0,95}\/)?\w[\w.-]{0,95})$/
const DEFAULT_ENDPOINT = 'https://huggingface.co'
const DEFAULT_TIMEOUT_SECONDS = 30
/** A longer delay would overflow Node's timers, which then fire at once. */
const MAX_TIMEOUT_SECONDS = 86_400
/** The addon reads no larger file. */
const MAX_BYTES = 64 << 20

/** @type {(name: string, details: object) => Error} */
const failure = (name, details) => makeError({ code: 'ERR_TOKENIZER', path: name, ...details })

/** Whether a variable is set to what the hub's own clients take for true. @param {string} variable */
const isOn = (variable) => /^(1|on|yes|true)$/i.test(process.env[variable] ?? '')

/** Where this system keeps a user's caches. */
function userCache() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local')
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
}

/**
 * Reads the variables that the hub's own clients read. An error names the variable and never its value, which may be
 * a secret.
 * @param {string} name
 */
function settingsFor(name) {
  const { HF_ENDPOINT, HF_TOKEN, HF_HUB_DOWNLOAD_TIMEOUT } = process.env
  if (isOn('HF_HUB_OFFLINE') || isOn('TRANSFORMERS_OFFLINE')) throw failure(name, { problem: 'offline' })
  const endpoint = (HF_ENDPOINT?.trim() || DEFAULT_ENDPOINT).replace(/\/+$/, '')
  if (!/^https?:\/\/[^@?#]+$/i.test(endpoint) || !URL.canParse(endpoint))
    throw failure(name, { problem: 'badEndpoint' })
  const token = isOn('HF_HUB_DISABLE_IMPLICIT_TOKEN') ? undefined : HF_TOKEN?.trim()
  if (token && /[^!-~]/.test(token)) throw failure(name, { problem: 'badToken' })
  const seconds = Number(HF_HUB_DOWNLOAD_TIMEOUT)
  const timeoutSeconds = seconds > 0 ? Math.min(seconds, MAX_TIMEOUT_SECONDS) : DEFAULT_TIMEOUT_SECONDS
  return { endpoint, token, timeoutSeconds }
}

/** @type {(name: string, model: string, onProgress?: OnProgress) => Promise<{ contents: Buffer, host: string }>} */
async function fetchTokenizer(name, model, onProgress) {
  const { endpoint, token, timeoutSeconds } = settingsFor(name)
  const url = new URL(`${endpoint}/${model}/resolve/main/tokenizer.json`)
  try {
    return { contents: await download(url, { token, timeoutSeconds, maxBytes: MAX_BYTES, onProgress }), host: url.host }
  } catch (error) {
    throw error instanceof DownloadError ? failure(name, error.details) : error
  }
}

/**
 * Writes a file under another name, and gives it its own only once `accept` has loaded it. So the cache never holds
 * half a file, or a login page that came in its place, whatever other processes are doing.
 * @type {(path: string, contents: Buffer, accept: (path: string) => Promise<Loaded>) => Promise<Loaded>}
 */
async function store(path, contents, accept) {
  const draft = `${path}.${randomUUID()}.part`
  await mkdir(dirname(path), { recursive: true })
  try {
    const file = await open(draft, 'wx')
    try {
      await file.writeFile(contents)
      await file.sync()
    } finally {
      await file.close()
    }
    const handle = await accept(draft)
    await rename(draft, path)
    return handle
  } finally {
    await rm(draft, { force: true })
  }
}

/**
 * @param {string} name `hf:owner/model`
 * @param {(path: string) => Promise<Loaded>} load loads a file
 * @param {OnProgress} [onProgress]
 */
async function loadFromHub(name, load, onProgress) {
  const model = HUB_NAME.exec(name)?.[1]
  if (!model) throw failure(name, { problem: 'badName' })
  const cache = join(userCache(), 'dsh-token-native', 'tokenizers')
  const path = join(cache, model, 'tokenizer.json')
  // A copy that has been damaged is replaced, like one that is missing.
  const cached = await load(path).catch(() => undefined)
  if (cached) return { path, handle: cached }

  const { contents, host } = await fetchTokenizer(name, model, onProgress)
  try {
    return { path, handle: await store(path, contents, load) }
  } catch (error) {
    const { syscall, code, problem, reason, detail } = /** @type {Failure} */ (error)
    if (syscall) throw failure(name, { problem: 'notCached', cache, detail: code })
    if (['unusable', 'unread', 'lfsPointer'].includes(problem))
      throw failure(name, { problem: 'notTokenizer', host, detail: detail ?? reason ?? 'Git LFS' })
    throw error
  }
}

module.exports = { loadFromHub }
