//! The scanner, for layouts written in Python.

use pyo3::prelude::*;

use super::convert::Whole;
use crate::error::Kind;
use crate::formats::{self, Cursor, Reading, decode};

/// Reads the words of an input for a problem's `read` method.
///
/// Under `solve` it forgives the form of the text, and under `validate` it wants single spaces
/// and line feeds. Its errors carry the line and column. `what` names the item in them.
#[pyclass(module = "cardsim")]
pub struct Scanner {
    text: String,
    cursor: Cursor,
    /// Where the reading stood after the last deal or command.
    mark: Cursor,
}

impl Scanner {
    pub fn scan<T>(&mut self, read: impl FnOnce(&mut formats::Scanner) -> T) -> T {
        let mut scanner = formats::Scanner { text: &self.text, cursor: self.cursor };
        let result = read(&mut scanner);
        self.cursor = scanner.cursor;
        result
    }

    /// Runs a check on the item read since the last check, and places its error there.
    pub fn check_item<T>(&mut self, checked: crate::error::Result<T>) -> PyResult<T> {
        let start = formats::Scanner { text: &self.text, cursor: self.mark }.next_word_start();
        self.mark = self.cursor;
        Ok(checked
            .map_err(|error| self.scan(|scanner| scanner.blame(error, scanner.since(start))))?)
    }

    /// Starts the next item here, after a header.
    pub fn mark(&mut self) {
        self.mark = self.cursor;
    }
}

#[pymethods]
impl Scanner {
    #[new]
    #[pyo3(signature = (data, *, exact = false))]
    pub fn new(data: &[u8], exact: bool) -> PyResult<Self> {
        let reading = if exact { Reading::Exact } else { Reading::Forgiving };
        let cursor = Cursor::new(reading);
        Ok(Self { text: decode(data, reading)?.into_owned(), cursor, mark: cursor })
    }

    /// Return the next word on this line.
    fn word(&mut self, what: &str) -> PyResult<String> {
        Ok(self.scan(|scanner| scanner.word(what).map(str::to_string))?)
    }

    /// Return the next word as a whole number in `least..most`.
    #[pyo3(signature = (what, least = None, most = None))]
    fn integer(&mut self, what: &str, least: Option<Whole>, most: Option<Whole>) -> PyResult<i64> {
        let range = least.map_or(i64::MIN, |least| least.0)..=most.map_or(i64::MAX, |most| most.0);
        Ok(self.scan(|scanner| scanner.integer(what, range))?)
    }

    /// Return the one of `options` that the next word is. `solve` ignores its case.
    fn choice(&mut self, what: &str, options: &Bound<'_, PyAny>) -> PyResult<String> {
        let mut options = options
            .try_iter()?
            .map(|option| option?.extract())
            .collect::<PyResult<Vec<String>>>()?;
        let words: Vec<&str> = options.iter().map(String::as_str).collect();
        let index = self.scan(|scanner| scanner.choice(what, &words))?;
        Ok(options.swap_remove(index))
    }

    /// Return the next word, on whichever line, without reading it; empty at the end.
    fn peek(&mut self) -> String {
        self.scan(|scanner| {
            let rest = &scanner.text[scanner.next_word_start()..];
            rest.split([' ', '\t', '\n', '\x0b', '\x0c', '\r']).next().unwrap_or_default().into()
        })
    }

    /// Say that the layout's line ends here.
    fn end_line(&mut self) -> PyResult<()> {
        Ok(self.scan(|scanner| scanner.end_line())?)
    }

    /// Return whether this line has no more words.
    fn at_line_end(&mut self) -> bool {
        self.scan(|scanner| scanner.at_line_end())
    }

    /// Return whether the input has no more words.
    fn at_end(&mut self) -> bool {
        self.scan(|scanner| scanner.at_end())
    }

    /// Raise a `FormatError` at the last word read.
    pub fn fail(&mut self, reason: &str) -> PyResult<()> {
        Err(self
            .scan(|scanner| scanner.blame(Kind::Format.because(reason), scanner.last_word()))
            .into())
    }

    fn _end_input(&mut self) -> PyResult<()> {
        Ok(self.scan(|scanner| scanner.end_input("the data"))?)
    }
}
