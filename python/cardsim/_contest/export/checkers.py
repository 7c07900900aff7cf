"""Make a checker work as a judge calls it, or find out that it would not."""

from __future__ import annotations

import ast
import codecs
import re

from cardsim._contest.export.trials import damaged, shortest
from cardsim._contest.model.cases import Cases
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.model.subtask import bundled
from cardsim._contest.run.helpers import NO_SCORES, built, run_checker
from cardsim._contest.run.languages import first_error
from cardsim._contest.run.sources import COMMENT_OR_LITERAL
from cardsim._errors import InputError, ProblemError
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
        # A literal for each line, so that a setter can still read what is shipped.
        lines = "\n".join(map(repr, source.splitlines(keepends=True)))
        return bundled(__package__, "adapter.py").replace('b""', f'(b""\n{lines})', 1).encode()
    return bundled(__package__, "adapter.h").encode() + source.removeprefix(codecs.BOM_UTF8)


def check_scores(path: StrPath, source: bytes) -> None:
    """Refuse a checker that calls for partial scores, which a judge might take for full marks."""
    code = re.sub(COMMENT_OR_LITERAL, " ", plain_text(source, lossy=True))
    own = re.sub(r"(?s)#\s*ifndef _TESTLIB_H_.*#\s*endif", "", code)  # It may be pasted in.
    if re.search(r"\b(_pc|quitp) *\(", own):
        raise InputError(f"the checker {path} calls _pc or quitp; {NO_SCORES}")


def check_python(path: StrPath, source: bytes) -> None:
    """Refuse a checker that the PyPy of ICPC judges cannot read."""
    try:
        ast.parse(source, feature_version=(3, 9))
    except SyntaxError as error:
        raise InputError(f"this judge has Python 3.9, and {path} needs more: {error}") from None


def check_replies(suite: Cases, path: StrPath, is_adapted: bool) -> None:
    """Refuse a checker that scores a damaged answer or, with no adapter, ends unlike testlib's."""
    case = shortest(suite)[0]
    for output in (case.answer, *damaged(case.answer)):
        run = run_checker(path, case.input, output, case.answer)
        is_accepted = run.errors.startswith("ok ")
        is_odd = run.exit_status in (4, 8) or is_accepted != (run.exit_status == 0)
        if not is_adapted and (is_odd or not run.errors):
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
