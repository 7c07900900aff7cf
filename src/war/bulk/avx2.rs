//! Lanes in AVX2 registers.
//!
//! The vector types are private, and the two entry points check the CPU before they make one.
//! That is what "the CPU was checked" means below.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::entry;
use super::lanes::{Lanes, MAX_LANES, operators};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// For each mask of eight 32-bit lanes, the permutations that expand to it and compress from it.
/// They serve 64-bit lanes too, whose halves are set together.
static PERMUTATIONS: [[[u8; 8]; 2]; 256] = {
    let mut table = [[[0; 8]; 2]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (mask, lane) = (entry / 8, entry % 8);
        if mask >> lane & 1 == 1 {
            let rank = (mask & ((1 << lane) - 1usize)).count_ones() as usize;
            table[mask][0][lane] = rank as u8;
            table[mask][1][rank] = lane as u8;
        }
        entry += 1;
    }
    table
};

#[inline(always)]
fn bits(mask: __m256i) -> u8 {
    // SAFETY: the CPU was checked.
    unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask)) as u8 }
}

#[inline(always)]
fn permute(vector: __m256i, order: [u8; 8]) -> __m256i {
    let order = i64::from_le_bytes(order);
    // SAFETY: the CPU was checked.
    unsafe { _mm256_permutevar8x32_epi32(vector, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order))) }
}

macro_rules! lanes {
    ($entry:ident, $vector:ident, $word:ty, $splat:ident, $add:ident, $sub:ident, $up:ident,
     $down:ident, $exceeds:ident) => {
        entry!($entry, $vector, $word, "avx2,bmi1,bmi2,popcnt");

        #[derive(Clone, Copy)]
        struct $vector(__m256i);

        operators!($vector: Add add $add, Sub sub $sub, BitAnd bitand _mm256_and_si256,
            BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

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
                Self(unsafe { $exceeds(_mm256_setzero_si256(), self.0) })
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                // SAFETY: the CPU was checked.
                Self(unsafe { _mm256_max_epi32(self.0, other.0) })
            }
            #[inline(always)]
            fn count(self) -> usize {
                bits(self.0).count_ones() as usize * 4 / size_of::<$word>()
            }
            #[inline(always)]
            fn expand(self, mask: Self, source: &[$word; MAX_LANES]) -> Self {
                // SAFETY: the CPU was checked, and `source` has at least the 32 bytes read.
                let words = unsafe { _mm256_loadu_si256(source.as_ptr().cast()) };
                let spread = permute(words, PERMUTATIONS[usize::from(bits(mask.0))][0]);
                mask.select(Self(spread), self)
            }
            #[inline(always)]
            fn compress(self, mask: Self, target: &mut [$word; MAX_LANES]) {
                let packed = permute(self.0, PERMUTATIONS[usize::from(bits(mask.0))][1]);
                // SAFETY: the CPU was checked, and `target` has at least the 32 bytes written.
                unsafe { _mm256_storeu_si256(target.as_mut_ptr().cast(), packed) }
            }
        }
    };
}

lanes! {
    play_narrow, Narrow, u32, _mm256_set1_epi32, _mm256_add_epi32, _mm256_sub_epi32,
    _mm256_sllv_epi32, _mm256_srlv_epi32, _mm256_cmpgt_epi32
}
lanes! {
    play_wide, Wide, u64, _mm256_set1_epi64x, _mm256_add_epi64, _mm256_sub_epi64,
    _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_cmpgt_epi64
}
