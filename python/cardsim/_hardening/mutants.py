"""Make the mutants of a right solution, and run them without compiling or starting each anew."""

from __future__ import annotations

import json
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path

from cardsim._definition.cases import Case
from cardsim._errors import InputError
from cardsim._hardening import launcher, switchboard
from cardsim._hardening.bench import Bench, Workshop
from cardsim._hardening.mutation import Mutation, applied
from cardsim._hardening.mutator import mutations
from cardsim._judging.languages import CPP, C, CompileError, language_of
from cardsim._judging.runner import SUPERVISOR, ProgramRunner, Run
from cardsim._judging.sources import read_code
from cardsim._judging.status import Status
from cardsim._source import StrPath

Group = tuple[Mutation, ...]

# An error is not always where its cause is, so each further compile drops more around it.
_REACHES = (0, 0, 1, 2, 4, 8, 16, 64)


@dataclass(frozen=True)
class Mutants:
    """The `mutations` of a source that compile, and a program that takes any of them."""

    name: str
    source: bytes
    mutations: Sequence[Mutation]
    bench: Bench
    variables: Callable[[Group], dict[str, str]]

    def run(self, group: Group, case: Case, seconds: float) -> Run:
        """Run the source with all these changes at once; with none, it is the right solution."""
        return self.bench.run(case, seconds, self.variables(group))

    def line(self, mutation: Mutation) -> int:
        return mutation.describe(self.source)[0]

    def describe(self, mutation: Mutation) -> str:
        number, before, after = mutation.describe(self.source)
        return f"{self.name}:{number}: {before}  ->  {after}"


def check_language(path: StrPath) -> None:
    """Refuse what cannot be mutated."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"mutate must be the path of a source file, not {path!r}")
    if not (_is_python(Path(path)) or language_of(Path(path)) in (C, CPP)):
        raise ValueError(f"only Python, C and C++ sources can be mutated, not {os.fspath(path)}")


def mutate(workshop: Workshop, path: StrPath, example: Case) -> Mutants:
    """Make the mutants of a solution that passes `example`."""
    folder = tempfile.TemporaryDirectory(prefix="cardsim-", ignore_cleanup_errors=True)
    scratch = Path(workshop.cleanup.enter_context(folder)).absolute()
    source = Path(path).read_bytes()
    if json.detect_encoding(source) != "utf-8":  # It has a BOM, or is in UTF-16.
        source = read_code(Path(path)).encode()
    if _is_python(Path(path)):
        return _python(workshop, os.fspath(path), source, scratch, example)
    return _native(workshop, os.fspath(path), source, scratch)


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _native(workshop: Workshop, name: str, source: bytes, scratch: Path) -> Mutants:
    """Compile all the mutants as one program, without those that the compiler refuses."""
    kept = mutations(source, is_python=False)
    file = scratch / f"mutants{Path(name).suffix}"
    flags = ["-w", "-iquote", str(Path(name).absolute().parent)]
    for reach in _REACHES:
        board = switchboard.Switchboard(source, kept)
        file.write_bytes(board.code)
        try:
            return Mutants(name, source, kept, workshop.prepare(file, flags), board.variables)
        except CompileError as error:
            blamed = board.blamed(file.name, str(error), reach)
            kept = [each for each in kept if each not in blamed]
    raise InputError("its mutants do not compile; write it without unusual macros", file=name)


def _python(workshop: Workshop, name: str, source: bytes, scratch: Path, example: Case) -> Mutants:
    numbers = count()

    @lru_cache(maxsize=256)
    def variables(group: Group) -> dict[str, str]:
        file = scratch / f"mutant{next(numbers)}.py"
        file.write_bytes(applied(source, group))
        return {launcher.VARIABLE: str(file)}

    def start(supervisor: Path) -> Bench:
        command = [sys.executable, launcher.__file__, str(Path(name).absolute())]
        files = workshop.referee.files
        runners = (
            ProgramRunner(command, scratch, files=files, private=True, supervisor=supervisor)
            for _ in range(workshop.threads)
        )
        return Bench(workshop, [workshop.cleanup.enter_context(closing(each)) for each in runners])

    kept = [m for m in mutations(source, is_python=True) if _compiles(applied(source, [m]))]
    bench = start(Path(launcher.__file__)) if hasattr(os, "fork") else None
    # A few programs notice that they run in a fork, and need an interpreter of their own.
    if bench is None or bench.run(example, variables=variables(())).status is not Status.AC:
        bench = start(SUPERVISOR)
    return Mutants(name, source, kept, bench, variables)


def _compiles(source: bytes) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "mutant", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
