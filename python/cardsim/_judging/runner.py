"""Run a program or a function on one input, within limits."""

from __future__ import annotations

import ctypes
import io
import marshal
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from cardsim._judging.status import Status

MIB = 2**20
_KEPT_BYTES = 2**16
_SUPERVISOR = Path(__file__).with_name("supervisor.py")
# What C++, Python, Java and Rust say when a request for memory is refused outright.
_OUT_OF_MEMORY = re.compile(r"std::bad_alloc|MemoryError|memory allocation of \d+ bytes failed")


@dataclass(frozen=True)
class Limits:
    """Seconds on the clock, mebibytes of memory, and bytes of output and errors together."""

    seconds: float
    memory: int
    output: int = 16 * MIB


@dataclass(frozen=True)
class Run:
    """What a solution did. `status` is AC if it ended well, whatever it printed."""

    status: Status
    seconds: float
    memory: float | None = None
    output: bytes = b""
    errors: str = ""
    message: str = ""


class Runner(Protocol):
    def run(self, text: str, limits: Limits) -> Run:
        """Run the solution on one input."""

    def close(self) -> None:
        """Release everything. Another thread may call this to break off a run."""


class ProgramRunner:
    """Runs a command through a supervisor, whose files go in a new folder under `scratch`.

    As on a judge, the streams are files: no pipe can stall, and output does not fill the memory.
    """

    def __init__(self, command: Sequence[str], scratch: Path, extra_memory: int = 0) -> None:
        self._command = list(command)
        self._extra_memory = extra_memory
        folder = Path(tempfile.mkdtemp(dir=scratch))
        self._streams = [folder / name for name in ("input", "output", "errors")]
        self._supervisor = subprocess.Popen(
            [sys.executable, "-I", "-S", _SUPERVISOR, *self._streams],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self._supervisor.stdin is not None
        assert isinstance(self._supervisor.stdout, io.BufferedReader)
        self._requests, self._replies = self._supervisor.stdin, self._supervisor.stdout

    def run(self, text: str, limits: Limits) -> Run:
        stdin, stdout, stderr = self._streams
        # Emptying a file makes ext4 write it to disk, which takes far longer than a new file does.
        for path in self._streams:
            with suppress(OSError):
                os.unlink(path)
        stdin.write_bytes(text.encode())
        memory = (limits.memory + self._extra_memory) * MIB
        try:
            self._send((self._command, limits.seconds, memory, limits.output))
            # Wait here: Python 3.10's marshal would turn a KeyboardInterrupt into an EOFError.
            self._replies.peek()
            reply = marshal.load(self._replies)
        except (EOFError, BrokenPipeError):
            raise OSError(f"the process that watched {self._command[0]} was killed") from None
        if isinstance(reply, int):
            raise OSError(reply, f"cannot be run: {os.strerror(reply)}", self._command[0])
        limit_passed, exit_status, seconds, peak = reply
        status, message, errors = Status[limit_passed or "AC"], "", ""
        if limit_passed or exit_status:
            errors = _unix_lines(_read_ends(stderr)).decode(errors="replace")
            if not limit_passed:
                status = Status.MLE if _OUT_OF_MEMORY.search(errors) else Status.RE
            message = _excess(status, limits) if limit_passed else _ending(exit_status)
        output = stdout.read_bytes() if status is Status.AC else _read_ends(stdout)
        return Run(status, seconds, peak / MIB, _unix_lines(output), errors, message)

    def close(self) -> None:
        # A forked copy of this process may hold the pipe open, so closing it is not enough.
        with suppress(OSError, ValueError), self._requests:
            self._send(None)
        self._supervisor.wait()
        self._replies.close()

    def _send(self, request: tuple[list[str], float, int, int] | None) -> None:
        self._requests.write(marshal.dumps(request))
        self._requests.flush()


class FunctionRunner:
    """Calls a function on a thread of its own, so that one that hangs can be left behind."""

    def __init__(self, function: Callable[[str], object]) -> None:
        self._function = function

    def run(self, text: str, limits: Limits) -> Run:
        runs: list[Run] = []
        thread = threading.Thread(target=lambda: runs.append(self._call(text)), daemon=True)
        started = time.perf_counter()
        try:
            thread.start()
            thread.join(min(limits.seconds, threading.TIMEOUT_MAX))
            finished = runs.copy()
        finally:
            if thread.ident and not runs:
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))
        if finished and finished[0].seconds <= limits.seconds:
            return finished[0]
        return Run(Status.TLE, time.perf_counter() - started, message=_excess(Status.TLE, limits))

    def close(self) -> None:
        pass

    def _call(self, text: str) -> Run:
        started = time.perf_counter()
        try:
            answer = self._function(text)
        except BaseException as error:
            seconds = time.perf_counter() - started
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            errors = "".join(traceback.format_exception(type(error), error, own_frames))
            status = Status.MLE if isinstance(error, MemoryError) else Status.RE
            return Run(status, seconds, errors=errors, message=f"raised {type(error).__name__}")
        seconds = time.perf_counter() - started
        if isinstance(answer, str):
            return Run(Status.AC, seconds, output=answer.encode(errors="backslashreplace"))
        message = f"returned {type(answer).__name__}, not the output as a str"
        return Run(Status.RE, seconds, message=message)


def _unix_lines(data: bytes) -> bytes:
    """Undo what text mode does to a program's line ends on Windows."""
    return data.replace(os.linesep.encode(), b"\n")


def _read_ends(path: Path) -> bytes:
    """Read a file, but of a long one only the start and the end."""
    with path.open("rb") as file:
        start = file.read(_KEPT_BYTES)
        if os.fstat(file.fileno()).st_size <= 2 * _KEPT_BYTES:
            return start + file.read(_KEPT_BYTES)
        file.seek(-_KEPT_BYTES, os.SEEK_END)
        return start + b"\n...\n" + file.read(_KEPT_BYTES)


def _excess(status: Status, limits: Limits) -> str:
    return {
        Status.TLE: f"ran for over {limits.seconds:g} s",
        Status.MLE: f"used over {limits.memory} MiB",
        Status.OLE: f"printed over {limits.output // MIB} MiB",
    }[status]


def _ending(exit_status: int) -> str:
    if exit_status > 0:
        return f"exit status {exit_status}"
    return f"signal {-exit_status} ({signal.strsignal(-exit_status)})"
