"""Stress testing: what it finds, how small it gets, and how honestly it reports."""

import itertools
import json
import pickle
import shutil
import statistics
import sys
import time

import pytest

import cardsim
import wrong
from cardsim._contest.judge import shrinking, stress
from cardsim._contest.run.runner import Status
from support import ROOT, cardsim_command, require

HEARTHSTONE = cardsim.problem("hearthstone")
WAR = cardsim.problem("war")
RIGHT = wrong.RIGHT[HEARTHSTONE.name]
EXAMPLE = ROOT / "examples" / "wrong_hearthstone.cpp"


def report_on(solution, problem=HEARTHSTONE, **options):
    defaults = {"seed": 1, "cases": 1000, "time_limit": 60, "check": False}
    return problem.stress(solution, **defaults | options)


def commands(report):
    return int(report.failure.input.split()[0])


def wrong_on_attacks(text):
    return "9\n" if "attack" in text else RIGHT(text)


@pytest.mark.parametrize("name", wrong.WRONG)
@pytest.mark.slow
def test_every_wrong_solution_is_found_and_shrunk(name, monkeypatch):
    if not name.startswith("csp"):  # A few fail only on hundreds of deals, and use any budget up.
        monkeypatch.setattr(shrinking, "BUDGET_SECONDS", 3)
    problem = cardsim.problem(name)
    reports = {key: report_on(solve, problem) for key, solve in wrong.WRONG[name].items()}
    assert [key for key, report in reports.items() if report.passed] == []
    for report in reports.values():
        problem.validate(report.failure.input)
        assert report.failure.expected == wrong.RIGHT[name](report.failure.input)
        assert report.failure.output != report.failure.expected
    if name.startswith("csp"):
        sizes = {key: commands(report) for key, report in reports.items()}
        assert statistics.median(sizes.values()) <= 5
        assert {key for key, size in sizes.items() if size > 15} <= wrong.NEEDS_LONG_GAME


@pytest.mark.parametrize("name", wrong.RIGHT)
def test_a_right_solution_passes(name):
    report = cardsim.problem(name).stress(wrong.RIGHT[name], seed=1, cases=50, time_limit=60)
    assert (bool(report), report.cases, report.failure) == (True, 50, None)
    assert "seed 1" in str(report)


def test_it_ends_by_itself_with_a_new_seed_each_time(monkeypatch):
    monkeypatch.setattr(stress, "DEFAULT_SECONDS", 0.02)
    reports = [HEARTHSTONE.stress(RIGHT) for _ in range(3)]
    assert all(report.cases > 0 for report in reports)
    assert len({report.seed for report in reports}) > 1


def test_a_failure_reads_well_and_survives_pickling():
    with pytest.raises(cardsim.StressFailure) as caught:
        report_on(wrong_on_attacks, check=True)
    error = pickle.loads(pickle.dumps(caught.value))
    failure = error.report.failure
    assert isinstance(error, AssertionError)
    assert (commands(error.report), failure.output) == (2, "9\n")
    assert failure.play == str(HEARTHSTONE.replay(failure.input))
    assert str(error).startswith("wrong_on_attacks: wrong answer (WA), line 1: expected '0', got")
    for text in (failure.input, failure.expected, failure.play, "Seed 1 repeats this run"):
        assert all(line in str(error) for line in text.splitlines())
    assert all(entry.path.name != "stress.py" for entry in caught.traceback.filter(caught))


def test_shrinking_keeps_the_kind_of_failure():
    first = report_on(wrong_on_attacks).cases - 1
    crashed = []

    def crashes_when_short(text):
        crashed.append(len(crashed) > first and text.count("\n") < 5)
        return 1 / 0 if crashed[-1] else wrong_on_attacks(text)

    report = report_on(crashes_when_short)
    assert any(crashed)
    assert (report.status, report.failure.output) == (Status.WA, "9\n")


def test_war_keeps_a_deal_that_poisons_the_next():
    def repeats_the_first_answer(text):
        answers = WAR.solve(text).splitlines(keepends=True)
        return answers[0] * len(answers)

    failure = report_on(repeats_the_first_answer, WAR).failure
    assert len(failure.input.split()) == 4
    assert failure.play == f"Deal 2 of 2\n{WAR.replay(failure.input, deal=2)}"


