// Preloaded in a Node that runs under an emulator, which cannot start another process: a test that tries to fails with
// a message of its own, by which it can be told from a real failure.
import childProcess from 'node:child_process'
import { syncBuiltinESMExports } from 'node:module'

for (const name of ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawn', 'spawnSync']) {
  childProcess[name] = () => {
    throw new Error('this test starts a process')
  }
}
syncBuiltinESMExports()
