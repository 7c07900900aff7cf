"""Check a user's own engine against ours, step by step, and report a difference shrunk."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from textwrap import indent
from typing import Any, TypeAlias

from cardsim._arguments import expect, shown, whole
from cardsim._contest.judge.report import excerpt
from cardsim._contest.judge.shrinking import shrink
from cardsim._contest.problem import UNDEFINED, Problem
from cardsim._views.replay import Replay

Engine: TypeAlias = Callable[..., Iterable[Any]]

_RERUNS = 5
_STEPS_SHOWN = 5
# Under some pick-ups a game neither ends nor repeats a position for millions of rounds.
_MOST_STEPS_IN_ANY_ORDER = 1000
_STOPPED = object()


class EngineMismatch(AssertionError):
    """`Problem.check_engine` found a difference. If the engine raised, that is its `__cause__`.

    Attributes:
        input: The shrunk game, in the problem's layout. It may have fewer cards than is valid.
        valid_input: The simplest valid input on which the engine was seen to differ.
        step: The first at which the engine is wrong, counted from 1.
        expected: Our state after that step; None if the game is over without one.
        actual: The engine's; None if it stopped, raised, or yielded something else.
        replay: The game up to that step; with `any_order`, only its last round.
    """

    __module__ = "cardsim"

    input: str
    valid_input: str
    step: int
    expected: Any
    actual: Any
    replay: Replay


@dataclass(frozen=True)
class _Difference:
    """`latest` is the last position of `game` from which a game could start."""

    game: Any
    latest: Any
    step: int
    expected: Any
    actual: Any = None
    instead: str = ""
    error: BaseException | None = None


def check_engine(problem: Problem, engine: Engine, seed: int, games: int, any_order: bool) -> None:
    """Raise `EngineMismatch` unless the engine agrees with ours on this many games."""
    __tracebackhide__ = True
    if not problem._state_shape_:
        raise TypeError(f"{problem.name} has no states to compare step by step; use stress")
    if not callable(engine):
        raise TypeError(f"engine must be a generator function, not {shown(engine)}")
    expect("any_order", any_order, bool)
    if any_order and not problem._overrides_("_is_reordered_", Problem):
        raise ValueError(f"any_order is for War; nobody picks up cards in {problem.name}")
    seed, games = whole("seed", seed), whole("games", games, 1, 10**9)
    generator = problem._generator_(problem._version_(newest=True))
    inputs = (generator.stress_input(seed, index) for index in count())
    played = islice((game for value in inputs for game in problem._games_(value)), games)
    compare = partial(_first_difference, problem, engine, any_order)
    for number, game in enumerate(played, 1):
        if found := compare(game):
            least, valid, is_least = _shrunk(problem, compare, found)
            origin = f"Game {number} of seed {seed} was the first to differ, at step {found.step}."
            origin += "" if is_least else " Shrinking ran out of time; a simpler game may differ."
            if not all(compare(least.game) for _ in range(_RERUNS)):
                origin += (
                    " The failure does not repeat: on this input the engine can also be right."
                    " Look for state that earlier games leave behind, or for chance."
                )
            raise _mismatch(problem, least, valid, any_order, origin) from least.error


def _shrunk(
    problem: Problem, compare: Callable[[Any], _Difference | None], first: _Difference
) -> tuple[_Difference, _Difference, bool]:
    """The least difference, the least on a valid input, and whether the search came to its end."""
    least, valid = first, None

    def cost(found: _Difference) -> tuple[int, int, int]:
        cards = list(map(len, problem._steps_(found.game)[0]))
        return sum(cards), found.step, min(cards)

    def attempt(game: Any, _text: str) -> _Difference | None:
        nonlocal least
        if not (found := compare(game)) or type(found.error) is not type(first.error):
            return None
        # An engine may wait for a hand to hold the deck, and so miss the end of a smaller game.
        if valid and (
            (found.expected is None) != (valid.expected is None) or cost(found) >= cost(least)
        ):
            return None
        return (least := found)

    def search(fails: Callable[[Any], bool], poll: Callable[[], None]) -> None:
        nonlocal valid
        problem._shrink_(first.game, fails, poll)
        valid = least

        def improves(game: Any) -> bool:
            before = least  # `fails` also holds for an input that was taken earlier.
            return _can_be_written(problem, game) and fails(game) and least is not before

        goes_on = _may_thin(problem, compare, least.game)
        while goes_on:
            thinned = map(problem._thinned_, (least.latest, least.game))
            goes_on = any(map(improves, chain([least.latest], *thinned)))

    _, is_least = shrink(problem, search, first, attempt)
    return least, valid or least, is_least


def _may_thin(problem: Problem, compare: Callable[[Any], _Difference | None], game: Any) -> bool:
    """If an engine plays the plainest round right only with a whole deck, fewer prove nothing."""
    if not (controls := problem._controls_(game)):
        return False
    fails_whole, fails_fewer = (
        found is not None and found.step == 1 and not _is_in_order_only(problem, found)
        for found in map(compare, controls)
    )
    return fails_whole or not fails_fewer


def _is_in_order_only(problem: Problem, found: _Difference) -> bool:
    states = found.expected, found.actual
    return all(states) and problem._is_reordered_(found.latest, *states)


def _can_be_written(problem: Problem, game: Any) -> bool:
    try:
        return list(problem._parse_(problem._write_(game).encode())) == list(game)
    except Exception:  # A setter's own layout need not be ready for an invalid input.
        return False


def _first_difference(
    problem: Problem, engine: Engine, any_order: bool, game: Any
) -> _Difference | None:
    arguments, states = problem._steps_(game)
    ours, theirs, latest, seen = iter(states), _run(engine, arguments), game, set()
    step, ran_out = 0, ""
    while (expected := next(ours, _STOPPED)) is not _STOPPED:
        step += 1
        try:
            yielded = next(theirs, _STOPPED)
        except (Exception, SystemExit) as error:
            return _Difference(game, latest, step, expected, None, f"it raised {error!r}", error)
        if expected is UNDEFINED:
            ran_out = f"a player ran out of cards in the tie of step {step}, but it yielded\n"
            ran_out += f"{shown(yielded)}\nand played on"
            continue
        try:
            actual = None if yielded is _STOPPED else problem._state_(yielded)
        except (Exception, SystemExit) as error:
            instead = f"it yielded {shown(yielded)} ({error})\nA state is {problem._state_shape_}."
            return _Difference(game, latest, step, expected, None, instead)
        if actual != expected:
            found = _Difference(game, latest, step, expected, actual, ran_out)
            if not (any_order and _is_in_order_only(problem, found)):
                return found
        if actual and (resumed := problem._resumed_(actual)):
            latest = resumed
            if any_order:
                if actual in seen or step == _MOST_STEPS_IN_ANY_ORDER:
                    break
                seen.add(actual)
                ours = iter(problem._steps_(latest)[1])
    return None


def _run(engine: Engine, arguments: tuple[Any, ...]) -> Iterator[Any]:
    """The engine's states. An error in the call itself then counts as one in the first step."""
    states = engine(*arguments)
    if not isinstance(states, Iterable):
        raise TypeError(f"an engine must yield its state after each step, not return {states!r}")
    yield from states


