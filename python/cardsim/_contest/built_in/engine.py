"""Check a user's own engine against ours, step by step, and report a difference shrunk."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from typing import Any, TypeAlias

from cardsim._arguments import expect, shown, whole
from cardsim._contest.built_in.native import Native
from cardsim._contest.built_in.states import UNDEFINED, States
from cardsim._contest.judge.shrinking import shrink
from cardsim._views.excerpts import Section, excerpt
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
    """A step at which the engine is wrong. `latest` is the last position that can start a game."""

    game: Any
    latest: Any
    step: int
    expected: Any
    actual: Any = None
    instead: str = ""
    error: BaseException | None = None


@dataclass(frozen=True)
class EngineCheck:
    """Compares one user's engine with ours."""

    problem: Native
    states: States
    engine: Engine
    any_order: bool

    def run(self, seed: int, games: int) -> None:
        """Raise `EngineMismatch` unless the engine agrees with ours on this many games."""
        __tracebackhide__ = True
        if not callable(self.engine):
            raise TypeError(f"engine must be a generator function, not {shown(self.engine)}")
        expect("any_order", self.any_order, bool)
        if self.any_order and not self.states.has_pick_up:
            raise ValueError(f"any_order is for War; nobody picks up cards in {self.problem.name}")
        seed = whole("seed", seed)
        generator = self.problem._candidates_()
        inputs = (generator.stress_input(seed, index) for index in count())
        every = (game for value in inputs for game in self.states.games(value))
        for number, game in enumerate(islice(every, whole("games", games, 1, 10**9)), 1):
            found = self._compare(game)
            if found is None:
                continue
            least, valid, is_least = self._shrunk(found)
            origin = f"Game {number} of seed {seed} was the first to differ, at step {found.step}."
            if not is_least:
                origin += " Shrinking ran out of time; a simpler game may differ."
            if not all(self._compare(least.game) for _ in range(_RERUNS)):
                origin += (
                    " The failure does not repeat: on this input the engine can also be right."
                    " Look for state that earlier games leave behind, or for chance."
                )
            raise self._mismatch(least, valid, origin) from least.error

    def _shrunk(self, first: _Difference) -> tuple[_Difference, _Difference, bool]:
        """The least difference, the least on a valid input, and whether the search ended."""
        least = first
        valid: _Difference | None = None

        def cost(found: _Difference) -> tuple[int, int, int]:
            cards = list(map(len, self.states.steps(found.game)[0]))
            return sum(cards), found.step, min(cards)

        def is_simpler(game: Any) -> bool:
            nonlocal least
            found = self._compare(game)
            if not found or type(found.error) is not type(first.error):
                return False
            # An engine may wait for a hand to hold the deck, and so miss the end of a smaller game.
            if valid and (
                (found.expected is None) != (valid.expected is None) or cost(found) >= cost(least)
            ):
                return False
            least = found
            return True

        def search(fails: Callable[[Any], bool], _poll: object) -> None:
            nonlocal valid
            self.problem._simplify_(first.game, fails)
            valid = least

            def improves(game: Any) -> bool:
                before = least  # `fails` also holds for an input that was taken earlier.
                return self._can_be_written(game) and fails(game) and least is not before

            goes_on = self._may_thin(least.game)
            while goes_on:
                thinned = map(self.states.thinned, (least.latest, least.game))
                goes_on = any(map(improves, chain([least.latest], *thinned)))

        is_least = shrink(search, is_simpler)
        return least, valid or least, is_least

    def _may_thin(self, game: Any) -> bool:
        """Whether to try the game with fewer cards. Some engines only work with a whole deck."""
        fails = [
            found is not None and found.step == 1 and not self._is_in_order_only(found)
            for found in map(self._compare, self.states.controls(game))
        ]
        return bool(fails) and fails != [False, True]

    def _is_in_order_only(self, found: _Difference) -> bool:
        states = found.expected, found.actual
        return all(states) and self.states.is_reordered(found.latest, *states)

    def _can_be_written(self, game: Any) -> bool:
        try:
            return list(self.problem._value_(self.problem._write_(game))) == list(game)
        except Exception:  # A setter's own layout need not be ready for an invalid input.
            return False

    def _compare(self, game: Any) -> _Difference | None:
        """The first step at which the engine is wrong."""
        arguments, states = self.states.steps(game)
        ours = iter(states)
        theirs = _run(self.engine, arguments)
        latest = game
        seen = set()
        ran_out = ""
        for step in count(1):
            expected = next(ours, _STOPPED)
            if expected is _STOPPED:
                break
            difference = partial(_Difference, game, latest, step, expected)
            try:
                yielded = next(theirs, _STOPPED)
            except (Exception, SystemExit) as error:
                return difference(None, f"it raised {error!r}", error)
            if expected is UNDEFINED:
                ran_out = f"a player ran out of cards in the tie of step {step}, but it yielded\n"
                ran_out += f"{shown(yielded)}\nand played on"
                continue
            try:
                actual = None if yielded is _STOPPED else self.states.state(yielded)
            except (Exception, SystemExit) as error:
                shape = f"A state is {self.states.shape}."
                return difference(None, f"it yielded {shown(yielded)} ({error})\n{shape}")
            if actual != expected:
                found = difference(actual, ran_out)
                if not (self.any_order and self._is_in_order_only(found)):
                    return found
            resumed = actual and self.states.resumed(actual)
            latest = resumed or latest
            if resumed and self.any_order:
                if actual in seen or step == _MOST_STEPS_IN_ANY_ORDER:
                    break
                seen.add(actual)
                ours = iter(self.states.steps(latest)[1])
        return None

    def _mismatch(self, found: _Difference, valid: _Difference, origin: str) -> EngineMismatch:
        write = self.problem._write_
        error = EngineMismatch()
        error.input = write(found.game)
        error.valid_input = write(valid.game)
        error.step = found.step
        error.expected = None if found.expected is UNDEFINED else found.expected
        error.actual = found.actual
        ours = "the game ends in this step" if found.expected is UNDEFINED else "the game is over"
        if error.expected is not None:
            ours = self.states.text(error.expected)
        theirs = "it stopped" if found.actual is None else self.states.text(found.actual)
        order = ", with the won cards in any order" if self.any_order else ""
        sections = {
            f"Input ({self.problem._size_(error.input)})": error.input,
            f"Expected after step {found.step}{order}": ours,
            "From the engine": found.instead or theirs,
        }
        if self.any_order:
            error.replay = self.states.replay(found.latest)[:1]
            if found.step > 1:
                before, _ = self.states.steps(found.latest)
                sections["Before the last round"] = self.states.text(before)
        else:
            error.replay = self.states.replay(found.game)[: found.step]
            sections["Our steps up to there"] = str(error.replay[-_STEPS_SHOWN:])
        if valid is not found:
            sections[f"A whole deal that differs at step {valid.step}"] = error.valid_input
        if self._is_in_order_only(found):
            origin += " Only the order of the won cards differs."
            origin += " If that is meant, pass any_order=True."
        blocks = (str(Section(title, excerpt(body))) for title, body in sections.items())
        error.args = ("\n\n".join([f"the engine differs at step {found.step}", *blocks, origin]),)
        return error


def _run(engine: Engine, arguments: tuple[Any, ...]) -> Iterator[Any]:
    """The engine's states. An error in the call itself then counts as one in the first step."""
    states = engine(*arguments)
    if not isinstance(states, Iterable):
        raise TypeError(f"an engine must yield its state after each step, not return {states!r}")
    yield from states
