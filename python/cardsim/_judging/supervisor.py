"""A small process that runs programs under limits. All code for one operating system is here.

It is a process of its own for three reasons. Linux counts a parent's peak memory towards its
child's, so the parent must be small. It can adopt the orphans of a program without touching the
caller's children. And it outlives a caller that is killed, to end the program.

It runs as a script, without cardsim. Requests and replies are marshalled on its standard input and
output; the program's own streams are the files named by its three arguments.
"""

from __future__ import annotations

import ctypes
import marshal
import os
import signal
import sys
import time

TICK_SECONDS = 0.01

if sys.platform == "win32":
    import _winapi
    import msvcrt
    import subprocess
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = HANDLE
    _NO_ERROR_DIALOGS = 0x8003
    _CREATE_SUSPENDED = 0x4
    _KILL_ON_JOB_CLOSE = 0x2000
    _QUOTA_AND_TERMINATE = 0x0101
    _SUSPEND_RESUME = 0x0800
    _EXTENDED_LIMITS = 9

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with names for the two fields in use."""

        _fields_ = (
            ("_times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("_basic", ctypes.c_size_t * 4),
            ("_classes", ctypes.c_uint32 * 2),
            ("_io", ctypes.c_uint64 * 6),
            ("_memory", ctypes.c_size_t * 3),
            ("peak", ctypes.c_size_t),
        )

    class System:
        """Runs one program at a time, in a job object that holds all its processes."""

        def __init__(self) -> None:
            _kernel.SetErrorMode(_NO_ERROR_DIALOGS)

        def start(self, command: list[str], streams: list[int]) -> None:
            stdin, stdout, stderr = streams
            self.process = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, creationflags=_CREATE_SUSPENDED
            )
            self.job = HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            _kernel.SetInformationJobObject(
                self.job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            access = _QUOTA_AND_TERMINATE | _SUSPEND_RESUME
            handle = _winapi.OpenProcess(access, False, self.process.pid)
            _kernel.AssignProcessToJobObject(self.job, HANDLE(handle))
            ctypes.WinDLL("ntdll").NtResumeProcess(HANDLE(handle))
            _winapi.CloseHandle(handle)

        def ends_within(self, seconds: float) -> bool:
            try:
                self.process.wait(seconds)
            except subprocess.TimeoutExpired:
                if _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0]:
                    raise EOFError from None
                return False
            return True

        def memory(self) -> int:
            limits = _JobLimits()
            _kernel.QueryInformationJobObject(
                self.job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits), None
            )
            return int(limits.peak)

        def finish(self) -> tuple[int, int]:
            peak = self.memory()
            _kernel.CloseHandle(self.job)
            self.process.kill()
            return self.process.wait(), peak

else:
    import resource
    import select

    _PR_SET_CHILD_SUBREAPER = 36
    _MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024

    class System:
        """Runs one program at a time, in a process group. On Linux it also adopts strays."""

        def __init__(self) -> None:
            self.adopts = os.path.exists(f"/proc/self/task/{os.getpid()}/children")
            if self.adopts:
                ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            self.environment = dict(os.environb)
            self.signalled, wake = os.pipe()
            os.set_blocking(wake, False)
            signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
            signal.signal(signal.SIGCHLD, lambda *_: None)

        def start(self, command: list[str], streams: list[int]) -> None:
            """Start a program on three open files."""
            self.ending: tuple[int, int] | None = None
            self.pid = os.posix_spawn(
                command[0],
                command,
                self.environment,
                file_actions=[(os.POSIX_SPAWN_DUP2, fd, n) for n, fd in enumerate(streams)],
                setpgroup=0,
                setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
            )

        def ends_within(self, seconds: float) -> bool:
            """Wait for the program's first process. Raise EOFError if the caller gives up."""
            deadline = time.monotonic() + seconds
            while not self._reap(os.WNOHANG):
                left = deadline - time.monotonic()
                if left <= 0:
                    return False
                ready = select.select([0, self.signalled], [], [], left)[0]
                if 0 in ready:
                    raise EOFError
                if ready:
                    os.read(self.signalled, 4096)
            return True

        def memory(self) -> int:
            """The bytes that all the program's processes hold now."""
            return tree_memory(os.getpid()) if self.adopts else group_memory(self.pid)

        def finish(self) -> tuple[int, int]:
            """End every process of the program; return its exit status and peak memory."""
            _kill(-self.pid)
            while self.ending is None:
                _kill(self.pid)
                self._reap(0)
            try:
                while self.adopts:
                    # Each stray that dies leaves its own children to this process.
                    if not os.waitpid(-1, os.WNOHANG)[0]:
                        for pid in _children(os.getpid()):
                            _kill(pid)
                        time.sleep(0.001)
            except ChildProcessError:
                pass
            return self.ending

        def _reap(self, options: int) -> bool:
            pid, status, usage = os.wait4(self.pid, options)
            if pid:
                self.ending = os.waitstatus_to_exitcode(status), usage.ru_maxrss * _MAXRSS_UNIT
            return pid != 0

    def tree_memory(root: int) -> int:
        pages = 0
        family = _children(root)
        for pid in family:
            family += _children(pid)
            pages += sum(_numbers(f"/proc/{pid}/statm")[1:2])
        return pages * resource.getpagesize()

    def group_memory(group: int) -> int:
        import subprocess

        table = subprocess.check_output(["ps", "-A", "-o", "pgid=", "-o", "rss="])
        rows = map(bytes.split, table.splitlines())
        return 1024 * sum(int(kibibytes) for pgid, kibibytes in rows if int(pgid) == group)

    def _children(pid: int) -> list[int]:
        try:
            tasks = os.listdir(f"/proc/{pid}/task")
        except OSError:
            return []
        return [child for task in tasks for child in _numbers(f"/proc/{pid}/task/{task}/children")]

    def _numbers(path: str) -> list[int]:
        """The numbers in a file of /proc; none if its process has just ended."""
        try:
            with open(path, "rb", buffering=0) as file:
                return [int(word) for word in file.read().split()]
        except OSError:
            return []

    def _kill(pid: int) -> None:
        try:  # noqa: SIM105 (importing contextlib would make this process larger)
            os.kill(pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass


def run(
    system: System, streams: list[int], command: list[str], seconds: float, memory: int, output: int
) -> tuple[str, int, float, int]:
    """Return the verdict of a limit that was passed or "", the exit status, seconds and bytes."""

    def limit_passed() -> str:
        if peak > memory:
            return "MLE"
        if sum(os.fstat(stream).st_size for stream in streams[1:]) > output:
            return "OLE"
        return "TLE" if elapsed > seconds else ""

    peak = 0
    started = time.perf_counter()
    system.start(command, streams)
    try:
        while True:
            ended = system.ends_within(TICK_SECONDS)
            elapsed = time.perf_counter() - started
            if ended:
                break
            peak = max(peak, system.memory())
            if limit_passed():
                break
    finally:
        status, final_peak = system.finish()
    peak = max(peak, final_peak)
    return limit_passed(), status, elapsed, peak


def serve(paths: list[str]) -> None:
    """Answer requests until one is None. A program that cannot start gets an errno for a reply."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(1))
    system = System()
    while request := marshal.load(sys.stdin.buffer):
        streams = [os.open(paths[0], os.O_RDONLY)]
        streams += (os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC) for path in paths[1:])
        try:
            reply: tuple[str, int, float, int] | int | None = run(system, streams, *request)
        except OSError as error:
            reply = error.errno
        for stream in streams:
            os.close(stream)
        sys.stdout.buffer.write(marshal.dumps(reply))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        serve(sys.argv[1:])
    except (EOFError, BrokenPipeError):
        os._exit(1)  # The caller is gone, and a flush on the way out would fail aloud.
