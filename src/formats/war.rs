//! What the War formats share: reading, solving and writing a whole input.

use super::{Reading, Scanner, Span, decode};
use crate::error::{Kind, Result};
use crate::war::bulk::{BATCH, DealList, Failure, Simulator, with_pipeline};
use crate::war::{
    Budget, Card, Deal, Dealing, MAX_HAND, Outcome, Player, Rules, Spec, Verdict, play_within,
};

/// Enough to keep up with the one thread that reads.
const BATCHES_IN_PLAY: usize = 4;

/// One judge's way to write deals and their results.
pub trait Format: Sync {
    /// Whether deals follow one another until the input ends.
    fn has_many_deals(&self) -> bool {
        false
    }

    /// Whether cards are written as playing cards, each as often as it likes. Otherwise they are
    /// numbers, and no more of each than the deck has.
    fn has_letters(&self) -> bool {
        false
    }

    /// Reads a deal into two empty hands, refusing what makes no sense for this deck.
    fn read(&self, scanner: &mut Scanner, spec: &Spec, deal: &mut Deal) -> Result<()>;

    /// Appends a deal.
    fn write(&self, deal: &Deal, out: &mut String);

    /// Appends the line that answers a deal, or returns `None` if the judge has none for it.
    fn answer(&self, verdict: Verdict, rounds: u64, out: &mut String) -> Option<()>;
}

/// Appends the line that answers a deal.
#[inline]
pub fn answer(format: &dyn Format, verdict: Verdict, rounds: u64, out: &mut String) -> Result<()> {
    format.answer(verdict, rounds, out).ok_or_else(|| {
        let what = if verdict == Verdict::Draw { "a draw" } else { "endless" };
        Kind::Rule.because(format!("this game is {what}, and the problem has no answer for that"))
    })
}

/// The outcome that a solution sees if it gives up once `cutoff` rounds are complete.
pub fn play_with_cutoff(
    hands: [&[Card]; 2],
    rules: &Rules,
    cutoff: u64,
    budget: Budget,
) -> Result<Option<Outcome>> {
    (budget.poll)()?;
    Ok(play_within(hands, rules, cutoff, budget)?
        .filter(|outcome| outcome.complete_rounds() < cutoff))
}

/// The judge's answer to an input, read forgivingly.
pub fn solve(
    format: &dyn Format,
    spec: &Spec,
    bytes: &[u8],
    simulator: &Simulator,
    cutoff: Option<u64>,
) -> Result<String> {
    let text = decode(bytes, Reading::Forgiving)?;
    let mut scanner = Scanner::new(&text, Reading::Forgiving);
    let mut out = String::new();
    let Some(cutoff) = cutoff else {
        return solve_in_bulk(format, spec, &mut scanner, simulator, &mut out).map(|()| out);
    };
    for_each_deal(format, spec, &mut scanner, |_, [a, b], _| {
        let outcome = play_with_cutoff([a, b], &spec.rules, cutoff, simulator.budget)?;
        let (verdict, rounds) =
            outcome.map_or((Verdict::Endless, cutoff), |it| (it.verdict(), it.rounds));
        answer(format, verdict, rounds, &mut out)
            .map_err(|error| error.kind.because(format!("with this cutoff {}", error.reason)))
    })?;
    Ok(out)
}

fn solve_in_bulk(
    format: &dyn Format,
    spec: &Spec,
    scanner: &mut Scanner,
    simulator: &Simulator,
    out: &mut String,
) -> Result<()> {
    let (mut batch, mut spans) = (DealList::default(), Vec::new());
    with_pipeline(simulator, |pipeline| {
        for_each_deal(format, spec, scanner, |scanner, [a, b], span| {
            batch.push([a, b]);
            spans.push(span);
            let last = scanner.at_end();
            if !last && !batch.is_full() {
                return Ok(());
            }
            pipeline.give(
                batch.take(),
                std::mem::replace(&mut spans, Vec::with_capacity(BATCH)),
                last,
            );
            while let Some((spans, played)) =
                pipeline.take_beyond(if last { 0 } else { BATCHES_IN_PLAY })
            {
                let blame = |(index, error): Failure| scanner.blame(error, spans[index].clone());
                for (index, &(verdict, rounds)) in played.map_err(blame)?.iter().enumerate() {
                    answer(format, verdict, rounds, out).map_err(|error| blame((index, error)))?;
                }
            }
            Ok(())
        })
    })
}

/// Gives `visit` each deal as soon as it has been read, and blames its errors on that deal.
pub fn read_each(
    format: &dyn Format,
    spec: &Spec,
    bytes: &[u8],
    reading: Reading,
    mut visit: impl FnMut(&Deal) -> Result<()>,
) -> Result<()> {
    let text = decode(bytes, reading)?;
    for_each_deal(format, spec, &mut Scanner::new(&text, reading), |_, deal, _| visit(deal))
}

