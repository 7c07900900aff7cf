"""A setter's own problem, named on the command line as FILE.py:NAME."""

from __future__ import annotations

import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from cardsim._contest.problem import Problem
from cardsim._errors import InputError, ProblemError

_OURS = os.path.join(Path(__file__).parent.parent, "")
_LIBRARIES = (_OURS, "<", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


@contextmanager
def loaded(reference: str) -> Iterator[Problem]:
    """Yield the problem. A fault in the setter's code, then or later, is told by file and line."""
    file, name = (reference, "problem") if reference.endswith(".py") else reference.rsplit(":", 1)
    source = Path(file).read_bytes()
    module = sys.modules["_cardsim_variant"] = ModuleType("_cardsim_variant")
    module.__file__ = file
    sys.path.insert(0, str(Path(file).resolve().parent))
    with _blaming(spare=()):
        exec(compile(source, file, "exec"), vars(module))
    found = {key: value for key, value in vars(module).items() if isinstance(value, Problem)}
    by_name = {problem.name: problem for problem in found.values()} | found
    if name not in by_name:
        choices = ", ".join(f"{file}:{key}" for key in found) or "none"
        raise ValueError(f"{file} has no problem named {name!r}; it has {choices}")
    problem = by_name[name]
    programs = {key: getattr(problem, key) for key in ("validator", "solution")}
    programs["checker"] = problem._setting_("checker")
    beside: dict[str, Any] = {
        key: Path(file).parent / path for key, path in programs.items() if path
    }
    if listed := problem.solutions:
        beside["solutions"] = {Path(file).parent / path: each for path, each in listed.items()}
    if extra := problem._setting_("extra_cases"):
        paths = (Path(file).parent / e if isinstance(e, os.PathLike) else e for e in extra)
        beside["extra_cases"] = list(paths)
    with _blaming(spare=(InputError, ProblemError)):
        yield replace(problem, **beside) if beside else problem


@contextmanager
def _blaming(spare: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except spare:
        raise
    except Exception as error:
        if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
            raise ValueError(f"{error.filename}, line {error.lineno}: {error.msg}") from None
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
        # A call from the file that cardsim refuses is the file's fault; one that breaks it is not.
        is_refusal = isinstance(error, ValueError | TypeError | OSError) or (
            isinstance(error, AttributeError | IndexError) and theirs[-1:] == frames[-2:-1]
        )
        if not theirs or (frames[-1].filename.startswith(_OURS) and not is_refusal):
            raise
        place = f"{theirs[-1].filename}, line {theirs[-1].lineno}"
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from None
