//! The one error type: a kind, a reason in words, and perhaps a place in the input.

use std::fmt;

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The text is not laid out as the problem says.
    Format,
    /// A rule of the game or a range of the statement is broken.
    Rule,
    /// One of this crate's own limits is passed.
    Limit,
    /// A game of War outlasted its budget.
    Undecided,
    /// A generator could not meet the request.
    NotFound,
    /// The caller asked to stop.
    Interrupted,
}

/// Where in the input an error is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The offending text.
    pub text: String,
}

/// A refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Its class.
    pub kind: Kind,
    /// What is wrong, and what was allowed.
    pub reason: String,
    /// Set once the error has passed through a scanner.
    pub place: Option<Box<Place>>,
}

impl Kind {
    /// An error of this kind, with no place yet.
    #[cold]
    pub fn because(self, reason: impl Into<String>) -> Error {
        Error { kind: self, reason: reason.into(), place: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "line {}, column {}: ", place.line, place.column)?;
        }
        out.write_str(&self.reason)
    }
}

impl std::error::Error for Error {}

/// Long work calls this every few milliseconds, and ends with the error if there is one.
pub type Poll<'a> = &'a dyn Fn() -> Result<()>;

/// The [`Poll`] of a caller that never interrupts.
pub fn uninterrupted() -> Result<()> {
    Ok(())
}

/// "1 card", "2 cards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
