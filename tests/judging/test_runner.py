"""The runner: limits, verdicts, and the faults that other tools' runners have."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import cardsim
from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.options import Options
from cardsim._contest.run import supervisor
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import MIB, Limits, Runner, Status
from support import linux, metered, wait_until

ROOMY = Limits(seconds=60, memory=256)
SMALL_DISK = 'mount -t tmpfs -o size=256k none "$TMPDIR"'

# Starts a child, and a grandchild that leaves the session and is orphaned. All three then sleep.
FAMILY = """
import os, sys, time
def announce():
    open(os.path.join(sys.argv[1], str(os.getpid())), "w").close()
announce()
if os.fork() == 0:
    announce()
    if os.fork() == 0:
        os.setsid()
        if os.fork():
            os._exit(0)
        announce()
    time.sleep(100)
while len(os.listdir(sys.argv[1])) < 3:
    time.sleep(0.01)
time.sleep(float(sys.argv[2]))
"""


def each(work, jobs, program, threads):
    with program.built(ROOMY):
        referee = Referee.of(cardsim.problem("war"), Options(threads=threads))
        return list(referee.each(work, jobs, program))


def python(code, *arguments):
    return [sys.executable, "-I", "-S", "-c", code, *map(str, arguments)]


@pytest.fixture
def run(tmp_path):
    def run(command, text="", limits=ROOMY):
        with closing(Runner(command, tmp_path)) as runner:
            return runner.run(text, limits)

    return run


@pytest.fixture
def family(tmp_path):
    folder = tmp_path / "pids"
    folder.mkdir()
    return folder


def alive(family):
    pids = os.listdir(family)
    assert len(pids) == 3
    return [pid for pid in pids if Path("/proc", pid).exists()]


def test_input_without_a_final_newline_reaches_its_end(run):
    assert run(python("print(repr(open(0).read()))"), "1 2").output == b"'1 2'\n"


def test_a_program_may_ignore_a_large_input_and_print_a_lot(run):
    done = run(python("print('x' * 3_000_000)"), "y" * 3_000_000)
    assert (done.status, len(done.output)) == (Status.AC, 3_000_001)


def test_output_is_bytes(run):
    done = run(python(r"import sys; sys.stdout.buffer.write(b'\xff\0\r')"))
    assert (done.status, done.output) == (Status.AC, b"\xff\0\r")


def test_input_reaches_the_program_unchanged(run):
    assert run(python("print(open(0, 'rb').read())"), "a\nb\n").output == b"b'a\\nb\\n'\n"


def test_one_run_leaves_nothing_for_the_next(tmp_path):
    with closing(Runner(python("print(open(0).read())"), tmp_path)) as runner:
        assert [runner.run(text, ROOMY).output for text in ("long", "")] == [b"long\n", b"\n"]


def test_arguments_meet_no_shell(run):
    word = "a b; $(echo c) * 'é"
    assert run(python("import sys; print(ascii(sys.argv[1]))", word)).output.strip() == (
        ascii(word).encode()
    )


def test_an_exit_status_is_a_runtime_error_with_the_errors_kept(run):
    done = run(python(r"import os; os.write(2, b'oh \xff'); os._exit(3)"))
    assert (done.status, done.message, done.errors) == (Status.RE, "exit status 3", "oh \ufffd")


@linux
def test_a_signal_is_named(run):
    done = run(python("import os; os.kill(os.getpid(), 11)"))
    assert (done.status, done.message) == (Status.RE, "signal 11 (Segmentation fault)")


@pytest.mark.parametrize(
    "code", ["while True: pass", "import os, time; os.close(1); os.close(2); time.sleep(100)"]
)
def test_a_fractional_time_limit(run, code):
    done = run(python(code), limits=Limits(0.15, 256))
    assert (done.status, done.message) == (Status.TLE, "ran for over 0.15 s")
    assert 0.15 < done.seconds + done.asleep < 4 * 0.15


@linux
@pytest.mark.slow
def test_waiting_for_a_core_is_not_held_against_a_program(tmp_path):
    core = min(os.sched_getaffinity(0))
    code = f"import os, time; os.sched_setaffinity(0, [{core}])\nwhile time.process_time() < .15: 0"
    program = Program("crowded", words=python(code))
    runs = each(lambda _: program.run("", Limits(0.2, 256)), range(10), program, 10)
    assert {run.status for run in runs} == {Status.AC}
    assert max(run.clock for run in runs) > supervisor.LIMITS_WITH_SLEEP * 0.2


@linux
@pytest.mark.parametrize(
    "code",
    [
        "os.fork(); os.fork()\nwhile time.process_time() < .1: 0\ntime.sleep(100)",
        "while 1: os.wait() if os.fork() else (sum(range(10**5)), os._exit(0))",
    ],
    ids=["at once", "in turn"],
)
def test_the_work_of_children_counts(run, code):
    done = run(python(f"import os, time\n{code}"), limits=Limits(0.3, 256))
    assert (done.status, done.seconds > 0.3) == (Status.TLE, True)


@linux
def test_a_stopped_program_does_not_hang_the_judge(run):
    code = "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)"
    assert run(python(code), limits=Limits(0.1, 256)).status is Status.TLE


def test_a_machine_that_never_runs_a_program_gives_no_verdict():
    assert not supervisor.is_late(1, 0.5, 0, 100)
    with pytest.raises(TimeoutError, match="too busy"):
        supervisor.is_late(1, 0.5, 0, 1000)


@pytest.mark.parametrize("stream", [1, 2])
def test_endless_output_is_stopped_and_not_kept(run, stream):
    endless = python(f"import os\nwhile True: os.write({stream}, b'x' * 9999)")
    done = run(endless, limits=Limits(60, 256, output=MIB))
    assert done.status is Status.OLE
    assert len(done.output) + len(done.errors) < MIB / 4


@pytest.mark.parametrize(
    "code",
    [
        "import time; kept = [b'x' * 10**6 for _ in range(500)]; time.sleep(100)",
        "b'x' * 70 * 2**20",
        "b'x' * 2**60",
    ],
    ids=["growing", "briefly", "refused outright"],
)
@metered
def test_too_much_memory_is_not_a_runtime_error(run, code):
    assert run(python(code), limits=Limits(60, 64)).status is Status.MLE


@linux
def test_memory_is_summed_over_processes(run):
    code = "import os, time; os.fork(); os.fork(); kept = b'x' * 30 * 2**20; time.sleep(100)"
    assert run(python(code), limits=Limits(60, 100)).status is Status.MLE


@linux
@pytest.mark.parametrize("then", ["time.sleep(100)", "while True: pass"])
def test_a_forked_child_of_its_parents_very_size_counts(monkeypatch, then):
    class OfOneSize(supervisor.Process):
        def __init__(self, path):
            super().__init__(path)
            self.mapped = self.resident = MIB

    monkeypatch.setattr(supervisor, "Process", OfOneSize)
    code = f"import os, time; os.fork(); kept = b'x' * 30 * 2**20\n{then}"
    with subprocess.Popen(python(code), start_new_session=True) as process:
        try:
            wait_until(lambda: supervisor.Family([process.pid]).memory() > 60 * MIB)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@linux
@pytest.mark.parametrize(
    "children",
    [
        "for _ in range(8): os.fork() or (time.sleep(0.1), os._exit(0))\ntime.sleep(0.2)",
        "for _ in range(100): os.waitpid(os.posix_spawn('/bin/true', ['true'], {}), 0)",
        "os.mkfifo('pipe'); os.system('sleep 0.3 && echo > pipe &')\n"
        "opening = (os.POSIX_SPAWN_OPEN, 0, 'pipe', os.O_RDONLY, 0)\n"
        "os.waitpid(os.posix_spawn('/bin/true', ['true'], {}, file_actions=[opening]), 0)",
    ],
    ids=["fork", "vfork", "vfork that sleeps"],
)
def test_memory_that_processes_share_counts_once(run, children, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run(python(f"import os, time; kept = b'x' * 50 * 2**20\n{children}"))
    assert done.status is Status.AC
    assert 50 < done.memory < 80


@linux
def test_memory_that_is_only_reserved_does_not_count(run):
    assert run(python("import mmap; mmap.mmap(-1, 2**30)")).status is Status.AC


@metered
def test_peak_memory_is_the_programs_and_not_its_callers(run):
    ballast = b"x" * 200 * MIB
    assert run(python("pass")).memory < 16 < len(ballast) / MIB
    assert 50 < run(python("b'x' * 50 * 2**20")).memory < 66


@linux
def test_the_way_to_measure_memory_without_proc():
    code = "kept = b'x' * 50 * 2**20; print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(python(code), start_new_session=True, **pipes) as process:
        process.stdout.readline()
        assert 50 < supervisor.look_at_group(process.pid)[1] / MIB < 66
        process.communicate(b"\n")


@pytest.mark.slow
@linux
@pytest.mark.parametrize(("sleep", "limit", "status"), [(100, 1, "TLE"), (0, 60, "AC")])
def test_no_process_outlives_a_run(tmp_path, family, sleep, limit, status):
    with closing(Runner(python(FAMILY, family, sleep), tmp_path)) as runner:
        assert runner.run("", Limits(limit, 256)).status is Status[status]
        assert not alive(family)


@pytest.mark.slow
@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("command", ["judge", "stress"])
def test_no_process_outlives_cardsim(tmp_path, family, command, name):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    options = [command, "war", "--threads=1", "--time-limit=100", "--"]
    with subprocess.Popen(
        [sys.executable, "-m", "cardsim", *options, *python(FAMILY, family, 100)],
        env={**os.environ, "TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: len(os.listdir(family)) == 3)
        process.send_signal(signal.Signals[name])
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert not alive(family)
    if name != "SIGKILL":
        assert process.returncode == 128 + signal.Signals[name]
        assert not os.listdir(scratch)


@linux
def test_an_interruption_breaks_off_the_runs_of_other_threads(tmp_path, family):
    program = Program("family", words=python(FAMILY, family, 100))

    def work(job):
        if job == 0:
            wait_until(lambda: len(os.listdir(family)) == 3)
            raise KeyboardInterrupt
        program.run("", Limits(100, 256))

    with pytest.raises(KeyboardInterrupt):
        each(work, range(2), program, 2)
    assert not alive(family)


def test_an_error_on_another_thread_is_not_lost():
    def work(job):
        if job == 5:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        each(work, range(10**12), Program("idle", words=python("")), 2)


def test_a_file_that_is_no_program_is_the_callers_error(run, tmp_path):
    path = tmp_path / "notes.exe"
    path.write_bytes(b"hello")
    path.chmod(0o755)
    with pytest.raises(OSError, match=r"cannot be run.*notes"):
        run([str(path)])


def test_named_files_are_in_a_new_folder_for_each_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "import os; s = str((os.listdir(), open('a').read(), open(0).read()))\n"
    code += "print('ignored'); open('b', 'w').write(s); open('litter', 'w')"
    with closing(Runner(python(code), tmp_path)) as runner:
        outputs = [runner.run(text, Limits(60, 256, files=("a", "b"))).output for text in "12"]
    assert outputs == [b"(['a'], '1', '')", b"(['a'], '2', '')"]
    assert not [*tmp_path.rglob("litter")]


def test_a_named_file_has_the_limit_on_output(tmp_path):
    endless = python("f = open('b', 'w')\nwhile True: f.write('x' * 9999)")
    with closing(Runner(endless, tmp_path)) as runner:
        assert runner.run("", Limits(60, 256, MIB, ("a", "b"))).status is Status.OLE


def test_variables_last_for_one_run(tmp_path):
    with closing(Runner(python("import os; print(os.getenv('N'))"), tmp_path)) as runner:
        runs = [runner.run("", ROOMY, {"N": "7"}), runner.run("", ROOMY)]
    assert [run.output for run in runs] == [b"7\n", b"None\n"]


@linux
@pytest.mark.parametrize(
    ("setup", "then", "cause"),
    [
        (SMALL_DISK, "true", "No space left"),
        (SMALL_DISK, "truncate -s 4096 /dev/stdout", "No space left"),
        ("ulimit -f 100", "true", "ulimit -f"),
    ],
)
def test_output_that_the_machine_refuses_is_an_error_and_no_verdict(tmp_path, setup, then, cause):
    own_mounts = ["unshare", "--map-root-user", "--mount"] if "mount" in setup else []
    if subprocess.run(["env", *own_mounts, "true"], check=False).returncode:
        pytest.skip("this machine allows no private mounts")
    careless = ["sh", "-c", f"trap '' XFSZ; head -c 1000000 /dev/zero; {then}"]
    command = [sys.executable, "-m", "cardsim", "stress", "war", "--", *careless]
    done = subprocess.run(
        [*own_mounts, "sh", "-c", f'{setup} && exec "$@"', "-", *command],
        env={**os.environ, "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


@linux
def test_memory_that_the_shell_refuses_is_an_error_and_no_verdict():
    options = ["stress", "war", "--threads=1", "--memory-limit=4096", "--"]
    command = [sys.executable, "-m", "cardsim", *options, *python("b'x' * 2**31")]
    shell = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "-"]
    done = subprocess.run([*shell, *command], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, "ulimit -v" in done.stderr) == (1, "", True)
