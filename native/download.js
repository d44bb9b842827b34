'use strict'
// Fetches one file over HTTP, into memory. This is the only code in the package that makes a connection.
const { setTimeout: sleep } = require('node:timers/promises')

const MAX_REDIRECTS = 10
const REDIRECTS = [301, 302, 303, 307, 308]
/** Answers that say "not now". */
const BUSY = [408, 429, 500, 502, 503, 504]
/** The wait before each further try, unless the server names one. */
const RETRY_DELAYS_MS = [250, 1000, 3000]
/** A server that asks for a longer wait is not tried again: someone is waiting for a count. */
const MAX_RETRY_DELAY_MS = 10_000

/** @typedef {(receivedBytes: number, totalBytes?: number) => void} OnProgress */

/**
 * @typedef {object} Settings
 * @property {string | undefined} token sent to the origin of the first URL, and to no other
 * @property {number} maxBytes
 * @property {number} timeoutSeconds how long the server may be silent
 * @property {OnProgress | undefined} onProgress
 */

/** Why a download failed: a `problem` that `report/words/counters.js` words, and its details. */
class DownloadError extends Error {
  /** @param {{ problem: string } & Record<string, unknown>} details */
  constructor(details) {
    super(details.problem)
    this.details = details
  }
}

/**
 * The response at the end of the redirects. They are followed here because the hub sends large files on to other
 * hosts, which must not get the token.
 * @type {(url: URL, token: string | undefined, signal: AbortSignal, onRequest: (url: URL) => void) => Promise<Response>}
 */
async function follow(first, token, signal, onRequest) {
  let url = first
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    onRequest(url)
    /** @type {Record<string, string>} */
    const headers = token && url.origin === first.origin ? { authorization: `Bearer ${token}` } : {}
    const response = await fetch(url, { headers, redirect: 'manual', signal })
    const location = response.headers.get('location')
    if (!REDIRECTS.includes(response.status) || location === null) return response
    await response.body?.cancel()
    url = new URL(location, url)
    if (url.protocol !== 'https:' && url.protocol !== first.protocol) break
  }
  throw new DownloadError({ problem: 'badRedirect' })
}

/** @type {(response: Response, maxBytes: number, onProgress: OnProgress) => Promise<Buffer>} */
async function bodyOf(response, maxBytes, onProgress) {
  // The length of a compressed body says nothing of the file's.
  const isCompressed = response.headers.has('content-encoding')
  const totalBytes = isCompressed ? undefined : Number(response.headers.get('content-length')) || undefined
  const pieces = []
  let receivedBytes = 0
  for await (const piece of response.body ?? []) {
    receivedBytes += piece.length
    if (Math.max(receivedBytes, totalBytes ?? 0) > maxBytes) throw new DownloadError({ problem: 'tooLarge', maxBytes })
    pieces.push(piece)
    onProgress(receivedBytes, totalBytes)
  }
  return Buffer.concat(pieces)
}

/**
 * One try. Rejects with a {@link DownloadError}, whose details name the `host` that was asked last.
 * @type {(url: URL, settings: Settings) => Promise<Buffer>}
 */
async function tryDownload(url, { token, maxBytes, timeoutSeconds, onProgress }) {
  const connection = new AbortController()
  const silence = setTimeout(() => connection.abort(), 1000 * timeoutSeconds)
  let { host } = url
  let hasAnswered = false
  try {
    const response = await follow(url, token, connection.signal, (next) => {
      host = next.host
      silence.refresh()
    })
    const retryAfterMs = 1000 * Number(response.headers.get('retry-after')) || undefined
    if (response.status !== 200) throw new DownloadError({ problem: 'refused', status: response.status, retryAfterMs })
    hasAnswered = true
    return await bodyOf(response, maxBytes, (receivedBytes, totalBytes) => {
      silence.refresh()
      onProgress?.(receivedBytes, totalBytes)
    })
  } catch (error) {
    if (error instanceof DownloadError) throw new DownloadError({ ...error.details, host })
    if (connection.signal.aborted) throw new DownloadError({ problem: 'stalled', timeoutSeconds, host })
    if (hasAnswered) throw new DownloadError({ problem: 'cutShort', host })
    // `fetch` says only "fetch failed"; what went wrong is in its cause.
    const { cause, message } = /** @type {Error & { cause?: NodeJS.ErrnoException }} */ (error)
    throw new DownloadError({ problem: 'unreachable', detail: cause?.code ?? cause?.message ?? message, host })
  } finally {
    clearTimeout(silence)
    // An unread body would hold the connection, and the process, open.
    connection.abort()
  }
}

/**
 * Whether another try may well succeed: the server was busy, or the connection broke. A host that cannot be reached or
 * stays silent is reported at once.
 * @param {Record<string, any>} details
 */
const isPassing = ({ problem, status, detail }) =>
  BUSY.includes(status) || problem === 'cutShort' || ['ECONNRESET', 'UND_ERR_SOCKET'].includes(detail)

/**
 * Tries again after a passing fault, and rejects with the last try's {@link DownloadError}.
 * @type {typeof tryDownload}
 */
async function download(url, settings) {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await tryDownload(url, settings)
    } catch (error) {
      const { details } = /** @type {DownloadError} */ (error)
      const waitMs = Math.max(delayMs, Number(details.retryAfterMs ?? 0))
      if (!isPassing(details) || waitMs > MAX_RETRY_DELAY_MS) throw error
      await sleep(waitMs)
    }
  }
  return tryDownload(url, settings)
}

module.exports = { download, DownloadError }
