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

from cardsim._contest.files import uninterrupted
from cardsim._contest.run.function import run_function
from cardsim._contest.run.languages import CPP, Build, C, compiled, language_of
from cardsim._contest.run.runner import SUPERVISOR, Limits, Run, Runner, Texts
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
        in_place: Whether it runs in the current folder, as a command does, and not in an empty one.
        is_submission: Whether it is one of a class, which its faults must not hold up.
        own: The files under `root` from whose copy it is built. With none, it is built as it lies.
        rivals: Other `files` in its folder that may be the program.
        classmates: What lies beside a submission of one file.
        obstacle: Why it cannot be run, if it cannot.
        takes_flags: Whether the user's flags are meant for its compiler.
        supervisor: The script that starts and watches it.
    """

    name: str
    files: tuple[Path, ...] = ()
    words: Sequence[str] = ()
    script: str = ""
    function: Callable[[str], object] | None = None
    in_place: bool = False
    is_submission: bool = False
    root: Path = Path()
    own: tuple[Path, ...] = ()
    rivals: Sequence[tuple[Path, ...]] = ()
    classmates: Sequence[Path] = ()
    obstacle: str = ""
    takes_flags: bool = True
    supervisor: Path = SUPERVISOR

    def __post_init__(self) -> None:
        self._lock = threading.Lock()
        self.warnings: list[str] = []
        self._is_closed = False
        self._runners: list[Runner] = []
        self._idle: list[Runner] = []

    @property
    def is_c(self) -> bool:
        """Whether it starts in a source in C or C++."""
        return bool(self.files) and language_of(self.files[0]) in (C, CPP)

    @contextmanager
    def built(self, limits: Limits, flags: Sequence[str] = ()) -> Iterator[Program]:
        """Compile it, and remove all that it has made at the end.

        Raises:
            CompileError: With the compiler's message.
        """
        if self.obstacle:
            raise ValueError(f"{self.name} is no solution: {self.obstacle}")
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
        paths = self.copy_to(scratch / "own")
        originals = {scratch / "own": self.root}
        words = self.words or [*map(str, paths[:1])]
        extra_memory = 0
        if self.script:
            (scratch / "program.py").write_bytes(self.script.encode())
            words = [*words, str(scratch / "program.py")]
        language = language_of(paths[0]) if paths else None
        if language:
            private = bool(self.own)
            build = Build(
                paths[0],
                scratch,
                flags,
                limits.memory,
                paths[1:],
                private,
                originals,
                limits.python,
                self.warnings,
            )
            words = compiled(language, build)
            extra_memory = language.extra_memory
        elif limits.files:  # It then runs in another folder.
            found = {word for word in words if word not in limits.files and os.path.exists(word)}
            words = [str(Path(word).absolute()) if word in found else word for word in words]
        return partial(
            Runner,
            words,
            scratch,
            extra_memory,
            private=not self.in_place,
            originals=originals,
            supervisor=self.supervisor,
        )


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, which Ctrl-C cannot leave behind."""
    folders = []
    try:
        with uninterrupted():
            folders.append(tempfile.TemporaryDirectory("", "cardsim-", ignore_cleanup_errors=True))
        yield Path(folders[0].name).absolute()
    finally:
        with uninterrupted():
            while folders:
                folders.pop().cleanup()
