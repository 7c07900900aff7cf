//! Codeforces 546C: the number of cards, then each hand as a count and its cards.

use super::Scanner;
use super::war::{Format, hand_size, numbered_card, numbers};
use crate::error::{Kind, Result, counted};
use crate::war::{Card, Deal, Player, Spec, Verdict};

pub struct Cf546c;

impl Format for Cf546c {
    fn read(&self, scanner: &mut Scanner, spec: &Spec, deal: &mut Deal) -> Result<()> {
        let (lowest, suits) = (usize::from(spec.deck.lowest), spec.deck.suits);
        let ranks = if scanner.is_exact() { spec.deck.ranks } else { 256 - lowest };
        let total = scanner.integer("the number of cards", 2..=(ranks * suits) as i64)? as usize;
        scanner.end_line()?;
        let highest = (lowest + (total - 1) / suits) as Card;
        for player in Player::BOTH {
            for _ in 0..hand_size(scanner, player)? {
                numbered_card(scanner, spec, highest, player, deal)?;
            }
            scanner.end_line()?;
        }
        let dealt = deal[0].len() + deal[1].len();
        if dealt != total {
            let reason = format!(
                "the hands hold {}, but the first line says {total}",
                counted(dealt, "card")
            );
            return Err(Kind::Rule.because(reason));
        }
        Ok(())
    }

    fn write(&self, [a, b]: &Deal, out: &mut String) {
        *out += &format!(
            "{}\n{} {}\n{} {}\n",
            a.len() + b.len(),
            a.len(),
            numbers(a),
            b.len(),
            numbers(b)
        );
    }

    fn answer(&self, verdict: Verdict, rounds: u64, out: &mut String) -> Option<()> {
        *out += &match verdict {
            Verdict::AWins => format!("{rounds} 1\n"),
            Verdict::BWins => format!("{rounds} 2\n"),
            Verdict::Endless => "-1\n".into(),
            Verdict::Draw => return None,
        };
        Some(())
    }
}
