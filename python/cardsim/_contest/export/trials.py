"""Try the programs that go into a package, before an export trusts them.

One that is cut from a setter's source runs in a Python that sees no installed package, on every
case and on damaged copies of the shortest ones. It must agree with cardsim on all of them, or
`UnfitError` says why it does not. The setter's own programs get a note if they misbehave.
"""

from __future__ import annotations

import ast
import json
import re
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardsim._arguments import shown
from cardsim._contest.export.standalone import UnfitError
from cardsim._contest.judge.judge import judge
from cardsim._contest.judge.referee import Referee
from cardsim._contest.judge.results import SolutionResult
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Status
from cardsim._contest.run.submissions import program_of
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Case, Suite
from cardsim._errors import InputError, ProblemError, describe

Trials = Sequence[tuple[Any, Any]]

_BARELY = 1.5
_DAMAGED_CASES = 3
_DAMAGED_WORDS = 8
_LIMITS = Limits(seconds=120, memory=4096, output=2**30)
# Damage can make a game endless. One wait for such a game is enough.
_HANG_SECONDS = 5


def validator(suite: Suite, subtasks: Sequence[Subtask]) -> Trials:
    """This and the next two return questions for a program, each with cardsim's reply."""
    problem = suite.problem
    numbers = {each.name: str(number) for number, each in enumerate(subtasks, 1)}
    narrow = [each.name for each in subtasks if each.limits]
    texts = [case.input for case in suite]
    texts += [text for case in _shortest(suite) for text in damaged(case.input)]
    trials = []
    for text in texts:
        started = time.monotonic()
        try:
            fits = problem.validate(text)
        except InputError:
            fits = ()
        except Exception:  # The setter's code fails on this input here too, so it proves nothing.
            if time.monotonic() - started > _HANG_SECONDS:
                break
            continue
        trials.append(([text, "0"], bool(fits)))
        trials += [([text, numbers[name]], name in fits) for name in narrow if fits]
    return trials


def solution(suite: Suite) -> Trials:
    return [(case.input, suite.problem.solve(case.input)) for case in suite]


def checker(suite: Suite) -> Trials:
    verdict = suite.problem._checker_
    assert verdict
    outputs = [(case, case.answer) for case in suite]
    outputs += [(case, output) for case in _shortest(suite) for output in damaged(case.answer)]
    trials = []
    for case, output in outputs:
        try:
            fault = verdict(case.input, output, case.answer)
        except Exception:  # As for the validator.
            continue
        trials.append(([case.input, output, case.answer], fault is None))
    return trials


