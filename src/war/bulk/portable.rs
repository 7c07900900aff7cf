//! Vectors for any CPU, as loops that the compiler may vectorise.

use std::array::from_fn;

use super::path::{NOTHING, Vector};

#[derive(Clone, Copy)]
pub(super) struct Portable([u8; 16]);

impl Vector for Portable {
    #[inline(always)]
    fn new(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 16] {
        self.0
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(from_fn(|place| self.0[place].min(other.0[place])))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(from_fn(|place| self.0[place].max(other.0[place])))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(from_fn(|place| self.0[place].saturating_sub(other.0[place])))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(from_fn(|place| if self.0[place] == other.0[place] { u8::MAX } else { 0 }))
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        // The product has the top bit of each of eight bytes in its own top byte.
        let gather = |eight: u64| (eight & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081);
        let all = u128::from_le_bytes(self.0);
        (gather(all as u64) >> 56 | gather((all >> 64) as u64) >> 56 << 8) as u16
    }

    #[inline(always)]
    fn shuffle(self, order: [u8; 16]) -> Self {
        // Any byte can index this array, so no place needs a test.
        let mut padded = [0; 256];
        padded[..16].copy_from_slice(&self.0);
        const { assert!(NOTHING >= 16) };
        Self(from_fn(|place| padded[usize::from(order[place])]))
    }
}
