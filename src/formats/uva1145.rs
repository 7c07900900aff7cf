//! UVa 1145: pairs of words, one letter a card, until the end of the input.

use super::Scanner;
use super::war::Format;
use crate::error::{Error, Result};
use crate::war::{Card, Deal, Spec, Verdict, card_name, read_letters};

/// More one-card hands than this on a line are surely one hand, written with spaces.
const SINGLE_CARDS_A_LINE: usize = 2;

pub struct Uva1145;

impl Format for Uva1145 {
    fn has_many_deals(&self) -> bool {
        true
    }

    fn has_letters(&self) -> bool {
        true
    }

    fn read(&self, scanner: &mut Scanner, spec: &Spec, [a, b]: &mut Deal) -> Result<()> {
        read_hand(scanner, spec, "A's hand", a)?;
        if scanner.at_end() {
            let reason = "this hand has no partner: hands come in pairs, A's and then B's";
            return Err(scanner
                .syntax_error(format!("{reason}{}", count_hint(scanner)), scanner.last_word()));
        }
        read_hand(scanner, spec, "B's hand", b)
    }

    fn write(&self, deal: &Deal, out: &mut String) {
        for hand in deal {
            out.extend(hand.iter().map(|&card| card_name(card)));
            out.push('\n');
        }
    }

    fn answer(&self, verdict: Verdict, _: u64, out: &mut String) -> Option<()> {
        out.push_str(["A wins\n", "B wins\n", "draw game\n", "play forever\n"][verdict as usize]);
        Some(())
    }
}

#[inline(always)]
fn read_hand(scanner: &mut Scanner, spec: &Spec, what: &str, hand: &mut Vec<Card>) -> Result<()> {
    let word = scanner.word(what)?;
    let loose = |byte: u8| scanner.is_exact() && (byte.is_ascii_lowercase() || byte == b'1');
    let read = read_letters(word.as_bytes(), (spec.deck.lowest, spec.deck.highest()), hand);
    if let Some(offset) =
        read.err().or_else(|| scanner.is_exact().then(|| word.bytes().position(loose))?)
    {
        return Err(unknown_card(scanner, spec, offset));
    }
    if hand.len() == 1 && !scanner.is_exact() {
        refuse_spaced_cards(scanner)?;
    }
    scanner.end_line()
}

#[cold]
fn unknown_card(scanner: &Scanner, spec: &Spec, offset: usize) -> Error {
    let start = scanner.last_word().start + offset;
    let letter = scanner.text[start..].chars().next().unwrap_or_default();
    let cards: Vec<_> = (spec.deck.lowest..=spec.deck.highest()).map(card_name).collect();
    let hint = if scanner.text[..start].trim_start().contains(['\n', '\r']) {
        ""
    } else {
        count_hint(scanner)
    };
    let reason = format!("unknown card {letter:?}; the cards are {}{hint}", cards.join(" "));
    scanner.syntax_error(reason, start..start + letter.len_utf8())
}

/// Many UVa inputs start with the number of cases, so people add one here too.
fn count_hint(scanner: &Scanner) -> &'static str {
    let first_line = scanner.text.trim_start().lines().next().unwrap_or_default().trim();
    let is_count = first_line.len() < 8 && first_line.parse::<u32>().is_ok();
    if is_count { "; if the first line is a count, remove it, as this format has none" } else { "" }
}

fn refuse_spaced_cards(scanner: &Scanner) -> Result<()> {
    let mut ahead = Scanner { text: scanner.text, cursor: scanner.cursor };
    let mut single =
        || !ahead.at_line_end() && ahead.word("").is_ok_and(|word| word.len() == 1 || word == "10");
    if (0..SINGLE_CARDS_A_LINE).all(|_| single()) {
        let reason = "these cards have spaces between them, so each would be a hand; write a hand as one word";
        return Err(scanner.syntax_error(reason.into(), ahead.since(scanner.last_word().start)));
    }
    Ok(())
}
