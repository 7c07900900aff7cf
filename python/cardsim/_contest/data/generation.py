"""Generate a suite: the samples, the generator's inputs and the setter's own, each solved."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Sequence

from cardsim._arguments import shown, whole
from cardsim._contest.data.fresh import confirm
from cardsim._contest.data.given import extra_cases
from cardsim._contest.model.cases import Case, Cases, numbered
from cardsim._contest.model.generator import Draft
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import Subtask
from cardsim._core import VERSION
from cardsim._errors import InputError, NotFoundError, ProblemError

USUAL_CASES = 20
_MAX_CASES = 1000
_FRESH_SEEDS = 2**53  # Any reader of JSON keeps such a number whole.


def generate(problem: Model, seed: int | None, cases: int, progress: bool | None) -> Cases:
    """Return `cases` inputs, the samples included; fewer only if the problem has too few."""
    if seed is None:
        seed = secrets.randbelow(_FRESH_SEEDS) if problem._materials_().game else 0
    seed = whole("seed", seed)
    try:
        return _generate(problem, seed, whole("cases", cases, 1, _MAX_CASES), progress)
    except ProblemError as error:
        error.seed = seed  # The one that repeats the mistake, not one derived from it.
        raise


def _generate(problem: Model, seed: int, cases: int, progress: bool | None) -> Cases:
    extra, unused = extra_cases(problem)  # A wrong one is better found before the search.
    generator = problem._generator_()
    samples = [Draft(None, text, "sample") for text in problem.samples] or [generator.sample()]
    texts = {each.text for each in samples}
    if len(texts) < len(samples):
        raise ValueError("a sample is given twice")
    made = {each.text: _solved(problem, each) for each in samples}
    slots = share_out(problem.subtasks, max(0, cases - len(samples)))
    drafts, notes = generator.drafts(seed, slots, texts, progress)
    for subtask in slots:
        if all(each.subtask != subtask for each in drafts):
            raise NotFoundError(f"found no input of its own for subtask {subtask.name!r}")
    for draft in sorted(drafts, key=lambda each: len(each.text)):
        made[draft.text] = _solved(problem, draft)
    for case in extra:
        made.setdefault(case.input, case)
    suite = numbered(problem, made.values())
    notes += confirm(problem, suite, {each.text: each.remake for each in samples + drafts})
    return Cases(problem, suite, seed=seed, version=VERSION, notes=(*notes, *unused))


def _solved(problem: Model, draft: Draft) -> Case:
    subtask, text, purpose, _ = draft
    try:
        problem._within_(subtask or problem.subtasks[-1])._check_(text.encode())
    except InputError as error:
        what = "a sample" if text in problem.samples else "an input that write() made"
        raise ValueError(f"{what} is not valid: {error}; it is {shown(text)}") from None
    if subtask and subtask.limits and not problem._accepts_(text.encode()):
        reason = "made an input that the whole problem does not take"
        raise ValueError(f"subtask {subtask.name!r} {reason}")
    return Case("", text, problem.solve(text), subtask.name if subtask else None, purpose)


def share_out(subtasks: Sequence[Subtask], cases: int) -> list[Subtask]:
    """The subtask of each case: one case each, and the rest in proportion to the scores."""
    subtasks = subtasks[max(0, len(subtasks) - cases) :]
    counts = Counter(subtasks)
    for _ in range(cases - len(subtasks)):
        neediest = max(reversed(subtasks), key=lambda each: each.score / (counts[each] + 0.5))
        counts[neediest] += 1
    return list(counts.elements())
