//! Lanes in AVX-512 registers.
//!
//! The vector types are private, and the two entry points check the CPU before they make one.
//! That is what "the CPU was checked" means below.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::batch::Batch;
use super::kernel::{self, Finished};
use super::lanes::{Lanes, MAX_LANES, operators};
use crate::error::{Poll, Result};
use crate::war::Rules;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && super::avx2::is_supported()
}

macro_rules! lanes {
    ($entry:ident, $vector:ident, $word:ty, $mask:ty, $splat:ident, $add:ident, $sub:ident,
     $up:ident, $down:ident, $equals:ident, $exceeds:ident, $blend:ident, $expand:ident,
     $compress:ident) => {
        pub fn $entry<B: Batch, const PLANES: usize>(batch: &B, rules: &Rules, poll: Poll) -> Result<Finished<$word>> {
            #[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
            fn play<B: Batch, const PLANES: usize>(batch: &B, rules: &Rules, poll: Poll) -> Result<Finished<$word>> {
                kernel::play::<$vector, B, PLANES>(batch, rules, poll)
            }
            assert!(is_supported());
            // SAFETY: the line above has checked the CPU.
            unsafe { play::<B, PLANES>(batch, rules, poll) }
        }

        #[derive(Clone, Copy)]
        struct $vector(__m512i);

        operators!($vector: Add add $add, Sub sub $sub, BitAnd bitand _mm512_and_si512,
            BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

        impl Lanes for $vector {
            type Word = $word;
            type Mask = $mask;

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
            fn equals(self, other: Self) -> $mask {
                // SAFETY: the CPU was checked.
                unsafe { $equals(self.0, other.0) }
            }
            #[inline(always)]
            fn exceeds(self, other: Self) -> $mask {
                // SAFETY: the CPU was checked.
                unsafe { $exceeds(self.0, other.0) }
            }
            #[inline(always)]
            fn select(mask: $mask, chosen: Self, otherwise: Self) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { $blend(mask, otherwise.0, chosen.0) })
            }
            #[inline(always)]
            fn count(mask: $mask) -> usize {
                mask.count_ones() as usize
            }
            #[inline(always)]
            fn expand(self, mask: $mask, source: &[$word; MAX_LANES]) -> Self {
                // SAFETY: the CPU was checked, and `source` has at least the 64 bytes read.
                Self(unsafe { $expand(self.0, mask, _mm512_loadu_si512(source.as_ptr().cast())) })
            }
            #[inline(always)]
            fn compress(self, mask: $mask, target: &mut [$word; MAX_LANES]) {
                // SAFETY: the CPU was checked, and `target` has at least the 64 bytes written.
                unsafe { _mm512_storeu_si512(target.as_mut_ptr().cast(), $compress(mask, self.0)) }
            }
        }
    };
}

lanes! {
    play_narrow, Narrow, u32, __mmask16, _mm512_set1_epi32, _mm512_add_epi32, _mm512_sub_epi32,
    _mm512_sllv_epi32, _mm512_srlv_epi32, _mm512_cmpeq_epi32_mask, _mm512_cmpgt_epi32_mask,
    _mm512_mask_blend_epi32, _mm512_mask_expand_epi32, _mm512_maskz_compress_epi32
}
lanes! {
    play_wide, Wide, u64, __mmask8, _mm512_set1_epi64, _mm512_add_epi64, _mm512_sub_epi64,
    _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_cmpeq_epi64_mask, _mm512_cmpgt_epi64_mask,
    _mm512_mask_blend_epi64, _mm512_mask_expand_epi64, _mm512_maskz_compress_epi64
}
