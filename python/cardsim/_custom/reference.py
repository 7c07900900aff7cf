"""A setter's reference solution, run in place of an `answer` method."""

from __future__ import annotations

import atexit
import os
import threading
from contextlib import ExitStack
from functools import cache

from cardsim._errors import ProblemError, RuleError
from cardsim._judging.languages import CompileError
from cardsim._judging.runner import Limits, Runner
from cardsim._judging.solution import identify, prepared
from cardsim._judging.status import Status
from cardsim._source import StrPath

_MEMORY = 4096
_OUTPUT = 2**30
_LOCK = threading.Lock()


def answer(program: StrPath, text: str, seconds: float) -> str:
    """What the program prints. If it fails, as by an assertion, it refuses the input."""
    name = identify(program)
    with _LOCK:
        runner = _runner(os.path.abspath(name), os.stat(name).st_mtime_ns, os.getpid())
        run = runner.run(text, Limits(seconds, _MEMORY, _OUTPUT))
    if run.status is Status.RE:
        said = run.errors.strip().rpartition("\n")[2]
        raise RuleError(f"{name} refuses it, with {run.message}{said and ': '}{said}")
    if run.status is not Status.AC:
        raise ProblemError(f"the reference solution {name} {run.message}", "answer", text)
    return run.output.decode(errors="replace")


@cache
def _runner(path: str, _changed: int, _process: int) -> Runner:
    """Compile once for each version of the file. A forked child must not share the runner."""
    cleanup = ExitStack()
    try:
        [runner] = cleanup.enter_context(prepared(path, (), _MEMORY, 1))
    except CompileError as error:
        reason = f"the reference solution {path} does not compile:\n{error}"
        raise ProblemError(reason, "answer") from None
    atexit.register(cleanup.close)
    return runner
