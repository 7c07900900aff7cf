//! Plays a batch to each game's end, or to the proof that it has none.

use super::dealer::Dealer;
use super::lanes::{Bookmark, Counts, LANES, Lanes};
use super::marks::{Marks, Pace};
use super::{Batch, Failure, Fate, Simulator, Undecided};
use crate::war::{End, PickUp};

pub(super) const ADVANCES_BETWEEN_POLLS: usize = 128;

/// What is known of the game in a lane.
#[derive(Default)]
struct Game {
    /// The deal's index in the batch.
    index: usize,
    /// The cards laid at which the mark is next set.
    next_mark: u64,
    mark: Bookmark,
}

struct Kernel<'a, R> {
    dealer: Dealer<'a, R>,
    lanes: &'a mut Lanes,
    games: [Game; LANES],
    marks: Marks,
    /// A bit for each lane whose game has a mark.
    watched: u64,
    pace: Pace,
}

/// Gives `record` the index and fate of each deal.
pub(super) fn play(
    simulator: &Simulator,
    lanes: &mut Lanes,
    batch: &dyn Batch,
    undecided: Undecided,
    record: impl FnMut(usize, Fate),
) -> Result<(), Failure> {
    let mut kernel = Kernel {
        pace: Pace::new(lanes.shape.cards, simulator.max_rounds),
        dealer: Dealer::new(simulator, batch, lanes.shape, undecided, record),
        lanes,
        games: std::array::from_fn(|_| Game::default()),
        marks: Marks::new(),
        watched: 0,
    };
    (0..kernel.lanes.count).for_each(|lane| kernel.start_game(lane));
    let mut advances = 0;
    while kernel.lanes.any_busy() {
        if advances % ADVANCES_BETWEEN_POLLS == 0 {
            (simulator.budget.poll)().map_err(|error| (0, error))?;
        }
        advances += 1;
        for lane in kernel.lanes.advance((kernel.watched != 0).then_some(&kernel.marks)) {
            kernel.attend(lane);
        }
    }
    kernel.dealer.failure.map_or(Ok(()), Err)
}

impl<R: FnMut(usize, Fate)> Kernel<'_, R> {
    #[inline(always)]
    fn attend(&mut self, lane: usize) {
        match self.lanes.simple_end(lane) {
            Some((end, counts)) => self.finish_ended(lane, end, counts),
            None => self.attend_unfinished(lane),
        }
    }

    /// Plays the round that a step could not, or ends a pause; then checks the budget and the mark.
    #[inline(never)]
    fn attend_unfinished(&mut self, lane: usize) {
        if self.repeats(lane) {
            return self.finish_endless(lane);
        }
        if !self.lanes.is_stuck(lane) {
            self.lanes.rewind(lane);
        } else if let Some(end) = self.lanes.play_round(lane) {
            return self.finish_ended(lane, end, self.lanes.counts(lane));
        } else if self.repeats(lane) {
            return self.finish_endless(lane);
        }
        if self.outlasts(lane) {
            return self.finish(lane, Fate::Unfinished);
        }
        let (laid, game) = (self.lanes.counts(lane).laid, &mut self.games[lane]);
        if self.dealer.is_tired_of(game.index, laid) {
            return self.finish_plainly(lane);
        }
        if laid >= game.next_mark {
            if !self.lanes.rules.is_random() {
                self.lanes.save(lane, &mut game.mark);
                self.marks.set(lane, self.lanes.hands.windows(self.lanes.cursors[lane]));
                self.watched |= 1 << lane;
            }
            game.next_mark = laid + laid.max(self.pace.longest_lap);
        }
        self.lanes.pause_after(lane, game.next_mark.min(self.dealer.patience + 1) - laid);
    }

    #[inline(always)]
    fn is_watched(&self, lane: usize) -> bool {
        self.watched >> lane & 1 != 0
    }

    fn repeats(&self, lane: usize) -> bool {
        self.is_watched(lane) && self.lanes.is_back_at(lane, &self.games[lane].mark)
    }

    /// Whether a game in play is sure not to end, nor to repeat a position, within the most rounds.
    /// If it had repeated one, every later position would come back within as many rounds again.
    fn outlasts(&self, lane: usize) -> bool {
        let (now, most) = (self.lanes.rounds(lane), self.dealer.simulator.max_rounds);
        let marked = self.games[lane].mark.counts.rounds;
        if self.is_watched(lane) {
            marked.min(now - marked) >= most
        } else {
            self.lanes.rules.is_random() && now >= most
        }
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, fate: Fate) {
        (self.dealer.record)(self.games[lane].index, fate);
        self.start_game(lane);
    }

    #[inline(always)]
    fn finish_ended(&mut self, lane: usize, end: End, counts: Counts) {
        if self.is_watched(lane) {
            self.pace.mark_later();
        }
        let index = self.games[lane].index;
        self.dealer.ended(index, counts.outcome(end), counts.laid, &self.lanes.deep_ties[lane]);
        self.start_game(lane);
    }

    fn finish_endless(&mut self, lane: usize) {
        let (now, then) = (self.lanes.counts(lane), self.games[lane].mark.counts);
        let (period, lap) = (now.rounds - then.rounds, now.laid - then.laid);
        self.pace.note_cycle(then.laid, lap);
        // The budget is for the plain engine, which may go this much further to see the repeat.
        let further = (2 * now.rounds + 16).div_ceil(period).saturating_mul(lap);
        if further.saturating_add(now.laid) > self.dealer.simulator.budget.cards {
            return self.finish_plainly(lane);
        }
        self.finish(lane, Fate::Endless { period });
    }

    #[cold]
    fn finish_plainly(&mut self, lane: usize) {
        self.dealer.play_plainly(self.games[lane].index);
        self.start_game(lane);
    }

    /// Starts the next deal in the lane, if there is one.
    #[inline(always)]
    fn start_game(&mut self, lane: usize) {
        if self.is_watched(lane) {
            self.watched &= !(1 << lane);
            self.marks.set(lane, [[0; 8]; 2]);
        }
        let Some((deal, cards)) = self.dealer.deal() else { return self.lanes.close(lane) };
        self.lanes.start(lane, cards, deal.sizes());
        self.lanes.pause_after(lane, self.pace.first_mark);
        if self.lanes.rules.is_random()
            && let PickUp::Random(stream) =
                self.dealer.batch.rules(self.lanes.rules, deal.index).pick_up
        {
            self.lanes.shuffles.start(lane, stream);
        }
        (self.games[lane].index, self.games[lane].next_mark) = (deal.index, self.pace.first_mark);
    }
}
