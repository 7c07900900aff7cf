//! The draws that a setter's `generate` is given. A seed gives the same draws in every release.

use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PyRange, PySet, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use std::collections::HashMap;

use super::convert::if_right_type;
use super::steered::{self, Guide, part};
use crate::random::Random as Stream;
use crate::steering::{Draws, Replay, Steering};

type Object<'py> = Bound<'py, PyAny>;

/// In a stream that favours edges, one `randint` in so many gives an end of its range, a neighbour
/// of an end, or one of the last few numbers again.
const EDGE_ONE_IN: usize = 3;
const RECENT: usize = 8;
/// A steered sample from more items than this looks only at those that it takes.
const LARGEST_PACK: usize = 256;
/// In a sample of so few numbers, such as the ends of an edge, each is steered by itself.
const FEW: usize = 3;

/// The `random` that `CustomProblem.generate` is given. Its methods are those of Python's, but
/// their draws are the same on every Python version.
#[pyclass(subclass, dict, weakref, module = "cardsim")]
pub struct Random {
    stream: Stream,
    favours_edges: bool,
    recent: Vec<Py<PyAny>>,
    guide: Option<Guide>,
}

impl Random {
    fn of(stream: Stream) -> Self {
        Self { stream, favours_edges: false, recent: Vec::new(), guide: None }
    }

    pub fn steered(steering: Steering) -> Self {
        let stream = Stream::new(steering.seed());
        Self { guide: Some(Guide::Steering(Box::new(steering))), ..Self::of(stream) }
    }

    /// Ends the steering, and returns it with the draws that it has made.
    pub fn take_steering(&mut self) -> Option<Steering> {
        match self.guide.take()? {
            Guide::Steering(steering) => Some(*steering),
            Guide::Replay(_) => None,
        }
    }

    /// What answers a draw of some `kind` on the caller's line, unless the stream does.
    fn guided(&mut self, py: Python<'_>, kind: u64) -> PyResult<Option<&mut dyn Draws>> {
        self.guide.as_mut().map(|guide| guide.draws(py, kind)).transpose()
    }

    fn below(&mut self, bound: usize) -> usize {
        if bound >> 16 >> 16 == 0 {
            return self.stream.below(bound);
        }
        let [high, low] = [(); 2].map(|()| u128::from(self.stream.word()) * bound as u128);
        ((high + (low >> 64)) >> 64) as usize
    }

    /// A number below a bound of any size, from at least 32 more bits than that has.
    fn below_any<'py>(&mut self, bound: &Object<'py>) -> PyResult<Object<'py>> {
        if let Ok(small) = bound.extract() {
            return self.below(small).into_bound_py_any(bound.py());
        }
        let words = (bound.call_method0("bit_length")?.extract::<usize>()? + 32).div_ceil(64);
        let mut number = 0.into_bound_py_any(bound.py())?;
        for _ in 0..words {
            number = number.lshift(64)?.bitor(self.stream.word())?;
        }
        number.mul(bound)?.rshift(64 * words)
    }

    fn edge<'py>(&mut self, a: &Object<'py>, b: &Object<'py>) -> PyResult<Object<'py>> {
        match self.below(8 + self.recent.len()) {
            0..3 => Ok(a.clone()),
            3 => a.add(1),
            4 => b.sub(1),
            5..8 => Ok(b.clone()),
            index => Ok(self.recent[index - 8].bind(a.py()).clone()),
        }
    }
}

// A method that builds on another calls it by name, since a subclass may have its own.
#[pymethods]
impl Random {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(seed=0)")]
    fn new(_args: &Object<'_>, _kwargs: Option<&Object<'_>>) -> Self {
        Self::of(Stream::new(0))
    }

    #[pyo3(signature = (*args, **keywords))]
    fn __init__(
        &mut self,
        args: &Bound<'_, PyTuple>,
        keywords: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        // No default can stand for "not given", since None is refused.
        let named = keywords.map_or(Ok(None), |it| it.get_item("seed"))?;
        let seed = args.iter().next().or(named);
        if args.len() + keywords.map_or(0, |it| it.len()) > usize::from(seed.is_some()) {
            return Err(PyTypeError::new_err("Random takes only a seed"));
        }
        self.stream = Stream::new(seed.map_or(Ok(0), |seed| whole("seed", &seed, u64::MAX))?);
        Ok(())
    }

    /// An unrelated stream for each `path`.
    #[staticmethod]
    #[pyo3(signature = (seed, path, favours_edges = false))]
    fn _stream(seed: u64, path: Vec<u64>, favours_edges: bool) -> Self {
        let stream = path.iter().fold(Stream::new(seed), |stream, index| stream.branch(index + 1));
        Self { favours_edges, ..Self::of(stream) }
    }

