//! The search for a setter's inputs. Python calls the setter's methods, and this decides all else.

use pyo3::prelude::*;

use super::probes::TRACE;
use super::random::Random;
use crate::steering::{self, Trace};

/// What it costs to write and read a character, and to try any input, in steps of a probe.
const CHARACTERS_A_STEP: u64 = 2;
const WORK_AN_INPUT: u64 = 450;
const BLOCKS_A_STEP: u64 = 50;
/// A steered input may take this much work, or 8 times that of the heaviest plain one.
const LEAST_LIMIT: u64 = 1_500_000;

#[pyclass(module = "cardsim._core")]
pub struct Search {
    search: steering::Search,
    steering: Option<steering::Steering>,
    made_in: u64,
    limit: u64,
    #[pyo3(get, set)]
    work: u64,
}

#[pymethods]
impl Search {
    #[new]
    fn new(seed: u64, keeps: bool) -> Self {
        Self {
            search: steering::Search::new(seed, keeps),
            steering: None,
            made_in: 0,
            limit: LEAST_LIMIT,
            work: 0,
        }
    }

    /// The `random` and the `size` for the next input, and whether chance alone will make it.
    fn draws(&mut self, largest: f64) -> (Random, f64, bool) {
        let steering = self.search.steering(largest);
        let (size, is_plain) = (steering.size(), steering.is_plain());
        let mut trace = Trace::default();
        trace.limit = (!is_plain).then_some(self.limit);
        TRACE.set(trace);
        (Random::steered(steering), size, is_plain)
    }

    /// Starts to trace what is done with an input: the one that `random` made, or a single deal.
    ///
    /// Unless it looks `closely`, work is only counted.
    #[pyo3(signature = (random = None, closely = true))]
    fn watch(&mut self, random: Option<PyRefMut<'_, Random>>, closely: bool) {
        self.steering = random.and_then(|mut random| random.take_steering());
        if self.steering.is_none() {
            TRACE.take();
        }
        TRACE.with_borrow_mut(|trace| (trace.is_on, self.made_in) = (closely, trace.work));
    }

    /// How many blocks a compiled program may pass on this input.
    fn most_blocks(&self) -> u64 {
        TRACE.with_borrow(|trace| trace.limit).map_or(u64::MAX, |limit| limit * BLOCKS_A_STEP)
    }

    /// Traces a compiled program: the blocks that it passed in all, and four numbers for each place.
    ///
    /// False if the input has taken too much work.
    fn ran(&self, blocks: u64, places: Vec<u64>) -> bool {
        TRACE.with_borrow_mut(|trace| {
            trace.work += blocks / BLOCKS_A_STEP;
            places.as_chunks().0.iter().for_each(|&place| trace.block(place));
            !trace.is_spent()
        })
    }

    /// From here on, work is only counted.
    fn pause(&self) {
        TRACE.with_borrow_mut(|trace| trace.is_on = false);
    }

    /// Learns from the trace. False if the input is not new.
    fn add(
        &mut self,
        text: String,
        answer: &str,
        situations: Vec<String>,
        deal: (usize, usize),
    ) -> bool {
        let trace = TRACE.take();
        if trace.limit.is_none() {
            self.limit = self.limit.max(8 * trace.work);
        }
        self.work += WORK_AN_INPUT + trace.work + text.len() as u64 / CHARACTERS_A_STEP;
        self.search.add(
            self.steering.take(),
            deal,
            self.made_in,
            trace,
            (text, answer, &situations),
        )
    }

    /// Ends the trace of an input that has failed. True if it only took too much work.
    fn give_up(&mut self) -> bool {
        let trace = TRACE.take();
        self.work += WORK_AN_INPUT + trace.work;
        trace.is_spent()
    }

    fn credit(&mut self, text: &str, program: u64, cost: f64) {
        self.search.credit(text, program, cost);
    }

    fn was_full(&self, to_enlarge: bool) -> bool {
        self.search.was_full(to_enlarge)
    }

    fn enlarge(&mut self, text: &str) {
        self.search.enlarge(text);
    }

    /// Returns how many inputs it has planned.
    fn plan(&mut self, count: usize, middling: usize) -> usize {
        self.search.plan(count, middling)
    }

    fn varied(&self) -> usize {
        self.search.varied()
    }

    fn choose(
        &self,
        counts: (usize, usize, usize),
        needs_shortest: bool,
        places: Vec<String>,
        allowed: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<(&str, String)>> {
        let mut raised = None;
        let chosen = self.search.choose(counts, needs_shortest, &places, |text| {
            raised.is_some()
                || allowed.call1((text,)).and_then(|it| it.is_truthy()).unwrap_or_else(|error| {
                    raised = Some(error);
                    true
                })
        });
        raised.map_or(Ok(chosen), Err)
    }

    fn recipe(&self, text: &str) -> Option<(f64, Vec<u8>)> {
        self.search.recipe(text)
    }

    fn favour(&mut self, count: usize) {
        self.search.favour(count);
    }

    fn cases_needed(&self) -> usize {
        self.search.cases_needed()
    }

    fn rarities(&self) -> usize {
        self.search.rarities()
    }

    fn pack(&self, files: usize, most: usize) -> Vec<Vec<&str>> {
        self.search.pack(files, most)
    }
}
