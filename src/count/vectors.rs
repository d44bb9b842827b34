//! Chooses the vector instructions that the kernels run on.

use std::sync::LazyLock;

use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::Simd;

/// The best level that the processor has. `DSH_TOKENS_SIMD` lowers it to `avx2` or `sse4.2`, so that the benchmark and
/// the tests can measure what ordinary processors get.
pub static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let best = match std::env::var("DSH_TOKENS_SIMD").as_deref() {
        Ok("avx2") => best.as_avx2().map_or(best, Simd::level),
        Ok("sse4.2") => best.as_sse4_2().map_or(best, Simd::level),
        _ => best,
    };
    best
});

/// The name of the level in use, such as `Avx2` or `Neon`.
pub fn level_name() -> String {
    format!("{:?}", *LEVEL).chars().take_while(|&character| character != '(').collect()
}
