//! CodinGame's War: each hand as a count and its cards, one item a line, with suits.

use super::Scanner;
use super::war::{Format, hand_size};
use crate::error::Result;
use crate::war::{Card, Deal, Player, Spec, Verdict, card_name, read_letters};

const SUITS: [char; 4] = ['D', 'H', 'C', 'S'];

pub struct CodinGame;

impl Format for CodinGame {
    fn has_letters(&self) -> bool {
        true
    }

    fn read(&self, scanner: &mut Scanner, spec: &Spec, deal: &mut Deal) -> Result<()> {
        for player in Player::BOTH {
            let size = hand_size(scanner, player)?;
            scanner.end_line()?;
            for number in 1..=size {
                let word = scanner.word(format_args!("card {number} of {player}'s {size}"))?;
                let Some(card) = card(word, spec, scanner.is_exact()) else {
                    let (lowest, highest) =
                        (rank_name(spec.deck.lowest), rank_name(spec.deck.highest()));
                    return Err(scanner.unexpected(format_args!(
                        "card {number} of {player}'s {size}: a rank from {lowest} to {highest} and a suit (D, H, C, S), such as {highest}H"
                    )));
                };
                deal[player as usize].push(card);
                scanner.end_line()?;
            }
        }
        Ok(())
    }

    fn write(&self, deal: &Deal, out: &mut String) {
        // The copies of a rank take the suits in turn, each rank starting with another.
        let mut suit: Vec<usize> = (0..256).collect();
        for hand in deal {
            *out += &format!("{}\n", hand.len());
            for &card in hand {
                suit[usize::from(card)] += 1;
                *out += &format!("{}{}\n", rank_name(card), SUITS[suit[usize::from(card)] % 4]);
            }
        }
    }

    fn answer(&self, verdict: Verdict, rounds: u64, out: &mut String) -> Option<()> {
        *out += &match verdict {
            Verdict::AWins => format!("1 {rounds}\n"),
            Verdict::BWins => format!("2 {rounds}\n"),
            Verdict::Draw => "PAT\n".into(),
            Verdict::Endless => return None,
        };
        Some(())
    }
}

fn rank_name(card: Card) -> String {
    if card == 10 { card.to_string() } else { card_name(card) }
}

fn card(word: &str, spec: &Spec, exact: bool) -> Option<Card> {
    let rank = word.strip_suffix(|suit: char| {
        SUITS.contains(&if exact { suit } else { suit.to_ascii_uppercase() })
    })?;
    let mut cards = Vec::new();
    read_letters(rank.as_bytes(), (spec.deck.lowest, spec.deck.highest()), &mut cards).ok()?;
    let [card] = cards[..] else { return None };
    (!exact || rank == rank_name(card)).then_some(card)
}
