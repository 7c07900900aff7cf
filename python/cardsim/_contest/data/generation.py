"""Generating a suite: the samples, then the inputs that a version's plan chooses, solved.

Frozen: released seeds depend on all of it. A better plan is a new version.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from cardsim._arguments import shown, whole
from cardsim._contest.data.folder import extra_cases
from cardsim._contest.data.selection import Candidate, choose, share_out
from cardsim._contest.problem import InputGenerator, Problem
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Case, Suite, numbered
from cardsim._errors import InputError, ProblemError
from cardsim._progress import bar

_MAX_CASES = 1000
_PURPOSES_NAMED = 3
_WRITTEN = "an input that write() made"


def generate(problem: Problem, seed: int, cases: int, version: int, progress: bool | None) -> Suite:
    """Return `cases` inputs, the samples included; fewer only if the problem has too few."""
    seed, cases = whole("seed", seed), whole("cases", cases, 1, _MAX_CASES)
    try:
        return _generate(problem, seed, cases, version, progress)
    except ProblemError as error:
        error.seed = seed  # The one that repeats the mistake, not one derived from it.
        raise


def _generate(
    problem: Problem, seed: int, cases: int, version: int, progress: bool | None
) -> Suite:
    unused: list[str] = []
    extra = list(extra_cases(problem, unused))  # A wrong one is better found before the search.
    plan, made = (Plan1 if version == 1 else Plan2)(problem, seed), []
    samples = problem.samples or [plan.sample()]
    if len(set(samples)) < len(samples):
        raise ValueError("a sample is given twice")
    for text in samples:
        _check(problem, text, "a sample" if problem.samples else _WRITTEN)
        made.append(Case("", text, problem.solve(text), None, "sample"))
    slots = share_out(problem.subtasks, max(0, cases - len(samples)))
    own = problem._cases_(seed, slots, version, set(samples), progress)
    chosen, notes = own or (plan.cases(slots, set(samples), progress), [])
    for subtask, text, purpose in sorted(chosen, key=lambda case: len(case[1])):
        _check(problem._within_(subtask), text, _WRITTEN)
        if subtask.limits and not problem._accepts_(text.encode()):
            raise ValueError(_too_wide(subtask))
        made.append(Case("", text, problem.solve(text), subtask.name, purpose))
    for text, purpose, fits in extra:
        if all(text != case.input for case in made):
            made.append(Case("", text, problem.solve(text), fits[0], purpose))
    notes += unused
    return Suite(problem, numbered(problem, made), seed=seed, generator=version, notes=tuple(notes))


def _too_wide(subtask: Subtask) -> str:
    return f"subtask {subtask.name!r} made an input that the whole problem does not take"


def _check(problem: Problem, text: str, what: str) -> None:
    """Say which text an error is about, since the setter did not pass it to this call."""
    try:
        problem.validate(text)
    except InputError as error:
        raise ValueError(f"{what} is not valid: {error}; it is {shown(text)}") from None


# Large and odd, so that the subtasks of one seed share no stream with those of the next.
SEEDS_APART = 0x9E3779B97F4A7C15


class Plan1:
    """Cases grow from the first of the suite to the last, whatever their subtasks."""

    version = 1

    def __init__(self, problem: Problem, seed: int) -> None:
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

    def cases(
        self, slots: Sequence[Subtask], samples: set[str], progress: bool | None
    ) -> list[tuple[Subtask, str, str]]:
        """The subtask, the input and the purpose of each case."""

        def offer(slot: int, batch: int) -> list[Candidate]:
            try:
                candidates = self.offer(slots, slot, batch)
            except InputError as error:
                raise ValueError(f"{_too_wide(slots[slot])}: {error}") from None
            advance(len(candidates))
            return candidates

        def purpose(candidate: Candidate) -> str:
            rarest = sorted(candidate.reached, key=lambda aim: (reach[aim], aim))
            named = [self.aims[aim] for aim in rarest[:_PURPOSES_NAMED]]
            return "; ".join([self._problem._size_(candidate.value), *named])

        with bar(None, "candidates", progress) as advance:
            chosen = choose(slots, offer, len(self.aims), samples)
        reach = Counter(aim for _, candidate in chosen for aim in candidate.reached)
        return [(subtask, each.text, purpose(each)) for subtask, each in chosen]

    def _generator(self, subtask: Subtask) -> InputGenerator:
        return self._problem._within_(subtask)._generator_(self.version)

    def _candidate(self, value: Any) -> Candidate:
        # Situations that were named after this version came out must not sway it.
        problem, indices = self._problem, self._indices
        reached = [indices[name] for name in problem._reached_(value) if name in indices]
        return Candidate(value, reached, problem._write_)


class Plan2(Plan1):
    """Each subtask's cases grow to its own limits, and use what the narrower subtasks forbid."""

    version = 2

    def __init__(self, problem: Problem, seed: int) -> None:
        super().__init__(problem, seed)
        self._offered = set(problem.samples)
        self._traits: dict[Hashable, int] = {}
        # For each case so far, the place in its subtask whose size it has.
        self._sizes: dict[int, int] = {}

    def sample(self) -> str:
        generator = self._generator(self._problem.subtasks[-1])
        text = self._problem._write_(generator.sample())
        self._offered.add(text)
        return text

    def offer(self, slots: Sequence[Subtask], slot: int, batch: int) -> list[Candidate]:
        subtask = slots[slot]
        generator = self._generator(subtask)
        count, place = slots.count(subtask), slot - slots.index(subtask)
        order = self._problem.subtasks.index(subtask)
        seed = (self._seed + order * SEEDS_APART) % 2**64
        narrower = [self._problem._within_(each) for each in self._problem.subtasks[:order]]

        def sized(size: int) -> list[Candidate]:
            # A case that borrows another's size must not get that one's inputs.
            turn = batch if size == place else (batch + 1) * count + place
            return list(map(self._candidate, generator.candidates(seed, size, count, turn)))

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
        for trait in self._problem._traits_(value):
            number = self._traits.setdefault(trait, len(self._traits))
            candidate.bits |= 1 << (len(self.aims) + number)
        return candidate
