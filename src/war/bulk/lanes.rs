//! The games in play. Each has a lane: a part of the buffers of hands, and its counts.

use super::batch::Shape;
use super::hands::{CHUNK, Cursor, Hands, OFFSETS};
use super::path::Path;
use super::shuffles::Shuffles;
use super::table::{Progress, Table, WINDOW};
use super::{Simulator, Ties};
use crate::war::{Card, Deal, End, Outcome, PickUp, Position, Round, Rules};

/// The most games in play at once.
pub(super) const LANES: usize = 64;
/// The steps that every game takes before any is attended to.
pub(super) const STEPS: usize = 3;
/// How far those steps go, with all that is written beyond the bottom of a hand.
const OVERHANG: usize = STEPS * WINDOW + CHUNK;
const CACHE_LINE: usize = 64;
/// The lanes with no game share the start of the buffers, where they find no cards.
const IDLE: usize = CACHE_LINE;

/// The lanes whose bits are set.
#[inline(always)]
pub(super) fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// A game's play so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    /// The cards that each player has laid, which is the measure of work.
    pub laid: u64,
    pub rounds: u64,
    flips: u64,
    deepest_tie: u64,
}

impl Counts {
    #[inline(always)]
    pub fn outcome(self, end: End) -> Outcome {
        Outcome { end, rounds: self.rounds, flips: self.flips, deepest_tie: self.deepest_tie }
    }
}

/// A copy of a game's position, to compare it with later or to go back to.
#[derive(Default)]
pub(super) struct Bookmark {
    position: Deal,
    pub counts: Counts,
}

#[repr(C, align(64))]
pub(super) struct Lanes {
    pub cursors: [Cursor; LANES],
    /// What the latest step did.
    pub moved: [Progress; LANES],
    /// Bit `n` is set if a step has played a round with `n` ties.
    pub tie_depths: [u64; LANES],
    /// A game waits for attention once its top cards are at or past this offset.
    pause_at: [u64; LANES],
    /// The counts when the top cards were last at the start of the lane. The cursor has those since.
    settled: [Counts; LANES],
    /// A bit for each lane that has a game, and for each of those that waits for attention.
    pub busy: u64,
    pub waiting: u64,
    /// Each game's rounds with several ties, if ties are counted.
    pub deep_ties: [Ties; LANES],
    pub counts_ties: bool,
    pub hands: Box<Hands>,
    pub shuffles: Shuffles,
    pub table: Table,
    /// With the cards renumbered.
    pub rules: Rules,
    pub shape: Shape,
    /// How many lanes fit in the buffers.
    pub count: usize,
    lane_bytes: usize,
    pub path: Path,
    /// For the plain engine.
    scratch: (Position, Round),
}

impl Lanes {
    /// Lanes for deals of this shape, if the kernel can play them under these rules.
    pub fn new(shape: Shape, simulator: &Simulator) -> Option<Self> {
        let Simulator { ref rules, path, ties, .. } = *simulator;
        let count = LANES.min(OFFSETS / (2 * shape.cards + OVERHANG + 2 * CACHE_LINE));
        // Finding a cycle's start takes two lanes, and a byte must have a value left for no card.
        if count < 2 || shape.highest - shape.lowest == Card::MAX {
            return None;
        }
        Some(Self {
            cursors: [Cursor::default(); LANES],
            moved: [Progress::default(); LANES],
            tie_depths: [0; LANES],
            pause_at: [0; LANES],
            settled: [Counts::default(); LANES],
            shuffles: Shuffles::new(),
            busy: 0,
            waiting: 0,
            deep_ties: std::array::from_fn(|_| Ties::default()),
            counts_ties: ties.is_some(),
            hands: Hands::new(),
            table: Table::of(rules),
            rules: shape.renumbered(rules),
            shape,
            count,
            // A cache line less than an even share keeps the lanes out of each other's cache sets.
            lane_bytes: (OFFSETS / count - CACHE_LINE)
                .min((shape.cards.pow(2) / 4 + 2 * shape.cards + 128).next_multiple_of(128) + 64),
            path,
            scratch: (Position::new([&vec![0; shape.cards], &[]]), Round::default()),
        })
    }