    /// Gives the draws of `Search.recipe` again, and then plain ones.
    #[staticmethod]
    fn _replaying(draws: &[u8]) -> Self {
        let replay = Replay::new(draws);
        let stream = Stream::new(replay.seed());
        Self { guide: Some(Guide::Replay(replay)), ..Self::of(stream) }
    }

    /// Return a number from 0 up to 1.
    fn random(&mut self, py: Python<'_>) -> PyResult<f64> {
        Ok(match self.guided(py, 0)? {
            Some(draws) => draws.fraction(),
            None => (self.stream.word() >> 11) as f64 / (1u64 << 53) as f64,
        })
    }

    /// Return a whole number from `a` to `b`, both included.
    fn randint<'py>(&mut self, a: &Object<'py>, b: &Object<'py>) -> PyResult<Object<'py>> {
        let (a, b) = (index(a)?, index(b)?);
        if a.gt(&b)? {
            return Err(PyValueError::new_err(format!("randint({a}, {b}) has no number to give")));
        }
        if self.guide.is_some()
            && let (Ok(least), Ok(most)) = (a.extract::<i64>(), b.extract::<i64>())
            && let Some(bound) = usize::try_from(most.abs_diff(least)).ok().and_then(|it| it.checked_add(1))
            // Two draws on one line mostly differ in where they start, or in how wide they are.
            && let kind = 4 + 2 * least.clamp(0, 2) as u64 + u64::from(bound > 16)
            && let Some(draws) = self.guided(a.py(), kind)?
        {
            return a.add(draws.number(least, bound));
        }
        let mut number = a.add(self.below_any(&b.sub(&a)?.add(1)?)?)?;
        if self.favours_edges {
            if self.below(EDGE_ONE_IN) == 0 {
                let edge = self.edge(&a, &b)?;
                number = if a.le(&edge)? && edge.le(&b)? { edge } else { number };
            }
            self.recent.drain(..self.recent.len().saturating_sub(RECENT - 1));
            self.recent.push(number.clone().unbind());
        }
        Ok(number)
    }