def damaged(text: str) -> Iterator[str]:
    """Copies of a text with one change to its spacing, its lines or one of its words."""
    lines = text.splitlines(keepends=True)
    yield from ("", text[:-1], f"{text}\n", f" {text}", f"{text}x\n", text.replace(" ", "  ", 1))
    yield from ("".join(each) for each in (lines[1:], lines[:-1], lines + lines[-1:], lines[::-1]))
    words = list(re.finditer(r"\S+", text))
    for word in words[:: len(words) // _DAMAGED_WORDS + 1]:
        others = ["", "x", "0", "-1", f"0{word[0]}", word[0][::-1], words[-1][0]]
        if re.fullmatch(r"[0-9]{1,9}", word[0]):
            others += [str(int(word[0]) + step) for step in (-1, 1, 100)]
        yield from (text[: word.start()] + other + text[word.end() :] for other in others)


def _shortest(suite: Suite) -> list[Case]:
    return sorted(suite, key=lambda case: len(case.input))[:_DAMAGED_CASES]


def agree(source: str, trials: Trials) -> str | None:
    """Return why a program that works here may not under Python 3.9."""
    _run([sys.executable, "-I", "-S"], source, trials)
    try:
        ast.parse(source, feature_version=(3, 9))
        if pypy := shutil.which("pypy3"):
            _run([pypy, "-I", "-S"], source, trials)
    except SyntaxError as error:
        return error.msg
    except UnfitError as error:
        return str(error)
    return None


def _run(python: list[str], source: str, trials: Trials) -> None:
    with Program("program", words=python, script=source).built(_LIMITS) as program:
        run = program.run(json.dumps([question for question, _ in trials]), _LIMITS)
    if run.status is not Status.AC:
        last = run.errors.strip().rpartition("\n")[2]
        if ours := re.search(
            r"'cardsim' has no attribute '(\w+)'|name '(\w+)' from 'cardsim'", last
        ):
            raise UnfitError(f"the code uses cardsim's {ours[1] or ours[2]}, which judges lack")
        raise UnfitError(f"on its own, the code stops with {last or run.message}")
    try:
        replies = json.loads(run.output)
    except ValueError:
        raise UnfitError("the code prints on its own account") from None
    for (question, expected), reply in zip(trials, replies, strict=True):
        if reply != expected:
            text = question if isinstance(question, str) else question[0]
            raise UnfitError(f"on its own, the code differs from cardsim on {shown(text)}")


class Checked(NamedTuple):
    """A listed solution.

    Attributes:
        verdict: The name of the status that it should get.
        score: What it got or, if it was not run, should get.
        missed: A note, unless it got its verdict or its points.
        margin: A note, if another machine may well judge it otherwise.
    """

    path: Path
    verdict: str
    score: int | None
    missed: str = ""
    margin: str = ""


def listed_solutions(suite: Suite, runs: bool) -> list[Checked]:
    """Each listed solution, judged on the suite if it `runs`. The accepted ones come first."""
    untried = (
        Checked(Path(path), "WA", wish)
        if isinstance(wish, int)
        else Checked(Path(path), wish, None)
        for path, wish in suite.problem._listed_solutions_().items()
    )
    return [_checked(suite, each) if runs else each for each in untried]


def _checked(suite: Suite, wish: Checked) -> Checked:
    name = f"solution {wish.path}"
    try:
        [result] = judge(Referee.of(suite.problem), [wish.path], suite).solutions
    except ProblemError:
        raise
    except (OSError, ValueError) as error:  # Such as a compiler that only the judge has.
        return wish._replace(missed=f"{name} was not checked: {describe(error)}")
    status, first_line = result.status.name, result.message.partition("\n")[0]
    if wish.score is not None:
        verdict = status if status in ("TLE", "MLE", "RE") else wish.verdict
        is_met = result.score == wish.score and status != "CE"
        wanted, got = f"{wish.score} points", f"gets {result.score}"
    else:
        passed, verdict = sum(case.status is Status.AC for case in result.cases), wish.verdict
        is_met, wanted = status == verdict, f"{verdict} ({Status[verdict].value})"
        got = f"gets {status} and passes {passed} of {len(suite)}"
    if result.status is Status.AC:
        got = "passes every case; `cardsim harden` looks for one that it fails"
    missed = (
        "" if is_met else f"{name} should get {wanted}, but {got}: {first_line}".removesuffix(": ")
    )
    margin = _margin(suite, wish.path, result) if is_met else ""
    return Checked(wish.path, verdict, result.score, missed, margin and f"{name} {margin}")


def _margin(suite: Suite, path: Path, result: SolutionResult) -> str:
    limit, slowest = suite.problem.time_limit, max(result.cases, key=lambda case: case.seconds)
    if result.status is Status.AC and slowest.seconds > limit / 2:
        share = f"{slowest.seconds / limit:.0%} of the time limit on case {slowest.name}"
        return f"uses {share}; a slower judge may reject it"
    late = [
        case for case, each in zip(suite, result.cases, strict=True) if each.status is Status.TLE
    ]
    if result.status is not Status.TLE:
        return ""
    # A subtask is lost on any machine if one of its cases is slow enough, so try the largest first.
    lenient = Referee.of(suite.problem, time_limit=_BARELY * limit)
    with program_of(path).built(lenient.limits) as program:
        for subtask in dict.fromkeys(case.subtask for case in late if case.subtask):
            cases = (case for case in reversed(late) if case.subtask == subtask)
            if not any(lenient.fails(program, case) for case in cases):
                more = f"with {_BARELY:g} times the limit, it passes its late cases of {subtask!r}"
                return f"is only just too slow: {more}"
    return ""


def validator_note(suite: Suite, path: Path) -> str | None:
    """A note, unless the setter's validator accepts each case and refuses one with junk added."""
    try:
        with program_of(path).built(_LIMITS) as program:

            def ending(text: str) -> str:
                return program.run(text, _LIMITS).message or "exit status 0"

            for case in suite:
                if (found := ending(case.input)) != "exit status 42":
                    return f"validator {path} should exit 42 on case {case.name}, but gives {found}"
            if ending(suite[0].input + "? junk") == "exit status 42":
                return f"validator {path} accepts case {suite[0].name} with junk after its end"
    except (CompileError, OSError, ValueError) as error:
        reason = describe(error).partition("\n")[0]
        return f"validator {path} was not checked: {reason}"
    return None


def speed_note(suite: Suite, source: str, files: tuple[str, str] | None) -> str | None:
    """A note, if our solution is too slow for the cases that tend to take longest."""
    problem, python = suite.problem, shutil.which("pypy3") or sys.executable
    limits = Limits(problem.time_limit, _LIMITS.memory, files=files)
    with Program("solution", words=[python], script=source).built(limits) as program:
        for case in dict.fromkeys([suite[-1], max(suite, key=lambda each: len(each.input))]):
            if program.run(case.input, limits).status is Status.TLE:
                return (
                    f"cardsim's solution takes {Path(python).name} over {limits.seconds:g} s "
                    f"on case {case.name}; give the problem a faster one with solution=..."
                )
    return None
