//! Vectors for 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::path::Vector;

#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t);

impl Vector for Neon {
    #[inline(always)]
    fn new(bytes: [u8; 16]) -> Self {
        // SAFETY: this reads the 16 bytes of the array.
        Self(unsafe { vld1q_u8(bytes.as_ptr()) })
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 16] {
        let mut bytes = [0; 16];
        // SAFETY: this writes the 16 bytes of the array.
        unsafe { vst1q_u8(bytes.as_mut_ptr(), self.0) };
        bytes
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: every 64-bit Arm CPU has NEON.
        Self(unsafe { vminq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: every 64-bit Arm CPU has NEON.
        Self(unsafe { vmaxq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: every 64-bit Arm CPU has NEON.
        Self(unsafe { vqsubq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: every 64-bit Arm CPU has NEON.
        Self(unsafe { vceqq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        let Self(weighted) = self.min(Self::new(std::array::from_fn(|place| 1 << (place % 8))));
        // SAFETY: every 64-bit Arm CPU has NEON.
        let sums = unsafe { [vaddv_u8(vget_low_u8(weighted)), vaddv_u8(vget_high_u8(weighted))] };
        u16::from_le_bytes(sums)
    }

    #[inline(always)]
    fn shuffle(self, order: [u8; 16]) -> Self {
        // SAFETY: every 64-bit Arm CPU has NEON.
        Self(unsafe { vqtbl1q_u8(self.0, Self::new(order).0) })
    }
}
