"""Run a command on one input, within limits, and give the run its verdict."""

from __future__ import annotations

import errno
import io
import marshal
import math
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardsim._contest.run.compilers import path_for_chosen
from cardsim._source import StrPath
from cardsim._stored import Stored


class Status(Stored):
    """A judge's verdict. The value is the verdict in words."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    RE = "runtime error"
    OLE = "output limit exceeded"
    CE = "compile error"


Texts = Mapping[str, str]

MIB = 2**20
KEPT_BYTES = 2**16
_DISK_BLOCK = 512
# Inputs and answers are UTF-8 whatever this machine's own encoding is.
_PYTHON_IN_UTF_8 = {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:surrogateescape"}
_WINDOWS_FAULTS = {
    0xC0000005: "access violation",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL was not found",
}
SUPERVISOR = Path(__file__).with_name("supervisor.py")
# What each language says when a request for memory is refused outright.
_OUT_OF_MEMORY = re.compile(
    r"std::bad_alloc|MemoryError|memory allocation of \d+ bytes failed|EOutOfMemory"
    r"|Runtime error 203|(?:runtime:|JavaScript heap) out of memory|buffer allocation failed"
)


@dataclass(frozen=True)
class Limits:
    """Seconds of CPU time, mebibytes of memory, and bytes of output and errors together.

    Attributes:
        files: The names of the files that a program reads and writes in place of the streams.
        or_streams: Whether it may use the streams all the same.
        python: The program that runs a source in Python, if not the one that runs cardsim.
    """

    seconds: float
    memory: int
    output: int = 16 * MIB
    files: tuple[str, str] | None = None
    or_streams: bool = False
    python: StrPath | None = None

    def excess(self, status: Status) -> str:
        """Which limit a verdict stands for, in words."""
        return {
            Status.TLE: f"ran for over {self.seconds:g} s",
            Status.MLE: f"used over {self.memory} MiB",
            Status.OLE: f"printed over {self.output // MIB} MiB",
        }[status]


@dataclass(frozen=True)
class Run:
    """What a solution did. `status` is AC if it ended well, whatever it printed.

    Attributes:
        seconds: The CPU time of all its processes.
        asleep: The seconds for which it slept or was blocked.
        clock: The seconds from start to end, which a busy machine stretches.
        litter: The names of the other files that it left in its folder, if it printed nothing.
        machine_fault: One that may have spoiled the run. Raise it if the run fails.
    """

    status: Status
    seconds: float
    memory: float | None = None
    output: bytes = b""
    errors: str = ""
    message: str = ""
    asleep: float = 0.0
    clock: float = 0.0
    exit_status: int = 0
    litter: Sequence[str] = ()
    machine_fault: OSError | None = None

    @property
    def text(self) -> str:
        """Its output, with a stand-in for each byte that is no character."""
        return self.output.decode(errors="replace")

    @property
    def last_error(self) -> str:
        """The last line of its errors."""
        return self.errors.strip().rpartition("\n")[2]

    @property
    def cost(self) -> float:
        """About the seconds that it would take on an idle machine."""
        return min(self.seconds + self.asleep, self.clock)


class _Process(subprocess.Popen[bytes]):
    # The usual finalizer is Python code, in which a Ctrl-C would be lost. This one is not.
    __del__: Any = object.__hash__


class Runner:
    """Runs a command through a supervisor, whose files go in a new folder under `scratch`.

    As on a judge, the streams are files: no pipe can stall, and output does not fill the memory.

    Args:
        extra_memory: The mebibytes that the program's runtime may use beyond the limit.
        private: Whether each run gets an empty folder to work in, as with named files.
        originals: What each copy that its errors may name was made from.
        supervisor: The script that starts and watches the program.
    """

    def __init__(
        self,
        command: Sequence[str],
        scratch: Path,
        extra_memory: int = 0,
        *,
        private: bool = False,
        originals: Mapping[Path, Path] | None = None,
        supervisor: Path = SUPERVISOR,
    ) -> None:
        self._command = list(command)
        self._extra_memory = extra_memory
        self._is_private = private
        self._originals = originals or {}
        self._scratch = scratch.absolute()
        self._folder = Path(tempfile.mkdtemp(dir=self._scratch))
        self._streams = [self._folder / name for name in ("input", "output", "errors")]
        self._supervisor = _Process(
            [sys.executable, "-I", "-S", supervisor, *self._streams],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Or numpy would start a thread for each core, and their spinning counts as CPU time.
            env={
                "OPENBLAS_NUM_THREADS": "1",
                **os.environ,
                **_PYTHON_IN_UTF_8,
                **path_for_chosen(),
            },
            start_new_session=True,
        )
        assert self._supervisor.stdin is not None
        assert isinstance(self._supervisor.stdout, io.BufferedReader)
        self._requests = self._supervisor.stdin
        self._replies = self._supervisor.stdout

    def run(
        self,
        text: str,
        limits: Limits,
        variables: Texts | None = None,
        arguments: Texts | None = None,
    ) -> Run:
        """Run it once.

        Args:
            variables: More for its environment.
            arguments: Files to write for it, whose names follow the command.
        """
        # Emptying a file makes ext4 write it to disk, which takes far longer than a new file does.
        for path in self._streams:
            with suppress(OSError):
                os.unlink(path)
        variables = dict(variables or {})
        arguments = arguments or {}
        if not (self._is_private or limits.files or arguments):
            return self._run(text, limits, variables, None, [])
        with self._writing():
            folder = tempfile.mkdtemp(dir=self._folder)
            for name, content in arguments.items():
                Path(folder, name).write_bytes(content.encode(errors="surrogateescape"))
        try:
            return self._run(text, limits, {"PWD": folder} | variables, folder, list(arguments))
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        """Release everything. Another thread may call this to break off a run."""
        # A forked copy of this process may hold the pipe open, so closing it is not enough.
        with suppress(OSError, ValueError), self._requests:
            self._send(None)
        self._supervisor.wait()
        self._replies.close()

    def _run(
        self,
        text: str,
        limits: Limits,
        variables: dict[str, str],
        folder: str | None,
        more: list[str],
    ) -> Run:
        source, stdout, stderr = self._streams
        result = stdout
        with self._writing():
            if limits.files and folder:
                source.write_bytes(text.encode() if limits.or_streams else b"")
                source, result = (Path(folder, name) for name in limits.files)
            source.write_bytes(text.encode())
        named = [str(result)] if limits.files else []
        memory = (limits.memory + self._extra_memory) * MIB
        request = (
            self._command + more,
            variables,
            folder,
            named,
            limits.seconds,
            memory,
            limits.output,
        )
        limit_passed, exit_status, seconds, asleep, clock, peak = self._ask(request)

        # A program may have put anything in a file's place, such as a pipe that never ends.
        said = _unix_lines(_read_ends(stderr)) if stderr.is_file() else b""
        errors = with_originals(said.decode(errors="replace"), self._originals)
        if limits.or_streams and not (result.is_file() and result.stat().st_size):
            result = stdout
        status = Status.AC
        message = ""
        output = b""
        if limit_passed:
            status = Status[limit_passed]
            message = limits.excess(status)
        elif exit_status:
            status = Status.MLE if _OUT_OF_MEMORY.search(errors) else Status.RE
            message = _ending(exit_status)
        if result.is_file():
            output = result.read_bytes() if status is Status.AC else _read_ends(result)
        elif status is Status.AC:
            message = f"it wrote no file named {result.name}"
        # Few programs notice a failed write. A full disk cuts their output at the end of a block.
        is_cut = len(output) % _DISK_BLOCK == 0
        machine_fault = None
        if status is not Status.OLE and (is_cut or status is not Status.AC):
            self._check_room()
            # Another run may have filled the disk, and let go of its files since.
            if is_cut and shutil.disk_usage(self._folder).free < limits.output:
                machine_fault = temporary_fault(errno.ENOSPC, self._scratch)
        if status is Status.MLE and not limit_passed and _address_space() < memory:
            machine_fault = OSError(
                "this shell allows less memory (ulimit -v) than the memory limit"
            )
        left = Path(folder).glob("*") if folder and not output.strip() else ()
        return Run(
            status=status,
            seconds=seconds,
            memory=peak / MIB,
            output=_unix_lines(output),
            errors=errors,
            message=message,
            asleep=asleep,
            clock=clock,
            exit_status=exit_status,
            litter=[path.name for path in left if path not in (source, result)],
            machine_fault=machine_fault,
        )

    def _ask(self, request: tuple[Any, ...]) -> tuple[str, int, float, float, float, int]:
        name = self._command[0]
        try:
            self._send(request)
            # Wait here: Python 3.10's marshal would turn a KeyboardInterrupt into an EOFError.
            self._replies.peek()
            reply: tuple[str, int, float, float, float, int] | int | str
            reply = marshal.load(self._replies)
        except (EOFError, BrokenPipeError):
            raise OSError(f"the process that watched {name} was killed") from None
        if isinstance(reply, tuple):
            return reply
        self._check_room()
        if isinstance(reply, int):
            raise OSError(reply, f"cannot be run: {os.strerror(reply)}", name)
        raise OSError(f"a run has no verdict, because {reply}")

    def _send(self, request: tuple[Any, ...] | None) -> None:
        self._requests.write(marshal.dumps(request))
        self._requests.flush()

    def _check_room(self) -> None:
        probe = self._folder / "probe"
        with self._writing():
            probe.write_bytes(bytes(io.DEFAULT_BUFFER_SIZE))
            probe.unlink()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise temporary_fault(error.errno or 0, self._scratch) from None


def with_originals(message: str, originals: Mapping[Path, Path]) -> str:
    """Name the user's files in place of their copies. A later copy may be of an earlier one."""
    for copy, original in reversed([*originals.items()]):
        message = message.replace(str(copy), str(original))
    return message


