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
# Work and sleep together may take this many time limits. Waiting for a core is neither.
LIMITS_WITH_SLEEP = 3
# A late look finds a program asleep now, which says little about the whole time since the last.
LONGEST_TICK_SECONDS = 0.1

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
    _ACCOUNTING = 1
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

        def start(
            self,
            command: list[str],
            streams: list[int],
            variables: dict[str, str],
            folder: str | None,
            memory: int,
        ) -> None:
            self.seconds = 0.0
            self.process = subprocess.Popen(
                command,
                stdin=streams[0],
                stdout=streams[1],
                stderr=streams[2],
                cwd=folder,
                env={**os.environ, **variables},
                creationflags=_CREATE_SUSPENDED,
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

        def look(self) -> tuple[float, int, bool]:
            limits = _JobLimits()
            times = (ctypes.c_int64 * 6)()
            for kind, answer in ((_EXTENDED_LIMITS, limits), (_ACCOUNTING, times)):
                _kernel.QueryInformationJobObject(
                    self.job, kind, ctypes.byref(answer), ctypes.sizeof(answer), None
                )
            before = self.seconds
            self.seconds = (times[0] + times[1]) / 1e7
            return self.seconds, int(limits.peak), self.seconds == before

        def finish(self) -> tuple[int, float, int]:
            seconds, peak, _ = self.look()
            _kernel.CloseHandle(self.job)
            self.process.kill()
            return self.process.wait(), seconds, peak

        def fault(self, status: int, written: int) -> str:
            return ""

else:
    import resource
    import select

    _PR_SET_CHILD_SUBREAPER = 36
    _MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
    # With this much to spare, endless recursion always meets the memory limit first.
    _SPARE_STACK = 8 * 2**20

    class System:
        """Runs one program at a time, in a process group. On Linux it also adopts strays."""

        def __init__(self) -> None:
            self.children_file = f"/proc/self/task/{os.getpid()}/children"
            self.adopts = os.path.exists(self.children_file)
            if self.adopts:
                ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            self.environment = dict(os.environ)
            self.kills_for_memory = _kills_for_memory()
            self.signalled, wake = os.pipe()
            os.set_blocking(wake, False)
            signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
            signal.signal(signal.SIGCHLD, lambda *_: None)

        def start(
            self,
            command: list[str],
            streams: list[int],
            variables: dict[str, str],
            folder: str | None,
            memory: int,
        ) -> None:
            """Start a program on three open files, with a stack that may grow to `memory`."""
            self.status: int | None = None
            self.seconds = 0.0
            self.peak = 0
            if folder:
                os.chdir(folder)
            _allow_stack(memory + _SPARE_STACK)
            self.pid = self.spawn(command, streams, {**self.environment, **variables})

        def spawn(self, command: list[str], streams: list[int], environment: dict[str, str]) -> int:
            """Return the id of a new process that leads a group of its own."""
            return os.posix_spawn(
                command[0],
                command,
                environment,
                file_actions=[(os.POSIX_SPAWN_DUP2, fd, n) for n, fd in enumerate(streams)],
                setpgroup=0,
                setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
            )

        def ends_within(self, seconds: float) -> bool:
            """Wait for the program's first process. Raise EOFError if the caller gives up."""
            deadline = time.monotonic() + seconds
            while not self._reap(self.pid, os.WNOHANG):
                left = deadline - time.monotonic()
                if left <= 0:
                    return False
                ready = select.select([0, self.signalled], [], [], left)[0]
                if 0 in ready:
                    raise EOFError
                if ready:
                    os.read(self.signalled, 4096)
            return True

        def look(self) -> tuple[float, int, bool]:
            """The CPU seconds of all the program's processes, their bytes, and if all sleep."""
            if not self.adopts:
                return look_at_group(self.pid)
            roots = _numbers(self.children_file)
            family = Family(roots)
            held = family.memory()
            # Processes are read one by one, so one that starts meanwhile can count pages twice.
            if len(family.processes) > 1:
                held = min(held, Family(roots).memory())
            return family.seconds(), held, are_asleep(list(family.states.values()))

        def finish(self) -> tuple[int, float, int]:
            """End every process of the program; return its exit status, CPU seconds and peak."""
            _kill(-self.pid)
            while self.status is None:
                _kill(self.pid)
                self._reap(self.pid, 0)
            try:
                while self.adopts:
                    # Each stray that dies leaves its own children to this process.
                    if not self._reap(-1, os.WNOHANG):
                        for pid in _numbers(self.children_file):
                            _kill(pid)
                        time.sleep(0.001)
            except ChildProcessError:
                pass
            return self.status, self.seconds, self.peak

        def fault(self, status: int, written: int) -> str:
            """How the machine spoiled a run whose longest file has `written` bytes, if it did."""
            if 0 <= resource.getrlimit(resource.RLIMIT_FSIZE)[0] <= written:
                return "its output reached this shell's limit on the size of files (ulimit -f)"
            if status == -signal.SIGXCPU and resource.getrlimit(resource.RLIMIT_CPU)[0] >= 0:
                return "it reached this shell's limit on CPU time (ulimit -t)"
            if status == -signal.SIGKILL and _kills_for_memory() != self.kills_for_memory:
                self.kills_for_memory = _kills_for_memory()
                return "the machine ran out of memory, and killed it"
            return ""

        def _reap(self, wanted: int, options: int) -> bool:
            pid, status, usage = os.wait4(wanted, options)
            if pid:
                self.seconds += usage.ru_utime + usage.ru_stime
                self.peak = max(self.peak, usage.ru_maxrss * _MAXRSS_UNIT)
            if pid == self.pid:
                self.status = os.waitstatus_to_exitcode(status)
            return pid != 0

    class Process:
        """What Linux says of a process or a thread; all zero if it has just ended."""

        def __init__(self, path: str) -> None:
            fields = _read(f"/proc/{path}/stat").rpartition(b")")[2].split() or [b"0"] * 22
            self.state = fields[0]
            self.parent = int(fields[1])
            # Its own time, and that of the children that it has waited for.
            self.seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            self.mapped = int(fields[20])
            self.resident = int(fields[21]) * resource.getpagesize()

    class Family:
        """Some processes and all their descendants, with the state of each thread by its id."""

        def __init__(self, roots: list[int]) -> None:
            self.processes: dict[int, Process] = {}
            self.states: dict[int, bytes] = {}
            found = list(roots)
            for pid in found:
                # A parent is read before its children, so none that it waits for counts twice.
                self.processes[pid] = Process(str(pid))
                try:
                    threads = os.listdir(f"/proc/{pid}/task")
                except OSError:
                    continue
                for thread in threads:
                    self.states[int(thread)] = Process(f"{pid}/task/{thread}").state
                    found += _numbers(f"/proc/{pid}/task/{thread}/children")

        def seconds(self) -> float:
            return sum(each.seconds for each in self.processes.values())

        def memory(self) -> int:
            """The resident bytes, in which a page that several processes share counts once."""
            largest = max((each.resident for each in self.processes.values()), default=0)
            if len(self.processes) < 2:
                return largest
            shares = {pid: _field(f"/proc/{pid}/smaps_rollup", b"Pss:") for pid in self.processes}
            after = {pid: Process(str(pid)) for pid in self.processes}
            kibibytes = 0
            for pid, process in after.items():
                # One that has let go of its pages meanwhile has left its share to the others.
                has_let_go = process.resident < self.processes[pid].resident
                parent = after.get(process.parent)
                is_borrower = parent and self._is_borrower(process, parent)
                if not (has_let_go or is_borrower):
                    kibibytes += shares[pid]
            return max(largest, 1024 * kibibytes)

        def _is_borrower(self, child: Process, parent: Process) -> bool:
            """Whether a child is between vfork and exec, and has no memory but its parent's."""
            if (child.mapped, child.resident) != (parent.mapped, parent.resident):
                return False
            # A forked child can be of that size too, but it goes on to work or to sleep,
            # and no thread is held in state D until it is done.
            is_starting = not child.seconds and child.state != b"S"
            return is_starting or b"D" in self.states.values()

    def are_asleep(states: list[bytes]) -> bool:
        """Whether some threads sleep or are stopped, and none waits for a core or a disk."""
        return not {b"R", b"D", b"U"} & {*states} and bool({b"S", b"I", b"T", b"t"} & {*states})

    def look_at_group(group: int) -> tuple[float, int, bool]:
        """`System.look` without /proc. What is shared is unknown, so the largest process counts."""
        import subprocess

        columns = ("-o", "pgid=", "-o", "time=", "-o", "rss=", "-o", "state=")
        seconds = 0.0
        largest = 0
        states = []
        # The user's PATH may lack it, and the user's locale may put commas in its times.
        plain = {"PATH": f"{os.defpath}:{os.environ.get('PATH', '')}", "LC_ALL": "C"}
        try:
            rows = subprocess.check_output(["ps", "-A", *columns], env=plain).splitlines()
        except (OSError, subprocess.CalledProcessError) as error:
            raise OSError(f"ps, which watches programs on this system, failed: {error}") from None
        for row in rows:
            pgid, used, kibibytes, state = row.split()
            if int(pgid) == group:
                parts = reversed(used.replace(b"-", b":").split(b":"))
                units = zip(parts, (1, 60, 3600, 86400), strict=False)
                seconds += sum(float(part) * unit for part, unit in units)
                largest = max(largest, 1024 * int(kibibytes))
                states.append(state[:1])
        return seconds, largest, are_asleep(states)

    def _allow_stack(size: int) -> None:
        # Each new thread reserves a stack of this size too, which the machine must be able to give.
        size = min(size, os.sysconf("SC_PHYS_PAGES") // 2 * resource.getpagesize())
        space, _ = resource.getrlimit(resource.RLIMIT_AS)
        if space >= 0:
            size = min(size, space // 8)
        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        try:
            resource.setrlimit(resource.RLIMIT_STACK, (size if most < 0 else min(size, most), most))
        except ValueError:
            return  # Some releases of macOS refuse any change.

    def _kills_for_memory() -> int:
        return _field("/proc/vmstat", b"\noom_kill ")

    def _field(path: str, label: bytes) -> int:
        return sum(map(int, _read(path).partition(label)[2].split(maxsplit=1)[:1]))

    def _numbers(path: str) -> list[int]:
        return [int(word) for word in _read(path).split()]

    def _read(path: str) -> bytes:
        """A file of /proc; nothing if its process has just ended."""
        try:
            with open(path, "rb", buffering=0) as file:
                return file.read()
        except OSError:
            return b""

    def _kill(pid: int) -> None:
        try:
            os.kill(pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            return  # It has ended, or is no longer ours.


def is_late(limit: float, seconds: float, asleep: float, clock: float) -> bool:
    """Whether a run is over its time limit. Raise TimeoutError if the machine never lets it run."""
    if seconds > limit or seconds + asleep > LIMITS_WITH_SLEEP * limit:
        return True
    if clock > 120 + 200 * limit:
        raise TimeoutError(
            f"the machine is too busy: it gave {seconds:.2f} s of CPU time in {clock:.0f} s"
        )
    return False


def watch(
    system: System, outputs: list[str], limit: float, memory: int, output: int, started: float
) -> tuple[str, int, float, float, float, int] | str:
    """See a started program to its end. `outputs` are the paths of the files that it writes.

    Returns:
        The verdict of a limit that was passed or "", the exit status, the seconds of CPU time, of
        sleep and on the clock, and the peak in bytes. Or else a fault of the machine, in words.
    """

    def sizes() -> list[int]:
        return [_size(path) for path in outputs]

    def limit_passed() -> str:
        if peak > memory:
            return "MLE"
        if sum(sizes()) > output:
            return "OLE"
        return "TLE" if is_late(limit, seconds, asleep, clock) else ""

    seconds = 0.0
    asleep = 0.0
    clock = 0.0
    peak = 0
    was_stopped = False
    try:
        while not system.ends_within(TICK_SECONDS):
            before = clock
            clock = time.perf_counter() - started
            used, held, is_asleep = system.look()
            seconds = max(seconds, used)
            peak = max(peak, held)
            if is_asleep:
                asleep += min(clock - before, LONGEST_TICK_SECONDS)
            was_stopped = bool(limit_passed())
            if was_stopped:
                break
        clock = time.perf_counter() - started
    finally:
        status, used, held = system.finish()
    seconds = max(seconds, used)
    peak = max(peak, held)
    verdict = limit_passed()
    fault = ""
    if verdict not in ("MLE", "OLE"):
        fault = system.fault(0 if was_stopped else status, max(sizes()))
    return fault or (verdict, status, seconds, asleep, clock, peak)


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0


def serve(paths: list[str], system: System) -> None:
    """Answer requests until one is None. A program that cannot start gets an errno for a reply."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(1))
    for request in iter(lambda: marshal.load(sys.stdin.buffer), None):
        command, variables, folder, named_outputs, limit, memory, output = request
        streams: list[int] = []
        reply: object
        try:
            streams.append(os.open(paths[0], os.O_RDONLY))
            streams += (os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC) for path in paths[1:])
            started = time.perf_counter()
            system.start(command, streams, variables, folder, memory)
            reply = watch(system, [*paths[1:], *named_outputs], limit, memory, output, started)
        except OSError as error:
            reply = error.errno or str(error)
        for stream in streams:
            os.close(stream)
        sys.stdout.buffer.write(marshal.dumps(reply))
        sys.stdout.buffer.flush()


def main(system: System) -> None:
    """Serve the process that started this script."""
    try:
        serve(sys.argv[1:], system)
    except (EOFError, BrokenPipeError):
        os._exit(1)  # The caller is gone, and a flush on the way out would fail aloud.


if __name__ == "__main__":
    main(System())
