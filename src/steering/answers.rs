//! How varied an answer is, and what an input holds.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::text_key;

/// An answer of one line is a list of results from so many words on.
const LIST: usize = 8;
/// No number has more digits.
const LONGEST_NUMBER: usize = 20;
/// A line of more numbers than this is a row of like items.
const COLUMNS: usize = 4;
/// Further lines, and further numbers of a line, seldom show anything new.
const LINES_COMPARED: usize = 500;

/// Whether a text may be a fixed word such as "IMPOSSIBLE". A longer one seldom is.
pub fn is_word(text: &str) -> bool {
    text.len() <= 12 && !text.contains(char::is_numeric)
}

/// What the results in an answer have in common.
#[derive(Clone, Copy)]
pub(super) struct Variety {
    pub results: usize,
    pub distinct: usize,
    /// The sum of its numbers, without their signs. A real number counts in thousandths.
    pub total: i64,
    /// The key of the result that nearly all of them are, if there is one.
    pub usual: Option<u64>,
    /// Whether it is one result of the kind that stands for no solution: -1, 0 or a short word.
    pub is_special: bool,
}

impl Variety {
    /// A result is the end of a line, as the start may be "Case 7:".
    pub fn of(answer: &str) -> Self {
        let words = Vec::from_iter(answer.split_ascii_whitespace());
        let thousandths = |word: &str| Some((word.parse::<f64>().ok()? * 1000.0) as i64);
        let numbers =
            words.iter().filter_map(|word| word.parse().ok().or_else(|| thousandths(word)));
        let total = numbers.map(i64::saturating_abs).fold(0, i64::saturating_add);
        let results = match answer.lines().nth(1) {
            Some(_) => Vec::from_iter(answer.lines().filter_map(|it| it.split_whitespace().last())),
            None if words.len() >= LIST => words,
            None => vec![answer.trim()],
        };
        let mut times = HashMap::<&str, usize>::new();
        results.iter().for_each(|result| *times.entry(result).or_default() += 1);
        let usual = times.iter().find(|each| 10 * each.1 >= 9 * results.len());
        let usual = usual.map(|each| text_key(each.0));
        let is_special = matches!(results[..], [one] if matches!(one, "-1" | "0") || is_word(one));
        Self { results: results.len(), distinct: times.len(), total, usual, is_special }
    }
}

/// The keys of an input's words that could be cards, such as `7`, `52` or `10H`.
pub(super) fn short_words(text: &str) -> Vec<u64> {
    let is_short = |word: &&str| word.len() < 3 || word.len() == 3 && word.parse::<i16>().is_err();
    let keys = text.split_ascii_whitespace().filter(is_short).map(text_key);
    BTreeSet::from_iter(keys).into_iter().collect()
}

/// In how many ways an input's numbers are below, beside, equal to or above their neighbours and
/// the numbers of its first line. Each column of its short lines counts by itself.
pub(super) fn relations(text: &str) -> usize {
    let numbers = |line: &str| Vec::from_iter(line.split_ascii_whitespace().flat_map(str::parse));
    let mut marks: Vec<i64> = numbers(text.lines().next().unwrap_or(""));
    marks.truncate(COLUMNS);
    marks.push(1);
    let mut found = HashSet::new();
    let mut above = Vec::new();
    let mut before = [0, 0];
    for row in text.lines().take(LINES_COMPARED).map(numbers) {
        for (place, &number) in row.iter().enumerate().take(LINES_COMPARED) {
            let column = (row.len() <= COLUMNS).then_some((row.len(), place));
            let relation = |other: i64| number.saturating_sub(other).clamp(-2, 2);
            let second = column.and(above.get(place).copied()).unwrap_or(before[1]);
            found.insert((column, None, relation(before[0]), relation(second)));
            found
                .extend((0..).zip(&marks).map(|(at, &mark)| (column, Some(at), relation(mark), 0)));
            before = [number, before[0]];
        }
        above = row;
    }
    found.len()
}

/// The numbers and words in an input, whatever their size. A long word counts by its letters.
pub(super) fn volume(text: &str) -> usize {
    let counted = |word: &str| if word.len() > LONGEST_NUMBER { word.len() } else { 1 };
    text.split_ascii_whitespace().map(counted).sum()
}
