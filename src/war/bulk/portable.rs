//! Lanes in plain arrays, for the compiler to map to what every CPU of the target has: SSE2 on
//! x86-64, NEON on Arm.

use super::batch::Columns;
use super::kernel::{self, Finished};
use super::lanes::{Lanes, MAX_LANES, Word};
use crate::error::{Poll, Result};
use crate::war::Rules;

const LANES: usize = 4;

#[inline(never)]
pub fn play<W: Word, const PLANES: usize>(
    columns: &Columns<W, PLANES>,
    rules: &Rules,
    poll: Poll,
) -> Result<Finished<W>> {
    kernel::play::<Array<W>, PLANES>(columns, rules, poll)
}

#[derive(Clone, Copy)]
struct Array<W>([W; LANES]);

impl<W: Word> Array<W> {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(W, W) -> W) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn bit(self, lane: usize) -> usize {
        (self.0[lane].into() & 1) as usize
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $function:ident),*) => {$(
        impl<W: Word> std::ops::$trait for Array<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, W::$function)
            }
        }
    )*};
}
operators!(Add add plus, Sub sub minus, BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);

impl<W: Word> Lanes for Array<W> {
    type Word = W;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self([W::of(value); LANES])
    }
    #[inline(always)]
    fn up(self, count: u32) -> Self {
        self.zip(self, |word, _| word << count)
    }
    #[inline(always)]
    fn down(self, count: u32) -> Self {
        self.zip(self, |word, _| word >> count)
    }
    #[inline(always)]
    fn up_each(self, counts: Self) -> Self {
        self.zip(counts, W::shifted)
    }
    #[inline(always)]
    fn negative(self) -> Self {
        Self::splat(0) - self.down(8 * size_of::<W>() as u32 - 1)
    }
    #[inline(always)]
    fn count(self) -> usize {
        (0..LANES).map(|lane| self.bit(lane)).sum()
    }
    #[inline(always)]
    fn expand(self, mask: Self, source: &[W; MAX_LANES]) -> Self {
        let (mut spread, mut next) = (self, 0);
        for lane in 0..LANES {
            spread.0[lane] = source[next];
            next += mask.bit(lane);
        }
        mask.select(spread, self)
    }
    #[inline(always)]
    fn compress(self, mask: Self, target: &mut [W; MAX_LANES]) {
        let mut next = 0;
        for lane in 0..LANES {
            target[next] = self.0[lane];
            next += mask.bit(lane);
        }
    }
}