    /// Return a number of ``range(start)``, or of ``range(start, stop, step)``.
    #[pyo3(signature = (start, stop = None, step = None), text_signature = "($self, start, stop=None, step=1)")]
    fn randrange<'py>(
        this: &Bound<'py, Self>,
        start: &Object<'py>,
        stop: Option<&Object<'py>>,
        step: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let (py, range) = (start.py(), start.py().get_type::<PyRange>());
        let numbers = match (stop, step) {
            (None, _) => range.call1((start,)),
            (Some(stop), None) => range.call1((start, stop)),
            (Some(stop), Some(step)) => range.call1((start, stop, step)),
        }?;
        if !numbers.is_truthy()? {
            return Err(PyValueError::new_err(format!("{numbers} has no number to give")));
        }
        let last = numbers.call_method1(intern!(py, "index"), (numbers.get_item(-1)?,))?;
        numbers.get_item(this.call_method1(intern!(py, "randint"), (0, last))?)
    }

    /// Return a number between `a` and `b`.
    fn uniform<'py>(
        this: &Bound<'py, Self>,
        a: &Object<'py>,
        b: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        a.add(b.sub(a)?.mul(this.call_method0(intern!(a.py(), "random"))?)?)
    }

    /// Return one of the items.
    fn choice<'py>(&mut self, seq: &Object<'py>) -> PyResult<Object<'py>> {
        match length(seq)? {
            0 => Err(PyIndexError::new_err("cannot choose from an empty sequence")),
            length => seq.get_item(match self.guided(seq.py(), 1)? {
                Some(draws) => draws.item(length, &|item, which| part(seq, item, which)),
                None => self.below(length),
            }),
        }
    }

    /// Return `k` items, which may repeat, each as likely as its weight.
    #[pyo3(signature = (population, weights = None, *, k = 1))]
    fn choices<'py>(
        this: &Bound<'py, Self>,
        population: &Object<'py>,
        weights: Option<&Object<'py>>,
        k: i64,
    ) -> PyResult<Vec<Object<'py>>> {
        let Some(weights) = weights else {
            return (0..k)
                .map(|_| this.call_method1(intern!(this.py(), "choice"), (population,)))
                .collect();
        };
        refuse_unordered(population)?;
        let items = population.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        // The sums are Python's, since weights may be fractions or huge numbers.
        let mut ends: Vec<Object> = Vec::new();
        for weight in weights.try_iter()? {
            let weight = weight?;
            ends.push(ends.last().map_or(Ok(weight.clone()), |last| last.add(&weight))?);
        }
        if ends.len() != items.len() {
            return Err(PyValueError::new_err("there must be as many weights as items"));
        }
        let total = match ends.last() {
            Some(total) if total.gt(0)? => total,
            _ => return Err(PyValueError::new_err("the weights must add up to more than 0")),
        };
        let draw = |_| {
            let point = this.call_method0(intern!(this.py(), "random"))?.mul(total)?;
            for (item, end) in items.iter().zip(&ends) {
                if point.lt(end)? {
                    return Ok(item.clone());
                }
            }
            Err(PyValueError::new_err("the weights must be finite"))
        };
        (0..k).map(draw).collect()
    }

    /// Shuffle a list in place.
    fn shuffle(&mut self, x: &Object<'_>) -> PyResult<()> {
        if let Some(draws) = self.guided(x.py(), 2)? {
            let items = steered::in_order(draws, x, x.len()?)?;
            return items.iter().enumerate().try_for_each(|(place, item)| x.set_item(place, item));
        }
        for last in (1..x.len()?).rev() {
            let other = self.below(last + 1);
            let (moved, kept) = (x.get_item(other)?, x.get_item(last)?);
            x.set_item(last, moved)?;
            x.set_item(other, kept)?;
        }
        Ok(())
    }

    /// Return `k` items from distinct places, in random order.
    fn sample<'py>(
        &mut self,
        population: &Object<'py>,
        k: &Object<'py>,
    ) -> PyResult<Bound<'py, PyList>> {
        let size = length(population)?;
        let wanted = whole("the size of a sample", k, size as u64)? as usize;
        let is_few =
            wanted <= FEW && (size > LARGEST_PACK || population.is_instance_of::<PyRange>());
        if !is_few
            && size <= LARGEST_PACK.max(4 * wanted)
            && let Some(draws) = self.guided(k.py(), 2)?
        {
            return PyList::new(k.py(), steered::in_order(draws, population, wanted)?);
        }
        // A shuffle that notes only what it moves, so that a huge range costs nothing.
        let (mut moved, taken) = (HashMap::new(), PyList::empty(k.py()));
        for place in 0..wanted {
            let kind = if is_few { 10 + place as u64 } else { 3 };
            let other = place
                + match self.guided(k.py(), kind)? {
                    Some(draws) => draws.number(0, size - place),
                    None => self.below(size - place),
                };
            taken.append(population.get_item(*moved.get(&other).unwrap_or(&other))?)?;
            moved.insert(other, *moved.get(&place).unwrap_or(&place));
        }
        Ok(taken)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let new = this.py().import("copyreg")?.getattr("__newobj__")?;
        (new, (this.get_type(),), this.call_method0("__getstate__")?).into_bound_py_any(this.py())
    }

    fn __getstate__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let state = this.getattr("__dict__")?.cast_into::<PyDict>()?.copy()?;
        let random = this.try_borrow()?;
        state.set_item("_state", random.stream.state())?;
        state.set_item("_favours_edges", random.favours_edges)?;
        state.set_item("_recent", &random.recent)?;
        Ok(state)
    }

    fn __setstate__(this: &Bound<'_, Self>, state: &Bound<'_, PyDict>) -> PyResult<()> {
        let (mut random, item) = (this.try_borrow_mut()?, |name| state.as_any().get_item(name));
        random.stream = Stream::resumed(item("_state")?.extract()?);
        random.favours_edges = item("_favours_edges")?.extract()?;
        random.recent = item("_recent")?.extract()?;
        this.getattr("__dict__")?.call_method1("update", (state,)).map(drop)
    }
}

/// A plain `int`, as `operator.index` gives.
fn index<'py>(number: &Object<'py>) -> PyResult<Object<'py>> {
    if number.is_exact_instance_of::<PyInt>() {
        return Ok(number.clone());
    }
    number.py().import("operator")?.call_method1("index", (number,))
}

fn whole(name: &str, number: &Object<'_>, most: u64) -> PyResult<u64> {
    let refusal = || format!("{name} must be a whole number in 0..{most}, not {number:?}");
    let number = if_right_type(number.py(), index(number))?
        .ok_or_else(|| PyTypeError::new_err(refusal()))?;
    number.extract().ok().filter(|&it| it <= most).ok_or_else(|| PyValueError::new_err(refusal()))
}

fn length(items: &Object<'_>) -> PyResult<usize> {
    refuse_unordered(items)?;
    items.len()
}

fn refuse_unordered(items: &Object<'_>) -> PyResult<()> {
    let is_set = items.is_instance_of::<PySet>() || items.is_instance_of::<PyFrozenSet>();
    if is_set || items.is_instance_of::<PyDict>() {
        let kind = items.get_type().name()?;
        let reason = format!("draw from a list, such as sorted(...), not from a {kind}");
        return Err(PyTypeError::new_err(reason));
    }
    Ok(())
}
