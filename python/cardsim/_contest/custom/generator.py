"""The generator of a setter's own game: a search for each subtask, or one without end."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cached_property, partial

from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.inputs import all_samples, sample_input, small_input
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.reshaping import reshaped
from cardsim._contest.custom.slowest import aims
from cardsim._contest.custom.steering import WORK_A_CASE, Steering
from cardsim._contest.model.generator import SEEDS_APART, Draft, Generator
from cardsim._contest.model.subtask import Subtask
from cardsim._contest.run.counting import Meter, is_compiled, meter_of
from cardsim._contest.run.helpers import limits_of
from cardsim._core import Random
from cardsim._progress import bar
from cardsim._source import StrPath

# A stress run makes this many inputs at a time, and traces one batch in so many.
_BATCH = 16
_TRACED_ONE_IN = 4
_WARM_UP = 100
_RESHAPED_ONE_IN = 4
# A mistake may show only now and then, so what is rare is worth having several times.
_CASES_A_RARITY = 4


class SteeredGenerator(Generator):
    """Biases the draws of `generate`, and keeps the inputs that make `answer` do rare things."""

    cases_a_subtask = 8
    shares_evenly = True

    def __init__(self, problem: Methods) -> None:
        self._problem = problem
        self._lock = threading.Lock()
        self._stream: dict[int, str] = {}
        self._steering: Steering | None = None
        self._slowest: dict[int, tuple[float, str]] = {}
        self._meters: dict[StrPath, Meter | None] = {}

    def sample(self) -> Draft:
        return Draft(None, sample_input(self._problem), "sample", all_samples)

    def drafts(
        self,
        seed: int,
        slots: Sequence[Subtask],
        samples: set[str],
        spare: int,
        progress: bool | None,
    ) -> tuple[list[Draft], list[str]]:
        problem = self._problem
        drafts: list[Draft] = []
        taken = set(samples)
        needed = len(samples)
        growing = [each for each in dict.fromkeys(slots) if not each.cases]
        with bar("searching for cases", WORK_A_CASE * len(slots), "steps", progress) as advance:
            for subtask in dict.fromkeys(slots):
                order = problem.subtasks.index(subtask)
                count = slots.count(subtask)
                own_seed = (seed + order * SEEDS_APART) % 2**64
                steering = Steering(problem._within_(subtask), own_seed, True, self._reference)
                steering.work_for(count, advance)
                found = steering.search.cases_needed()
                needed += max(count, found)
                wanted = found + _CASES_A_RARITY * steering.search.rarities()
                if subtask in growing:
                    count = min(max(count, wanted), count + spare // len(growing))
                shortest = sorted(taken - samples, key=len)[:1] if problem.nested_subtasks else []
                drafts += self._chosen(steering, order, count, taken, shortest)
                taken.update(each.text for each in drafts)
        notes = [
            f"the search did not watch {os.fspath(path)}, as it could not build it with counters"
            for path, meter in self._meters.items()
            if is_compiled(path) and not meter
        ]
        if needed > 1.25 * len(taken) and len(drafts) >= len(slots) and not spare:
            more = f"about {needed} cases would do"
            notes.append(f"the search found more than these cases can hold; {more}")
        return drafts, notes

    def stress_input(self, seed: int, index: int) -> str:
        with self._lock:
            is_past = index < min(self._stream, default=0)
            if not self._steering or seed != self._steering.seed or is_past:
                self._steering = Steering(self._problem, seed, False, self._reference)
                self._stream = {}
            while index not in self._stream:
                self._extend(self._steering)
            return self._stream[index]

    def answer(self, text: str) -> str:
        if isinstance(text, Made) and not self._problem._has_("solve"):
            return text.answer
        return self._problem.solve(text)

    def credit(self, text: str, program: int, seconds: float) -> None:
        with self._lock:
            if self._steering:
                self._steering.search.credit(text, program, seconds)
                self._slowest[program] = max((seconds, text), self._slowest.get(program, (0, "")))

    @cached_property
    def _reference(self) -> Meter | None:
        path = self._problem.solution or ""
        is_watched = is_compiled(path) and not self._problem._has_("answer")
        return self._meter(path) if is_watched else None

    def _meter(self, path: StrPath) -> Meter | None:
        if path not in self._meters:
            self._meters[path] = meter_of(path, limits_of(self._problem, self._problem.patience))
        return self._meters[path]

    def _chosen(
        self, steering: Steering, order: int, count: int, taken: set[str], shortest: list[str]
    ) -> list[Draft]:
        """The cases of the subtask at one place in the problem's list."""
        problem = self._problem
        *earlier, subtask = problem.subtasks[: order + 1]
        meters = {}
        for path, wish in problem._listed_solutions_().items():
            # One case makes a solution too slow, but points are lost in each subtask apart.
            may_be_slow = isinstance(wish, int) or (wish == "TLE" and not subtask.limits)
            meter = self._meter(path) if may_be_slow else None
            if meter:
                meters[os.fspath(path)] = meter
        aimed = aims(steering, meters)[: (count + 1) // 2]
        steering.enlarge(max(1, count - len(aimed)))
        made = {
            aim.made(steering): f"the most work for {os.path.basename(aim.solution)}"
            for aim in aimed
        }
        chosen = {text: why for text, why in made.items() if text not in taken}
        # Their cases mostly count for this subtask too, so it need not repeat their like.
        inner = [each for each in earlier if each.limits.keys() >= subtask.limits.keys()]
        narrower = [*map(problem._within_, inner)]
        chosen |= steering.choose(count - len(chosen), taken | chosen.keys(), shortest, narrower)
        drafts = []
        for text, why in chosen.items():
            recipe = steering.search.recipe(text)
            remake = partial(_replayed, order, *recipe) if recipe else None
            drafts.append(Draft(subtask, text, f"{problem._size_(text)}; {why}", remake))
        return drafts

    def _extend(self, steering: Steering) -> None:
        end = max(self._stream, default=-1) + 1
        is_traced = end // _BATCH % _TRACED_ONE_IN == 0
        with steering.watching() if is_traced else nullcontext():
            for index in range(end, end + _BATCH):
                # The first inputs are small, since a small failure shrinks best.
                largest = min(1.0, index / _WARM_UP) ** 2
                made = self._reshaped(index) or steering.next_input(largest)
                made = made or small_input(self._problem, index)
                # Probes put sets in order, so only the code without them gives an answer.
                self._stream[index] = str(made) if is_traced else made
                self._stream.pop(index - 4 * _BATCH, None)

    def _reshaped(self, index: int) -> str | None:
        """Now and then, a change to the value of a program's slowest input."""
        if index % _RESHAPED_ONE_IN or not self._slowest:
            return None
        _, text = Random(index).choice([*self._slowest.values()])
        return reshaped(self._problem, text, index + 1)


def _replayed(order: int, size: float, draws: bytes, problem: Methods) -> str:
    """The input that `generate` makes from recorded draws, for one of the problem's subtasks."""
    calls = Calls(problem._within_(problem.subtasks[order]))
    return calls.within(lambda _: calls.written(Random._replaying(draws), size))
