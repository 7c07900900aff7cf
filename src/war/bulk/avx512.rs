//! Lanes in AVX-512 registers.
//!
//! The vector types are private, and the two entry points check the CPU before they make one.
//! That is what "the CPU was checked" means below.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use super::kernel::entry;
use super::lanes::{Lanes, MAX_LANES, operators};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && super::avx2::is_supported()
}

/// Hides from the compiler that a vector is a mask. It would move it to a mask register, and the
/// trips there and back take longer than the three-input logic that they replace.
#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut vector: __m512i) -> __m512i {
    // SAFETY: there is no instruction here, only a comment.
    unsafe {
        asm!("/* {} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    vector
}

macro_rules! lanes {
    ($entry:ident, $vector:ident, $word:ty, $splat:ident, $add:ident, $sub:ident,
     $up:ident, $down:ident, $spread_sign:ident, $signs:ident, $expand:ident,
     $compress:ident) => {
        entry!($entry, $vector, $word, "avx512f,avx512dq,avx512bw,avx512vl,bmi1,bmi2,popcnt");

        #[derive(Clone, Copy)]
        struct $vector(__m512i);

        operators!($vector: Add add $add, Sub sub $sub, BitAnd bitand _mm512_and_si512,
            BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

        impl Lanes for $vector {
            type Word = $word;

            #[inline(always)]
            fn splat(value: u64) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { $splat(value as _) })
            }
            #[inline(always)]
            fn up(self, count: u32) -> Self {
                self.up_each(Self::splat(count.into()))
            }
            #[inline(always)]
            fn down(self, count: u32) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { $down(self.0, Self::splat(count.into()).0) })
            }
            #[inline(always)]
            fn up_each(self, counts: Self) -> Self {
                // With the count known to be in range, the compiler adds no test of its own.
                let counts = counts & Self::splat(<$word>::BITS as u64 - 1);
                // SAFETY: the CPU was checked.
                Self(unsafe { $up(self.0, counts.0) })
            }
            #[inline(always)]
            fn negative(self) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { opaque($spread_sign::<{ <$word>::BITS - 1 }>(self.0)) })
            }
            #[inline(always)]
            fn select(self, chosen: Self, otherwise: Self) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { _mm512_ternarylogic_epi32::<0xd8>(otherwise.0, chosen.0, self.0) })
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { _mm512_max_epi32(self.0, other.0) })
            }
            #[inline(always)]
            fn count(self) -> usize {
                // SAFETY: the CPU was checked.
                unsafe { $signs(self.0) }.count_ones() as usize
            }
            #[inline(always)]
            fn expand(self, mask: Self, source: &[$word; MAX_LANES]) -> Self {
                // SAFETY: the CPU was checked, and `source` has at least the 64 bytes read.
                Self(unsafe { $expand(self.0, $signs(mask.0), _mm512_loadu_si512(source.as_ptr().cast())) })
            }
            #[inline(always)]
            fn compress(self, mask: Self, target: &mut [$word; MAX_LANES]) {
                // SAFETY: the CPU was checked, and `target` has at least the 64 bytes written.
                unsafe { _mm512_storeu_si512(target.as_mut_ptr().cast(), $compress($signs(mask.0), self.0)) }
            }
        }
    };
}

lanes! {
    play_narrow, Narrow, u32, _mm512_set1_epi32, _mm512_add_epi32, _mm512_sub_epi32,
    _mm512_sllv_epi32, _mm512_srlv_epi32, _mm512_srai_epi32, _mm512_movepi32_mask, _mm512_mask_expand_epi32, _mm512_maskz_compress_epi32
}
lanes! {
    play_wide, Wide, u64, _mm512_set1_epi64, _mm512_add_epi64, _mm512_sub_epi64,
    _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_srai_epi64, _mm512_movepi64_mask, _mm512_mask_expand_epi64, _mm512_maskz_compress_epi64
}
