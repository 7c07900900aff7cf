//! What `read` and `answer` did with one input, as *features* to cover and counts to climb.
//!
//! A *probe* is a numbered place in the setter's code that reports a branch, a comparison or a
//! value.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::answers::is_word;
use super::{key, text_key};

/// Features are hashed to this many bits.
pub(super) const FEATURES: usize = 1 << 21;
/// Each event is paired with so many before it: an attack with whose turn it is, say.
const WINDOW: usize = 8;
/// The longest line counts for so many records.
const LINE_WEIGHT: u64 = 2;
const ANSWER_LINES: usize = 6;
const ANSWER_WORDS: usize = 3;

/// What a feature is about. Its number is its weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Pair = 1,
    Ending = 2,
    Event = 8,
    Answer = 64,
    Branch = 200,
    Named = 2000,
}

/// One thing that an input may reach. Those of a `group` differ only in a value.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub id: u32,
    pub group: u32,
    pub kind: Kind,
}

/// Why a feature is worth a case.
#[derive(Clone)]
pub(super) enum Label {
    Branch(usize, bool),
    Named(String),
}

/// A value, as far as a probe tells values apart.
#[derive(Clone, Copy)]
pub enum Seen {
    /// A whole number, or a length.
    Number(i64),
    /// The key of a short text, whose last letter is its low byte, or of another constant.
    Word(u64),
}

/// A probe, and roughly what it saw.
type Event = (u32, u32);

#[derive(Clone, Copy, Default)]
struct Probe {
    taken: [u64; 2],
    numbers: Option<(i64, i64)>,
    /// How near a comparison came to equality.
    gap: Option<u64>,
    /// Its last event, after those before it.
    ending: Option<[Event; WINDOW + 1]>,
}

/// The record of one input, or of several in a row.
#[derive(Default)]
pub struct Trace {
    /// Steps of any kind. A search counts these, and never time.
    pub work: u64,
    /// The work at which the input is given up, if there is any.
    pub limit: Option<u64>,
    /// Whether events are recorded, or only counted as work.
    pub is_on: bool,
    /// For each number that `read` names: the ends that it allows, and those that were seen.
    pub ranges: BTreeMap<String, [i64; 4]>,
    /// Which of the calls that draw on its line is about to, counted from 0.
    pub call: u64,
    pub(super) features: Vec<Feature>,
    pub(super) labels: Vec<(u32, Label)>,
    pub(super) counts: Vec<(u64, i64)>,
    /// The keys of the counts that say how near a comparison came to a tie.
    pub(super) gaps: Vec<u64>,
    /// So many of the counts, at their start, are of how often a branch was taken.
    pub(super) tallies: usize,
    /// The extreme keys, each with how narrowly it won.
    keys: BTreeMap<usize, (Vec<i64>, u32)>,
    present: Vec<u64>,
    probes: Vec<Probe>,
    window: [Event; WINDOW + 1],
}

impl Trace {
    /// Whether the input has taken more work than it may.
    pub fn is_spent(&self) -> bool {
        self.limit.is_some_and(|limit| self.work > limit)
    }

    /// A branch was taken, or was not.
    pub fn branch(&mut self, probe: usize, taken: bool) {
        self.probe(probe).taken[usize::from(taken)] += 1;
        self.event(probe, u32::from(taken));
    }

    /// A value was computed.
    pub fn value(&mut self, probe: usize, seen: Seen) {
        let (fine, rough) = match seen {
            Seen::Word(word) => (word, word as u32 & 0xff),
            Seen::Number(number) => {
                let numbers = &mut self.probe(probe).numbers;
                let (least, most) = numbers.unwrap_or((number, number));
                *numbers = Some((least.min(number), most.max(number)));
                (class(number), number.clamp(-1, 9) as u32)
            }
        };
        self.add(Kind::Event, &[probe as u64], fine);
        self.event(probe, rough);
    }

    /// Two numbers were compared.
    pub fn compare(&mut self, probe: usize, a: i64, b: i64) {
        let (difference, gap) = (a.saturating_sub(b), &mut self.probe(probe).gap);
        *gap = Some(gap.unwrap_or(u64::MAX).min(difference.unsigned_abs()));
        if difference.unsigned_abs() <= 1 {
            self.add(Kind::Event, &[probe as u64, 1 + (difference + 1) as u64], class(a));
        }
        let numbers = &mut self.probe(probe).numbers;
        let (least, most) = numbers.unwrap_or((difference, difference));
        *numbers = Some((least.min(difference), most.max(difference)));
        self.add(Kind::Answer, &[probe as u64], difference.clamp(-2, 2) as u64);
        self.event(probe, difference.clamp(-2, 2) as u32);
    }

