//! From bytes to text. Each character stays one character, so columns are those that users see.

use std::borrow::Cow;

use crate::error::{Error, Kind, Place, Result};

/// The most characters of the input that an error quotes.
const QUOTED: usize = 60;

/// How a file's characters are stored.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
    Utf32(fn([u8; 4]) -> u32),
}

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
    let (encoding, body) = encoding_of(bytes);
    let unfit = |found| Err(at_end("", format!("the file {found}; a judge needs plain UTF-8")));
    match (encoding, reading) {
        (Encoding::Utf32(_), _) => Err(at_end("", "the file is UTF-32; save it as UTF-8")),
        (Encoding::Utf16(_), Reading::Exact) => unfit("is UTF-16"),
        (_, Reading::Exact) if body.len() < bytes.len() => {
            unfit("starts with a byte order mark (BOM)")
        }
        (Encoding::Utf16(unit), _) => utf16(body, unit).map(Cow::Owned),
        (Encoding::Utf8, _) => utf8(body).map(Cow::Borrowed),
    }
}

/// The characters of a source file, with a stand-in for each that is broken.
pub fn lossy(bytes: &[u8]) -> String {
    match encoding_of(bytes) {
        (Encoding::Utf8, body) => String::from_utf8_lossy(body).into_owned(),
        (Encoding::Utf16(unit), body) => {
            String::from_utf16_lossy(&Vec::from_iter(body.as_chunks().0.iter().copied().map(unit)))
        }
        (Encoding::Utf32(unit), body) => (body.as_chunks().0.iter())
            .map(|&four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect(),
    }
}

/// A file's encoding, and its bytes after any byte order mark.
fn encoding_of(bytes: &[u8]) -> (Encoding, &[u8]) {
    match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => (Encoding::Utf32(u32::from_le_bytes), rest),
        [0, 0, 0xfe, 0xff, rest @ ..] => (Encoding::Utf32(u32::from_be_bytes), rest),
        [0xff, 0xfe, rest @ ..] => (Encoding::Utf16(u16::from_le_bytes), rest),
        [0xfe, 0xff, rest @ ..] => (Encoding::Utf16(u16::from_be_bytes), rest),
        [1..=0xff, 0, 1..=0xff, 0, ..] | [1..=0xff, 0] => {
            (Encoding::Utf16(u16::from_le_bytes), bytes)
        }
        [0, 1..=0xff, 0, 1..=0xff, ..] | [0, 1..=0xff] => {
            (Encoding::Utf16(u16::from_be_bytes), bytes)
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => (Encoding::Utf8, rest),
        _ => (Encoding::Utf8, bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        let reason = format!("byte {:#04x} is not UTF-8; save the file as UTF-8", bad[0]);
        at_end(&String::from_utf8_lossy(good), reason)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let broken =
        |text: &str| at_end(text, "the file starts as UTF-16, but is not valid UTF-16 here");
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let character = character.map_err(|_| broken(&text))?;
        text.push(character);
    }
    if matches!(odd, [] | [0x1a]) { Ok(text) } else { Err(broken(&text)) }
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