/// Why the format cannot hold every input of a problem, and the way out.
pub fn why_unreadable(format: &dyn Format, spec: &Spec) -> Option<String> {
    let (lowest, highest) = (spec.deck.lowest, spec.deck.highest());
    if spec.max_deals > 1 && !format.has_many_deals() {
        Some("holds one deal; set max_deals=1, or override read and write".into())
    } else if format.has_letters() && (lowest < 2 || highest > 14) {
        Some(format!("has letters for 2 to 14, not for {lowest} to {highest}; set lowest="))
    } else if !format.has_letters() && spec.dealing == Dealing::AnyCards {
        Some("cannot repeat cards freely; override read and write".into())
    } else {
        None
    }
}

/// Why the format cannot answer every input of a problem, and the way out.
pub fn why_unanswerable(format: &dyn Format, spec: &Spec) -> Option<String> {
    [(Verdict::Draw, "DRAW", spec.has_ties()), (Verdict::Endless, "ENDLESS", spec.endless)]
        .into_iter()
        .find(|&(verdict, _, possible)| {
            possible && format.answer(verdict, 1, &mut String::new()).is_none()
        })
        .map(|(_, name, _)| {
            format!("has no answer for war.Verdict.{name}, which can happen here; override answer")
        })
}

/// The input that holds these deals.
pub fn write(format: &dyn Format, spec: &Spec, deals: &[Deal]) -> Result<String> {
    if deals.is_empty() || (deals.len() > 1 && !format.has_many_deals()) {
        let allowed = if format.has_many_deals() { "at least one" } else { "exactly one" };
        return Err(Kind::Rule.because(format!("an input has {allowed} deal, not {}", deals.len())));
    }
    let mut out = String::new();
    deals.iter().for_each(|deal| format.write(deal, &mut out));
    // A card that the format cannot name must not pass for another.
    let mut read = Vec::new();
    let keep = |deal: &Deal| {
        read.push(deal.clone());
        Ok(())
    };
    match read_each(format, spec, out.as_bytes(), Reading::Forgiving, keep) {
        Ok(()) if read == deals => Ok(out),
        Ok(()) => Err(Kind::Rule.because("a deal has cards that this format cannot name")),
        Err(error) => {
            Err(Kind::Rule.because(format!("a deal does not fit this format: {}", error.reason)))
        }
    }
}

fn for_each_deal(
    format: &dyn Format,
    spec: &Spec,
    scanner: &mut Scanner,
    mut visit: impl FnMut(&Scanner, &Deal, Span) -> Result<()>,
) -> Result<()> {
    let mut deal = Deal::default();
    loop {
        deal.iter_mut().for_each(Vec::clear);
        let start = scanner.next_word_start();
        format
            .read(scanner, spec, &mut deal)
            .and_then(|()| Spec::check_playable([&deal[0], &deal[1]]))
            .and_then(
                |()| if format.has_many_deals() { Ok(()) } else { scanner.end_input("B's hand") },
            )
            .and_then(|()| visit(scanner, &deal, scanner.since(start)))
            .map_err(|error| scanner.blame(error, scanner.since(start)))?;
        if scanner.at_end() {
            return scanner.end_input("the last deal");
        }
    }
}

/// Reads the size of a hand. It bounds a loop and never an allocation.
pub(super) fn hand_size(scanner: &mut Scanner, player: Player) -> Result<usize> {
    let size = scanner.integer(format_args!("the size of {player}'s hand"), 1..=i64::MAX)?;
    if size > MAX_HAND as i64 {
        let reason = format!("{player}'s hand has {size} cards; the limit is {MAX_HAND}");
        return Err(scanner.blame(Kind::Limit.because(reason), scanner.last_word()));
    }
    Ok(size as usize)
}

/// Reads a numbered card up to `highest` into `deal`, and refuses more of it than the deck has.
pub(super) fn numbered_card(
    scanner: &mut Scanner,
    spec: &Spec,
    highest: Card,
    player: Player,
    deal: &mut Deal,
) -> Result<()> {
    let what = format_args!("card {} of {player}", deal[player as usize].len() + 1);
    let card = scanner.integer(what, spec.deck.lowest.into()..=highest.into())? as Card;
    if deal.iter().flatten().filter(|&&other| other == card).count() == spec.deck.suits {
        let reason = format!(
            "card {card} is dealt again, but the deck has only {} of each",
            spec.deck.suits
        );
        return Err(scanner.blame(Kind::Rule.because(reason), scanner.last_word()));
    }
    deal[player as usize].push(card);
    Ok(())
}

/// The cards as numbers with spaces between them.
pub(super) fn numbers(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}
