//! How one place in `generate` draws, for the length of one input. Any draw is one that chance
//! could have given, so the input stays valid.

use self::Extreme::*;
use super::key;
use crate::random::Random;

/// Gives a number for one part of an item, such as the suit of a card: `part(item, which)`.
pub type Part<'a> = &'a dyn Fn(usize, usize) -> u64;

const PARTS: usize = 4;
const TRIES: usize = 24;
/// More items than this are seldom cards with ranks and suits.
const LARGEST_DECK: usize = 108;

/// How a place draws.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Habit {
    /// As chance does.
    #[default]
    Plain,
    /// A plain extreme, on which solutions are slow or overflow.
    Extreme(Extreme),
    /// One extreme, and after so many hundredths of the draws another, as a broom ends in twigs.
    Turning(Extreme, u8, Extreme),
    /// Evenly, from so few numbers that many draws are equal.
    Crowded(Crowd),
    /// Any of many other ways. The seed settles which.
    Seeded(u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extreme {
    Lowest,
    Highest,
    Rising,
    Falling,
    LowestTwo,
    HighestTwo,
    Middle,
}

/// How many numbers the draws crowd into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crowd {
    Fixed(usize),
    /// One for every so many items of the input, on any scale.
    OneFor(usize),
}

impl Extreme {
    fn new(random: &mut Random) -> Self {
        let ends = [Lowest, Highest, Rising, Falling];
        let others = [Lowest, Highest, LowestTwo, HighestTwo, Middle];
        if random.one_in(2) { *random.pick(&ends) } else { *random.pick(&others) }
    }

    fn index(self, bound: usize, narrowest: usize, progress: f64, random: &mut Random) -> usize {
        let rising = ((progress * bound as f64) as usize).min(bound - 1);
        let mut lowest = |width: usize| random.below(width.clamp(narrowest, bound));
        match self {
            Lowest => lowest(1),
            Highest => bound - 1 - lowest(1),
            Rising => rising,
            Falling => bound - 1 - rising,
            LowestTwo => lowest(2),
            HighestTwo => bound - 1 - lowest(2),
            Middle => bound / 2,
        }
    }
}

impl Crowd {
    pub fn new(random: &mut Random) -> Self {
        match random.one_in(3) {
            true => Self::Fixed(3 + random.below(8)),
            false => Self::OneFor(1 << random.below(3)),
        }
    }

    /// The lowest numbers, or those around 0. A range as narrow as a place in a row stays whole.
    fn index(self, bound: usize, past: Past, random: &mut Random) -> usize {
        let width = match self {
            _ if bound <= past.items => bound,
            Self::Fixed(width) => width,
            Self::OneFor(items) => 2 + past.items / items,
        };
        let width = width.min(bound);
        let start = past.zero.unwrap_or(0).saturating_sub(width / 2);
        start.min(bound - width) + random.below(width)
    }
}

/// What a draw may lean on, as places in its range.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// The last draw at this place.
    pub last: Option<usize>,
    /// A number that was drawn before, anywhere.
    pub recent: Option<usize>,
    /// Where 0 is, if numbers below it may be drawn too.
    pub zero: Option<usize>,
    /// About what part of its draws this place has made, from 0 up to 1.
    pub progress: f64,
    /// About how many draws the busiest place makes.
    pub items: usize,
}

impl Habit {
    /// Any habit. So many `extremes` in 4 are plain extremes.
    pub fn new(extremes: usize, random: &mut Random) -> Self {
        match random.below(4) < extremes {
            true if random.one_in(5) => {
                Self::Turning(Extreme::new(random), *random.pick(&[50, 97]), Extreme::new(random))
            }
            true => Self::Extreme(Extreme::new(random)),
            false if random.one_in(8) => Self::Crowded(Crowd::new(random)),
            false => Self::Seeded(random.word()),
        }
    }

    /// The seed of a habit and the stream of its own choices, unless this draw is left to chance.
    fn holds(self, random: &mut Random) -> Option<(u64, Random)> {
        let Self::Seeded(seed) = self else { return None };
        let mut own = Random::new(seed);
        let lapse = *own.pick(&[0, 0, 0, 100, 16, 4]);
        (lapse == 0 || !random.one_in(lapse)).then_some((seed, own))
    }

    /// The habit after some of its draws. One seeded habit in 8 changes half way.
    pub fn after(self, progress: f64) -> Self {
        match self {
            Self::Turning(first, hundredths, _) if 100.0 * progress < hundredths.into() => {
                Self::Extreme(first)
            }
            Self::Turning(_, _, then) => Self::Extreme(then),
            Self::Seeded(seed) if progress >= 0.5 && seed >> 60 == 0 => Self::Plain,
            Self::Seeded(seed) if progress >= 0.5 && seed >> 60 == 1 => Self::Seeded(key(&[seed])),
            _ => self,
        }
    }

