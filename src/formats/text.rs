//! From bytes to text. Each character stays one character, so columns are those that users see.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Kind, Place, Result};

/// The most characters of the input that an error quotes.
const QUOTED: usize = 60;

/// How strictly an input's form is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Whatever an editor, a shell or a web page may have done to it is undone.
    Forgiving,
    /// Every byte must be the judge's.
    Exact,
}

/// The text of an input.
pub fn decode(bytes: &[u8], reading: Reading) -> Result<Cow<'_, str>> {
    let text = as_written(bytes, reading)?;
    Ok(if reading == Reading::Exact { text } else { tidy(text) })
}

/// The characters of an input, before a forgiving reading makes them plain.
pub fn as_written(bytes: &[u8], reading: Reading) -> Result<Cow<'_, str>> {
    let (text, encoding, is_broken) = decoded(bytes);
    let refused = |before: &str, reason: &str| Err(at_end(before, reason));
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return refused("", "the file is UTF-32; save it as UTF-8");
    }
    if reading == Reading::Exact && encoding != UTF_8 {
        return refused("", "the file is UTF-16; a judge needs plain UTF-8");
    }
    if reading == Reading::Exact && Encoding::for_bom(bytes).is_some() {
        let reason = "the file starts with a byte order mark (BOM); a judge needs plain UTF-8";
        return refused("", reason);
    }
    if !is_broken {
        return Ok(text);
    }
    let (good, rest) = text.split_once(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    if encoding == UTF_8 {
        let byte = bytes[Encoding::utf8_valid_up_to(bytes)];
        return refused(good, &format!("byte {byte:#04x} is not UTF-8; save the file as UTF-8"));
    }
    // DOS ends even a file of UTF-16 with a single byte of Ctrl-Z.
    if rest.is_empty() && bytes.len() % 2 == 1 && bytes.ends_with(b"\x1a") {
        return Ok(Cow::Owned(good.into()));
    }
    refused(good, "the file starts as UTF-16, but is not valid UTF-16 here")
}

/// The characters of a source file, with a stand-in for each that is broken.
pub fn lossy(bytes: &[u8]) -> String {
    decoded(bytes).0.into_owned()
}

/// The text, its encoding, and whether any of it is broken. A byte order mark has the last word.
fn decoded(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    match bytes {
        [1..=0xff, 0, 1..=0xff, 0, ..] | [1..=0xff, 0] => UTF_16LE,
        [0, 1..=0xff, 0, 1..=0xff, ..] | [0, 1..=0xff] => UTF_16BE,
        _ => UTF_8,
    }
    .decode(bytes)
}

/// Undoes what web pages add to a text, and drops a final Ctrl-Z.
fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    let mut text = if text.is_ascii() { text } else { Cow::Owned(plain(&text)) };
    let end = text.trim_end_matches(|last: char| last == '\x1a' || last.is_whitespace()).len();
    if let Some(offset) = text[end..].find('\x1a') {
        text.to_mut().truncate(end + offset);
    }
    text
}

/// Turns exotic spaces and full-width forms into ASCII.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        // A character with no width must not split a word in two.
        let outside_word = || {
            let (before, after) = (plain.chars().next_back(), text[at..].chars().nth(1));
            before.is_none_or(char::is_whitespace) || after.is_none_or(char::is_whitespace)
        };
        plain.push(match character {
            '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\u{200b}' | '\u{feff}' if outside_word() => ' ',
            '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
            '\u{80}'.. if character.is_whitespace() => ' ',
            _ => character,
        });
    }
    plain
}

fn at_end(text: &str, reason: impl Into<String>) -> Error {
    placed(Kind::Format.because(reason), text, text.len(), "")
}

/// Gives `error` the line and column of byte `offset`, and the offending text.
#[cold]
pub(super) fn placed(mut error: Error, text: &str, offset: usize, offending: &str) -> Error {
    let before = &text[..offset];
    let breaks = before.bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    let line = 1 + breaks - before.matches("\r\n").count();
    let column =
        1 + before.chars().rev().take_while(|character| !matches!(character, '\n' | '\r')).count();
    error.place = Some(Box::new(Place { line, column, text: shortened(offending) }));
    error
}

/// The start of `text`, short enough to quote.
pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_string(),
    }
}
