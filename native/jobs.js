'use strict'
// Runs the addon's jobs off the event loop.
const { binding } = require('./binding')
const { nativeCounter } = require('./counter')

/** libuv has four threads, which the host's own file and DNS calls share. One is always left to them. */
const MAX_RUNNING = 3
const PROGRESS_MS = 200

/** @type {Set<import('./types').Control>} */
const running = new Set()
/** @type {Set<() => void>} */
const waiting = new Set()

/** Node waits for its threads before it exits. */
function abortAll() {
  for (const control of running) binding().abort(control)
}

function startWaiting() {
  for (const start of waiting) {
    if (running.size === MAX_RUNNING) return
    waiting.delete(start)
    start()
  }
}

/**
 * JSON can hold a lone surrogate, and a Rust string cannot.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\uFFFD') : value)

/**
 * An abort rejects at once, with the signal's reason; the thread stops at its next check.
 * @template {keyof import('./types').Jobs} Job
 * @param {Job} job
 * @param {import('./types').Jobs[Job]['request']} request
 * @param {import('./types').JobOptions} options
 * @returns {Promise<import('./types').Jobs[Job]['answer'] & (Job extends 'pack' | 'text' ? { attachment: Buffer } : unknown)>}
 */
function runJob(job, request, { text, counter, signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const native = binding()
    const handle = nativeCounter(counter)
    const control = native.newControl()
    const abort = () => {
      waiting.delete(start)
      native.abort(control)
      reject(signal?.reason)
    }
    const start = async () => {
      if (running.size === 0) process.once('exit', abortAll)
      running.add(control)
      const timer = onProgress && setInterval(() => onProgress(native.filesRead(control)), PROGRESS_MS)
      try {
        const { json, attachment } = await native.runJob(
          job,
          JSON.stringify(request, wellFormed),
          text,
          handle,
          control,
        )
        resolve(Object.assign(JSON.parse(json), attachment && { attachment }))
      } catch (error) {
        reject(error)
      }
      clearInterval(timer)
      signal?.removeEventListener('abort', abort)
      running.delete(control)
      if (running.size === 0) process.off('exit', abortAll)
      // From a later turn of the loop, so that many quick jobs cannot add up to a stall.
      if (waiting.size > 0) setImmediate(startWaiting)
    }
    signal?.addEventListener('abort', abort, { once: true })
    waiting.add(start)
    startWaiting()
  })
}

module.exports = { runJob }
