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

from cardsim._judging.function_runner import FunctionRunner
from cardsim._judging.languages import SUFFIXES, Build, Program, build_program, language_of
from cardsim._judging.runner import ProgramRunner, Runner
from cardsim._judging.sources import named_files
from cardsim._judging.submissions import Submission, program_in
from cardsim._source import StrPath
from cardsim._work import results

Solution: TypeAlias = "StrPath | Sequence[StrPath] | Callable[[str], str]"
Runnable: TypeAlias = "Solution | Submission"
Job = TypeVar("Job")
Result = TypeVar("Result")


def identify(solution: Runnable) -> str:
    """Return a solution's name for reports, after checking that there is something to run."""
    if isinstance(solution, Submission):
        return solution.name
    if isinstance(solution, str | os.PathLike):
        path = Path(solution)
        if not path.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(solution))
        if path.is_dir():
            if obstacle := program_in(path, "").obstacle:
                raise ValueError(f"{path} is no solution: {obstacle}")
        elif not path.is_file() or not (language_of(path) or os.access(path, os.X_OK)):
            raise ValueError(
                f"{path} is neither an executable nor a source file ({SUFFIXES}); for another "
                f"language, end with -- COMMAND, as in: -- ruby my.rb (in Python, a list of words)"
            )
        return os.fspath(solution)
    if callable(solution):
        return str(getattr(solution, "__name__", type(solution).__name__))
    words = solution if isinstance(solution, list | tuple) else ()
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise TypeError(f"a solution is a path, a list of words or a function, not {solution!r}")
    _command(words, None)
    return shlex.join(map(os.fspath, words))


def files_of(solution: Runnable) -> tuple[Path, ...]:
    """A solution's files, with the one that it starts in first; none for a command or function."""
    if isinstance(solution, Submission):
        return solution.files
    if not isinstance(solution, str | os.PathLike):
        return ()
    path = Path(solution).absolute()
    return program_in(path, "").files if path.is_dir() else (path,)


@contextmanager
def prepared(
    solution: Runnable,
    flags: Sequence[str],
    memory_limit: int,
    threads: int,
    files: tuple[str, str] | None = None,
    or_streams: bool = False,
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
        scratch = Path(stack.enter_context(folder)).absolute()
        private, paths, originals = isinstance(solution, Submission), files_of(solution), {}
        if isinstance(solution, Submission):
            # Beside the original lie its classmates, which an import or an include would find.
            paths, originals = solution.copy_to(scratch / "own"), {scratch / "own": solution.root}
            flags = flags if solution.takes_flags else ()
        if isinstance(solution, list | tuple):
            program = Program(_command(solution, files))
        elif language_of(paths[0]):
            build = Build(paths[0], scratch, flags, memory_limit, paths[1:], private, originals)
            program = build_program(build)
            # Such a program must not read a stale input.txt, or overwrite the user's output.txt.
            private = private or named_files(*paths) is not None
        else:
            program = Program([str(paths[0])])
        runners = (
            ProgramRunner(
                program.command,
                scratch,
                program.extra_memory,
                files=files,
                or_streams=or_streams,
                private=private,
                originals=originals,
            )
            for _ in range(threads)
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


def _command(words: Sequence[StrPath], files: tuple[str, str] | None) -> list[str]:
    """With `files` a command runs in another folder, so the paths in it are made absolute."""
    name, *arguments = (os.fspath(word) for word in words)
    program = shutil.which(name)
    if program is None:
        raise FileNotFoundError(errno.ENOENT, "no such command, or it is not executable", name)
    if files is None:
        return [program, *arguments]
    paths = {word for word in (program, *arguments) if word not in files and os.path.exists(word)}
    return [str(Path(word).absolute()) if word in paths else word for word in (program, *arguments)]
