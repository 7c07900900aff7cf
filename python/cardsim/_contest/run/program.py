"""`Program`: whatever cardsim runs, be it a solution, a submission, a validator or a mutant."""

from __future__ import annotations

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias

from cardsim._contest.run.function import run_function
from cardsim._contest.run.languages import Build, compiled, language_of
from cardsim._contest.run.runner import SUPERVISOR, Limits, Run, Runner, Texts
from cardsim._contest.run.sources import named_files
from cardsim._contest.run.watchdog import charge
from cardsim._source import StrPath

Solution: TypeAlias = "StrPath | Sequence[StrPath] | Callable[[str], str]"

# About what it costs to start and to watch a run.
_SUPERVISORS_SECONDS = 0.0005


@dataclass(eq=False)
class Program:
    """Source files, an executable, a command or a function. Once `built`, any thread may `run` it.

    Attributes:
        files: The one that it starts in, and then the others.
        script: Source that is saved to a file, whose path ends the `words` of a command.
        is_isolated: Whether it is built from a copy of its `own` files, and runs elsewhere.
        own: All the files under `root` that it may see. With none, it is built where it lies.
        obstacle: Why it cannot be run, if it cannot.
        takes_flags: Whether the user's flags are meant for its compiler.
        supervisor: The script that starts and watches it.
    """

    name: str
    files: tuple[Path, ...] = ()
    words: Sequence[str] = ()
    script: str = ""
    function: Callable[[str], object] | None = None
    is_isolated: bool = True
    root: Path = Path()
    own: tuple[Path, ...] = ()
    obstacle: str = ""
    takes_flags: bool = True
    supervisor: Path = SUPERVISOR

    def __post_init__(self) -> None:
        self._lock, self._is_closed = threading.Lock(), False
        self._runners, self._idle = list[Runner](), list[Runner]()

    @contextmanager
    def built(self, limits: Limits, flags: Sequence[str] = ()) -> Iterator[Program]:
        """Compile it, and remove all that it has made at the end.

        Raises:
            CompileError: With the compiler's message.
        """
        with scratch_folder() as scratch, closing(self):
            if not self.function:
                self._start = self._build(scratch, limits, flags if self.takes_flags else ())
            yield self

    def run(
        self,
        text: str,
        limits: Limits,
        variables: Texts | None = None,
        arguments: Texts | None = None,
    ) -> Run:
        """As `Runner.run`. A fault of the machine is an `OSError`, not a verdict."""
        with self._lock:
            if self._is_closed:
                raise KeyboardInterrupt
            if self.function:  # It may have state, so it has one call at a time.
                return run_function(self.function, text, limits)
            if not self._idle:
                self._runners.append(self._start())
                self._idle.append(self._runners[-1])
            runner = self._idle.pop()
        run = runner.run(text, limits, variables, arguments)
        self._idle.append(runner)
        charge(run.cost + _SUPERVISORS_SECONDS)
        return run

    def close(self) -> None:
        """End the runs of every thread, and refuse new ones."""
        self._is_closed = True
        with self._lock:
            for runner in self._runners:
                runner.close()

    def copy_to(self, folder: Path) -> tuple[Path, ...]:
        """Copy its own files, and return where its `files` are now."""
        copies = {path: folder / path.relative_to(self.root) for path in self.own}
        for path, copy in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        return tuple(copies.get(path, path) for path in self.files)

    def _build(self, scratch: Path, limits: Limits, flags: Sequence[str]) -> Callable[[], Runner]:
        # Beside the original lie its classmates, which an import or an include would find.
        paths, originals = self.copy_to(scratch / "own"), {scratch / "own": self.root}
        words, extra_memory, private = self.words or [*map(str, paths[:1])], 0, self.is_isolated
        if self.script:
            (scratch / "program.py").write_bytes(self.script.encode())
            words = [*words, str(scratch / "program.py")]
        if paths and (language := language_of(paths[0])):
            build = Build(paths[0], scratch, flags, limits.memory, paths[1:], private, originals)
            words, extra_memory = compiled(language, build), language.extra_memory
            # Such a program must not read a stale input.txt, or overwrite the user's output.txt.
            private = private or named_files(*paths) is not None
        elif limits.files:  # It then runs in another folder.
            found = {word for word in words if word not in limits.files and os.path.exists(word)}
            words = [str(Path(word).absolute()) if word in found else word for word in words]
        return partial(
            Runner,
            words,
            scratch,
            extra_memory,
            private=private,
            originals=originals,
            supervisor=self.supervisor,
        )


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="cardsim-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).absolute()
