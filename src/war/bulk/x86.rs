//! Vectors for x86-64. AVX2 runs the same operations as SSSE3 in fewer instructions, and lets the
//! compiler deal in wider registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::path::{Vector, Work};

pub(super) fn with_avx2<W: Work>(work: W) -> W::Output {
    #[target_feature(enable = "avx2")]
    fn run<W: Work>(work: W) -> W::Output {
        work.run::<Ssse3>()
    }
    assert!(is_x86_feature_detected!("avx2"));
    // SAFETY: the line above has checked the CPU.
    unsafe { run(work) }
}

pub(super) fn with_ssse3<W: Work>(work: W) -> W::Output {
    #[target_feature(enable = "ssse3")]
    fn run<W: Work>(work: W) -> W::Output {
        work.run::<Ssse3>()
    }
    assert!(is_x86_feature_detected!("ssse3"));
    // SAFETY: the line above has checked the CPU.
    unsafe { run(work) }
}

/// Private, so that only the two functions above can hand it out.
#[derive(Clone, Copy)]
struct Ssse3(__m128i);

impl Vector for Ssse3 {
    #[inline(always)]
    fn new(bytes: [u8; 16]) -> Self {
        // SAFETY: any 16 bytes are a vector.
        Self(unsafe { transmute::<[u8; 16], __m128i>(bytes) })
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 16] {
        // SAFETY: a vector is 16 bytes.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_min_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_max_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_subs_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_cmpeq_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_movemask_epi8(self.0) as u16 }
    }

    #[inline(always)]
    fn shuffle(self, order: [u8; 16]) -> Self {
        // SAFETY: this type is used only after a check for SSSE3, or for AVX2, which includes it.
        Self(unsafe { _mm_shuffle_epi8(self.0, Self::new(order).0) })
    }
}
