//! How one place in `generate` draws, for the length of one input. Any draw is one that chance
//! could have given, so the input stays valid.

use super::key;
use crate::random::Random;

/// Gives a number for one part of an item, such as the suit of a card: `part(item, which)`.
pub type Part<'a> = &'a dyn Fn(usize, usize) -> u64;

const PARTS: usize = 4;
const TRIES: usize = 24;

/// The seed of all that a habit does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Habit(pub u64);

/// What a draw may lean on, as places in its range.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// The last draw at this place.
    pub last: Option<usize>,
    /// A number that was drawn anywhere, shortly before.
    pub recent: Option<usize>,
    /// Where 0 is, if numbers below it may be drawn too.
    pub zero: Option<usize>,
}

impl Habit {
    pub const PLAIN: Self = Self(0);

    /// The stream of the habit's own choices, unless this draw is left to chance.
    fn holds(self, random: &mut Random) -> Option<Random> {
        let mut own = Random::new(self.0);
        let lapse = *own.pick(&[0, 0, 0, 100, 16, 4]);
        (self != Self::PLAIN && (lapse == 0 || !random.one_in(lapse))).then_some(own)
    }

    /// A place in `0..bound`. A habit keeps to a stretch of at least `narrowest`.
    pub fn index(self, bound: usize, narrowest: usize, past: Past, random: &mut Random) -> usize {
        let plain = random.below(bound);
        let Some(mut own) = self.holds(random).filter(|_| bound > 1) else { return plain };
        let widths = [1, 1, 2, 3, 4 + own.below(4), bound.isqrt() + 1, bound / 4 + 1, bound / 2];
        let few = (*own.pick(&widths)).clamp(narrowest, bound);
        let near = random.below(few);
        if let Some(zero) = past.zero.filter(|&zero| zero < bound && own.one_in(4)) {
            return (zero + near).saturating_sub(few / 2).min(bound - 1);
        }
        match own.below(14) {
            0..3 => near,
            3..5 => bound - 1 - near,
            5 => own.below(bound - few + 1) + near,
            6 => 1 + random.below(bound - 1),
            7 => random.below(bound - 1),
            8 => *random.pick(&[near, near, bound - 1 - near, bound - 1 - near, plain]),
            9 | 10 => {
                let stretch = bound.div_ceil(16);
                favourite(random, |random| {
                    let place = random.below(bound);
                    (place, weight(&[self.0, (place / stretch) as u64]))
                })
            }
            11 => {
                let beside = past.recent.map(|recent| recent + *random.pick(&[0, 1, 1, 1, 2]));
                beside.and_then(|at| at.checked_sub(1)).filter(|&at| at < bound).unwrap_or(near)
            }
            12 => past.last.filter(|_| !random.one_in(2 << own.below(5))).unwrap_or(plain) % bound,
            _ => past.last.map_or(plain, |last| {
                if own.one_in(2) {
                    (last + 1) % bound
                } else {
                    last.min(bound).checked_sub(1).unwrap_or(bound - 1)
                }
            }),
        }
    }

    /// One of some items. Half of the habits favour items for what they are, wherever they stand.
    pub fn item(self, count: usize, part: Part, past: Past, random: &mut Random) -> usize {
        if self.0 & 1 == 0 || self.holds(random).is_none() {
            return self.index(count, 1, past, random);
        }
        favourite(random, |random| {
            let item = random.below(count);
            let of = |which: usize| match self.0 >> (1 + which) & 1 {
                0 if which > 0 => FULL,
                _ => weight(&[self.0, which as u64, part(item, which)]),
            };
            (item, (0..PARTS).map(of).fold(FULL, |all, one| all * one / FULL))
        })
    }

    /// An order of some items. A habit gathers a smaller pack, such as two ranks or one suit, at
    /// one end of it, or sorts it roughly. Only the first `wanted` may be looked at.
    pub fn order(self, count: usize, wanted: usize, part: Part, random: &mut Random) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        random.shuffle(&mut order);
        let Some(mut own) = self.holds(random).filter(|_| count > 1) else { return order };
        let (style, is_turned) = (own.below(8), wanted == count && own.one_in(2));
        // Most habits take another pack each time, so that the deals of one file differ.
        let mut pack = if own.one_in(4) { own } else { random.branch(self.0) };
        let mut ranks = vec![0; count];
        for _ in 0..1 + pack.below(2) {
            let (groups, kinds) = groups(count, part, &mut pack);
            let (first, most) = (pack.below(kinds), *pack.pick(&[2, 4, 7, kinds]));
            let kept = 1 + pack.below(most.min(kinds));
            let mut places = Vec::from_iter((0..kinds).map(|group| (group + first) % kinds));
            if pack.one_in(2) {
                pack.shuffle(&mut places);
            }
            for (rank, group) in ranks.iter_mut().zip(groups) {
                *rank += match style {
                    0 => group * 2 + random.below(kept),
                    1 => places[group] / kept,
                    _ => usize::from(places[group] >= kept),
                };
            }
        }
        order.sort_by_key(|&item| ranks[item]);
        // Within the pack, like items may lie together, so that each hand gets a suit, say.
        if style > 4 {
            let (groups, size) =
                (groups(count, part, &mut pack).0, ranks.iter().filter(|&&it| it == 0).count());
            let (dealt, salt) =
                (if wanted < count { wanted.max(size * pack.below(2)) } else { size }, pack.word());
            order[..dealt].sort_by_key(|&item| key(&[salt, groups[item] as u64]));
        }
        if is_turned != (style == 0 && pack.one_in(2)) {
            order.reverse();
        }
        order
    }
}

/// Each item's group by one of its parts or by its place, numbered as they come, and how many.
fn groups(count: usize, part: Part, pack: &mut Random) -> (Vec<usize>, usize) {
    let (which, mut numbers) = (pack.below(PARTS + 1), std::collections::BTreeMap::new());
    let mut group = |item: usize| {
        let next = numbers.len();
        let kind = if which == PARTS { (item * 13 / count) as u64 } else { part(item, which) };
        *numbers.entry(kind).or_insert(next)
    };
    (Vec::from_iter((0..count).map(&mut group)), numbers.len())
}

const FULL: usize = 1 << 12;

fn weight(of: &[u64]) -> usize {
    *Random::new(key(of)).pick(&[FULL, FULL, FULL, FULL / 2, FULL / 4, FULL / 16, 0, 0])
}

/// Draws until a weight lets one through, or else takes the heaviest that it saw.
fn favourite(random: &mut Random, draw: impl Fn(&mut Random) -> (usize, usize)) -> usize {
    let mut best = draw(random);
    let mut last = best;
    for _ in 0..TRIES {
        if random.below(FULL) < last.1 {
            return last.0;
        }
        last = draw(random);
        best = if last.1 > best.1 { last } else { best };
    }
    best.0
}
