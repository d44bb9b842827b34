// What is wrong with the config that is in force. Only the host can tell: it has the file's other keys, and the disk.
import { useEffect, useState } from 'react'

/** Asks again whenever `config` is another object. */
export function useProblem(config: object, locale: string): string | undefined {
  const [answer, setAnswer] = useState<{ config: object; problem?: string }>()
  useEffect(() => {
    const outdated = new AbortController()
    fetch(`api/token-native/problem?locale=${locale}`, { signal: outdated.signal })
      .then((response) => response.json())
      .then(({ problem }: { problem?: string }) => setAnswer({ config, problem }))
      // The tools are switched off, which the form says by itself.
      .catch(() => {})
    return () => outdated.abort()
  }, [config, locale])
  return answer?.config === config ? answer.problem : undefined
}