@pytest.mark.slow
def test_a_hang_is_shrunk_and_proven_under_the_whole_limit():
    def hangs(text):
        while "attack" in text:
            time.sleep(0.001)
        return RIGHT(text)

    report = report_on(hangs, time_limit=0.3)
    assert (report.status, report.message) == (Status.TLE, "ran for over 0.3 s")
    assert commands(report) == 2


@pytest.mark.slow
def test_a_run_that_is_only_slow_is_not_reported_as_a_hang():
    def slow(text):
        if "attack" in text:
            time.sleep(100 if text.count("\n") > 3 else 0.1)
        return RIGHT(text)

    report = report_on(slow, time_limit=0.3)
    assert (report.status, commands(report)) == (Status.TLE, 3)


def test_shrinking_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr(shrinking, "BUDGET_SECONDS", -1)
    report = report_on(lambda text: "9" if text.count("\n") > 5 else RIGHT(text))
    assert report.failure.size == report.failure.found_size
    assert "Shrinking ran out of time" in str(report)


def test_a_failure_that_does_not_come_back_is_reported_as_unsteady():
    calls = itertools.count(1)
    report = report_on(lambda text: "9" if next(calls) == 7 else RIGHT(text))
    assert (report.status, report.cases, report.failure.repeats) == (Status.WA, 7, 0)
    assert "unsteady: it came back in 0 of" in str(report)
    assert "repeats this run" not in str(report)


def test_a_programs_text_cannot_flood_or_steer_the_terminal():
    text = str(report_on(lambda text: "\x1b[2J" + "x" * 9999 + "\n" * 9999 + "y"))
    assert "\x1b" not in text
    assert len(text) < 3000


@pytest.mark.slow
def test_the_example_fails_alike_on_any_number_of_threads():
    require(shutil.which("g++"), "g++ is not installed")
    one, many = (report_on(EXAMPLE, threads=threads) for threads in (1, 5))
    assert (one.status, one.cases) == (Status.WA, many.cases)
    assert one.failure.input == many.failure.input
    assert commands(one) <= 15


def test_a_compile_error_is_a_failure(tmp_path):
    (tmp_path / "bad.py").write_bytes(b"def")
    with pytest.raises(cardsim.StressFailure, match=r"(?s)compile error.*SyntaxError"):
        HEARTHSTONE.stress(tmp_path / "bad.py")


@pytest.mark.parametrize(
    "options", [{"cases": 0}, {"seconds": 0}, {"seconds": float("inf")}, {"seed": -1}]
)
def test_a_wrong_budget_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        HEARTHSTONE.stress(RIGHT, **options)


def test_the_command_writes_the_input_and_keeps_a_file_that_is_there(tmp_path):
    out, ran = tmp_path / "small.in", tmp_path / "ran"
    start = ("stress", "hearthstone", "--out", out)
    command = ("--", sys.executable, "-S", "-c", "open('ran', 'w')")
    out.write_bytes(b"precious")
    status, _, errors = cardsim_command(*start, *command, cwd=tmp_path)
    assert (status, out.read_bytes(), ran.exists()) == (1, b"precious", False)
    assert "--force" in errors

    status, output, _ = cardsim_command(*start, "--force", "--json", *command, cwd=tmp_path)
    assert (status, out.read_bytes()) == (1, b"0\n")
    assert json.loads(output)["failure"]["input"] == "0\n"


def test_the_command_passes_a_right_solution_and_takes_only_one(tmp_path):
    start = ("stress", "war", "--cases=2", "--time-limit=60", "--out", tmp_path / "small.in")
    command = ("--", sys.executable, "-m", "cardsim", "solve", "war")
    status, output, errors = cardsim_command(*start, *command)
    assert (status, errors, list(tmp_path.iterdir())) == (0, "", [])
    assert "passed 2 cases" in output
    assert cardsim_command("stress", "war", EXAMPLE, *command)[0] == 2
