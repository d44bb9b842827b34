// `npm run bench`: builds, then runs the benchmark on Node 24, whose zstd is one of the peers.
import { build } from './build.mjs'
import { nodeBinary } from './host.mjs'
import { run } from './shell.mjs'

await build()
// Few users have AVX-512, so both our kernels and the conversion of text are held to AVX2.
const atAvx2 = process.arch === 'x64' ? { DSH_TOKENS_SIMD: 'avx2', SIMDUTF_FORCE_IMPLEMENTATION: 'haswell' } : {}
run(nodeBinary(24), ['--expose-gc', 'bench/run.mjs', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...atAvx2, ...process.env },
})
