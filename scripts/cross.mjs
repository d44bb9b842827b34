// Builds the addon for every released platform, on Linux x64, with a toolchain that it sets up in the cache.
import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { CACHE, once, run } from './shell.mjs'

/**
 * Each target's standard library is built from its source, which must be of the compiler's version. This is the newest
 * pair that could be had from conda-forge, and so the crate must compile with it too.
 */
const RUST = ['rust=1.96.0', 'rust-src=1.96.0']
const ZIG = ['ziglang==0.17.1', 'cargo-zigbuild==0.25.1']

/**
 * By the suffix of the binary. The Windows one has the MinGW ABI, which does not show through N-API's C interface.
 * @type {Record<string, { triple: string, library: string, glibc?: string, flags?: string[] }>}
 */
export const TARGETS = {
  'linux-x64-gnu': { triple: 'x86_64-unknown-linux-gnu', library: 'libdsh_token_native.so', glibc: '.2.17' },
  'linux-arm64-gnu': { triple: 'aarch64-unknown-linux-gnu', library: 'libdsh_token_native.so', glibc: '.2.17' },
  'linux-x64-musl': {
    triple: 'x86_64-unknown-linux-musl',
    library: 'libdsh_token_native.so',
    flags: ['-Ctarget-feature=-crt-static'],
  },
  'darwin-arm64': { triple: 'aarch64-apple-darwin', library: 'libdsh_token_native.dylib' },
  'darwin-x64': { triple: 'x86_64-apple-darwin', library: 'libdsh_token_native.dylib' },
  'win32-x64-msvc': { triple: 'x86_64-pc-windows-gnullvm', library: 'dsh_token_native.dll' },
}

/** Gives the environment in which `cargo-zigbuild` works. */
function toolchain() {
  // The tools remember their own path, so it has to be the same from every checkout that links to this cache.
  mkdirSync(CACHE, { recursive: true })
  const home = join(realpathSync(CACHE), 'cross')
  const [rust, zig, stub] = [join(home, 'rust'), join(home, 'zig'), join(home, 'libnode')]
  once(home, [home, ...RUST, ...ZIG].join(), () => {
    for (const folder of [rust, zig]) rmSync(folder, { recursive: true, force: true })
    run('micromamba', ['create', '--quiet', '--yes', '--prefix', rust, '--channel', 'conda-forge', ...RUST])
    run('python3', ['-m', 'venv', zig])
    run(join(zig, 'bin/pip'), ['install', '--quiet', ...ZIG])
    // napi's build script asks for these on Windows. They stay empty, since symbols are looked up at load time.
    mkdirSync(stub, { recursive: true })
    writeFileSync(join(stub, 'libnode.dll'), '')
    writeFileSync(join(stub, 'libnode.a'), '!<arch>\n')
  })
  const PATH = [join(rust, 'bin'), join(zig, 'bin'), process.env.PATH].join(delimiter)
  return { ...process.env, PATH, LIBNODE_PATH: stub, RUSTC_BOOTSTRAP: '1', CARGO_TARGET_DIR: join(home, 'target') }
}

/**
 * Gives the flags with which a macOS binary links without Apple's SDK. The PDF library's clock asks for CoreFoundation,
 * and a stub that only names it is enough, since symbols are looked up at load time.
 */
function withoutAppleSdk() {
  const frameworks = join(CACHE, 'cross', 'frameworks')
  const folder = join(frameworks, 'CoreFoundation.framework')
  mkdirSync(folder, { recursive: true })
  const stub = `--- !tapi-tbd
tbd-version: 4
targets: [x86_64-macos, arm64-macos]
install-name: /System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation
...
`
  writeFileSync(join(folder, 'CoreFoundation.tbd'), stub)
  return [`-Lframework=${frameworks}`, '-Clink-arg=-Wl,-undefined,dynamic_lookup']
}

/**
 * Gives the path of the built library.
 * @param {string} target a key of {@link TARGETS}
 */
export function crossBuild(target) {
  const { triple, library, glibc = '', flags = [] } = /** @type {(typeof TARGETS)[string]} */ (TARGETS[target])
  // They are for every crate, since the PDF library is linked as a shared library too.
  const allFlags = [...flags, ...(triple.endsWith('darwin') ? withoutAppleSdk() : [])]
  const env = { ...toolchain(), CARGO_ENCODED_RUSTFLAGS: allFlags.join('\x1f') }
  // Cargo optimizes at link time only if the shared library is all that it builds. Without that step the macOS and
  // Windows binaries export every function of every crate, and so keep megabytes of code that nothing calls.
  const args = ['rustc', '--lib', '--crate-type', 'cdylib', '--release', '--locked', '--target', triple + glibc]
  run('cargo-zigbuild', [...args, '-Zbuild-std', '--ignore-rust-version'], { env })
  return join(env.CARGO_TARGET_DIR, triple, 'release', library)
}
