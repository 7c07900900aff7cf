"""Choosing a suite: of many candidates for each case, those that reach the most situations.

All of this is generator version 1, whose output is pinned in the tests.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cardsim._arguments import whole
from cardsim._errors import NotFoundError
from cardsim._problem import Candidate, Problem, Subtask
from cardsim._suite import Case, Suite, numbered

GENERATOR = 1
_MOST_BATCHES = 24
_STALLED_BATCHES = 8
_PURPOSES_NAMED = 3


def generate(problem: Problem, seed: int, cases: int, generator: int) -> Suite:
    """Return `cases` inputs, the samples included; fewer only if the problem has too few."""
    whole("seed", seed)
    whole("generator", generator, 1, GENERATOR)
    samples = Suite(problem).add(
        *(problem.samples or [_sample(problem)]), purpose="sample", sample=True
    )
    slots = _slots(problem.subtasks, max(0, cases - len(samples)))
    chosen = _choose(problem, slots, seed, {case.input for case in samples})
    reach = Counter(situation for _, candidate in chosen for situation in candidate.reached)
    names = problem._situations()
    made = []
    for subtask, candidate in sorted(chosen, key=lambda pair: len(pair[1].text)):
        problem._within(subtask).validate(candidate.text)
        rarest = sorted(candidate.reached, key=lambda situation: (reach[situation], situation))
        named = [names[situation] for situation in rarest[:_PURPOSES_NAMED]]
        purpose = "; ".join([problem._size(candidate.text), *named])
        made.append(Case("", candidate.text, problem.solve(candidate.text), subtask.name, purpose))
    return Suite(problem, numbered(problem, [*samples, *made]), seed=seed, generator=generator)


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
    problem: Problem, slots: list[Subtask], seed: int, taken: set[str]
) -> list[tuple[Subtask, Candidate]]:
    """Add batches of candidates, and swap better ones in, until nothing is missed."""
    pools: list[list[Candidate]] = [[] for _ in slots]
    chosen: list[Candidate | None] = [None] * len(slots)
    reach: Counter[int] = Counter()
    wanted, history = len(problem._situations()), []
    for batch in range(_MOST_BATCHES):
        for slot, subtask in enumerate(slots):
            pools[slot] += problem._candidates(subtask, seed, slot, len(slots), batch)
        # Large cases first: they take what is common, and leave the small ones what is rare.
        for slot in [*reversed(range(len(slots)))] * 2:
            chosen[slot] = _best(pools[slot], chosen[slot], reach, taken)
        history.append(len(+reach) + len(taken))
        stalled = len(history) > _STALLED_BATCHES and history[-1] == history[-1 - _STALLED_BATCHES]
        if stalled or (len(+reach) == wanted and all(chosen)):
            break
    found = [(subtask, each) for subtask, each in zip(slots, chosen, strict=True) if each]
    for subtask in slots:
        if all(subtask != other for other, _ in found):
            raise NotFoundError(f"found no input of its own for subtask {subtask.name!r}")
    return found


def _best(
    pool: list[Candidate], current: Candidate | None, reach: Counter[int], taken: set[str]
) -> Candidate | None:
    """Swap `current` for the candidate that adds most to the other cases, and update the counts."""
    if current:
        reach.subtract(current.reached)
        taken.discard(current.text)
    once = {situation for situation, cases in reach.items() if cases >= 1}
    twice = {situation for situation, cases in reach.items() if cases >= 2}
    ranked = sorted(pool, key=lambda each: (-len(each.reached - once), -len(each.reached - twice)))
    best = next((each for each in ranked if each.text not in taken), None)
    if best:
        reach.update(best.reached)
        taken.add(best.text)
    return best
