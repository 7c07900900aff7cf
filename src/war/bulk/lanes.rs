//! The few operations that the kernel needs from a vector unit.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// The most lanes of any vector. Columns have this many spare words at the end.
pub const MAX_LANES: usize = 16;

/// What one lane holds: `u32` for games of up to 32 cards, `u64` for up to 64.
pub trait Word:
    Copy
    + Default
    + Eq
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The low bits of `value`.
    fn of(value: u64) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// A left shift by `count`, modulo the width.
    fn shifted(self, count: Self) -> Self;
}

macro_rules! word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn of(value: u64) -> Self { value as Self }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)]
            fn shifted(self, count: Self) -> Self { self.wrapping_shl(count as u32) }
        }
    )*};
}
word!(u32, u64);

/// A vector of words. Arithmetic wraps. A mask is a vector whose set lanes are all ones.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    type Word: Word;

    fn splat(value: u64) -> Self;
    /// Shifts every lane left by the same count.
    fn up(self, count: u32) -> Self;
    /// Shifts every lane right by the same count.
    fn down(self, count: u32) -> Self;
    /// Shifts each lane left by its own count. A count past the width may give anything.
    fn up_each(self, counts: Self) -> Self;
    /// The mask of the lanes whose highest bit is set.
    fn negative(self) -> Self;
    /// How many lanes of this mask are set.
    fn count(self) -> usize;
    /// Replaces the set lanes with the first words of `source`, in order.
    fn expand(self, mask: Self, source: &[Self::Word; MAX_LANES]) -> Self;
    /// Writes the set lanes to the front of `target`, in order, and anything after them.
    fn compress(self, mask: Self, target: &mut [Self::Word; MAX_LANES]);

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }

    /// The mask of the lanes whose lowest bit is set.
    #[inline(always)]
    fn odd(self) -> Self {
        self.up(8 * size_of::<Self::Word>() as u32 - 1).negative()
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        ((self - Self::splat(1)) & self.not()).negative()
    }

    /// Compares lanes whose highest bits are clear.
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        (other - self).negative()
    }

    /// The greater of lanes that hold less than 2^31.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.exceeds(other).select(self, other)
    }

    /// The bits of `chosen` where this mask is set, and of `otherwise` elsewhere.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        otherwise ^ ((chosen ^ otherwise) & self)
    }
}

/// Implements binary operators for a wrapper of one register, each with the intrinsic given.
#[cfg(target_arch = "x86_64")]
macro_rules! operators {
    ($vector:ty: $($trait:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$trait for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the wrapper exists only once its module has checked the CPU.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;
