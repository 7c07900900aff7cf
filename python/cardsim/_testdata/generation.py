"""Generating a suite: the samples, then the inputs that a planner chooses, checked and solved."""

from __future__ import annotations

from collections import Counter

from cardsim._arguments import shown, whole
from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, numbered
from cardsim._definition.subtask import Subtask
from cardsim._errors import InputError, ProblemError
from cardsim._progress import bar
from cardsim._testdata.plans import PLANS
from cardsim._testdata.selection import Candidate, choose, share_out

_MAX_CASES = 1000
_PURPOSES_NAMED = 3
_WRITTEN = "an input that write() made"


def generate(
    problem: ProblemBase, seed: int, cases: int, version: int, progress: bool | None
) -> tuple[Case, ...]:
    """Return `cases` inputs, the samples included; fewer only if the problem has too few."""
    seed, cases = whole("seed", seed), whole("cases", cases, 1, _MAX_CASES)
    try:
        return _generate(problem, seed, cases, version, progress)
    except ProblemError as error:
        error.seed = seed  # The one that repeats the mistake, not one derived from it.
        raise


def _generate(
    problem: ProblemBase, seed: int, cases: int, version: int, progress: bool | None
) -> tuple[Case, ...]:
    plan, made = PLANS[version](problem, seed), []
    samples = problem.samples or [plan.sample()]
    if len(set(samples)) < len(samples):
        raise ValueError("a sample is given twice")
    for text in samples:
        _check(problem, text, "a sample" if problem.samples else _WRITTEN)
        made.append(Case("", text, problem.solve(text), None, "sample"))
    slots = share_out(problem.subtasks, max(0, cases - len(samples)))
    with bar(None, "candidates", progress) as shown:

        def offer(slot: int, batch: int) -> list[Candidate]:
            try:
                candidates = plan.offer(slots, slot, batch)
            except InputError as error:
                raise ValueError(f"{_too_wide(slots[slot])}: {error}") from None
            shown.update(len(candidates))
            return candidates

        chosen = choose(slots, offer, len(plan.aims), set(samples))
    reach = Counter(aim for _, candidate in chosen for aim in candidate.reached)
    for subtask, candidate in sorted(chosen, key=lambda pair: len(pair[1].text)):
        _check(problem._within(subtask), candidate.text, _WRITTEN)
        if subtask.limits and not problem._accepts(candidate.text.encode()):
            raise ValueError(_too_wide(subtask))
        rarest = sorted(candidate.reached, key=lambda aim: (reach[aim], aim))
        named = [plan.aims[aim] for aim in rarest[:_PURPOSES_NAMED]]
        purpose = "; ".join([problem._definition.size(candidate.value), *named])
        made.append(Case("", candidate.text, problem.solve(candidate.text), subtask.name, purpose))
    return numbered(problem, made)


def _too_wide(subtask: Subtask) -> str:
    return f"subtask {subtask.name!r} made an input that the whole problem does not take"


def _check(problem: ProblemBase, text: str, what: str) -> None:
    """Say which text an error is about, since the setter did not pass it to this call."""
    try:
        problem.validate(text)
    except InputError as error:
        raise ValueError(f"{what} is not valid: {error}; it is {shown(text)}") from None
