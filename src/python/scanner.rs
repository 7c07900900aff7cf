//! The scanner, for layouts written in Python, and the one way from a file's bytes to its text.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::convert::Whole;
use super::probes::TRACE;
use crate::error::Kind;
use crate::formats::{self, Cursor, Reading, as_written, decode};

/// A file's text. Bytes that are no characters are refused, unless it may be `lossy`.
#[pyfunction]
#[pyo3(signature = (data, *, lossy = false))]
pub fn text_of(data: &[u8], lossy: bool) -> PyResult<String> {
    Ok(if lossy { formats::lossy(data) } else { as_written(data, Reading::Forgiving)?.into() })
}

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
    /// The characters that `text` has made plain, by their offsets. A word gets them back.
    written: HashMap<usize, char>,
    /// Once a blank line has meant something, skipping or joining lines could change the value.
    keeps_lines: bool,
}

impl Scanner {
    /// A scanner whose words are cards and commands, for which a full-width form is the plain one.
    pub fn plain(data: &[u8], exact: bool) -> PyResult<Self> {
        let reading = if exact { Reading::Exact } else { Reading::Forgiving };
        let (text, cursor) = (decode(data, reading)?.into_owned(), Cursor::new(reading));
        Ok(Self { text, cursor, mark: cursor, written: HashMap::new(), keeps_lines: false })
    }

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

    fn scan_word<T>(
        &mut self,
        read: impl FnOnce(&mut formats::Scanner) -> crate::error::Result<T>,
    ) -> PyResult<T> {
        if self.keeps_lines {
            self.scan(|scanner| scanner.keep_lines())?;
        }
        Ok(self.scan(read)?)
    }

    fn as_written(&self, start: usize, length: usize) -> String {
        let word = &self.text[start..start + length];
        if self.written.is_empty() {
            return word.into();
        }
        let restored = |(at, plain)| *self.written.get(&(start + at)).unwrap_or(&plain);
        word.char_indices().map(restored).collect()
    }
}

#[pymethods]
impl Scanner {
    #[new]
    #[pyo3(signature = (data, *, exact = false))]
    fn new(data: &[u8], exact: bool) -> PyResult<Self> {
        let mut scanner = Self::plain(data, exact)?;
        if !exact && !data.is_ascii() {
            let written = as_written(data, Reading::Forgiving)?;
            let pairs = scanner.text.char_indices().zip(written.chars());
            let changed = pairs.filter(|((_, plain), written)| plain != written);
            scanner.written = changed.map(|((at, _), written)| (at, written)).collect();
        }
        Ok(scanner)
    }

    /// Return the next word on this line, as it is written.
    fn word(&mut self, what: &str) -> PyResult<String> {
        let span = self.scan_word(|scanner| scanner.word(what).map(|_| scanner.last_word()))?;
        Ok(self.as_written(span.start, span.len()))
    }

    /// Return the next word as a whole number in `least..most`.
    #[pyo3(signature = (what, least = None, most = None))]
    fn integer(&mut self, what: &str, least: Option<Whole>, most: Option<Whole>) -> PyResult<i64> {
        let range = least.map_or(i64::MIN, |least| least.0)..=most.map_or(i64::MAX, |most| most.0);
        let number = self.scan_word(|scanner| scanner.integer(what, range.clone()))?;
        TRACE.with_borrow_mut(|trace| {
            if trace.is_on {
                trace.number(what, *range.start(), *range.end(), number);
            }
        });
        Ok(number)
    }

    /// Return the one of `options` that the next word is. `solve` ignores its case.
    fn choice(&mut self, what: &str, options: &Bound<'_, PyAny>) -> PyResult<String> {
        let (next, mut others) = (self.peek(), Vec::new());
        for option in options.try_iter()? {
            let option: PyBackedStr = option?.extract()?;
            if *option == next {
                TRACE.with_borrow_mut(|trace| trace.work += 1 + others.len() as u64 / 4);
                return self.word(what);
            }
            others.push(option);
        }
        let words: Vec<&str> = others.iter().map(|option| &**option).collect();
        let index = self.scan_word(|scanner| scanner.choice(what, &words))?;
        Ok(words[index].into())
    }

    /// Return the next word, on whichever line, without reading it; empty at the end.
    fn peek(&mut self) -> String {
        let start = self.scan(|scanner| scanner.next_word_start());
        let mut words = self.text[start..].split([' ', '\t', '\n', '\x0b', '\x0c', '\r']);
        self.as_written(start, words.next().unwrap_or_default().len())
    }

    /// Say that the layout's line ends here.
    fn end_line(&mut self) -> PyResult<()> {
        Ok(self.scan(|scanner| scanner.end_line())?)
    }

    /// Return whether this line has no more words.
    fn at_line_end(&mut self) -> bool {
        self.keeps_lines |= self.scan(|scanner| !scanner.is_exact() && scanner.at_blank_line());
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
