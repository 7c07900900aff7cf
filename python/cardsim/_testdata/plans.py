"""The candidates that each generator version offers for a suite's cases.

Frozen: released seeds depend on all of it. A better plan is a new version.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, cast

from cardsim._definition.base import ProblemBase
from cardsim._definition.protocol import Generator, GeneratorWithEnds
from cardsim._definition.subtask import Subtask
from cardsim._testdata.selection import Candidate

# Large and odd, so that the subtasks of one seed share no stream with those of the next.
_SEEDS_APART = 0x9E3779B97F4A7C15


class Plan1:
    """Cases grow from the first of the suite to the last, whatever their subtasks."""

    version = 1

    def __init__(self, problem: ProblemBase, seed: int) -> None:
        self._problem, self._seed = problem, seed
        self.aims = self._generator(problem.subtasks[-1]).aims()
        self._indices = {name: index for index, name in enumerate(self.aims)}

    def sample(self) -> str:
        """A small input that shows much, for a problem that brings none."""
        values = self._generator(self._problem.subtasks[-1]).candidates(0, 2, 20, 0)
        candidates = map(self._candidate, values)
        return max(candidates, key=lambda each: len(each.reached) / (len(each.text) + 100)).text

    def offer(self, slots: Sequence[Subtask], slot: int, batch: int) -> list[Candidate]:
        """One batch of candidates for a case. `slots` has the subtask of every case."""
        values = self._generator(slots[slot]).candidates(self._seed, slot, len(slots), batch)
        return list(map(self._candidate, values))

    def _generator(self, subtask: Subtask) -> Generator[Any]:
        return self._problem._within(subtask)._definition.generator(self.version)

    def _candidate(self, value: Any) -> Candidate:
        # Situations that were named after this version came out must not sway it.
        definition, indices = self._problem._definition, self._indices
        reached = [indices[name] for name in definition.reached(value) if name in indices]
        return Candidate(value, reached, definition.write)


class Plan2(Plan1):
    """Each subtask's cases grow to its own limits, and use what the narrower subtasks forbid."""

    version = 2

    def __init__(self, problem: ProblemBase, seed: int) -> None:
        super().__init__(problem, seed)
        self._offered = set(problem.samples)
        self._traits: dict[Hashable, int] = {}
        # For each case so far, the place in its subtask whose size it has.
        self._sizes: dict[int, int] = {}

    def sample(self) -> str:
        generator = cast("GeneratorWithEnds[Any]", self._generator(self._problem.subtasks[-1]))
        text = self._problem._definition.write(generator.sample())
        self._offered.add(text)
        return text

    def offer(self, slots: Sequence[Subtask], slot: int, batch: int) -> list[Candidate]:
        subtask = slots[slot]
        generator = cast("GeneratorWithEnds[Any]", self._generator(subtask))
        count, place = slots.count(subtask), slot - slots.index(subtask)
        order = self._problem.subtasks.index(subtask)
        seed = (self._seed + order * _SEEDS_APART) % 2**64
        narrower = [self._problem._within(each) for each in self._problem.subtasks[:order]]

        def sized(size: int) -> list[Candidate]:
            # A case that borrows another's size must not get that one's inputs.
            turn = batch if size == place else (batch + 1) * count + place
            return list(map(self._candidate, generator.candidates(seed, size, count, turn)))

        def new(candidates: Iterable[Candidate]) -> list[Candidate]:
            kept = [
                each
                for each in candidates
                if each.text not in self._offered
                and not any(problem._accepts(each.text.encode()) for problem in narrower)
            ]
            self._offered.update(each.text for each in kept)
            return kept

        if batch:
            return new(sized(self._sizes[slot])) if slot in self._sizes else []
        slowest = [self._candidate(generator.slowest(seed))] if place == count - 1 else []
        if found := new(slowest):
            return found
        # Small inputs run out, or all fit a narrower subtask; then the case must be larger.
        size, step = max(place, self._sizes.get(slot - 1, 0) if place else 0), 1
        while not (found := new(sized(size))) and size < count - 1:
            size, step = min(count - 1, size + step), 2 * step
        self._sizes[slot] = size if found else place
        # If nothing known needs the wider limits, the case may as well be the slowest.
        return found or [each for each in slowest if each.text not in self._offered] or sized(place)

    def _candidate(self, value: Any) -> Candidate:
        candidate = super()._candidate(value)
        for trait in self._problem._definition.traits(value):
            number = self._traits.setdefault(trait, len(self._traits))
            candidate.bits |= 1 << (len(self.aims) + number)
        return candidate


PLANS = {plan.version: plan for plan in (Plan1, Plan2)}
