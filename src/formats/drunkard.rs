//! informatics.mccme 50: a line of cards for each player.

use super::Scanner;
use super::war::{Format, numbered_card, numbers};
use crate::error::{Kind, Result, counted};
use crate::war::{Deal, Dealing, Player, Spec, Verdict};

/// The statement calls a game `botva` if this many rounds do not end it.
const MOST_ROUNDS: u64 = 1_000_000;

pub struct Drunkard;

impl Format for Drunkard {
    fn read(&self, scanner: &mut Scanner, spec: &Spec, deal: &mut Deal) -> Result<()> {
        for player in Player::BOTH {
            if player == Player::B && scanner.at_end() {
                let reason = "this hand has no partner: A's cards are one line, and B's the next";
                return Err(Kind::Format.because(reason));
            }
            numbered_card(scanner, spec, spec.deck.highest(), player, deal)?;
            while !scanner.at_line_end() {
                numbered_card(scanner, spec, spec.deck.highest(), player, deal)?;
            }
            scanner.end_line()?;
        }
        // Nothing but the line break separates the hands, so a lost card or a line wrapped in the
        // wrong place would pass for another game.
        let (a, b) = (deal[0].len(), deal[1].len());
        if spec.dealing == Dealing::Halves && a != b + spec.deck.size() % 2 {
            return Err(Kind::Rule.because(format!(
                "A has {} and B has {b}, but each line is half of the cards",
                counted(a, "card")
            )));
        }
        Ok(())
    }

    fn write(&self, [a, b]: &Deal, out: &mut String) {
        *out += &format!("{}\n{}\n", numbers(a), numbers(b));
    }

    fn answer(&self, verdict: Verdict, rounds: u64, out: &mut String) -> Option<()> {
        *out += &match verdict {
            Verdict::AWins if rounds <= MOST_ROUNDS => format!("first {rounds}\n"),
            Verdict::BWins if rounds <= MOST_ROUNDS => format!("second {rounds}\n"),
            Verdict::Draw => return None,
            _ => "botva\n".into(),
        };
        Some(())
    }
}
