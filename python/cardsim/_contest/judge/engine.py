"""Check a user's own engine against ours, step by step, and report a difference shrunk."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from textwrap import indent
from typing import Any, TypeAlias

from cardsim._arguments import shown, whole
from cardsim._contest.judge.report import excerpt
from cardsim._contest.judge.shrinking import shrink
from cardsim._contest.problem import UNDEFINED, Problem
from cardsim._views.replay import Replay

Engine: TypeAlias = Callable[..., Iterable[Any]]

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


def check_engine(problem: Problem, engine: Engine, seed: int, games: int) -> None:
    """Raise `EngineMismatch` unless the engine agrees with ours on this many games."""
    __tracebackhide__ = True
    if not problem._state_shape_:
        raise TypeError(f"{problem.name} has no states to compare step by step; use stress")
    if not callable(engine):
        raise TypeError(f"engine must be a generator function, not {shown(engine)}")
    seed, games = whole("seed", seed), whole("games", games, 1, 10**9)
    generator = problem._generator_(problem._version_(newest=True))
    inputs = (generator.stress_input(seed, index) for index in count())
    played = islice((game for value in inputs for game in problem._games_(value)), games)
    for number, game in enumerate(played, 1):
        if found := _first_difference(problem, engine, game):
            least, is_least = shrink(problem, game, found, partial(_alike, problem, engine, found))
            origin = f"Game {number} of seed {seed} was the first to differ, at step {found.step}."
            origin += "" if is_least else " Shrinking ran out of time; a simpler game may differ."
            if not all(_first_difference(problem, engine, least.game) for _ in range(_RERUNS)):
                origin += (
                    " The failure does not repeat: on this input the engine can also be right."
                    " Look for state that earlier games leave behind, or for chance."
                )
            raise _mismatch(problem, least, origin) from least.error


def _alike(
    problem: Problem, engine: Engine, first: _Difference, game: Any, _text: str
) -> _Difference | None:
    found = _first_difference(problem, engine, game)
    return found if found and type(found.error) is type(first.error) else None


def _first_difference(problem: Problem, engine: Engine, game: Any) -> _Difference | None:
    arguments, states = problem._steps_(game)
    theirs = _run(engine, arguments)
    for step, expected in enumerate(states, 1):
        try:
            yielded = next(theirs, _STOPPED)
        except (Exception, SystemExit) as error:
            return _Difference(game, step, expected, None, f"it raised {error!r}", error)
        if expected is UNDEFINED:
            continue
        try:
            actual = None if yielded is _STOPPED else problem._state_(yielded)
        except (Exception, SystemExit) as error:
            instead = f"it yielded {shown(yielded)} ({error})\nA state is {problem._state_shape_}."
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


def _mismatch(problem: Problem, found: _Difference, origin: str) -> EngineMismatch:
    text, step = problem._write_(found.game), found.step
    replay = problem.replay(text)[:step]
    expected = None if found.expected is UNDEFINED else found.expected
    ending = "the game ends in this step" if found.expected is UNDEFINED else "the game is over"
    ours = ending if expected is None else problem._state_text_(expected)
    theirs = "it stopped" if found.actual is None else problem._state_text_(found.actual)
    sections = {
        f"Input ({problem._size_(found.game)})": text,
        f"Expected after step {step}": ours,
        "From the engine": found.instead or theirs,
        "Our steps up to there": str(replay[-_STEPS_SHOWN:]),
    }
    blocks = (f"{title}:\n{indent(excerpt(body), '    ')}" for title, body in sections.items())
    error = EngineMismatch("\n\n".join([f"the engine differs at step {step}", *blocks, origin]))
    error.input, error.step, error.replay = text, step, replay
    error.expected, error.actual = expected, found.actual
    return error
