"""Check a user's own engine against ours, step by step, and report a difference shrunk."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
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
# In so many first steps, an engine that shuffles a whole hand is sure to show it.
_PROBES = 50


class EngineMismatch(AssertionError):
    """`Problem.check_engine` found a difference. If the engine raised, that is its `__cause__`.

    Attributes:
        input: The shrunk game, in the problem's layout. It may have fewer cards than is valid.
        valid_input: The simplest valid input on which the engine was seen to differ.
        step: The first at which the engine is wrong, counted from 1.
        expected: Our state after that step; None if the game is over without one. If the engine
            returned a wrong result, it is ours.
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
    """What an engine did in a step, and what it should have done.

    Attributes:
        latest: The last position that can start a game.
        results: The right ones, if the engine has `returned` another.
    """

    game: Any = None
    latest: Any = None
    step: int = 0
    expected: Any = None
    results: Sequence[object] = ()
    actual: Any = None
    returned: object = None
    instead: str = ""
    error: BaseException | None = None

    @property
    def has_states(self) -> bool:
        """Whether both sides have a state."""
        return self.actual is not None and self.expected not in (None, UNDEFINED)


@dataclass(frozen=True)
class EngineCheck:
    """Compares one user's engine with ours.

    Attributes:
        unread: The last value that the engine returned which names no result, if there is one.
    """

    problem: Native
    states: States
    engine: Engine
    any_order: bool
    unread: deque[object] = field(default_factory=lambda: deque(maxlen=1))

    def run(self, seed: int, games: int) -> None:
        """Raise `EngineMismatch` unless the engine agrees with ours on this many games."""
        __tracebackhide__ = True
        if not callable(self.engine):
            raise TypeError(f"engine must be a generator function, not {shown(self.engine)}")
        expect("any_order", self.any_order, bool)
        if self.any_order and not self.states.has_pick_up:
            raise ValueError(f"any_order is for War; nobody picks up cards in {self.problem.name}")
        seed = whole("seed", seed)
        for number, game in enumerate(self._games(seed, whole("games", games, 1, 10**9)), 1):
            found = self._compare(game)
            if found and self.any_order:
                probes = map(self._compare, self._games(seed, _PROBES))
                if any(map(self._learns, probes)):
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
        for value in self.unread:
            # No error, since an engine may return something for its author's own use.
            warnings.warn(
                f"the engine returned {shown(value)}, so its result was not checked; "
                f"return {self.states.returns}, or nothing",
                stacklevel=3,
            )

    def _games(self, seed: int, games: int) -> Iterator[Any]:
        generator = self.problem._candidates_()
        inputs = (generator.stress_input(seed, index) for index in count())
        return islice((game for value in inputs for game in self.states.games(value)), games)

    def _learns(self, found: _Difference | None) -> bool:
        """Whether a difference in the first step shows a way of shuffling."""
        if not (found and found.step == 1 and found.has_states):
            return False
        return self.states.learn(found.game, found.expected, found.actual)

    def _shrunk(self, first: _Difference) -> tuple[_Difference, _Difference, bool]:
        """The least difference, the least on a valid input, and whether the search ended."""
        least = first
        valid: _Difference | None = None

        def cost(found: _Difference) -> tuple[int, int, int]:
            cards = list(map(len, self.states.arguments(found.game)))
            return sum(cards), found.step, min(cards)

        def is_simpler(game: Any) -> bool:
            nonlocal least
            found = self._compare(game)
            if not found or type(found.error) is not type(first.error):
                return False
            if bool(found.results) != bool(first.results):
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
        return found.has_states and self.states.is_reordered(found.latest, *states)

    def _can_be_written(self, game: Any) -> bool:
        try:
            return list(self.problem._value_(self.problem._write_(game))) == list(game)
        except Exception:  # A setter's own layout need not be ready for an invalid input.
            return False

    def _compare(self, game: Any) -> _Difference | None:
        """The first step at which the engine is wrong."""
        ours = self.states.our_side(game, self.any_order)
        theirs = _run(self.engine, self.states.arguments(game))
        if_it_plays_on = None
        step = 0
        while not ours.is_endless:
            step += 1
            told = self._next(theirs)
            expected = ours.step(told.actual)
            found = replace(told, game=game, latest=ours.latest, step=step, expected=expected)
            has_stopped = told.actual is None and not told.instead
            if told.error:
                return found
            if has_stopped and (expected is None or expected is UNDEFINED):
                result = self.states.result(told.returned)
                is_right = result is None or result in ours.results
                return None if is_right else replace(found, results=ours.results)
            if expected is UNDEFINED:
                instead = "a player ran out of cards in the tie of this step, but it played on"
                if_it_plays_on = replace(found, instead=instead)
                if ours.otherwise:
                    if_it_plays_on = replace(found, expected=ours.otherwise)
            elif told.instead or told.actual != expected:
                return if_it_plays_on or found
        return None

    def _next(self, theirs: Iterator[Any]) -> _Difference:
        """What the engine does in its next step."""
        try:
            yielded = next(theirs)
        except StopIteration as stop:
            if stop.value is not None and self.states.result(stop.value) is None:
                self.unread.append(stop.value)
            return _Difference(returned=stop.value)
        except (Exception, SystemExit) as error:
            return _Difference(instead=f"it raised {error!r}", error=error)
        try:
            return _Difference(actual=self.states.state(yielded))
        except (Exception, SystemExit) as error:
            shape = f"A state is {self.states.shape}."
            return _Difference(instead=f"it yielded {shown(yielded)} ({error})\n{shape}")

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
        if found.results:
            error.expected = found.results[0]
            error.actual = self.states.result(found.returned)
            ours += f", and its result is {error.expected!r}"
            theirs = f"it returned {found.returned!r}"
        has_order = self.any_order and found.expected not in (None, UNDEFINED)
        order = ", with the won cards last, in any order" if has_order else ""
        sections = {
            f"Input ({self.problem._size_(error.input)})": error.input,
            f"Expected after step {found.step}{order}": ours,
            "From the engine": found.instead or theirs,
        }
        if self.any_order:
            error.replay = self.states.replay(found.latest)[:1]
            if list(found.latest) != list(found.game):
                origin += (
                    " If a won pile was shuffled in this round, other states can be right too."
                )
                before = self.states.arguments(found.latest)
                sections["Before the last round"] = self.states.text(before)
            sections["Our last round"] = str(error.replay)
        else:
            error.replay = self.states.replay(found.game)[: found.step]
            sections["Our steps up to there"] = str(error.replay[-_STEPS_SHOWN:])
        if valid is not found:
            sections[f"A whole deal that differs at step {valid.step}"] = error.valid_input
        if not self.any_order and (self._is_in_order_only(found) or self._learns(found)):
            origin += " The winner's cards are in another order."
            origin += " If that is meant, pass any_order=True."
        blocks = (str(Section(title, excerpt(body))) for title, body in sections.items())
        error.args = ("\n\n".join([f"the engine differs at step {found.step}", *blocks, origin]),)
        return error


def _run(engine: Engine, arguments: tuple[Any, ...]) -> Generator[Any, None, Any]:
    """The engine's states. An error in the call itself then counts as one in the first step."""
    states = engine(*arguments)
    if not isinstance(states, Iterable):
        raise TypeError(f"an engine must yield its state after each step, not return {states!r}")
    return (yield from states)