    /// Starts the deal whose hands, of these sizes, are at the front of some renumbered cards.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, cards: &[Card], sizes: [usize; 2]) {
        self.cursors[lane] = self.hands.place_padded(self.base(lane), cards, sizes);
        self.busy |= 1 << lane;
        if self.counts_ties {
            self.deep_ties[lane].clear();
        }
        self.settle(lane, Counts::default());
    }

    /// Leaves a lane with no game.
    pub fn close(&mut self, lane: usize) {
        self.cursors[lane] = Cursor::default();
        self.busy &= !(1 << lane);
    }

    pub fn any_busy(&self) -> bool {
        self.busy != 0
    }

    #[inline(always)]
    pub fn note_waiting(&mut self) {
        let waits = |lane: usize| {
            let [a, b] = self.cursors[lane].sizes();
            u64::from((a == 0) | (b == 0) | self.is_stuck(lane) | self.is_due(lane)) << lane
        };
        self.waiting = (0..LANES).map(waits).fold(0, |all, lane| all | lane) & self.busy;
    }

    /// Whether the latest step played nothing.
    #[inline(always)]
    pub fn is_stuck(&self, lane: usize) -> bool {
        self.moved[lane] == Progress::default()
    }

    /// Whether the game must be rewound before it takes another step.
    #[inline(always)]
    pub fn is_due(&self, lane: usize) -> bool {
        self.cursors[lane].top() as i64 >= self.pause_at[lane] as i64
    }

    /// Makes a game that is at the start of its lane pause after about this many cards at most.
    #[inline(always)]
    pub fn pause_after(&mut self, lane: usize, cards: u64) {
        self.pause_at[lane] = self.pause_at[lane].min(cards.saturating_add(self.base(lane) as u64));
    }

    #[inline(always)]
    pub fn position(&self, lane: usize) -> [&[Card]; 2] {
        self.hands.at(self.cursors[lane])
    }

    #[inline(always)]
    pub fn rounds(&self, lane: usize) -> u64 {
        self.settled[lane].rounds + self.cursors[lane].rounds()
    }

    #[inline(always)]
    pub fn counts(&self, lane: usize) -> Counts {
        let (cursor, settled) = (self.cursors[lane], self.settled[lane]);
        let (laid, rounds) = ((cursor.top() - self.base(lane)) as u64, cursor.rounds());
        let ties = match self.rules.face_down as u32 {
            0 => laid - rounds,
            face_down => u64::from((laid - rounds) as u32 / (face_down + 1)),
        };
        Counts {
            laid: settled.laid + laid,
            rounds: settled.rounds + rounds,
            flips: settled.flips + rounds + ties,
            deepest_tie: settled.deepest_tie.max((self.tie_depths[lane] | 1).ilog2().into()),
        }
    }

    /// The end of a game in which a hand is empty, or is spent on one short run of ties with no
    /// card face down. Nearly all games end so, and no branch has to tell the two apart.
    #[inline(always)]
    pub fn simple_end(&mut self, lane: usize) -> Option<(End, Counts)> {
        let [a, b] = self.cursors[lane].sizes();
        let [shown_a, shown_b] = self.hands.windows(self.cursors[lane]).map(u64::from_le_bytes);
        let tied =
            if self.rules.face_down == 0 { (shown_a ^ shown_b).trailing_zeros() / 8 } else { 0 };
        let ties = a.min(b);
        if ties > tied as usize {
            return None;
        }
        if self.counts_ties {
            self.deep_ties[lane].add(ties as u64, 1);
        }
        let before = self.counts(lane);
        let counts = Counts {
            laid: before.laid + ties as u64,
            rounds: before.rounds + u64::from(ties > 0),
            flips: before.flips + ties as u64,
            deepest_tie: before.deepest_tie.max(ties as u64),
        };
        Some((End::of(&self.rules, [a - ties, b - ties], ties > 0), counts))
    }

    /// Moves a game back to the start of its lane.
    pub fn rewind(&mut self, lane: usize) {
        let counts = self.counts(lane);
        self.cursors[lane] = self.hands.rewind(self.cursors[lane], self.base(lane));
        self.settle(lane, counts);
    }

    /// Has the plain engine play a round that a step cannot: a long tie, or one with too few cards.
    /// That rewinds the game. Returns its end, if it has come.
    pub fn play_round(&mut self, lane: usize) -> Option<End> {
        let (before, base) = (self.counts(lane), self.base(lane));
        let (position, round) = &mut self.scratch;
        let mut rules = self.rules;
        if let PickUp::Random(stream) = &mut rules.pick_up {
            *stream = self.shuffles.streams[lane];
        }
        position.restart(self.hands.at(self.cursors[lane]), before.rounds);
        position.play_round(&rules, round);
        if self.counts_ties {
            self.deep_ties[lane].add(round.ties, 1);
        }
        let counts = Counts {
            laid: before.laid + position.work(),
            rounds: before.rounds + 1,
            flips: before.flips + position.flips(),
            deepest_tie: before.deepest_tie.max(round.ties),
        };
        let end = position.is_over().then(|| position.final_outcome(&self.rules).end);
        self.cursors[lane] = self.hands.place(base, position.hands());
        self.settle(lane, counts);
        end
    }

    pub fn save(&self, lane: usize, bookmark: &mut Bookmark) {
        for (copy, hand) in bookmark.position.iter_mut().zip(self.position(lane)) {
            hand.clone_into(copy);
        }
        bookmark.counts = self.counts(lane);
    }

    pub fn restore(&mut self, lane: usize, Bookmark { position: [a, b], counts }: &Bookmark) {
        self.cursors[lane] = self.hands.place(self.base(lane), [a, b]);
        self.settle(lane, *counts);
    }

    /// Whether a game has come back to a position.
    pub fn is_back_at(
        &self,
        lane: usize,
        Bookmark { position: [a, b], counts }: &Bookmark,
    ) -> bool {
        self.position(lane) == [a, b] && self.counts(lane).rounds > counts.rounds
    }

    #[inline(always)]
    fn base(&self, lane: usize) -> usize {
        IDLE + lane * self.lane_bytes
    }

    /// Notes that a game is at the start of its lane, with these counts.
    #[inline(always)]
    fn settle(&mut self, lane: usize, counts: Counts) {
        (self.settled[lane], self.tie_depths[lane]) = (counts, 0);
        self.pause_at[lane] = (self.base(lane + 1) - self.shape.cards - OVERHANG) as u64;
    }
}
