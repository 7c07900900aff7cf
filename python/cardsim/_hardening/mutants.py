"""Make the mutants of a right solution, and run them without compiling or starting each anew."""

from __future__ import annotations

import codecs
import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source
from itertools import count
from pathlib import Path

from cardsim._arguments import counted
from cardsim._definition.cases import Case
from cardsim._errors import InputError
from cardsim._files import some_of
from cardsim._hardening import launcher, switchboard
from cardsim._hardening.bench import Bench, Workshop
from cardsim._hardening.mutation import Mutation, applied
from cardsim._hardening.mutator import mutations, unparsed_lines
from cardsim._judging.languages import CPP, C, CompileError, language_of
from cardsim._judging.runner import SUPERVISOR, ProgramRunner, Run
from cardsim._judging.sources import is_wide, read_code
from cardsim._judging.status import Status
from cardsim._judging.submissions import Submission, with_helpers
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

    @property
    def notes(self) -> list[str]:
        """Where mutants are missing."""
        is_python = _is_python(Path(self.name))
        kept = set(self.mutations)
        dropped = [each for each in mutations(self.source, is_python=is_python) if each not in kept]
        gaps = {
            "code that could not be parsed has no mutants": unparsed_lines(self.source, is_python),
            f"{counted(len(dropped), 'mutant')} did not compile": [*map(self.line, dropped)],
        }
        return [
            f"{self.name}: {gap}, on {some_of([f'line {n}' for n in sorted({*lines})], 10)}"
            for gap, lines in gaps.items()
            if lines
        ]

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


def original(workshop: Workshop, path: StrPath) -> Bench:
    """The solution as it is, but away from the user's files, where its mutants will be."""
    return workshop.prepare(with_helpers(Path(path)), _header_flags(path))


def mutate(workshop: Workshop, path: StrPath, example: Case) -> Mutants:
    """Make the mutants of a solution that passes `example`."""
    folder = tempfile.TemporaryDirectory(prefix="cardsim-", ignore_cleanup_errors=True)
    scratch = Path(workshop.cleanup.enter_context(folder)).absolute()
    source = Path(path).read_bytes().removeprefix(codecs.BOM_UTF8)
    # The parser reads only UTF-8.
    if is_wide(Path(path)):
        source = read_code(Path(path)).encode()
    elif _is_python(Path(path)):
        source = decode_source(source).encode()
    if _is_python(Path(path)):
        return _python(workshop, os.fspath(path), source, scratch, example)
    return _native(workshop, os.fspath(path), source, scratch)


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _header_flags(path: StrPath) -> list[str]:
    return ["-iquote", str(Path(path).absolute().parent)]


def _native(workshop: Workshop, name: str, source: bytes, scratch: Path) -> Mutants:
    """Compile all the mutants as one program, without those that the compiler refuses."""
    kept = mutations(source, is_python=False)
    file = scratch / f"mutants{Path(name).suffix}"
    # A mutant may switch on code that writes files, and a submission runs in an empty folder.
    program, flags = Submission(name, (file,)), ["-w", *_header_flags(name)]
    for reach in _REACHES:
        board = switchboard.Switchboard(source, kept)
        file.write_bytes(board.code)
        try:
            return Mutants(name, source, kept, workshop.prepare(program, flags), board.variables)
        except CompileError as error:
            blamed = board.blamed(file.name, str(error), reach)
            kept = [each for each in kept if each not in blamed]
    raise InputError("its mutants do not compile; write it without unusual macros", file=name)


def _python(workshop: Workshop, name: str, source: bytes, scratch: Path, example: Case) -> Mutants:
    numbers = count()
    [copy] = with_helpers(Path(name)).copy_to(scratch / "own")

    @lru_cache(maxsize=256)
    def variables(group: Group) -> dict[str, str]:
        file = scratch / f"mutant{next(numbers)}.py"
        file.write_bytes(applied(source, group))
        return {launcher.VARIABLE: str(file)}

    def start(supervisor: Path) -> Bench:
        command = [sys.executable, launcher.__file__, str(copy)]
        referee = workshop.referee
        runners = (
            ProgramRunner(
                command,
                scratch,
                files=referee.files,
                private=True,
                supervisor=supervisor,
            )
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
            compile(source.decode(), "mutant", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