    /// Two sequences, or two words, were compared. Returns where and how they differ.
    pub fn compare_sequences(&mut self, probe: usize, a: &[i64], b: &[i64]) -> u32 {
        let alike = a.iter().zip(b).take_while(|(one, other)| one == other).count();
        let order = if a.len() > 1 { a.cmp(b) } else { alike.cmp(&0) };
        let outcome = 4 * alike.min(12) as u32 + (order as i32 + 1) as u32;
        self.add(Kind::Answer, &[probe as u64, 3], outcome.into());
        // What they start with tells kinds of hand apart.
        if let ([a @ 0..16, _, ..], [b @ 0..16, _, ..]) = (a, b) {
            self.add(
                Kind::Answer,
                &[probe as u64, 4],
                (a << 12 | b << 8) as u64 | u64::from(outcome),
            );
        }
        self.event(probe, outcome);
        outcome
    }

    /// A key to sort or to choose by was computed. It is compared with the extremes so far.
    pub fn key(&mut self, probe: usize, key: Vec<i64>) {
        for (probe, beats) in [(probe, Ordering::Less), (probe + 1, Ordering::Greater)] {
            let Some((best, mut decided)) = self.keys.insert(probe, (key.clone(), 0)) else {
                continue;
            };
            let outcome = self.compare_sequences(probe, &key, &best);
            let is_better = key.cmp(&best) == beats;
            if is_better || outcome / 4 > decided / 4 {
                decided = outcome;
            }
            self.keys.insert(probe, (if is_better { key.clone() } else { best }, decided));
        }
    }

    /// `read` took a number between two limits.
    pub fn number(&mut self, what: &str, least: i64, most: i64, number: i64) {
        // A name may hold a count, as "card 17" does.
        let what = what.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        match self.ranges.get_mut(what) {
            Some(ends) => {
                *ends = [
                    ends[0].min(least),
                    ends[1].max(most),
                    ends[2].min(number),
                    ends[3].max(number),
                ];
            }
            None => drop(self.ranges.insert(what.into(), [least, most, number, number])),
        }
    }

    /// A place in a compiled program was passed some `times`.
    ///
    /// A comparison has a bit in `outcomes` for each difference from -2 to 2, and its least `gap`.
    pub fn block(&mut self, [address, times, outcomes, gap]: [u64; 4]) {
        let at = key(&[address]);
        if outcomes == 0 {
            let id = self.add(Kind::Branch, &[at], 0);
            self.labels.push((id, Label::Named("a rare branch of the reference program".into())));
            self.add(Kind::Event, &[at], times.ilog2().into());
            self.counts.push((at, times as i64));
            return;
        }
        // The compiler may have turned a branch on equality into arithmetic.
        if gap == 0 {
            let id = self.add(Kind::Branch, &[at, 1], 0);
            self.labels.push((id, Label::Named("a tie in the reference program".into())));
        }
        for outcome in (0..5).filter(|bit| outcomes >> bit & 1 == 1) {
            self.add(Kind::Answer, &[at], outcome);
        }
        self.gap(at, gap);
    }

    /// How often a probe's branch was not taken and taken, and how near its comparison came.
    pub fn outcomes(&self) -> impl Iterator<Item = ([u64; 2], Option<u64>)> {
        self.probes.iter().map(|probe| (probe.taken, probe.gap))
    }

    /// Adds what can be said only at the end.
    pub(super) fn finish(
        &mut self,
        text: &str,
        answer: &str,
        situations: &[String],
        is_deal: bool,
    ) {
        for (number, probe) in std::mem::take(&mut self.probes).into_iter().enumerate() {
            self.sum_up(number, &probe);
        }
        for (what, [least, most, low, high]) in std::mem::take(&mut self.ranges) {
            self.extremes(text_key(&what), low, high);
            self.add(Kind::Event, &[text_key(&what)], class(high));
            for (end, is_reached) in [("least", least == low), ("most", most == high)] {
                if is_reached {
                    let id = self.add(Kind::Branch, &[text_key(&what)], text_key(end));
                    self.labels.push((id, Label::Named(format!("{what} is the {end} it may be"))));
                }
            }
        }
        for (probe, (_, decided)) in std::mem::take(&mut self.keys) {
            self.add(Kind::Branch, &[probe as u64, 5], decided.into());
        }
        for name in situations {
            let id = self.add(Kind::Named, &[text_key(name)], 0);
            self.labels.push((id, Label::Named(name.clone())));
        }
        self.read_answer(answer);
        // Buffers are often a little too short.
        for (which, lines) in [text, answer].into_iter().enumerate() {
            let longest = lines.lines().map(str::len).max().unwrap_or(0);
            self.counts.extend(
                (0..LINE_WEIGHT).map(|copy| (key(&[u64::MAX, which as u64, copy]), longest as i64)),
            );
        }
        self.add(Kind::Answer, &[u64::MAX], text.len().max(1).ilog2().into());
        if is_deal {
            // A deal is small, so every branch that it takes may bear on how it comes out.
            let of = |kind| {
                Vec::from_iter(self.features.iter().filter(|it| it.kind == kind).take(40).copied())
            };
            let (branches, outcomes) = (of(Kind::Branch), of(Kind::Answer));
            for (branch, outcome) in
                branches.iter().flat_map(|it| outcomes.iter().map(move |o| (it, o)))
            {
                self.pair(Kind::Event, (branch.id, 0), (outcome.group, outcome.id));
            }
        }
    }

