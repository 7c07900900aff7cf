//! What the next eight flips do to the hands, for each of the 6561 ways that they can go.

use std::sync::Mutex;

use super::hands::Cursor;
use super::path::NOTHING;
use crate::random::Random;
use crate::war::{PickUp, Player, Rules};

/// The cards of each hand that a step looks at.
pub(super) const WINDOW: usize = 8;

/// A byte for each place of each lane's window.
pub(super) type Bytes<const N: usize> = [[u8; WINDOW]; N];

/// A 1 at each place of a window that is read as one word.
pub(super) const EACH_BYTE: u64 = u64::MAX / 255;

/// The next power of two after 3^8, so that a mask can stand in for a bounds check.
const ENTRIES: usize = 1 << 13;

/// The rounds that are decided within the window. A tie at its end waits for the next step.
pub(super) struct Entry {
    /// What goes under each hand, as places in a vector of A's eight cards and then B's.
    pub taken: [[u8; 16]; 2],
    pub progress: Progress,
}

/// What a step adds to a cursor, and in the top byte, bit `n` if one of its rounds has `n` ties.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Progress(u64);

impl Progress {
    #[inline(always)]
    pub fn cursor(self) -> Cursor {
        Cursor(self.0 << 8 >> 8)
    }

    #[inline(always)]
    pub fn tie_depths(self) -> u64 {
        self.0 >> 56
    }
}

/// An entry for each pattern of wins and ties.
#[derive(Clone, Copy)]
pub(super) struct Table(&'static [Entry; ENTRIES]);

impl Table {
    /// The table of these rules. Each takes milliseconds to build, and there are few, so they stay.
    pub fn of(rules: &Rules) -> Self {
        static BUILT: Mutex<Vec<((PickUp, usize), Table)>> = Mutex::new(Vec::new());
        let built = || BUILT.lock().expect("nothing panics with this lock held");
        let pick_up =
            if rules.is_random() { PickUp::Random(Random::UNSEEDED) } else { rules.pick_up };
        let key = (pick_up, rules.face_down.min(WINDOW));
        if let Some(&(_, table)) = built().iter().find(|(known, _)| *known == key) {
            return table;
        }
        // The lock is free meanwhile, so that a process forked now does not inherit it held.
        let table = Self::new(key.0, key.1);
        built().push((key, table));
        table
    }

    fn new(pick_up: PickUp, face_down: usize) -> Self {
        let entries: Vec<_> =
            (0..ENTRIES).map(|number| Entry::new(number, pick_up, face_down)).collect();
        Self(entries.leak().first_chunk().expect("it has that many"))
    }

    /// The number of each lane's entry: the winners of its places, read as digits in base three.
    #[inline(always)]
    pub fn numbers<const N: usize>(winners: &Bytes<N>) -> [u32; N] {
        // The product has the value of four digits in its top byte.
        let mut halves = [[0; 2]; N];
        let fours = winners.as_flattened().as_chunks().0;
        for (half, &four) in halves.as_flattened_mut().iter_mut().zip(fours) {
            *half = u32::from_le_bytes(four).wrapping_mul(u32::from_be_bytes([1, 3, 9, 27])) >> 24;
        }
        let mut numbers = [0; N];
        for (number, [low, high]) in numbers.iter_mut().zip(halves) {
            *number = low + 81 * high;
        }
        numbers
    }

    #[inline(always)]
    pub fn entry(self, number: u32) -> &'static Entry {
        &self.0[number as usize % ENTRIES]
    }
}

impl Entry {
    /// Digit `n` of `number`, in base three, says who has the higher card at place `n`.
    fn new(number: usize, pick_up: PickUp, face_down: usize) -> Self {
        let winner_at =
            |place| [None, Some(Player::A), Some(Player::B)][number / 3usize.pow(place as u32) % 3];
        // A step can sort the cards of one tie, and no more: see `step::sorted`.
        let longest_round = if pick_up == PickUp::Sorted { 2 } else { WINDOW };
        // A step shuffles by itself, and can do that for one round with ties: see `shuffles`.
        let is_random = matches!(pick_up, PickUp::Random(_));
        let pick_up = if is_random { PickUp::AFirst } else { pick_up };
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
            // One bit for each depth must be enough to count the rounds with several ties.
            if ties > 1 && tie_depths >> ties & 1 != 0 {
                break;
            }
            let stacks =
                [0, 1].map(|player| (laid..=last).map(|at| stand_in(player, at)).collect());
            pick_up.gather(&stacks, winner, 0, &mut pile);
            for &card in &pile {
                taken[winner as usize][gained[winner as usize]] = place_of(card);
                gained[winner as usize] += 1;
            }
            (laid, rounds, tie_depths) = (last + 1, rounds + 1, tie_depths | 1 << ties);
            if is_random && ties > 0 {
                break;
            }
        }
        Self { taken, progress: Progress(Cursor::new(laid, gained, rounds).0 | tie_depths << 56) }
    }
}
