//! Adding three bits in every position of a vector.
//!
//! That takes five operations of two inputs. AVX-512 has any function of three inputs as one
//! instruction, and so needs two. The compiler does not find those two by itself, because it would
//! rather share the sum of the first pair.

use fearless_simd::Simd;
#[cfg(target_arch = "x86_64")]
use fearless_simd::prelude::*;

/// The low and the high digit of `a + b + c`.
#[inline(always)]
pub(super) fn add<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> [S::u64s; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = a.token().level().as_avx512() {
        let [low, high] = avx512::add(token, a.as_slice(), b.as_slice(), c.as_slice());
        let low = S::u64s::from_slice(a.token(), low.as_slice());
        return [low, S::u64s::from_slice(a.token(), high.as_slice())];
    }
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::_mm512_ternarylogic_epi64 as look_up;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, u64x8};

    // Truth tables: bit `i` is the result for the inputs that are the binary digits of `i`.
    const ODD: i32 = 0b1001_0110;
    const TWO_OR_MORE: i32 = 0b1110_1000;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn add(token: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64x8<Avx512>; 2] {
            let load = |words| u64x8::from_slice(token, words).into();
            let (a, b, c) = (load(a), load(b), load(c));
            let (low, high) = (look_up::<ODD>(a, b, c), look_up::<TWO_OR_MORE>(a, b, c));
            [low.simd_into(token), high.simd_into(token)]
        }
    );
}
