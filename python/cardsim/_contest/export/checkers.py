"""Make a checker work as a judge calls it, or find out that it would not."""

from __future__ import annotations

import ast
import codecs
import re

from cardsim._contest.export.trials import damaged, shortest
from cardsim._contest.model.cases import Cases
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.model.subtask import bundled
from cardsim._contest.run.helpers import built, run_checker, verdict_of
from cardsim._contest.run.languages import first_error
from cardsim._contest.run.sources import COMMENT_OR_LITERAL
from cardsim._errors import InputError, ProblemError, ScoreError
from cardsim._source import StrPath, plain_text


def comparing(comparison: Comparison) -> bytes:
    """A checker in C++ that compares outputs as cardsim does."""
    tolerance = -1 if comparison.tolerance is None else float(comparison.tolerance)
    return (
        f'#define MODE "{comparison.mode}"\n#define TOLERANCE {tolerance!r}\n'
        f"#define IGNORE_CASE {comparison.ignore_case:d}\n{bundled(__package__, 'compare.cpp')}"
    ).encode()


def adapted(source: bytes, language: str) -> bytes:
    """A checker in C, C++ or Python that serves ICPC judges, and speaks as testlib's do."""
    if language == "py":
        return bundled(__package__, "adapter.py").replace('b""', repr(source), 1).encode()
    return bundled(__package__, "adapter.h").encode() + source.removeprefix(codecs.BOM_UTF8)


def check_scores(suite: Cases, path: StrPath, source: bytes) -> None:
    """Refuse a checker that gives partial scores, which a judge might take for full marks."""
    code = re.sub(COMMENT_OR_LITERAL, " ", plain_text(source, lossy=True))
    own = re.sub(r"(?s)#\s*ifndef _TESTLIB_H_.*#\s*endif", "", code)  # It may be pasted in.
    if re.search(r"\b(_pc|quitp) *\(", own):
        way_on = "cardsim has no partial scores, so make it accept or reject"
        raise InputError(f"the checker {path} calls _pc or quitp; {way_on}")
    case = shortest(suite)[0]
    for output in damaged(case.answer):
        try:
            verdict_of(path, case.input, output, case.answer)
        except ScoreError:
            raise
        except ProblemError:  # `try_checker` notes a crash on junk.
            continue


def check_python(path: StrPath, source: bytes) -> None:
    """Refuse a checker that the PyPy of ICPC judges cannot read."""
    try:
        ast.parse(source, feature_version=(3, 9))
    except SyntaxError as error:
        raise InputError(f"this judge has Python 3.9, and {path} needs more: {error}") from None


def check_speech(suite: Cases, path: StrPath) -> None:
    """Refuse a checker, which cannot be adapted, unless it ends as testlib's do."""
    case = shortest(suite)[0]
    for output in (case.answer, *damaged(case.answer)):
        run = run_checker(path, case.input, output, case.answer)
        is_accepted = run.errors.startswith("ok ")
        if run.exit_status in (4, 8) or is_accepted != (run.exit_status == 0) or not run.errors:
            raise InputError(
                f"this judge would misread the checker {path}. To accept, it must exit with 0 and "
                'start its errors with "ok "; to reject, with 1 and "wrong answer". Mend that, or '
                "write it in C++ or Python, which cardsim adapts"
            )


def check_cpp14(path: StrPath) -> None:
    """Refuse a checker that a judge's older compiler would."""
    try:
        built(path, "checker, as C++14,", "-std=c++14")
    except ProblemError as error:
        reason = first_error(error.args[0].partition("\n")[2])
        raise InputError(
            f"this judge compiles a checker as C++14, and {path} is not: {reason}"
        ) from None
