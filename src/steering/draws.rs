//! The draws of one input: some replayed from an earlier input, and the rest by habit.

use std::collections::VecDeque;

use super::habits::{Habit, Part, Past};
use crate::random::Random;

const RECENT: usize = 6;
pub(super) const FRACTIONS: usize = 1 << 30;

/// What answers the draws of one call of `generate`.
pub trait Draws {
    /// A seed for draws that cannot be steered.
    fn seed(&self) -> u64;

    /// A place in a range of `bound` numbers that starts at `least`.
    fn number(&mut self, least: i64, bound: usize) -> usize;

    /// A number from 0 up to 1.
    fn fraction(&mut self) -> f64;

    /// One of `count` items.
    fn item(&mut self, count: usize, part: Part) -> usize;

    /// The first `wanted` of `count` items, in a new order.
    fn order(&mut self, count: usize, wanted: usize, part: Part) -> Vec<usize>;
}

/// One draw: a place in a range. An order is a draw for each item that is taken.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub site: u32,
    pub value: u64,
    /// How far up its range it lies, out of `u32::MAX`.
    pub share: u32,
}

impl Draw {
    fn new(site: usize, place: usize, bound: usize) -> Self {
        let share = (place as u128 * u128::from(u32::MAX)).checked_div(bound as u128 - 1);
        Self { site: site as u32, value: place as u64, share: share.unwrap_or(!0) as u32 }
    }

    /// The top of whatever range the site's next draw has.
    pub fn top(site: usize) -> Self {
        Self { value: TOP, ..Self::new(site, 0, 1) }
    }

    fn place(self, bound: usize) -> usize {
        match self.value {
            TOP => bound - 1,
            SCALED => {
                let scaled = u128::from(self.share) * (bound as u128 - 1);
                scaled.div_ceil(u32::MAX.into()) as usize
            }
            value => (value % bound as u64) as usize,
        }
    }
}

/// As a draw's value, the top of whatever range it meets.
pub(super) const TOP: u64 = u64::MAX;
/// As a draw's value, the same share of whatever range it meets.
const SCALED: u64 = TOP - 1;
/// A place this near the start of a range stays there on any scale.
const FIRST_PLACES: u64 = 8;
const LAST_SHARES: u32 = u32::MAX / 32 * 31;

/// All that made an input, and from which others are bred.
#[derive(Clone, Default)]
pub(super) struct Recipe {
    pub size: f64,
    /// For the draws that cannot be steered.
    pub seed: u64,
    /// For each site. A site that is not yet known is plain.
    pub habits: Vec<Habit>,
    pub tape: Vec<Draw>,
    /// Whether the tape has only the count of deals, and then one deal.
    pub is_deal: bool,
    /// Whether it replays more than parameters, so that its habits do not say what it is like.
    pub is_edited: bool,
    /// The number of the input from which it comes by edits alone, or else its own.
    pub origin: usize,
}

impl Recipe {
    /// The draws of each site.
    pub fn by_site(&self) -> Vec<Vec<Draw>> {
        let sites = self.tape.iter().map(|draw| draw.site as usize + 1).max().unwrap_or(0);
        let mut draws = vec![Vec::new(); sites];
        self.tape.iter().for_each(|&draw| draws[draw.site as usize].push(draw));
        draws
    }

    /// For each site, the most draws that it makes in a row. Only an earlier site ends a row, as
    /// the head of the next deal does.
    pub fn rows(&self) -> Vec<usize> {
        let sites = self.tape.iter().map(|draw| draw.site as usize + 1).max().unwrap_or(0);
        let (mut longest, mut current) = (vec![0; sites], vec![0; sites]);
        for site in self.tape.iter().map(|draw| draw.site as usize) {
            current[site] += 1;
            current[site + 1..].fill(0);
            longest[site] = longest[site].max(current[site]);
        }
        longest
    }

    /// The draws of the sites that draw once, such as a length, in a form that suits any size.
    pub fn parameters(&self) -> Vec<Draw> {
        let scaled = |draw: Draw| match draw.share {
            // What is as good as the top in a small input may be far from it in a large one.
            LAST_SHARES.. => Draw { value: SCALED, share: u32::MAX, ..draw },
            share if draw.value < FIRST_PLACES && share < u32::MAX / 2 => draw,
            _ => Draw { value: SCALED, ..draw },
        };
        self.by_site().iter().filter(|draws| draws.len() == 1).map(|it| scaled(it[0])).collect()
    }

    /// An input like this one, at another size.
    pub fn resized(&self, size: f64) -> Self {
        Self { size, habits: self.habits.clone(), tape: self.parameters(), ..Self::default() }
    }
}

/// Answers the draws of one call of `generate`. A *site* is a place in its code that draws.
pub struct Steering {
    pub(super) recipe: Recipe,
    /// In the order in which the search met them, so that moving a line changes no input.
    pub(super) sites: Vec<u64>,
    pub(super) is_plain: bool,
    /// For each of the next numbers, whether it is the top of its range, the bottom, or free.
    pub(super) forced: Vec<Option<bool>>,
    /// The work from which habits fade, or a generator that tries again would never end.
    pub(super) patience: u64,
    /// For each site, about how many draws it makes at size 1.
    pub(super) pace: Vec<f64>,
    replayed: Vec<VecDeque<Draw>>,
    pasts: Vec<SitePast>,
    recent: VecDeque<i64>,
    random: Random,
    site: usize,
    habit: Habit,
}

/// What one site has drawn so far.
#[derive(Clone, Default)]
struct SitePast {
    draws: usize,
    last: Option<usize>,
    numbers: Vec<i64>,
    /// The top of the range of its last number.
    top: i64,
}

