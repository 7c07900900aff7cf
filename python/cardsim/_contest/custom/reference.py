"""A setter's reference solution, run in place of an `answer` method."""

from __future__ import annotations

import atexit
import os
import re
import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from cardsim._contest.run.languages import CompileError, language_of
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Status
from cardsim._contest.run.submissions import program_of
from cardsim._errors import ProblemError, RuleError
from cardsim._source import StrPath

_LIMITS = Limits(seconds=0, memory=4096, output=2**30)
_LOCK = threading.Lock()
_BUILT: dict[tuple[str, int], tuple[list[bytes], Program, ExitStack]] = {}
_NAMED = re.compile(rb'#\s*include\s*"([^"\0]+)"|\b(?:import|from|mod|uses)\s+(\w+)')
_ENDINGS = ("", ".py", ".rs", ".pas")


def answer(path: StrPath, text: str, seconds: float) -> str:
    """What the program prints. If it fails, as by an assertion, it refuses the input."""
    name = os.fspath(path)
    with _LOCK:
        program = _built(program_of(path))
    run = program.run(text, replace(_LIMITS, seconds=seconds))
    if run.status is Status.RE:
        said = run.errors.strip().rpartition("\n")[2]
        raise RuleError(f"{name} refuses it, with {run.message}{said and ': '}{said}")
    if run.status is not Status.AC:
        raise ProblemError(f"the reference solution {name} {run.message}", "answer", text)
    return run.output.decode(errors="replace")


def _built(program: Program) -> Program:
    """Compile once for each version of the sources. A forked child must not share the program."""
    path = os.path.abspath(program.name)
    key, version = (path, os.getpid()), _sources(program)
    if key in _BUILT and _BUILT[key][0] != version:
        _BUILT.pop(key)[2].close()
    if key not in _BUILT:
        cleanup = ExitStack()
        try:
            cleanup.enter_context(program.built(_LIMITS))
        except CompileError as error:
            reason = f"the reference solution {path} does not compile:\n{error}"
            raise ProblemError(reason, "answer") from None
        atexit.register(cleanup.close)
        _BUILT[key] = version, program, cleanup
    return _BUILT[key][1]


def _sources(program: Program) -> list[bytes]:
    """The bytes of a program, and of each file beside it that it names, such as a header."""
    files, contents = list(program.files), []
    for file in files:
        contents.append(file.read_bytes())
        for found in _NAMED.findall(contents[-1]) if language_of(file) or file != files[0] else ():
            name = os.fsdecode(b"".join(found))
            named = (Path(os.path.normpath(file.parent / f"{name}{end}")) for end in _ENDINGS)
            files += (each for each in named if each not in files and os.path.isfile(each))
    return contents
