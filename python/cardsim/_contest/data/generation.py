"""Generate a suite: the samples, the generator's inputs and the setter's own, each solved."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Sequence

from cardsim._arguments import shown, thread_count, whole
from cardsim._contest.data.fresh import confirm
from cardsim._contest.data.given import extra_cases, sample_text
from cardsim._contest.data.loading import Data
from cardsim._contest.model.cases import Case, numbered
from cardsim._contest.model.generator import Draft
from cardsim._contest.model.options import Options
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import MAX_CASES, Subtask
from cardsim._core import VERSION
from cardsim._errors import InputError, NotFoundError, ProblemError

_USUAL_CASES = 20
# With its settings and a checker, these are the 100 files that Hydro takes.
_MOST_USUAL_CASES = 49
_FRESH_SEEDS = 2**53  # Any reader of JSON keeps such a number whole.


def generate(problem: Model, seed: int | None, cases: int | None, options: Options) -> Data:
    """Return `cases` inputs, the samples included; fewer only if the problem has too few."""
    if seed is None:
        seed = secrets.randbelow(_FRESH_SEEDS) if problem._materials_().game else 0
    seed = whole("seed", seed)
    cases = None if cases is None else whole("cases", cases, 1, MAX_CASES)
    try:
        return _generate(problem, seed, cases, thread_count(options.threads), options.progress)
    except ProblemError as error:
        error.seed = seed  # The one that repeats the mistake, not one derived from it.
        raise


def _generate(
    problem: Model, seed: int, cases: int | None, threads: int, progress: bool | None
) -> Data:
    extra, unused = extra_cases(problem)  # A wrong one is better found before the search.
    generator = problem._generator_()
    samples = [Draft(None, sample_text(problem, each), "sample") for each in problem.samples]
    samples = samples or [generator.sample()]
    texts = {each.text for each in samples}
    if len(texts) < len(samples):
        raise ValueError("a sample is given twice")
    fits: dict[str, Sequence[str]] = {}
    made = {each.text: _solved(problem, each, fits) for each in samples}
    if cases is None:
        room = _MOST_USUAL_CASES - len(samples) - len(extra)
        count = _usual(problem.subtasks, generator.cases_a_subtask, len(samples), room)
    else:
        count = max(0, cases - len(samples))
        room = 0
    slots = share_out(problem.subtasks, count, generator.shares_evenly)
    drafts, notes = generator.drafts(seed, slots, texts, max(0, room - count), progress)
    for subtask in slots:
        if all(each.subtask != subtask for each in drafts):
            raise NotFoundError(f"found no input of its own for subtask {subtask.name!r}")
    for draft in sorted(drafts, key=lambda each: len(each.text)):
        made[draft.text] = _solved(problem, draft, fits)
    for case, fitting in extra:
        made.setdefault(case.input, case)
        fits[case.input] = fitting
    suite = numbered(problem, made.values())
    if problem._materials_().is_answered_by_program and not any(case.answer for case in suite):
        raise ProblemError(f"the reference solution {problem.solution} prints nothing", "answer")
    notes += confirm(problem, suite, {each.text: each.remake for each in samples + drafts}, threads)
    return Data(problem, suite, fits, seed=seed, version=VERSION, notes=(*notes, *unused))


def _solved(problem: Model, draft: Draft, fits: dict[str, Sequence[str]]) -> Case:
    """The case of a draft. `fits` gains the subtasks that it fits."""
    subtask, text, purpose, _ = draft
    try:
        answer, fits[text] = problem._examined_(text.encode())
        if subtask and subtask.name not in fits[text]:
            problem._within_(subtask)._check_(text.encode())
    except InputError as error:
        if subtask and subtask.limits and problem._within_(subtask)._accepts_(text.encode()):
            reason = "made an input that the whole problem does not take"
            raise ValueError(f"subtask {subtask.name!r} {reason}") from None
        what = "a sample" if problem.samples and not subtask else "an input that write() made"
        way_on = "" if subtask or "\n" in text else "; for a file, give a Path"
        raise ValueError(f"{what} is not valid: {error}; it is {shown(text)}{way_on}") from None
    return Case("", text, answer, subtask.name if subtask else None, purpose)


def _usual(subtasks: Sequence[Subtask], each: int, samples: int, room: int) -> int:
    """How many cases to generate if the user does not say."""
    fixed = sum(subtask.cases or 0 for subtask in subtasks)
    free = sum(not subtask.cases for subtask in subtasks)
    wanted = max(_USUAL_CASES, each * len(subtasks)) - samples
    most = max(room, _USUAL_CASES - samples)  # Extra cases never crowd out the usual ones.
    return fixed + max(free, min(wanted * free // len(subtasks), most - fixed))


def share_out(subtasks: Sequence[Subtask], cases: int, evenly: bool) -> list[Subtask]:
    """The subtask of each case. Shares are equal, and the cases left over follow the scores.

    Args:
        evenly: Whether a subtask gets at most one of those.
    """
    counts = Counter({each: each.cases or 0 for each in subtasks})
    free = [each for each in subtasks if not each.cases]
    left = cases - counts.total()
    if left < 0 or (left and not free):
        asked = f"the subtasks ask for {counts.total()} cases besides the samples, not {cases}"
        raise ValueError(f"{asked}; leave out --cases (cases=), or change theirs")
    free = free[max(0, len(free) - left) :]
    for each in free:
        counts[each] = left // len(free)
    for _ in range(cases - counts.total()):
        neediest = max(reversed(free), key=lambda each: each.score / (counts[each] + 0.5))
        counts[neediest] += 1
        if evenly:
            free.remove(neediest)
    return list(counts.elements())
