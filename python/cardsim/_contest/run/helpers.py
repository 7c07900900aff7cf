"""A problem's own programs, which stay built between calls: its reference solution and checker."""

from __future__ import annotations

import atexit
import os
import re
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from cardsim._arguments import shown, some_of
from cardsim._contest.model.problem import Model
from cardsim._contest.run.crashes import has_crashed, is_on_purpose
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Run, Status
from cardsim._contest.run.submissions import program_of
from cardsim._errors import ProblemError, RuleError, ScoreError
from cardsim._source import StrPath

_LIMITS = Limits(seconds=30, memory=4096, output=2**30)
# testlib's statuses for a wrong answer, a wrong layout, more output after the end, and too little.
_REFUSALS = (1, 2, 4, 8)
# What testlib says of a partial score, and a score under 1 as CMS's checkers print it.
_PARTIAL = re.compile(r"(?m)^partially correct|\Apoints [-0-9]")
_SCORE = re.compile(r"\s*(0|0?\.[0-9]+|0\.)\s*$", re.MULTILINE)
NO_SCORES = "cardsim has no partial scores, so make it exit with 0 to accept and 1 to reject"

_LOCK = threading.Lock()
_BUILT: dict[object, tuple[dict[Path, bytes], Program, ExitStack]] = {}


def limits_of(problem: Model, seconds: float) -> Limits:
    """The limits of a setter's own solution, which may use the named files or the streams."""
    return replace(_LIMITS, seconds=seconds, files=problem.files, or_streams=True)


def answer_of(problem: Model, text: str, seconds: float) -> str:
    """Run the problem's reference solution, and return what it prints.

    Raises:
        RuleError: If it refuses the input, by an assertion or its exit status.
        ProblemError: If it fails in any other way.
    """
    name = os.fspath(problem.solution or "")
    program = built(name, "reference solution", python=problem.python)
    run = program.run(text, limits_of(problem, seconds))
    ending = f"{run.message}: {run.last_error}".removesuffix(": ")
    if run.status is Status.RE:
        if not has_crashed(run.errors, run.exit_status) or is_on_purpose(run.errors):
            raise RuleError(f"{name} refuses it, with {ending}")
        fault = f"crashed, with {ending}; to refuse an input, use an assertion or an exit status"
    elif run.status is not Status.AC:
        fault = run.message
    elif run.litter and not run.output.strip():
        way_on = 'give the problem files=("IN", "OUT"), or use standard input and output'
        fault = f"printed nothing, but wrote {some_of(run.litter)}; {way_on}"
    elif problem.compare == "exact":
        return run.text
    else:
        return "\n".join(line.rstrip(" \t\r") for line in run.text.split("\n"))
    raise ProblemError(f"the reference solution {name} {fault}", "answer", text)


def run_checker(path: StrPath, text: str, output: str, answer: str) -> Run:
    """Call a checker as testlib's are called, and raise `ScoreError` if it gives a score."""
    files = {"input.txt": text, "output.txt": output, "answer.txt": answer}
    run = built(path, "checker").run("", _LIMITS, arguments=files)
    if _PARTIAL.search(run.errors) or (run.status is Status.AC and _SCORE.match(run.text)):
        score = shown((run.text + run.errors).strip())
        reason = f"the checker {os.fspath(path)} gives a score, {score}"
        raise ScoreError(f"{reason}; {NO_SCORES}", "checker", text)
    return run


def verdict_of(path: StrPath, text: str, output: str, answer: str) -> str | None:
    """Why a checker refuses an output, if it does."""
    run = run_checker(path, text, output, answer)
    said = (run.errors.strip() or run.text.strip()).split("\n")
    if run.status is Status.AC:
        return None
    if (
        run.status is Status.RE
        and run.exit_status in _REFUSALS
        and not has_crashed(run.errors, run.exit_status)
    ):
        return f"the checker refuses this output: {said[0]:.200}".removesuffix(": ")
    reason = f"the checker {os.fspath(path)} failed, with {run.message}: {said[-1]:.200}"
    way_on = f"the output was {shown(output)}, and exit status 1 or 2 would refuse it"
    raise ProblemError(f"{reason.removesuffix(': ')}; {way_on}", "checker", text)


def built(path: StrPath, role: str, *more_flags: str, python: StrPath | None = None) -> Program:
    """Compile once for each version of the sources. A forked child must not share the program."""
    key = os.path.abspath(path), role, python, os.getpid()
    with _LOCK:
        if key in _BUILT:
            sources, program, cleanup = _BUILT[key]
            with suppress(OSError):
                if all(file.read_bytes() == source for file, source in sources.items()):
                    return program
            del _BUILT[key]
            cleanup.close()
        program = program_of(path)
        sources = {file: file.read_bytes() for file in program.files}
        # For testlib.h, also where it is named between angle brackets.
        flags = [f"-I{program.files[0].parent}"] if program.is_c else []
        cleanup = ExitStack()
        try:
            cleanup.enter_context(
                program.built(replace(_LIMITS, python=python), [*flags, *more_flags])
            )
        except CompileError as error:
            reason = f"the {role} {key[0]} does not compile:\n{error}"
            raise ProblemError(reason, role if role == "checker" else "answer") from None
        atexit.register(cleanup.close)
        _BUILT[key] = sources, program, cleanup
        return program