impl Steering {
    pub(super) fn new(
        mut recipe: Recipe,
        sites: Vec<u64>,
        patience: u64,
        mut random: Random,
    ) -> Self {
        recipe.seed = random.word();
        let mut replayed = vec![VecDeque::new(); sites.len()];
        for draw in recipe.tape.drain(..) {
            replayed[draw.site as usize].push_back(draw);
        }
        let (pasts, recent, habit) = (Vec::new(), VecDeque::new(), Habit::Plain);
        let (is_plain, forced, site) = (false, Vec::new(), 0);
        Self {
            recipe,
            sites,
            is_plain,
            forced,
            patience,
            pace: Vec::new(),
            replayed,
            pasts,
            recent,
            random,
            site,
            habit,
        }
    }

    /// The `size` for `generate`.
    pub fn size(&self) -> f64 {
        self.recipe.size
    }

    /// Whether all its draws are left to chance.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Says where the next draws are made, after how much work. False if the input is hopeless.
    pub fn at(&mut self, site: u64, work: u64) -> bool {
        self.site = self.sites.iter().position(|&known| known == site).unwrap_or_else(|| {
            self.sites.push(site);
            self.sites.len() - 1
        });
        self.pasts.resize(self.sites.len(), SitePast::default());
        let has_faded = work > self.patience + self.random.below(self.patience as usize) as u64;
        let habit = self.recipe.habits.get(self.site).filter(|_| !has_faded);
        self.habit = habit.copied().unwrap_or_default().after(self.progress());
        self.is_plain || work < 16 * self.patience
    }

    /// The sites that drew one number, each with the top of its range.
    pub(super) fn tops(&self) -> impl Iterator<Item = (u32, i64)> {
        let pasts = (0..).zip(&self.pasts).filter(|(_, past)| past.numbers.len() == 1);
        pasts.map(|(site, past)| (site, past.top))
    }

    fn replay(&mut self, bound: usize) -> Option<usize> {
        Some(self.replayed.get_mut(self.site)?.pop_front()?.place(bound))
    }

    fn progress(&self) -> f64 {
        let expected = self.pace.get(self.site).map_or(0.0, |pace| pace * self.recipe.size);
        (self.pasts[self.site].draws as f64 / (expected + 1.0)).fract()
    }

    /// One of the last few numbers, or any number of any site.
    fn earlier(&mut self) -> Option<i64> {
        if self.random.one_in(2) {
            return self.recent.get(self.random.below(RECENT)).copied();
        }
        let numbers = &self.pasts[self.random.below(self.pasts.len())].numbers;
        numbers.get(self.random.below(numbers.len())).copied()
    }

    fn drawn(&mut self, bound: usize, by: impl Fn(Habit, Past, &mut Random) -> usize) -> usize {
        let (last, progress) = (self.pasts[self.site].last, self.progress());
        let items = (self.pace.iter().copied().fold(0.0, f64::max) * self.recipe.size) as usize;
        let past = Past { last, progress, items, ..Past::default() };
        let place = self.replay(bound).unwrap_or_else(|| by(self.habit, past, &mut self.random));
        self.pasts[self.site].last = Some(place);
        self.pasts[self.site].draws += 1;
        self.recipe.tape.push(Draw::new(self.site, place, bound));
        place
    }
}

impl Draws for Steering {
    fn seed(&self) -> u64 {
        self.recipe.seed
    }

    fn number(&mut self, least: i64, bound: usize) -> usize {
        let recent =
            self.earlier().and_then(|number| usize::try_from(number.checked_sub(least)?).ok());
        let zero = (least < 0).then(|| least.unsigned_abs() as usize);
        let forced = self.forced.pop().flatten();
        let place = self.drawn(bound, |habit, past, random| match forced {
            None => habit.index(bound, 1, Past { recent, zero, ..past }, random),
            Some(true) => bound - 1,
            Some(false) => 0,
        });
        self.recent.truncate(RECENT - 1);
        let number = least.saturating_add_unsigned(place as u64);
        self.recent.push_front(number);
        self.pasts[self.site].numbers.push(number);
        self.pasts[self.site].top = least.saturating_add_unsigned(bound as u64 - 1);
        place
    }

    fn fraction(&mut self) -> f64 {
        let draw = |habit: Habit, past, random: &mut _| {
            habit.index(FRACTIONS, FRACTIONS / 32, past, random)
        };
        self.drawn(FRACTIONS, draw) as f64 / FRACTIONS as f64
    }

    fn item(&mut self, count: usize, part: Part) -> usize {
        self.drawn(count, |habit, past, random| habit.item(count, part, past, random))
    }

    fn order(&mut self, count: usize, wanted: usize, part: Part) -> Vec<usize> {
        let (mut order, mut is_taken) = (Vec::new(), vec![false; count]);
        let replayed = Vec::from_iter((0..wanted).map_while(|_| self.replay(count)));
        let mut fresh = self.habit.order(count, wanted, part, &mut self.random).into_iter();
        for place in 0..wanted {
            let free = |item: &usize| !is_taken[*item];
            // The neighbour of a card that is gone is mostly of its rank, or of its suit.
            let old = replayed.get(place).and_then(|&old| (old..count.min(old + 3)).find(free));
            let item = old.or_else(|| fresh.find(free)).expect("no more are wanted than there are");
            is_taken[item] = true;
            order.push(item);
            self.recipe.tape.push(Draw::new(self.site, item, count));
        }
        order
    }
}