    /// A place in `0..bound`. A habit keeps to a stretch of at least `narrowest`.
    pub fn index(self, bound: usize, narrowest: usize, past: Past, random: &mut Random) -> usize {
        match self {
            Self::Extreme(end) => return end.index(bound, narrowest, past.progress, random),
            // Fractions stay plain, since crowding them would only make every chance a certainty.
            Self::Crowded(crowd) if narrowest == 1 => return crowd.index(bound, past, random),
            _ => {}
        }
        let plain = random.below(bound);
        let Some((seed, mut own)) = self.holds(random).filter(|_| bound > 1) else { return plain };
        // Each number of bits is as likely as any other.
        let any_scale = |random: &mut Random| {
            let width: usize = 2 << random.below(bound.ilog2().min(62) as usize + 1);
            width.clamp(narrowest, bound)
        };
        let (small, scaled) = (4 + own.below(4), any_scale(&mut own));
        let widths = [1, 1, 1, 2, 3, small, bound.isqrt() + 1, scaled, scaled, bound / 2];
        let few = (*own.pick(&widths)).clamp(narrowest, bound);
        let near = random.below(few);
        if let Some(zero) = past.zero.filter(|&zero| zero < bound && own.one_in(4)) {
            return (zero + near).saturating_sub(few / 2).min(bound - 1);
        }
        match own.below(22) {
            0..3 | 14 => near,
            3..5 | 15 => bound - 1 - near,
            16 | 17 => {
                let width = any_scale(random);
                let far = random.below(width);
                if own.one_in(4) { bound - 1 - far } else { far }
            }
            18..21 => {
                let (up, peak) = (past.progress, 1.0 - (2.0 * past.progress - 1.0).abs());
                let height =
                    *own.pick(&[up, up, up, 1.0 - up, 1.0 - up, 1.0 - up, peak, 1.0 - peak]);
                ((height * bound as f64) as usize).min(bound - 1)
            }
            5 => own.below(bound - few + 1) + near,
            6 => 1 + random.below(bound - 1),
            7 => random.below(bound - 1),
            8 => *random.pick(&[near, near, bound - 1 - near, bound - 1 - near, plain]),
            9 | 10 => {
                let stretch = bound.div_ceil(16);
                favourite(random, |random| {
                    let place = random.below(bound);
                    (place, weight(&[seed, (place / stretch) as u64]))
                })
            }
            11 | 21 => {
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
        let Some((seed, _)) = self.holds(random).filter(|held| held.0 & 1 == 1) else {
            return self.index(count, 1, past, random);
        };
        favourite(random, |random| {
            let item = random.below(count);
            let of = |which: usize| match seed >> (1 + which) & 1 {
                0 if which > 0 => FULL,
                _ => weight(&[seed, which as u64, part(item, which)]),
            };
            (item, (0..PARTS).map(of).fold(FULL, |all, one| all * one / FULL))
        })
    }

    /// An order of some items. A habit gathers a smaller pack, such as two ranks or one suit, at
    /// one end of it, or sorts it roughly. Only the first `wanted` may be looked at.
    pub fn order(self, count: usize, wanted: usize, part: Part, random: &mut Random) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        match self {
            Self::Extreme(Lowest | Rising) => return order,
            Self::Extreme(Highest | Falling) => return order.into_iter().rev().collect(),
            _ => random.shuffle(&mut order),
        }
        let Some((seed, mut own)) = self.holds(random).filter(|_| count > 1) else { return order };
        let (style, is_turned) = (own.below(8), wanted == count && own.one_in(2));
        if own.one_in(if count > LARGEST_DECK { 2 } else { 16 }) {
            return nearly_sorted(count, own, random);
        }
        // Most habits take another pack each time, so that the deals of one file differ.
        let mut pack = if own.one_in(4) { own } else { random.branch(seed) };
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

/// The items as they lie or reversed, perhaps cut once or with a few swaps.
fn nearly_sorted(count: usize, mut own: Random, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    match own.below(8) {
        0 => order.rotate_left(random.below(count)),
        1 => order[count / 2..].reverse(),
        2 => {
            (0..=random.below(8)).for_each(|_| order.swap(random.below(count), random.below(count)))
        }
        _ => {}
    }
    if own.one_in(2) {
        order.reverse();
    }
    order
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
