"""A setter's own problem, named on the command line as FILE.py:NAME."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from cardsim._errors import InputError, ProblemError
from cardsim._problem import Problem


@contextmanager
def loaded(reference: str) -> Iterator[Problem]:
    """Yield the problem. A fault in the setter's code, then or later, is told by file and line."""
    file, name = (reference, "problem") if reference.endswith(".py") else reference.rsplit(":", 1)
    source = Path(file).read_bytes()
    module = sys.modules["_cardsim_variant"] = ModuleType("_cardsim_variant")
    module.__file__ = file
    sys.path.insert(0, str(Path(file).resolve().parent))
    with _blaming(file, spare=()):
        exec(compile(source, file, "exec"), vars(module))
    found = {key: value for key, value in vars(module).items() if isinstance(value, Problem)}
    by_name = {problem.name: problem for problem in found.values()} | found
    if name not in by_name:
        choices = ", ".join(f"{file}:{key}" for key in found) or "none"
        raise ValueError(f"{file} has no problem named {name!r}; it has {choices}")
    problem = by_name[name]
    programs = {key: getattr(problem, key) for key in ("validator", "solution")}
    beside: dict[str, Any] = {
        key: Path(file).parent / path for key, path in programs.items() if path
    }
    if listed := problem.solutions:
        beside["solutions"] = {Path(file).parent / path: each for path, each in listed.items()}
    with _blaming(file, spare=(InputError, ProblemError)):
        yield replace(problem, **beside) if beside else problem


@contextmanager
def _blaming(file: str, spare: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except spare:
        raise
    except SyntaxError as error:
        raise ValueError(f"{error.filename}, line {error.lineno}: {error.msg}") from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        if not lines and isinstance(error, ValueError | OSError):
            raise
        place = f"{file}, line {lines[-1]}" if lines else file
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from None
