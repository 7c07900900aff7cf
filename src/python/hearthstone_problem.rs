//! A Hearthstone problem: its format, its ranges, its situations and its shrinker.

use std::sync::OnceLock;

use pyo3::prelude::*;

use super::hearthstone_values::{Commands, Snapshot};
use super::interrupt::{Raised, detached};
use super::scanner::Scanner;
use crate::formats::{Reading, csp};
use crate::hearthstone::misreadings::MISREADINGS;
use crate::hearthstone::situations::Situations;
use crate::hearthstone::{Command, Game, Position, Spec, shrink};

/// The `read` method of a problem with a layout of its own.
type Layout<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pyclass(frozen, module = "cardsim._core")]
pub struct HearthstoneProblem {
    spec: Spec,
    /// Made on first use, since `solve` has no need of them.
    situations: OnceLock<Situations>,
}

impl HearthstoneProblem {
    fn listed(&self) -> &Situations {
        self.situations.get_or_init(|| Situations::all(&self.spec))
    }

    fn spec(&self, lenient: bool) -> Spec {
        let mut spec = self.spec.clone();
        spec.rules.lenient |= lenient;
        spec
    }
}

/// Plays an input in the judge's layout or in a setter's, and gives `keep` each command.
fn play(
    py: Python<'_>,
    spec: &Spec,
    data: &[u8],
    layout: Layout,
    reading: Reading,
    mut keep: impl FnMut(Command) + Send,
) -> PyResult<Game> {
    let Some(read) = layout else {
        return detached(py, None, |poll| csp::play(spec, data, reading, poll, keep));
    };
    let scanner = Bound::new(py, Scanner::plain(data, reading == Reading::Exact)?)?;
    let (mut game, mut count) = (Game::new(spec.rules), 0);
    for command in read.call1((&scanner,))?.try_iter()? {
        let command = command?.extract()?;
        scanner
            .try_borrow_mut()?
            .check_item(csp::play_command(spec, reading, &mut game, command))?;
        keep(command);
        count += 1;
    }
    let mut scanner = scanner.try_borrow_mut()?;
    scanner.scan(|scanner| scanner.end_input("the data"))?;
    if reading == Reading::Exact {
        scanner.check_item(spec.check_length(count))?;
    }
    Ok(game)
}

#[pymethods]
impl HearthstoneProblem {
    #[new]
    fn new(spec: Spec) -> Self {
        Self { spec, situations: OnceLock::new() }
    }

    fn last_position(
        &self,
        py: Python<'_>,
        data: &[u8],
        layout: Layout,
        lenient: bool,
    ) -> PyResult<Position> {
        Ok(play(py, &self.spec(lenient), data, layout, Reading::Forgiving, drop)?
            .position()
            .clone())
    }

    fn parse(
        &self,
        py: Python<'_>,
        data: &[u8],
        layout: Layout,
        lenient: bool,
    ) -> PyResult<Commands> {
        let mut commands = Vec::new();
        play(py, &self.spec(lenient), data, layout, Reading::Forgiving, |each| {
            commands.push(each)
        })?;
        Ok(Commands(commands))
    }

    fn validate(&self, py: Python<'_>, data: &[u8], layout: Layout) -> PyResult<()> {
        play(py, &self.spec, data, layout, Reading::Exact, drop).map(drop)
    }

    #[staticmethod]
    fn read_count(scanner: &mut Scanner) -> PyResult<usize> {
        let count = scanner.scan(csp::read_count)?;
        scanner.mark();
        Ok(count)
    }

    #[staticmethod]
    fn read_command(scanner: &mut Scanner, done: usize, count: usize) -> PyResult<Command> {
        Ok(scanner.scan(|scanner| csp::read_command(scanner, done, count))?)
    }

    fn answer(&self, snapshot: &Snapshot) -> PyResult<String> {
        Ok(csp::answer(&Game::from_position(self.spec(true).rules, snapshot.0.clone())?))
    }

    fn misreadings(&self) -> Vec<&str> {
        MISREADINGS.iter().map(|each| each.1).collect()
    }

    /// The output under the misreading at an index, if the input is legal under that.
    fn misread(&self, commands: &Commands, index: usize) -> Option<String> {
        MISREADINGS.get(index)?.0.output(&self.spec.rules, &commands.0)
    }

    fn situations(&self) -> Vec<String> {
        self.listed().names().to_vec()
    }

    fn reached(&self, py: Python<'_>, commands: &Commands) -> PyResult<Vec<&str>> {
        let indices = detached(py, None, |_| self.listed().reached(&commands.0))?;
        Ok(indices.into_iter().map(|index| self.listed().names()[index].as_str()).collect())
    }

    fn shrink(&self, commands: &Commands, fails: &Bound<'_, PyAny>) -> PyResult<Commands> {
        let raised = Raised::default();
        let ask = |commands: &[Command]| fails.call1((Commands(commands.to_vec()),))?.is_truthy();
        let shrunk = shrink(&self.spec, commands.0.clone(), |commands| {
            ask(commands).map_err(|exception| raised.hold(exception))
        });
        raised.release(shrunk).map(Commands)
    }
}
