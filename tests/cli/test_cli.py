"""The command line: its output, its exit statuses, and what can go wrong around it."""

import io
import random
import signal
import subprocess
import sys

import pytest

import cardsim
from cardsim._cli import main
from support import cardsim_command, posix

COMMAND = [sys.executable, "-m", "cardsim"]
LONGEST = "JJ7TQ7A9QJ9KA88A KAKQ79TKJ7T98QT8"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Like `cardsim_command`, but quicker: in this process, and in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("problem", cardsim.problems(), ids=lambda problem: problem.name)
def test_each_problem_is_listed_and_solved_from_a_file_or_standard_input(problem, run, tmp_path):
    text = problem.samples[0]
    (tmp_path / "1.in").write_bytes(text.encode("utf-16"))
    for line in ("", "-", "1.in"):
        assert run(f"solve {problem.name} {line}", text) == (0, problem.solve(text), "")
    assert problem.title in run("problems")[1]


def test_as_a_program():
    assert cardsim_command("solve", "war", stdin="A K\r\n") == (0, "A wins\n", "")
    assert cardsim_command("solve", "war", stdin="A")[:2] == (1, "")


@pytest.mark.parametrize(
    ("line", "stdin", "answer"),
    [
        ("solve WAR --cutoff 2308", LONGEST, "play forever\n"),
        ("solve --cutoff 4096 war -", LONGEST, "B wins\n"),
        ("solve hearthstone --lenient", "1\nsummon 4 1 2\n", "0\n30\n1 2\n30\n0\n"),
        ("--version", "", f"cardsim {cardsim.__version__}\n"),
    ],
)
def test_options(line, stdin, answer, run):
    assert run(line, stdin) == (0, answer, "")


@pytest.mark.parametrize(
    ("line", "stdin", "status", "message"),
    [
        ("solve war", "AK QJ\nAX", 1, "cardsim: line 2, column 2: unknown card 'X'"),
        ("solve war --budget 100", LONGEST, 1, "undecided"),
        ("solve war missing.in", "", 1, "missing.in: No such file"),
        ("solve war .", "", 1, "cardsim: .: "),
        ("validate war missing.in", "", 1, "missing.in: No such file"),
        ("replay war missing.in", "", 1, "missing.in: No such file"),
        ("coverage war missing.in", "", 1, "missing.in: No such file"),
        ("", "", 2, "usage: cardsim"),
        ("solve", "", 2, "PROBLEM"),
        ("slove war", "", 2, "did you mean 'solve'?"),
        ("solve uva1154", "", 2, "did you mean 'uva1145'?"),
        ("solve deals.txt", "", 2, "the problems are uva1145, "),
        ("solve war --cutof 1", "", 2, "--cutof"),
        ("solve war --cutoff x", "", 2, "--cutoff"),
        ("solve war --cutoff 0", "A K", 2, "cutoff must be at least 1, not 0"),
        ("solve war --lenient", "A K", 2, "--lenient does not apply to uva1145"),
        ("solve hearthstone --cutoff 5", "0", 2, "--cutoff does not apply to csp201609-3"),
        ("replay war --steps 5", "A K", 2, "FROM:TO"),
        ("replay war --deal 2", "A K", 2, "the input has 1 deal"),
    ],
)
def test_a_failure_has_a_status_and_a_message_but_no_output(line, stdin, status, message, run):
    found, output, errors = run(line, stdin)
    assert (found, output) == (status, "")
    assert message in errors


def test_validate_reports_on_every_file(run, tmp_path):
    (tmp_path / "bad.in").write_bytes(b"1\nattack 3 0\n")
    (tmp_path / "good.in").write_bytes(b"2\nsummon 1 1 1\nattack 1 0\n")
    valid = "good.in: valid; subtasks: no-deaths, all\n"
    assert run("validate hearthstone good.in") == (0, valid, "")
    status, output, errors = run("validate hearthstone bad.in missing.in good.in")
    assert (status, output) == (1, valid)
    assert errors.splitlines() == [
        "bad.in, line 2, column 1: attacker 3 does not exist, because the first player has "
        "0 minions (in 'attack 3 0')",
        "missing.in: No such file or directory",
    ]


@pytest.mark.parametrize(
    "command", ["", "problems", "solve", "validate", "gen", "coverage", "judge", "stress", "replay"]
)
def test_help_has_an_example(command, run):
    status, output, errors = run(f"{command} --help")
    assert (status, errors) == (0, "")
    assert f"  cardsim {command}" in output.partition("\nexample")[2]


def test_solving_imports_nothing_heavy():
    script = "import sys, cardsim._cli as cli; cli.main(['solve', 'war']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], input=b"A K", capture_output=True)
    loaded = set(done.stdout.decode().split())
    assert "cardsim.war" in loaded
    assert not loaded & {"numpy", "yaml", "tqdm", "cardsim.hearthstone", "cardsim._contest.suite"}


def test_a_pipe_gets_utf_8_whatever_the_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "\u7089 1.in").write_bytes(b"2\n1 1\n1 2\n")
    found = cardsim_command("validate", "cf546c", "\u7089 1.in", cwd=tmp_path)
    assert found == (0, "\u7089 1.in: valid\n", "")


def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes)


@posix
@pytest.mark.parametrize("deals", [1, 100_000])
def test_a_closed_pipe_ends_it_quietly(deals):
    with started("solve", "war") as process:
        process.stdout.close()
        _, errors = process.communicate(b"A K\n" * deals)
    assert (process.returncode, errors) == (141, b"")


@posix
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [("<&-", 1, "standard input is closed"), (">&-", 1, "standard output is closed")],
)
def test_a_closed_stream(redirection, status, message):
    shell = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, "solve", "war"]
    done = subprocess.run(shell, input=b"A K", capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (status, 1)
    assert message in done.stderr.decode()


@posix
def test_an_error_in_a_pipe_names_it():
    status, _, errors = cardsim_command("validate", "war", "/dev/stdin", stdin="AX")
    assert (status, errors.partition(",")[0]) == (1, "/dev/stdin")


@posix
def test_sigterm_stops_a_problem_file_that_catches_everything(tmp_path):
    file = tmp_path / "stubborn.py"
    file.write_text(
        "import os, time\nwhile True:\n try: os.write(1, b'.'); time.sleep(1)\n except: pass"
    )
    with started("solve", str(file)) as process:
        try:
            assert process.stdout.read(1) == b"."
            process.terminate()
            assert process.wait(30) == -signal.SIGTERM
        finally:
            process.kill()


@posix
def test_ctrl_c_stops_a_long_game():
    draw = random.Random(1)
    deal = " ".join("".join(draw.choices("789TJQKA", k=100_000)) for _ in "AB")
    with started("solve", "war", "--budget", str(10**15)) as process:
        # This is more than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(deal.encode())
        process.stdin.close()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(30) == 130
        finally:
            process.kill()
        assert process.stderr.read() == b"cardsim: interrupted\n"
