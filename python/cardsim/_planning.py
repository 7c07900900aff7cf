"""Choosing a suite: of many candidates for each case, those that reach the most situations.

All of this is generator version 1, whose output is pinned in the tests.
"""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from cardsim._arguments import shown, whole
from cardsim._errors import InputError, NotFoundError
from cardsim._problem import Candidate, Problem, Subtask
from cardsim._suite import Case, Suite, numbered

GENERATOR = 1
_MOST_BATCHES = 24
_STALLED_BATCHES = 5
_PASSES_A_BATCH = 6
_PASSES_REMEMBERED = 24
_PURPOSES_NAMED = 3
_WRITTEN = "an input that write() made"


def generate(problem: Problem, seed: int, cases: int, generator: int) -> Suite:
    """Return `cases` inputs, the samples included; fewer only if the problem has too few."""
    whole("seed", seed)
    whole("generator", generator, 1, GENERATOR)
    samples = Suite(problem)
    for text in problem.samples or [_sample(problem)]:
        with _blaming("a sample" if problem.samples else _WRITTEN, text):
            samples = samples.add(text, purpose="sample", sample=True)
    slots = _slots(problem.subtasks, max(0, cases - len(samples)))
    chosen = _choose(problem, slots, seed, {case.input for case in samples})
    reach = Counter(situation for _, candidate in chosen for situation in candidate.reached)
    names = problem._situations()
    made = []
    for subtask, candidate in sorted(chosen, key=lambda pair: len(pair[1].text)):
        with _blaming(_WRITTEN, candidate.text):
            problem._within(subtask).validate(candidate.text)
        rarest = sorted(candidate.reached, key=lambda situation: (reach[situation], situation))
        named = [names[situation] for situation in rarest[:_PURPOSES_NAMED]]
        purpose = "; ".join([problem._size(candidate.text), *named])
        made.append(Case("", candidate.text, problem.solve(candidate.text), subtask.name, purpose))
    return Suite(problem, numbered(problem, [*samples, *made]), seed=seed, generator=generator)


@contextmanager
def _blaming(what: str, text: str) -> Iterator[None]:
    """Say which text an error is about, since the setter did not pass it to this call."""
    try:
        yield
    except InputError as error:
        raise ValueError(f"{what} is not valid: {error}; it is {shown(text)}") from None


def _sample(problem: Problem) -> str:
    """A small input that shows much, for a problem that brings none."""
    candidates = problem._candidates(problem.subtasks[-1], 0, 2, 20, 0)
    return max(candidates, key=lambda each: len(each.reached) / (len(each.text) + 100)).text


def _slots(subtasks: Sequence[Subtask], cases: int) -> list[Subtask]:
    """The subtask of each case: one case each, and the rest in proportion to the scores."""
    subtasks = subtasks[max(0, len(subtasks) - cases) :]
    counts = [1] * len(subtasks)
    for _ in range(cases - len(subtasks)):
        neediest = max(range(len(counts)), key=lambda i: (subtasks[i].score / (counts[i] + 0.5), i))
        counts[neediest] += 1
    return [subtask for subtask, count in zip(subtasks, counts, strict=True) for _ in range(count)]


def _choose(
    problem: Problem, slots: list[Subtask], seed: int, samples: set[str]
) -> list[tuple[Subtask, Candidate]]:
    """Add batches of candidates, and swap better ones in, until nothing is missed."""
    pools: list[list[Candidate]] = [[] for _ in slots]
    chosen: list[Candidate | None] = [None] * len(slots)
    everything = (1 << len(problem._situations())) - 1
    # What recent passes missed counts for more, which shakes the choice out of a dead end.
    misses: deque[int] = deque(maxlen=_PASSES_REMEMBERED)
    best, least_lack, improved = list(chosen), math.inf, 0
    for turn in range(_MOST_BATCHES * _PASSES_A_BATCH):
        batch, is_old = divmod(turn, _PASSES_A_BATCH)
        if not least_lack or batch > improved + _STALLED_BATCHES:
            break
        # Large cases first: they take what is common, and leave the small ones what is rare.
        for slot in reversed(range(len(slots))):
            if not is_old:
                pools[slot] += problem._candidates(slots[slot], seed, slot, len(slots), batch)
            others = [each for other, each in enumerate(chosen) if each and other != slot]
            chosen[slot] = _best(pools[slot], others, misses, samples)
        misses.append(everything & ~_reach(filter(None, chosen))[0])
        if (lack := misses[-1].bit_count() + chosen.count(None)) < least_lack:
            best, least_lack, improved = list(chosen), lack, batch
    found = [(subtask, each) for subtask, each in zip(slots, best, strict=True) if each]
    for subtask in slots:
        if all(subtask != other for other, _ in found):
            raise NotFoundError(f"found no input of its own for subtask {subtask.name!r}")
    return found


def _reach(candidates: Iterable[Candidate]) -> tuple[int, int]:
    """The situations that one or more candidates reach, and two or more, as bits."""
    once = twice = 0
    for candidate in candidates:
        once, twice = once | candidate.bits, twice | (once & candidate.bits)
    return once, twice


def _best(
    pool: list[Candidate], others: list[Candidate], misses: Iterable[int], samples: set[str]
) -> Candidate | None:
    """The candidate that adds most to the other cases, and is none of them."""
    once, twice = _reach(others)
    wanted = [bits for bits in (~once, *(missed & ~once for missed in misses)) if bits]

    def worth(candidate: Candidate) -> tuple[int, int]:
        added = sum((candidate.bits & bits).bit_count() for bits in wanted)
        return added, (candidate.bits & ~twice).bit_count()

    taken = samples | {other.text for other in others}
    return next(
        (each for each in sorted(pool, key=worth, reverse=True) if each.text not in taken), None
    )
