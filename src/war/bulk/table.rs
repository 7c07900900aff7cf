//! What the next eight flips do to the hands, for each of the 6561 ways that they can go.

use std::array::from_fn;
use std::sync::Mutex;

use super::hands::Cursor;
use super::path::NOTHING;
use crate::war::{PickUp, Player, Rules};

/// The cards of each hand that a step looks at.
pub(super) const WINDOW: usize = 8;

const PATTERNS: usize = 3usize.pow(WINDOW as u32);

/// The rounds that are decided within the window. A tie at its end waits for the next step.
pub(super) struct Entry {
    /// What goes under each hand, as places in a vector of A's eight cards and then B's.
    pub taken: [[u8; 16]; 2],
    pub advance: Cursor,
    /// Bit `n` is set if one of the rounds has `n` ties.
    pub tie_depths: u8,
}

pub(super) struct Table {
    /// What the bits of A's wins, and of B's, add to the number of an entry.
    digits: [[u16; 256]; 2],
    entries: [Entry; PATTERNS],
}

impl Table {
    /// The table of these rules. Each takes a millisecond to build, and there are few, so they stay.
    pub fn of(rules: &Rules) -> &'static Self {
        static BUILT: Mutex<Vec<((PickUp, usize), &Table)>> = Mutex::new(Vec::new());
        let built = || BUILT.lock().expect("nothing panics with this lock held");
        let key = (rules.pick_up, rules.face_down.min(WINDOW));
        if let Some((_, table)) = built().iter().find(|(known, _)| *known == key) {
            return table;
        }
        // The lock is free meanwhile, so that a process forked now does not inherit it held.
        let table = Box::leak(Box::new(Self::new(key.0, key.1)));
        built().push((key, table));
        table
    }

    fn new(pick_up: PickUp, face_down: usize) -> Self {
        let in_base_three = |bits: usize| -> u16 {
            (0..WINDOW).rev().fold(0, |number, flip| 3 * number + (bits >> flip & 1) as u16)
        };
        let digits = [1, 2].map(|digit| from_fn(|bits| digit * in_base_three(bits)));
        Self { digits, entries: from_fn(|number| Entry::new(number, pick_up, face_down)) }
    }

    /// The entry for the flips that A wins, in the low byte, and that B wins, in the high one.
    #[inline(always)]
    pub fn entry(&self, wins: u16) -> &Entry {
        let [a, b] = wins.to_le_bytes().map(usize::from);
        &self.entries[usize::from(self.digits[0][a] + self.digits[1][b])]
    }
}

impl Entry {
    /// Digit `n` of `number`, in base three, says who has the higher card at place `n`.
    fn new(number: usize, pick_up: PickUp, face_down: usize) -> Self {
        let winner_at =
            |place| [None, Some(Player::A), Some(Player::B)][number / 3usize.pow(place as u32) % 3];
        // A step can sort the cards of one tie, and no more: see `step::sorted`.
        let longest_round = if pick_up == PickUp::Sorted { 2 } else { WINDOW };
        // The rules pick up stand-in cards. These fall in the order laid, as sorted cards do.
        let stand_in = |player: usize, place: usize| (2 * (WINDOW - place) - 1 - player) as u8;
        let place_of = |card: u8| (1 - card % 2) * WINDOW as u8 + (WINDOW as u8 - 1 - card / 2);

        let (mut taken, mut gained, mut pile) = ([[NOTHING; 16]; 2], [0; 2], Vec::new());
        let (mut laid, mut rounds, mut tie_depths) = (0, 0, 0);
        while let Some((ties, (last, winner))) = (laid..WINDOW.min(laid + longest_round))
            .step_by(face_down + 1)
            .enumerate()
            .find_map(|(ties, place)| Some((ties, (place, winner_at(place)?))))
        {
            let stacks =
                [0, 1].map(|player| (laid..=last).map(|at| stand_in(player, at)).collect());
            pick_up.gather(&stacks, winner, 0, &mut pile);
            for &card in &pile {
                taken[winner as usize][gained[winner as usize]] = place_of(card);
                gained[winner as usize] += 1;
            }
            (laid, rounds, tie_depths) = (last + 1, rounds + 1, tie_depths | 1 << ties);
        }
        Self { taken, advance: Cursor::new(laid, gained, rounds), tie_depths }
    }
}