    fn sum_up(&mut self, number: usize, probe: &Probe) {
        let at = number as u64;
        for (side, times) in [false, true].into_iter().zip(probe.taken).filter(|each| each.1 > 0) {
            let id = self.add(Kind::Branch, &[at, side.into()], 0);
            self.labels.push((id, Label::Branch(number, side)));
            self.add(Kind::Event, &[at, 10 + u64::from(side)], times.ilog2().into());
            self.counts.insert(self.tallies, (key(&[at, side.into()]), times as i64));
            self.tallies += 1;
        }
        if let Some((least, most)) = probe.numbers {
            self.extremes(at, least, most);
        }
        if let Some(gap) = probe.gap {
            self.gap(key(&[at, 4]), gap);
        }
        // What happens last is the likeliest to show in the answer.
        if let Some([before @ .., last]) = probe.ending {
            self.add(Kind::Event, &[at, 12], last.1.into());
            before.into_iter().for_each(|earlier| self.pair(Kind::Ending, earlier, last));
        }
    }

    fn read_answer(&mut self, answer: &str) {
        let mut ends = BTreeMap::new();
        for (row, line) in answer.lines().enumerate() {
            let (row, mut words) = (row.min(ANSWER_LINES) as u64, 0);
            for word in line.split_ascii_whitespace() {
                let place = [u64::MAX - row, words.min(ANSWER_WORDS) as u64];
                let number = word.parse().ok();
                let other = if is_word(word) { text_key(word) } else { word.len() as u64 };
                let rough = |number: i64| {
                    if number < 2 { class(number) } else { 2 + u64::from(number.ilog10()) }
                };
                let is_tiny = number.is_some_and(|it: i64| (-1..=1).contains(&it));
                let is_real = word.contains('.') && word.parse::<f64>().is_ok();
                // Only a real number that fills its places fails a solution that prints too few.
                let is_long = is_real && !word.ends_with('0');
                let kind = if is_tiny || is_long { Kind::Branch } else { Kind::Answer };
                self.add(kind, &place, number.map_or(other, rough));
                if let Some(number) = number {
                    let (least, most) = ends.entry(key(&place)).or_insert((number, number));
                    (*least, *most) = (number.min(*least), number.max(*most));
                }
                words += 1;
            }
            self.add(Kind::Answer, &[u64::MAX - row, u64::MAX], class(words as i64));
        }
        ends.into_iter().for_each(|(place, (least, most))| self.extremes(place, least, most));
    }

    fn gap(&mut self, of: u64, gap: u64) {
        self.gaps.push(of);
        self.counts.push((of, -(gap.min(1 << 62) as i64)));
    }

    fn extremes(&mut self, of: u64, least: i64, most: i64) {
        self.counts.extend([(key(&[of, 2]), most), (key(&[of, 3]), least.saturating_neg())]);
    }

    fn probe(&mut self, number: usize) -> &mut Probe {
        if self.probes.len() <= number {
            self.probes.resize(number + 1, Default::default());
        }
        &mut self.probes[number]
    }

    fn event(&mut self, probe: usize, what: u32) {
        let event = (probe as u32, what);
        self.window.rotate_left(1);
        self.window[WINDOW] = event;
        for earlier in 0..WINDOW {
            self.pair(Kind::Pair, self.window[earlier], event);
        }
        self.probe(probe).ending = Some(self.window);
    }

    fn pair(&mut self, kind: Kind, one: Event, other: Event) {
        let joined = |a: u32, b: u32| u64::from(a) << 32 | u64::from(b);
        self.add(kind, &[joined(one.0, other.0)], joined(one.1, other.1));
    }

    #[inline]
    fn add(&mut self, kind: Kind, group: &[u64], value: u64) -> u32 {
        let stir =
            |key: u64, more: &u64| (key.rotate_left(29) ^ more).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let group = group.iter().fold(stir(0, &(kind as u64)), stir);
        // The few features that have a label get a half of the table to themselves.
        let half = if kind >= Kind::Branch { FEATURES / 2 } else { 0 };
        let id = (stir(stir(group, &value), &0) >> 40) as usize % (FEATURES / 2) + half;
        if self.present.is_empty() {
            self.present = vec![0; FEATURES / 64];
        }
        if self.present[id / 64] >> (id % 64) & 1 == 0 {
            self.present[id / 64] |= 1 << (id % 64);
            self.features.push(Feature { id: id as u32, group: (group >> 32) as u32, kind });
        }
        id as u32
    }
}

/// Small numbers are told apart, and others by their sign and their number of bits.
fn class(number: i64) -> u64 {
    match number {
        -2..=16 => number as u64,
        _ => (number.signum() * (16 + i64::from(number.unsigned_abs().ilog2()))) as u64,
    }
}
