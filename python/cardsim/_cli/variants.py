"""A setter's own problem, named on the command line as FILE.py:NAME."""

from __future__ import annotations

import linecache
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from cardsim._contest.api.problem import Problem
from cardsim._contest.run.sources import portable_source
from cardsim._contest.run.start import ignore_own_bytecode, is_installed
from cardsim._errors import InputError, ProblemError

_OURS = os.path.join(Path(__file__).parent.parent, "")


@contextmanager
def loaded(reference: str) -> Iterator[Problem]:
    """Yield the problem. A fault in the setter's code, then or later, is told by file and line."""
    file, name = (reference, "problem") if reference.endswith(".py") else reference.rsplit(":", 1)
    source = portable_source(Path(file))
    module = ModuleType("_cardsim_variant")
    module.__file__ = file
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(Path(file).resolve().parent))
    ignore_own_bytecode()
    with _blaming(spare=()):
        code = compile(source, file, "exec", dont_inherit=True)
        # Probes and exports need the text that ran, whatever becomes of the file.
        linecache.cache[file] = 0, None, decode_source(source).splitlines(keepends=True), file
        exec(code, vars(module))
    found = {key: value for key, value in vars(module).items() if isinstance(value, Problem)}
    by_name = {problem.name: problem for problem in found.values()} | found
    if name not in by_name:
        choices = ", ".join(f"{file}:{key}" for key in found) or "none"
        raise ValueError(f"{file} has no problem named {name!r}; it has {choices}")
    problem = by_name[name]
    folder = Path(file).parent
    beside: dict[str, Any] = {
        key: folder / getattr(problem, key)
        for key in ("validator", "solution", "checker")
        if getattr(problem, key)
    }
    if problem.solutions:
        beside["solutions"] = {folder / path: each for path, each in problem.solutions.items()}
    for key in ("samples", "extra_cases"):
        sources = getattr(problem, key)
        if any(isinstance(each, os.PathLike) for each in sources):
            beside[key] = [folder / e if isinstance(e, os.PathLike) else e for e in sources]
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
        theirs = [f for f in frames if f.filename[0] != "<" and not is_installed(f.filename)]
        # A call from the file that cardsim refuses is the file's fault; one that breaks it is not.
        is_refusal = isinstance(error, ValueError | TypeError | OSError) or (
            isinstance(error, AttributeError | IndexError) and theirs[-1:] == frames[-2:-1]
        )
        if not theirs or (frames[-1].filename.startswith(_OURS) and not is_refusal):
            raise
        place = f"{theirs[-1].filename}, line {theirs[-1].lineno}"
        way_on = "; save the module that it imports as UTF-8" if "null bytes" in str(error) else ""
        raise ValueError(f"{place}: {type(error).__name__}: {error}{way_on}") from None
