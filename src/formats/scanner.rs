//! The one scanner behind both readings of every format.
//!
//! A format asks for words and says where each of its lines ends. An exact reading then wants
//! single spaces and line feeds in just those places. A forgiving one takes any white space, and
//! lets lines be joined; it does not let one be split, which would hide a missing word.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use super::text::{Reading, placed, shortened};
use crate::error::{Error, Kind, Result};

/// A stretch of the text, in bytes.
pub type Span = Range<usize>;

/// How far a scanner has come.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    reading: Reading,
    at: usize,
    /// Where the last word starts and ends.
    word: (usize, usize),
    line_start: bool,
    /// The lines that the format has ended since that word, and whose breaks are still ahead.
    ended: usize,
}

impl Cursor {
    /// The start of a text.
    pub fn new(reading: Reading) -> Self {
        Self { reading, at: 0, word: (0, 0), line_start: true, ended: 0 }
    }
}

/// A text, and a place in it.
pub struct Scanner<'a> {
    /// From [`super::decode`].
    pub text: &'a str,
    /// Must have come from this text.
    pub cursor: Cursor,
}

#[inline(always)]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of `text`.
    pub fn new(text: &'a str, reading: Reading) -> Self {
        Self { text, cursor: Cursor::new(reading) }
    }

    /// Whether every byte must be the judge's.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        self.cursor.reading == Reading::Exact
    }

    /// Whether nothing but white space is left.
    #[inline]
    pub fn at_end(&self) -> bool {
        self.rest().iter().all(|&byte| is_space(byte))
    }

    /// Whether this line has no more words.
    pub fn at_line_end(&self) -> bool {
        self.at_end() || self.breaks_ahead() > self.cursor.ended
    }

    /// Whether the format is at the start of a line that is blank, with more to come.
    pub fn at_blank_line(&self) -> bool {
        self.cursor.line_start && self.at_line_end() && !self.at_end()
    }

    /// Refuses a next word that a forgiving reading would take from another line than the format's.
    pub fn keep_lines(&self) -> Result<()> {
        if self.at_end() || !self.cursor.line_start || self.breaks_ahead() == self.cursor.ended {
            return Ok(());
        }
        let reason = "an earlier blank line was read as an empty line of data, so each line must \
                      be in its place, and this one is not";
        let start = self.next_word_start();
        Err(self.syntax_error(reason.into(), start..start))
    }

    /// The next word; `what` names it for errors.
    #[inline(always)]
    pub fn word(&mut self, what: impl Display) -> Result<&'a str> {
        let start = self.start_word(&what)?;
        (self.cursor.line_start, self.cursor.ended) = (false, 0);
        let bytes = self.text.as_bytes();
        let mut end = start;
        // Eight bytes at a time while none is a space or a control character.
        while let Some(eight) = bytes[end..].first_chunk() {
            let eight = u64::from_le_bytes(*eight);
            let low = eight.wrapping_sub(0x2121_2121_2121_2121) & !eight & 0x8080_8080_8080_8080;
            end += low.trailing_zeros() as usize / 8;
            if low != 0 {
                break;
            }
        }
        while bytes.get(end).is_some_and(|&byte| !is_space(byte)) {
            end += 1;
        }
        (self.cursor.at, self.cursor.word) = (end, (start, end));
        Ok(&self.text[start..end])
    }

    /// The next word as a whole number in `range`.
    #[inline(always)]
    pub fn integer(&mut self, what: impl Display, range: RangeInclusive<i64>) -> Result<i64> {
        if let Some((number, digits)) =
            self.short_number().filter(|(number, _)| range.contains(number))
        {
            let start = self.cursor.at + 1;
            (self.cursor.at, self.cursor.word) = (start + digits, (start, start + digits));
            return Ok(number);
        }
        self.any_integer(&what, range)
    }

    /// The index of the next word among `options`. A forgiving reading ignores case.
    #[inline(always)]
    pub fn choice(&mut self, what: impl Display, options: &[&str]) -> Result<usize> {
        let word = self.word(&what)?;
        match options.iter().position(|&option| option == word) {
            Some(index) => Ok(index),
            None => self.loose_choice(word, &what, options),
        }
    }

    /// Notes the end of one of the format's lines.
    #[inline(always)]
    pub fn end_line(&mut self) -> Result<()> {
        if self.is_exact() {
            if self.rest().first() != Some(&b'\n') {
                return Err(self.bad_byte(self.cursor.at, &"a line feed (LF) to end the line"));
            }
            self.cursor.at += 1;
        } else {
            self.cursor.ended += 1;
        }
        self.cursor.line_start = true;
        Ok(())
    }

    /// Refuses anything after the data; `after` says what has been read.
    pub fn end_input(&mut self, after: impl Display) -> Result<()> {
        if self.rest().is_empty() || (self.at_end() && !self.is_exact()) {
            return Ok(());
        }
        let at = if self.at_end() { self.cursor.at } else { self.next_word_start() };
        Err(self.bad_byte(at, &format_args!("the end of the input after {after}")))
    }

    /// Where the next word starts, to begin a [`Self::since`].
    #[inline(always)]
    pub fn next_word_start(&self) -> usize {
        self.cursor.at + self.rest().iter().take_while(|&&byte| is_space(byte)).count()
    }

    /// From `start` to the end of the last word.
    #[inline(always)]
    pub fn since(&self, start: usize) -> Span {
        start..self.cursor.word.1.max(start)
    }

    /// Where the last word is.
    pub fn last_word(&self) -> Span {
        self.cursor.word.0..self.cursor.word.1
    }

    /// Places an error that has no place yet at `span`.
    #[cold]
    pub fn blame(&self, error: Error, span: Span) -> Error {
        if error.place.is_some() || error.kind == Kind::Interrupted {
            return error;
        }
        let words: Vec<_> = self.text[span.clone()].split_ascii_whitespace().take(64).collect();
        placed(error, self.text, span.start, &words.join(" "))
    }

    /// The error for a last word that is not what was `expected`.
    #[cold]
    pub fn unexpected(&self, expected: impl Display) -> Error {
        let word = shortened(&self.text[self.last_word()]);
        self.syntax_error(format!("expected {expected}, found {word:?}"), self.last_word())
    }

    /// A syntax error at `span`.
    #[cold]
    pub fn syntax_error(&self, reason: String, span: Span) -> Error {
        self.blame(Kind::Format.because(reason + self.title_hint(span.start)), span)
    }

    /// Advice for an error at `offset`, if that is in a first line that looks like a title.
    fn title_hint(&self, offset: usize) -> &'static str {
        let line = self.text.trim_start().split(['\n', '\r']).next().unwrap_or_default();
        let letters = line.chars().filter(|c| c.is_alphabetic() && !"TJQKAtjqka".contains(*c));
        let is_prose = letters.count() + usize::from(line.contains(char::is_lowercase)) > 1;
        let is_first = !self.text[..offset].trim_start().contains(['\n', '\r']);
        if is_first && (is_prose || line.starts_with(['#', '`', '/'])) {
            "; if this line is a title, remove it"
        } else {
            ""
        }
    }

    /// The usual number, with its digits: one space, then up to four plain digits. It is read
    /// without a branch on its length, which would be mispredicted half the time.
    #[inline(always)]
    fn short_number(&self) -> Option<(i64, usize)> {
        let &[gap, ref bytes @ ..] = self.rest().first_chunk::<9>()?;
        let values = u64::from_le_bytes(*bytes) ^ 0x3030_3030_3030_3030;
        let others = (values | values.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
        let digits = others.trailing_zeros() as usize / 8;
        let plain = (gap == b' ')
            & !self.cursor.line_start
            & (1..=4).contains(&digits)
            & ((bytes[0] != b'0') | (digits == 1));
        if !(plain & is_space(bytes[digits % 8])) {
            return None;
        }
        let four = (values as u32) << (32 - 8 * digits);
        let pairs = (four * 10 + (four >> 8)) & 0x00ff_00ff;
        Some((i64::from((pairs & 0xff) * 100 + (pairs >> 16)), digits))
    }

    fn any_integer(&mut self, what: &dyn Display, range: RangeInclusive<i64>) -> Result<i64> {
        let word = self.word(what)?;
        match word.parse() {
            Ok(number) if range.contains(&number) && (!self.is_exact() || is_canonical(word)) => {
                Ok(number)
            }
            _ => Err(self.bad_integer(word, what, range)),
        }
    }

    fn loose_choice(&self, word: &str, what: &dyn Display, options: &[&str]) -> Result<usize> {
        let index =
            options.iter().position(|option| !self.is_exact() && option.eq_ignore_ascii_case(word));
        index.ok_or_else(|| self.unexpected(format_args!("{what} ({})", options.join(", "))))
    }

    /// The line breaks before the next word. CRs that lead up to an LF are part of it.
    fn breaks_ahead(&self) -> usize {
        let gap = &self.text[self.cursor.at..self.next_word_start()];
        let break_byte = if gap.contains('\n') { b'\n' } else { b'\r' };
        gap.bytes().filter(|&byte| byte == break_byte).count()
    }

    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.cursor.at..]
    }

    #[inline(always)]
    fn start_word(&self, what: &dyn Display) -> Result<usize> {
        let line_start = self.cursor.line_start;
        let usual_gap = if line_start { b'\n' } else { b' ' };
        match *self.rest() {
            [gap, b'!'..=0xff, ..] if gap == usual_gap && !(line_start && self.is_exact()) => {
                Ok(self.cursor.at + 1)
            }
            [b'!'..=0xff, ..] if line_start => Ok(self.cursor.at),
            _ => self.start_word_after_unusual_gap(line_start, what),
        }
    }

    fn start_word_after_unusual_gap(&self, line_start: bool, what: &dyn Display) -> Result<usize> {
        let (at, start) = (self.cursor.at, self.next_word_start());
        let gap = &self.text[at..start];
        if start == self.text.len() {
            Err(self.bad_byte(if line_start { start } else { at }, what))
        } else if self.is_exact() && gap != if line_start { "" } else { " " } {
            Err(self.bad_byte(at + usize::from(!line_start && gap.starts_with(' ')), what))
        } else if let Some(offset) = gap.find(['\n', '\r']).filter(|_| !line_start) {
            Err(self.bad_byte(at + offset, what))
        } else {
            Ok(start)
        }
    }

    #[cold]
    fn bad_byte(&self, at: usize, expected: &dyn Display) -> Error {
        let rest = &self.text[at..];
        let word =
            rest.split(|c: char| c.is_ascii() && is_space(c as u8)).next().unwrap_or_default();
        let found = match rest.bytes().next() {
            None if self.text.trim().is_empty() => "an empty input".to_string(),
            None => "the end of the input".to_string(),
            Some(b'\r') if self.is_exact() => "a carriage return (CR)".to_string(),
            Some(b'\n') if at == 0 || self.text[..at].ends_with('\n') => "a blank line".to_string(),
            Some(b'\n' | b'\r') => "the end of the line".to_string(),
            Some(b'\t') => "a tab".to_string(),
            Some(b' ')
                if !self.at_line_end() && self.cursor.at == at && !self.cursor.line_start =>
            {
                format!(
                    "a space and {:?}",
                    shortened(rest.split_ascii_whitespace().next().unwrap_or_default())
                )
            }
            Some(b' ') => "an extra space".to_string(),
            Some(_) => format!("{:?}", shortened(if word.is_empty() { &rest[..1] } else { word })),
        };
        let offending = if word.is_empty() { rest.get(..1).unwrap_or_default() } else { word };
        placed(
            Kind::Format.because(format!("expected {expected}, found {found}")),
            self.text,
            at,
            offending,
        )
    }

    #[cold]
    fn bad_integer(&self, word: &str, what: &dyn Display, range: RangeInclusive<i64>) -> Error {
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.unexpected(format_args!("{what}, a whole number"));
        }
        if self.is_exact() && !is_canonical(word) {
            return self.unexpected(format_args!("{what} with no needless sign or zero"));
        }
        let (kind, allowed) = match (word.parse::<i64>(), range.into_inner()) {
            (Err(_), (_, i64::MAX)) => (Kind::Limit, "within 64 bits".to_string()),
            (_, (least, i64::MAX)) => (Kind::Rule, format!("at least {least}")),
            (_, (i64::MIN, most)) => (Kind::Rule, format!("at most {most}")),
            (_, (least, most)) => (Kind::Rule, format!("in {least}..{most}")),
        };
        let hint = self.title_hint(self.last_word().start);
        let reason = format!("{what} is {}, but must be {allowed}{hint}", shortened(word));
        self.blame(kind.because(reason), self.last_word())
    }
}

fn is_canonical(number: &str) -> bool {
    number == "0" || !number.trim_start_matches('-').starts_with(['0', '+'])
}
