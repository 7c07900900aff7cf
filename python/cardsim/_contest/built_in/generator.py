"""The generator of the built-in games, which picks cases among the engine's candidates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cardsim._contest.built_in.native import Native
from cardsim._contest.built_in.selection import Candidate, choose
from cardsim._contest.model.generator import SEEDS_APART, Draft, Generator
from cardsim._contest.model.subtask import Subtask
from cardsim._errors import InputError
from cardsim._progress import bar

_PURPOSES_NAMED = 3
_SUITE_CASES = 20
_FROM_A_BATCH = 8
_LARGEST_ONE_IN = 32


class AimedGenerator(Generator):
    """Makes cases that grow to their subtask's limits, and do not fit a narrower subtask."""

    def __init__(self, problem: Native) -> None:
        self._problem = problem
        self._engine = problem._candidates_()

    def sample(self) -> Draft:
        return Draft(None, self._problem._write_(self._engine.sample()), "sample")

    def drafts(
        self,
        seed: int,
        slots: Sequence[Subtask],
        samples: set[str],
        spare: int,
        progress: bool | None,
    ) -> tuple[list[Draft], list[str]]:
        aims = self._engine.aims()
        offers = _Offers(self._problem, aims, seed, slots, samples)

        def offer(slot: int, batch: int) -> list[Candidate]:
            candidates = offers.batch(slot, batch)
            advance(len(candidates))
            return candidates

        def purpose(candidate: Candidate) -> str:
            rarest = sorted(candidate.reached, key=lambda aim: (reach[aim], aim))
            named = [aims[aim] for aim in rarest[:_PURPOSES_NAMED]]
            return "; ".join([self._problem._size_(candidate.text), *named])

        with bar("choosing cases", None, "candidates", progress) as advance:
            chosen = choose(slots, offer, len(aims), samples)
        reach = Counter(aim for _, candidate in chosen for aim in candidate.reached)
        return [Draft(subtask, each.text, purpose(each)) for subtask, each in chosen], []

    def stress_input(self, seed: int, index: int) -> str:
        if index % _LARGEST_ONE_IN == _LARGEST_ONE_IN - 1:
            slot = _SUITE_CASES - 1 - index // _LARGEST_ONE_IN % 2  # The last two are the largest.
            [value] = self._engine.candidates(seed, slot, _SUITE_CASES, index, 1)
        else:
            value = self._engine.stress_input(seed, index)
        return self._problem._write_(value)

    def answer(self, text: str) -> str:
        return self._problem.solve(text)

    def large_inputs(self, seed: int, index: int) -> Iterable[str]:
        """Now and then, some candidates for the larger half of a suite."""
        turn, is_between = divmod(index, _FROM_A_BATCH)
        if is_between:
            return ()
        slot = _SUITE_CASES - 1 - turn % (_SUITE_CASES // 2)
        values = self._engine.candidates(seed, slot, _SUITE_CASES, index, _FROM_A_BATCH)
        return map(self._problem._write_, values)

    def misreadings(self) -> Sequence[str]:
        return () if self._problem._has_("answer") else self._problem._native.misreadings()

    def misread(self, text: str, indices: Iterable[int]) -> dict[int, list[str]]:
        try:
            value = self._problem._value_(text)
        except InputError:  # The user's data may be beyond cardsim.
            return {}
        outputs = {index: self._problem._native.misread(value, index) for index in indices}
        return {index: output.split() for index, output in outputs.items() if output}


class _Offers:
    """The candidates for each case of one suite. `slots` has the subtask of every case."""

    def __init__(
        self,
        problem: Native,
        aims: Sequence[str],
        seed: int,
        slots: Sequence[Subtask],
        samples: set[str],
    ) -> None:
        self._problem = problem
        self._indices = {name: index for index, name in enumerate(aims)}
        self._seed = seed
        self._slots = slots
        self._offered = set(samples)
        # For each case so far, the place in its subtask whose size it has.
        self._sizes: dict[int, int] = {}

    def batch(self, slot: int, batch: int) -> list[Candidate]:
        subtask = self._slots[slot]
        order = self._problem.subtasks.index(subtask)
        *narrower, own = map(self._problem._within_, self._problem.subtasks[: order + 1])
        engine = own._candidates_()
        count = self._slots.count(subtask)
        place = slot - self._slots.index(subtask)
        seed = (self._seed + order * SEEDS_APART) % 2**64

        def sized(size: int) -> list[Candidate]:
            # A case that borrows another's size must not get that one's inputs.
            turn = batch if size == place else (batch + 1) * count + place
            return list(map(self._candidate, engine.candidates(seed, size, count, turn)))

        def new(candidates: Iterable[Candidate]) -> list[Candidate]:
            kept = [
                each
                for each in candidates
                if each.text not in self._offered
                and not any(problem._accepts_(each.text.encode()) for problem in narrower)
            ]
            self._offered.update(each.text for each in kept)
            return kept

        if batch:
            return new(sized(self._sizes[slot])) if slot in self._sizes else []
        slowest = [self._candidate(engine.slowest(seed))] if place == count - 1 else []
        if new(slowest):
            return slowest
        # Small inputs run out, or all fit a narrower subtask; then the case must be larger.
        size = max(place, self._sizes.get(slot - 1, 0)) if place else 0
        step = 1
        found = new(sized(size))
        while not found and size < count - 1:
            size = min(count - 1, size + step)
            step *= 2
            found = new(sized(size))
        self._sizes[slot] = size if found else place
        # If nothing known needs the wider limits, the case may as well be the slowest.
        return found or [each for each in slowest if each.text not in self._offered] or sized(place)

    def _candidate(self, value: Any) -> Candidate:
        reached = [self._indices[n] for n in self._problem._reached_(value) if n in self._indices]
        bits = sum(1 << situation for situation in reached)
        return Candidate(self._problem._write_(value), reached, bits)
