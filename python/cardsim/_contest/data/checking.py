"""Try a checker before it is trusted or shipped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from cardsim._contest.problem import Problem
from cardsim._contest.suite import Case
from cardsim._errors import InputError, ProblemError

_NUMBER = re.compile(r"(?<!\S)[-+]?[0-9.]*[0-9]([eE][-+]?[0-9]+)?(?!\S)")
_JUNK_CASES = 5


def try_checker(problem: Problem, cases: Iterable[Case]) -> list[str]:
    """Return notes on the junk that the problem's checker accepts, and on ignored settings.

    Raises:
        ProblemError: If it refuses a right answer.
    """
    checker, tried = problem._checker_, 0
    if not checker:
        return problem._unheeded_()
    notes: dict[str, str] = {}
    for case in cases:
        with suppress(InputError):  # The user's data may be beyond cardsim.
            text, answer = case.input, case.answer
            if checker(text, answer, answer) and checker(text, *[problem.solve(text)] * 2):
                raise ProblemError("the checker refuses the right answer", "checker", text)
            tried += bool(answer.strip())
            junk = {"an empty output": "", "nan in place of a number": _NUMBER.sub("nan", answer)}
            for what, output in junk.items() if tried <= _JUNK_CASES else ():
                try:
                    fault = (
                        ""
                        if output.split() == answer.split() or checker(text, output, answer)
                        else "accepts"
                    )
                except ProblemError:
                    fault = "crashes on"
                if fault:
                    notes.setdefault(what, f"the checker {fault} {what}, as on case {case.name}")
    return [*problem._unheeded_(), *notes.values()]
