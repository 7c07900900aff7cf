"""Check an answer file against the problem, and try a checker before it is trusted."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from cardsim._arguments import alike, shown
from cardsim._contest.data.fresh import confirm
from cardsim._contest.model.cases import Case
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.model.problem import Model
from cardsim._errors import InputError, ProblemError, ScoreError

Checker = Callable[[str, str, str], str | None]

_NUMBER = re.compile(r"(?<!\S)[-+]?[0-9.]*[0-9]([eE][-+]?[0-9]+)?(?!\S)")
_JUNK: dict[str, Callable[[str], str]] = {
    "an empty output": lambda answer: "",
    "nan in place of a number": partial(_NUMBER.sub, "nan"),
}
_JUNK_CASES = 5


def checker_of(problem: Model) -> Checker | None:
    """Where answers are not unique: given input, output and answer, why the output is wrong."""
    if not problem.checker:
        return problem._checker_()
    from cardsim._contest.run.helpers import verdict_of

    return partial(verdict_of, problem.checker)


def passes(problem: Model, case: Case, output: str) -> bool:
    """Whether the problem accepts an output."""
    checker = checker_of(problem)
    if checker:
        return not checker(case.input, output, case.answer)
    comparison = problem._comparison_() or Comparison()
    return not comparison.first_difference(case.answer.encode(), output.encode())


def check_answer(problem: Model, ours: Case, answer: str) -> None:
    """Raise `InputError` if the problem would reject a stored answer to the input of `ours`."""
    if answer.split() == ours.answer.split() or passes(problem, ours, answer):
        return
    confirm(problem, [ours])  # The fault may be that of the problem's code.
    lines = [text.strip().split("\n") for text in (answer, ours.answer)]
    same = alike(*(map(str.split, each) for each in lines))
    theirs, right = (shown("\n".join(each[same:])) for each in lines)
    start = f"from line {same + 1} on, " if same else ""
    raise InputError(
        f"{start}the stored answer is {theirs}, but {problem.name} answers {right}. If the rules "
        "have changed, generate the data again, or delete its answer files; "
        "or else mend the problem"
    )


def try_checker(problem: Model, cases: Iterable[Case]) -> list[str]:
    """Return notes on the junk that the problem's checker accepts on some cases, or crashes on.

    Raises:
        ProblemError: If it refuses a right answer, or accepts the same junk on every case.
    """
    checker = checker_of(problem)
    if not checker:
        return []
    readable = []
    for case in cases:
        with suppress(InputError):  # The user's data may be beyond cardsim.
            if checker(case.input, case.answer, case.answer):
                raise ProblemError("the checker refuses the right answer", "checker", case.input)
            readable.append(case)
    return [note for what in _JUNK for note in _try_junk(checker, what, readable)]


def _try_junk(checker: Checker, what: str, cases: list[Case]) -> list[str]:
    junk = _JUNK[what]
    accepted = []
    cases = [case for case in cases if junk(case.answer).split() != case.answer.split()]
    for tried, case in enumerate(cases, 1):
        try:
            if not checker(case.input, junk(case.answer), case.answer):
                accepted.append(case.name)
        except ScoreError:
            raise
        except ProblemError:
            return [f"the checker crashes on {what}, as on case {case.name}"]
        if tried >= _JUNK_CASES and len(accepted) < tried:
            break
    if cases and len(accepted) == len(cases):
        reason = f"the checker accepts {what} on every case, so that would get full marks"
        raise ProblemError(f"{reason}; make it refuse such an output", "checker")
    return [f"the checker accepts {what}, as on case {name}" for name in accepted[:1]]
