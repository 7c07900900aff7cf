//! Codeforces 546C: the number of cards, then each hand as a count and its cards.

use super::Scanner;
use super::war::{Format, hand_size, numbered_card, numbers};
use crate::error::{Kind, Result, counted};
use crate::war::{Card, Deal, Player, Spec, Verdict};

pub struct Cf546c;

impl Format for Cf546c {
    fn read(&self, scanner: &mut Scanner, spec: &Spec, deal: &mut Deal) -> Result<()> {
        let (lowest, suits) = (usize::from(spec.deck.lowest), spec.deck.suits);
        let most = if scanner.is_exact() { spec.deck.size() as i64 } else { i64::MAX };
        let total = scanner.integer("the number of cards", 2..=most)? as usize;
        let limit = (256 - lowest) * suits;
        if total > limit {
            let reason = format!("the number of cards is {total}; the limit is {limit}");
            return Err(scanner.blame(Kind::Limit.because(reason), scanner.last_word()));
        }
        scanner.end_line()?;
        let highest = (lowest + (total - 1) / suits) as Card;
        for player in Player::BOTH {
            let size = hand_size(scanner, player)?;
            for _ in 0..size {
                numbered_card(scanner, spec, highest, player, deal)?;
            }
            // B's hand may share A's line, but then no other line can follow.
            let rest = &scanner.text[scanner.next_word_start()..];
            let is_last = !rest.trim_end().contains(['\n', '\r']);
            if !scanner.at_line_end() && (player == Player::B || !is_last) {
                let reason =
                    format!("{player}'s line says {}, but has more", counted(size, "card"));
                scanner.word("a card")?;
                return Err(scanner.syntax_error(reason, scanner.last_word()));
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
