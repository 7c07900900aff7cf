"""Make the mutants of a right solution, and run them without compiling or starting each anew."""

from __future__ import annotations

import codecs
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import decode_source
from itertools import count
from pathlib import Path

from cardsim._arguments import counted, expect, some_of
from cardsim._contest.harden import launcher
from cardsim._contest.harden.mutation import Mutation, applied
from cardsim._contest.harden.mutator import mutations, unparsed_lines
from cardsim._contest.harden.report import Suspect
from cardsim._contest.harden.schemata import Schemata
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.model.cases import Case
from cardsim._contest.run.languages import CPP, PYTHON, C, CompileError, language_of
from cardsim._contest.run.program import Program, scratch_folder
from cardsim._contest.run.sources import portable_source
from cardsim._contest.run.submissions import program_of, with_own_files
from cardsim._errors import InputError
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
    program: Program
    variables: Callable[[Group], dict[str, str]]

    @property
    def notes(self) -> list[str]:
        """Notes on the lines that lack mutants, as they do not parse or compile."""
        is_python = language_of(Path(self.name)) is PYTHON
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

    def trial(self, referee: Referee, group: Group, case: Case) -> Trial:
        """Run the source with all these changes at once; with none, it is the right solution."""
        return referee.trial(self.program, case.input, case.answer, self.variables(group))

    def line(self, mutation: Mutation) -> int:
        return mutation.describe(self.source)[0]

    def suspect(self, mutation: Mutation, caught_before: bool, caught: bool) -> Suspect:
        number, before, after = mutation.describe(self.source)
        place = f"{self.name}:{number}"
        return Suspect(
            f"{place}: {before}  ->  {after}",
            caught_before,
            caught,
            _likelihood=mutation.likelihood(self.source),
            _place=place,
        )


def is_mutable(path: StrPath) -> bool:
    return language_of(Path(path)) in (C, CPP, PYTHON)


def check_mutable(path: StrPath) -> None:
    """Refuse what cannot be mutated."""
    expect("mutate", path, str | os.PathLike, "path of a source file")
    if not is_mutable(path):
        raise ValueError(f"only Python, C and C++ sources can be mutated, not {os.fspath(path)}")


def original(referee: Referee, path: StrPath) -> AbstractContextManager[Program]:
    """Build the unchanged solution from a copy, as its mutants will be built."""
    flags = [*referee.options.flags, *_header_flags(path)]
    return with_own_files(program_of(path)).built(referee.limits, flags)


def mutate(referee: Referee, path: StrPath, example: Case, cleanup: ExitStack) -> Mutants:
    """Make the mutants of a solution that passes `example`. They last until `cleanup`."""
    scratch = cleanup.enter_context(scratch_folder())
    file = Path(path)

    def build(program: Program, flags: Sequence[str]) -> Program:
        ready = program.built(referee.limits, [*referee.options.flags, *flags])
        return cleanup.enter_context(ready)

    source = portable_source(file).removeprefix(codecs.BOM_UTF8)
    if language_of(file) is not PYTHON:
        return _native(os.fspath(path), source, scratch, build)
    mutants = _python(os.fspath(path), decode_source(source).encode(), scratch)
    if hasattr(os, "fork"):
        forking = replace(mutants.program, supervisor=Path(launcher.__file__))
        quick = replace(mutants, program=build(forking, ()))
        # A few programs notice that they run in a fork, and need an interpreter of their own.
        if quick.trial(referee, (), example).passed:
            return quick
    build(mutants.program, ())
    return mutants


def _header_flags(path: StrPath) -> list[str]:
    return ["-iquote", str(Path(path).absolute().parent)]


def _native(
    name: str, source: bytes, scratch: Path, build: Callable[[Program, Sequence[str]], Program]
) -> Mutants:
    """Compile all the mutants as one program, without those that the compiler refuses."""
    kept = mutations(source, is_python=False)
    file = scratch / f"mutants{Path(name).suffix}"
    flags = ["-w", *_header_flags(name)]
    for reach in _REACHES:
        schemata = Schemata(source, kept)
        file.write_bytes(schemata.code)
        try:
            program = build(Program(name, (file,)), flags)
            return Mutants(name, source, kept, program, schemata.variables)
        except CompileError as error:
            blamed = schemata.blamed(file.name, str(error), reach)
            kept = [each for each in kept if each not in blamed]
    raise InputError("its mutants do not compile; write it without unusual macros", file=name)


def _python(name: str, source: bytes, scratch: Path) -> Mutants:
    numbers = count()
    [copy] = with_own_files(program_of(name)).copy_to(scratch / "own")

    @lru_cache(maxsize=256)
    def variables(group: Group) -> dict[str, str]:
        file = scratch / f"mutant{next(numbers)}.py"
        file.write_bytes(applied(source, group))
        return {launcher.VARIABLE: str(file)}

    kept = [m for m in mutations(source, is_python=True) if _compiles(applied(source, [m]))]
    program = Program(name, words=[sys.executable, launcher.__file__, str(copy)])
    return Mutants(name, source, kept, program, variables)


def _compiles(source: bytes) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source.decode(), "mutant", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
