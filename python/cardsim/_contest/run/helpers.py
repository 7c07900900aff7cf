"""A problem's own programs, which stay built between calls: its reference solution and checker."""

from __future__ import annotations

import atexit
import os
import re
import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from cardsim._arguments import shown
from cardsim._contest.run.languages import CPP, C, CompileError, language_of
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Status
from cardsim._contest.run.sources import portable_source, without_comments
from cardsim._contest.run.submissions import program_of
from cardsim._errors import ProblemError, RuleError
from cardsim._source import StrPath

_LIMITS = Limits(seconds=30, memory=4096, output=2**30)
# testlib's statuses for a wrong answer, a wrong layout, more output after the end, and too little.
_REFUSALS = [f"exit status {status}" for status in (1, 2, 4, 8)]
# Python, Java, Node and Go end with one of those when they crash, and Pascal may.
_CRASH = re.compile(
    r"(?m)^(Traceback \(most recent|Exception in thread |Node\.js v|goroutine \d|Runtime error \d)"
)
_LOCK = threading.Lock()
_BUILT: dict[tuple[str, int], tuple[dict[Path, bytes], Program, ExitStack]] = {}
_INCLUDED = re.compile(rb'#\s*include\s*"([^"\0]+)"')
_IMPORTED = re.compile(r"\b(?:import|from|mod|uses)\s+((?:[\w.]+(?: +as +\w+)? *,\s*)*[\w.]+)")
_ENDINGS = ("", ".py", "/__init__.py", ".rs", ".pas")


def answer_of(path: StrPath, text: str, seconds: float) -> str:
    """What a reference solution prints. If it fails, as by an assertion, it refuses the input."""
    name = os.fspath(path)
    run = _built(path, "reference solution").run(text, replace(_LIMITS, seconds=seconds))
    if run.status is Status.RE:
        said = run.errors.strip().rpartition("\n")[2]
        raise RuleError(f"{name} refuses it, with {run.message}{said and ': '}{said}")
    if run.status is not Status.AC:
        raise ProblemError(f"the reference solution {name} {run.message}", "answer", text)
    return run.output.decode(errors="replace")


def verdict_of(path: StrPath, text: str, output: str, answer: str) -> str | None:
    """Why a checker that is called as testlib's are refuses an output, if it does."""
    files = {"input.txt": text, "output.txt": output, "answer.txt": answer}
    run = _built(path, "checker").run("", _LIMITS, arguments=files)
    said = (run.errors.strip() or run.output.decode(errors="replace").strip()).split("\n")
    if run.status is Status.AC:
        return None
    if run.message in _REFUSALS and not _CRASH.search(run.errors):
        return f"the checker refuses this output: {said[0]:.200}".removesuffix(": ")
    reason = f"the checker {os.fspath(path)} failed, with {run.message}: {said[-1]:.200}"
    way_on = f"the output was {shown(output)}, and exit status 1 or 2 would refuse it"
    raise ProblemError(f"{reason.removesuffix(': ')}; {way_on}", "checker", text)


def _built(path: StrPath, role: str) -> Program:
    """Compile once for each version of the sources. A forked child must not share the program."""
    program = program_of(path)
    key, version = (os.path.abspath(path), os.getpid()), sources_of(program)
    # For testlib.h, also where it is named between angle brackets.
    flags = [f"-I{file.parent}" for file in program.files[:1] if language_of(file) in (C, CPP)]
    with _LOCK:
        if key in _BUILT and _BUILT[key][0] != version:
            _BUILT.pop(key)[2].close()
        if key not in _BUILT:
            cleanup = ExitStack()
            try:
                cleanup.enter_context(program.built(_LIMITS, flags))
            except CompileError as error:
                reason = f"the {role} {key[0]} does not compile:\n{error}"
                raise ProblemError(reason, role if role == "checker" else "answer") from None
            atexit.register(cleanup.close)
            _BUILT[key] = version, program, cleanup
        return _BUILT[key][1]


def sources_of(program: Program) -> dict[Path, bytes]:
    """The bytes of a program, and of each file beside it that it names, such as a header."""
    files, contents = list(program.files), {}
    for file in files:
        contents[file] = file.read_bytes()
        for name in _names_in(file) if language_of(file) or file != files[0] else ():
            named = (Path(os.path.normpath(file.parent / f"{name}{end}")) for end in _ENDINGS)
            files += (each for each in named if each not in files and os.path.isfile(each))
    return contents


def _names_in(file: Path) -> list[str]:
    """The headers and modules that a source names, as paths from its folder."""
    lists = ",".join(_IMPORTED.findall(without_comments(file)))
    modules = [name.replace(".", "/") for name in re.findall(r"(?:^|,)\s*(\w[\w.]*)", lists)]
    packages = [name.partition("/")[0] for name in modules]
    return [*map(os.fsdecode, _INCLUDED.findall(portable_source(file))), *modules, *packages]
