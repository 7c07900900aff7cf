"""Check a user's own engine against ours, step by step, and report a difference shrunk."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from textwrap import indent
from typing import TYPE_CHECKING, Any, TypeAlias

from cardsim._arguments import shown, whole
from cardsim._definition.base import ProblemBase
from cardsim._definition.stepping import UNDEFINED, Stepping
from cardsim._judging.text import excerpt

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

Engine: TypeAlias = Callable[..., Iterable[Any]]

_SHRINK_SECONDS = 30.0
_RERUNS = 5
_STEPS_SHOWN = 5
_STOPPED = object()


class EngineMismatch(AssertionError):
    """`Problem.check_engine` found a difference. If the engine raised, that is its `__cause__`.

    Attributes:
        input: The shrunk game, in the problem's layout.
        step: The first at which the engine is wrong, counted from 1.
        expected: Our state after that step; None if the game is over without one.
        actual: The engine's; None if it stopped, raised, or yielded something else.
        replay: The game up to that step.
    """

    __module__ = "cardsim"

    input: str
    step: int
    expected: Any
    actual: Any
    replay: Replay


@dataclass(frozen=True)
class _Difference:
    game: Any
    step: int
    expected: Any
    actual: Any = None
    instead: str = ""
    error: BaseException | None = None


class _OutOfTime(Exception):
    pass


def check_engine(problem: ProblemBase, engine: Engine, seed: int, games: int) -> None:
    """Raise `EngineMismatch` unless the engine agrees with ours on this many games."""
    __tracebackhide__ = True
    definition = problem._definition
    stepping = definition.stepping()
    if stepping is None:
        raise TypeError(f"{problem.name} has no states to compare step by step; use stress")
    if not callable(engine):
        raise TypeError(f"engine must be a generator function, not {shown(engine)}")
    seed, games = whole("seed", seed), whole("games", games, 1, 10**9)
    generator = definition.generator(problem.generator or definition.generators[-1])
    inputs = (generator.stress_input(seed, index) for index in count())
    played = islice((game for value in inputs for game in stepping.games(value)), games)
    for number, game in enumerate(played, 1):
        if found := _first_difference(stepping, engine, game):
            least = _shrunk(problem, stepping, engine, found)
            origin = f"Game {number} of seed {seed} was the first to differ, at step {found.step}."
            if not all(_first_difference(stepping, engine, least.game) for _ in range(_RERUNS)):
                origin += (
                    " The failure does not repeat: on this input the engine can also be right."
                    " Look for state that earlier games leave behind, or for chance."
                )
            raise _mismatch(problem, stepping, least, origin) from least.error


def _first_difference(stepping: Stepping[Any], engine: Engine, game: Any) -> _Difference | None:
    theirs = _run(engine, stepping.arguments(game))
    for step, expected in enumerate(stepping.states(game), 1):
        try:
            yielded = next(theirs, _STOPPED)
        except (Exception, SystemExit) as error:
            return _Difference(game, step, expected, None, f"it raised {error!r}", error)
        if expected is UNDEFINED:
            continue
        try:
            actual = None if yielded is _STOPPED else stepping.state_of(yielded)
        except (Exception, SystemExit) as error:
            instead = f"it yielded {shown(yielded)} ({error})\nA state is {stepping.shape}."
            return _Difference(game, step, expected, None, instead)
        if actual != expected:
            return _Difference(game, step, expected, actual)
    return None


def _run(engine: Engine, arguments: tuple[Any, ...]) -> Iterator[Any]:
    """The engine's states. An error in the call itself then counts as one in the first step."""
    states = engine(*arguments)
    if not isinstance(states, Iterable):
        raise TypeError(f"an engine must yield its state after each step, not return {states!r}")
    yield from states


def _shrunk(
    problem: ProblemBase, stepping: Stepping[Any], engine: Engine, best: _Difference
) -> _Difference:
    deadline = time.monotonic() + _SHRINK_SECONDS

    def fails(game: Any) -> bool:
        nonlocal best
        if time.monotonic() > deadline:
            raise _OutOfTime
        found = _first_difference(stepping, engine, game)
        if not found or type(found.error) is not type(best.error):
            return False
        best = found
        return True

    with suppress(_OutOfTime):
        problem._definition.shrink(best.game, fails)
    return best


def _mismatch(
    problem: ProblemBase, stepping: Stepping[Any], found: _Difference, origin: str
) -> EngineMismatch:
    text, step = problem._definition.write(found.game), found.step
    replay = problem.replay(text)[:step]
    expected = None if found.expected is UNDEFINED else found.expected
    ending = "the game ends in this step" if found.expected is UNDEFINED else "the game is over"
    ours = ending if expected is None else stepping.text(expected)
    theirs = "it stopped" if found.actual is None else stepping.text(found.actual)
    sections = {
        f"Input ({problem._definition.size(found.game)})": text,
        f"Expected after step {step}": ours,
        "From the engine": found.instead or theirs,
        "Our steps up to there": str(replay[-_STEPS_SHOWN:]),
    }
    blocks = (f"{title}:\n{indent(excerpt(body), '    ')}" for title, body in sections.items())
    error = EngineMismatch("\n\n".join([f"the engine differs at step {step}", *blocks, origin]))
    error.input, error.step, error.replay = text, step, replay
    error.expected, error.actual = expected, found.actual
    return error
