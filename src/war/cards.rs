//! Cards, players and deals, and the letters that name cards.

use std::fmt;

use crate::error::{Kind, Result};

/// A rank: the higher wins. Playing cards are 2 to 14, the ace.
pub type Card = u8;

/// A's hand and B's, top card first.
pub type Deal = [Vec<Card>; 2];

/// The most cards that a hand may start with.
pub const MAX_HAND: usize = 100_000;

const LETTERS: &[u8; 13] = b"23456789TJQKA";

/// The card of a letter in either case, or 0. Comparisons vectorise where a table would not.
#[inline(always)]
fn card_of(byte: u8) -> Card {
    let digit = if (b'2'..=b'9').contains(&byte) { byte - b'0' } else { 0 };
    (10..=14)
        .zip(&LETTERS[8..])
        .fold(digit, |card, (face, &letter)| if byte & !0x20 == letter { face } else { card })
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Whose hand is written first.
    A,
    /// The other.
    B,
}

impl Player {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The opponent.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self:?}")
    }
}

/// A playing card's letter, or any other card's number.
pub fn card_name(card: Card) -> String {
    match LETTERS.get(usize::from(card).wrapping_sub(2)) {
        Some(&letter) => char::from(letter).to_string(),
        None => card.to_string(),
    }
}

/// Appends the cards that `letters` names, in either case and with `10` for `T`.
/// The error is the offset of the first byte that names none of `lowest..=highest`.
#[inline]
pub fn read_letters(
    letters: &[u8],
    (lowest, highest): (Card, Card),
    cards: &mut Vec<Card>,
) -> std::result::Result<(), usize> {
    let known = |card: Card| (card >= lowest.max(2)) & (card <= highest);
    let mut offset = 0;
    for sixteen in letters.as_chunks::<16>().0 {
        let mut read = [0; 16];
        read.iter_mut().zip(sixteen).for_each(|(card, &letter)| *card = card_of(letter));
        if !read.iter().fold(true, |all, &card| all & known(card)) {
            break;
        }
        cards.extend_from_slice(&read);
        offset += 16;
    }
    while let Some(&letter) = letters.get(offset) {
        let ten = letters[offset..].starts_with(b"10");
        let card = if ten { 10 } else { card_of(letter) };
        if !known(card) {
            return Err(offset);
        }
        cards.push(card);
        offset += 1 + usize::from(ten);
    }
    Ok(())
}

/// The hand that a string such as `"JJ7T"` or `"j j 7 10"` names.
pub fn parse_hand(text: &str) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for word in text.split_whitespace() {
        read_letters(word.as_bytes(), (2, 14), &mut cards).map_err(|offset| {
            let letter = word[offset..].chars().next().unwrap_or_default();
            let number = cards.len() + 1;
            Kind::Format.because(format!(
                "card {number} is {letter:?}, which is no card; the cards are 2 to 9, T, J, Q, K and A"
            ))
        })?;
    }
    Ok(cards)
}