def temporary_fault(number: int, scratch: Path) -> OSError:
    """The error for a temporary folder that takes no more."""
    reason = (
        f"{os.strerror(number)}; make room for temporary files, or set TMPDIR to another folder"
    )
    return OSError(number, reason, str(scratch.parent))


def _address_space() -> float:
    """The most bytes that a process may reserve here."""
    if sys.platform != "win32":
        import resource

        most, _ = resource.getrlimit(resource.RLIMIT_AS)
        if most >= 0:
            return most
    return math.inf


def _unix_lines(data: bytes) -> bytes:
    """Undo what text mode does to a program's line ends on Windows."""
    return data.replace(os.linesep.encode(), b"\n")


def _read_ends(path: Path) -> bytes:
    """Read a file, but of a long one only the start and the end."""
    with path.open("rb") as file:
        start = file.read(KEPT_BYTES)
        if os.fstat(file.fileno()).st_size > 2 * KEPT_BYTES:
            file.seek(-KEPT_BYTES, os.SEEK_END)
            start += b"\n...\n"
        return start + file.read(KEPT_BYTES)


def _ending(exit_status: int) -> str:
    if exit_status in _WINDOWS_FAULTS:
        return f"exception 0x{exit_status:X} ({_WINDOWS_FAULTS[exit_status]})"
    if exit_status > 0:
        return f"exit status {exit_status}"
    return f"signal {-exit_status} ({signal.strsignal(-exit_status)})"