def _mismatch(
    problem: Problem, found: _Difference, valid: _Difference, any_order: bool, origin: str
) -> EngineMismatch:
    text, step = problem._write_(found.game), found.step
    last_round = problem._replay_(found.latest, None)[1] if any_order else None
    replay = problem.replay(text)[:step] if last_round is None else last_round[:1]
    expected = None if found.expected is UNDEFINED else found.expected
    ending = "the game ends in this step" if found.expected is UNDEFINED else "the game is over"
    ours = ending if expected is None else problem._state_text_(expected)
    theirs = "it stopped" if found.actual is None else problem._state_text_(found.actual)
    sections = {
        f"Input ({problem._size_(found.game)})": text,
        f"Expected after step {step}" + any_order * ", with the won cards in any order": ours,
        "From the engine": found.instead or theirs,
    }
    if not any_order:
        sections["Our steps up to there"] = str(replay[-_STEPS_SHOWN:])
    elif step > 1:
        sections["Before the last round"] = problem._state_text_(problem._steps_(found.latest)[0])
    if valid is not found:
        sections[f"A whole deal that differs at step {valid.step}"] = problem._write_(valid.game)
    if _is_in_order_only(problem, found):
        origin += " Only the order of the won cards differs. If that is meant, pass any_order=True."
    blocks = (f"{title}:\n{indent(excerpt(body), '    ')}" for title, body in sections.items())
    error = EngineMismatch("\n\n".join([f"the engine differs at step {step}", *blocks, origin]))
    error.input, error.valid_input = text, problem._write_(valid.game)
    error.step, error.replay, error.expected, error.actual = step, replay, expected, found.actual
    return error
