"""Make a solution ready to run, and share work among its runners."""

from __future__ import annotations

import errno
import os
import shlex
import shutil
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TypeAlias, TypeVar

from cardsim._judging.languages import LANGUAGES, Build, Program
from cardsim._judging.runner import FunctionRunner, ProgramRunner, Runner
from cardsim._source import StrPath
from cardsim._work import results

Solution: TypeAlias = "StrPath | Sequence[StrPath] | Callable[[str], str]"
Job = TypeVar("Job")
Result = TypeVar("Result")


def identify(solution: Solution) -> str:
    """Return a solution's name for reports, after checking that there is something to run."""
    if isinstance(solution, str | os.PathLike):
        path = Path(solution)
        if not path.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(solution))
        if not path.is_file() or not (path.suffix in LANGUAGES or os.access(path, os.X_OK)):
            kinds = ", ".join(LANGUAGES)
            raise ValueError(f"{path} is neither an executable nor a source file ({kinds})")
        return os.fspath(solution)
    if callable(solution):
        return str(getattr(solution, "__name__", type(solution).__name__))
    words = solution if isinstance(solution, list | tuple) else ()
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise TypeError(f"a solution is a path, a list of words or a function, not {solution!r}")
    _command(words)
    return shlex.join(map(os.fspath, words))


@contextmanager
def prepared(
    solution: Solution, flags: Sequence[str], memory_limit: int, threads: int
) -> Iterator[list[Runner]]:
    """Compile once, and yield a runner for each thread. A function may have state, so it gets one.

    Raises:
        CompileError: With the compiler's message.
    """
    if isinstance(flags, str):
        raise TypeError(f"flags must be a list of words, such as {flags.split()!r}")
    if callable(solution):
        yield [FunctionRunner(solution)]
        return
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="cardsim-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(folder))
        if isinstance(solution, str | os.PathLike):
            path = Path(solution).absolute()
            make = LANGUAGES.get(path.suffix)
            program = (
                make(Build(path, scratch, flags, memory_limit)) if make else Program([str(path)])
            )
        else:
            program = Program(_command(solution))
        runners = (
            ProgramRunner(program.command, scratch, program.extra_memory) for _ in range(threads)
        )
        yield [stack.enter_context(closing(runner)) for runner in runners]


def run_each(
    runners: Sequence[Runner], jobs: Iterable[Job], work: Callable[[Runner, Job], Result]
) -> Generator[Result, None, None]:
    """Yield each job's result, in order. An error, or Ctrl-C, closes the runners."""
    idle: SimpleQueue[Runner] = SimpleQueue()
    for runner in runners:
        idle.put(runner)

    def task(job: Job, _stop: object) -> Result:
        runner = idle.get()
        try:
            return work(runner, job)
        finally:
            idle.put(runner)

    tasks = (partial(task, job) for job in jobs)
    return results(tasks, len(runners), on_error=[runner.close for runner in runners])


def _command(words: Sequence[StrPath]) -> list[str]:
    name, *arguments = (os.fspath(word) for word in words)
    program = shutil.which(name)
    if program is None:
        raise FileNotFoundError(errno.ENOENT, "no such command, or it is not executable", name)
    return [program, *arguments]
