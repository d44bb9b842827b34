// `npm run bench`: builds, then runs the benchmark.
import { build } from './build.mjs'
import { run } from './shell.mjs'

await build()
// Few users have AVX-512, so both our kernels and the conversion of text are held to AVX2.
const atAvx2 = process.arch === 'x64' ? { DSH_TOKENS_SIMD: 'avx2', SIMDUTF_FORCE_IMPLEMENTATION: 'haswell' } : {}
run(process.execPath, ['--expose-gc', 'bench/run.mjs', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...atAvx2, ...process.env },
})
