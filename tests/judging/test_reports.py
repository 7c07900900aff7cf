"""What a report adds to a verdict: meanings, hints, and smaller inputs."""

import json
import pickle
import sys
import time

import pytest

import cardsim
import wrong
from cardsim import Case, Status, Suite
from cardsim._views.excerpts import excerpt_at
from own_games import Sum
from support import cardsim_command, folder, suite_of_seed

HEARTHSTONE = cardsim.problem("hearthstone")
RIGHT = wrong.RIGHT[HEARTHSTONE.name]
ON_FILES = """
import cardsim
answer = cardsim.problem("hearthstone").solve(open("game.in").read())
open("game.out", "w").write(answer)
"""


def suite_of(*inputs):
    cases = (Case(str(n), text, RIGHT(text), "all", "") for n, text in enumerate(inputs, 1))
    return Suite(HEARTHSTONE, tuple(cases))


def ends(count):
    return f"{count}\n" + "end\n" * count


def report_on(solution, **options):
    return HEARTHSTONE.stress(solution, check=False, **{"seed": 1, "cases": 500} | options)


def wrong_on_attacks(text):
    return "9\n" if "attack" in text else RIGHT(text)


def spin():
    while True:
        pass


def test_a_wrong_answer_shows_the_errors_and_what_the_line_means():
    code = r"import sys; print('0\n30\n0\n30\n7'); print('my note', file=sys.stderr)"
    command = [sys.executable, "-S", "-c", code]
    report, judgement = report_on(command), HEARTHSTONE.judge(command, data=suite_of(ends(0)))
    for text in (str(report), str(judgement)):
        assert "line 5: expected '0', got '7' (the second player's minions)" in text
        assert "\nmy note" in text.replace("    ", "")
    assert (report.failure.line, report.failure.expected_line) == (5, 5)
    assert "<mark><b>&gt; 5 | <u>7</u></b></mark>" in report._repr_html_()


def test_a_stray_line_is_quoted_and_not_the_blank_before_it():
    report = report_on(lambda text: RIGHT(text) + "\ndebug\n")
    assert report.message == "line 7: expected the end of the output, got 'debug'"


@pytest.mark.parametrize("line", [1, 6, 7, 36, 92, 100])
def test_an_excerpt_opens_at_the_wrong_line(line):
    shown, place = excerpt_at("".join(f"{n}\n" for n in range(1, 101)), line, "", 1)
    lines = shown.split("\n")
    assert [each for each in lines if each.startswith(">")] == [lines[place - 1]]
    assert lines[place - 1].split() == [">", str(line), "|", str(line)]
    assert place <= 7
    left_out = sum(int(each.split()[1]) - 1 for each in lines if each.startswith("..."))
    assert len(lines) + left_out == 100


@pytest.mark.parametrize(
    ("text", "line", "shown"),
    [
        ("a\n", 2, "  1 | a\n> 2 | (the output ends here)"),
        ("", 1, "> 1 | (the output ends here)"),
        ("\nb\n", 1, "> 1 | (an empty line)\n  2 | b"),
        ("x" * 500 + "!\n", 1, f"> 1 | ...{'x' * 30}!"),
    ],
)
def test_an_excerpt_shows_a_difference_that_is_hard_to_see(text, line, shown):
    assert excerpt_at(text, line, "x" * 600, 1) == (shown, line)


class Counts(Sum):
    def answer(self, value):
        return "".join(f"{n}\n" for n in range(101, 161))


class Checked(Counts):
    def check(self, value, output, answer):
        return output == answer


@pytest.mark.parametrize("kind", [Counts, Checked])
@pytest.mark.parametrize("slip", ["0", " 136"])
def test_both_outputs_open_at_the_line_that_differs(kind, slip):
    problem = kind(name="counts")
    report = problem.stress(lambda t: problem.solve(t).replace("136", slip), seed=1, check=False)
    assert (report.failure.line, report.failure.expected_line) == (36, 36)
    for title, line in [("Expected", "136"), ("Actual", slip)]:
        shown = str(report).partition(f"{title} output:\n")[2].splitlines()
        assert (shown[0], shown[6]) == ("    ... 30 more lines ...", f"    > 36 | {line}")
    marked = "<u>0</u>" if slip == "0" else "<u>&middot;</u>136"
    assert f"<mark><b>&gt; 36 | {marked}</b></mark>" in report._repr_html_()
    assert ("compare=" in report.hint) == (kind is Counts and slip != "0")


def test_functions_of_one_name_are_numbered():
    judgement = HEARTHSTONE.judge(
        lambda _: "", wrong_on_attacks, lambda _: "", data=suite_of(ends(0))
    )
    names = [each.name for each in judgement.solutions]
    assert names == ["<lambda> #1", "wrong_on_attacks", "<lambda> #2"]


def test_wrong_spacing_names_the_comparison_that_forgives_it():
    assert 'compare="tokens"' in report_on(lambda text: " " + RIGHT(text)).hint
    assert report_on(wrong_on_attacks).hint == ""


def test_a_sleeper_shows_both_times():
    judgement = HEARTHSTONE.judge(lambda _: time.sleep(5), data=suite_of(ends(0)), time_limit=0.1)
    (result,) = judgement.solutions
    assert result.cases[0].seconds < 0.1 < 0.25 < result.cases[0].clock_seconds
    assert "asleep or blocked" in result.hint
    assert "CPU time  on the clock" in str(judgement)


@pytest.mark.parametrize(
    ("late", "hint"),
    [
        ((800, 900), "It is right on the 2 cases that it finished, but too slow on 2 large cases."),
        ((600,), "It is right on the 3 cases that it finished, but too slow, or never ends, on 1"),
        ((100, 900), "It hangs"),
    ],
)
def test_right_but_too_slow(late, hint):
    def solution(text):
        return spin() if int(text.split()[0]) in late else RIGHT(text)

    data = suite_of(*map(ends, (100, 600, 800, 900)))
    assert hint in str(HEARTHSTONE.judge(solution, data=data, time_limit=0.05))


def test_stress_calls_a_slow_solution_right_only_if_it_saw_no_wrong_answer():
    def slow(solve):
        return lambda text: spin() if text.count("\n") > 100 else solve(text)

    assert "It is right on" in report_on(slow(RIGHT), time_limit=0.02).hint
    assert report_on(slow(wrong_on_attacks), time_limit=0.02).hint == ""


@pytest.mark.parametrize("through", ["judge", "stress"])
def test_a_large_crash_comes_with_a_smaller_wrong_answer(through):
    def solution(text):
        return 1 / 0 if text.count("\n") > 12 else wrong_on_attacks(text)

    if through == "judge":
        data = suite_of("14\nsummon 1 1 1\nattack 1 0\n" + "end\n" * 12)
        report = HEARTHSTONE.judge(solution, data=data, shrink=True).solutions[0].report
    else:
        report = next(
            r for n in range(99) if (r := report_on(solution, seed=n)).status is Status.RE
        )
    smaller = report.failure.smaller
    assert (report.status, report.failure.size) == (Status.RE, "12 commands")
    assert (smaller.size, smaller.output) == ("2 commands", "9\n")
    assert "A smaller input gives a wrong answer" in str(report)
    assert pickle.loads(pickle.dumps(report)) == report
    assert json.loads(json.dumps(report.to_dict()))["failure"]["smaller"]["input"] == smaller.input


def test_judge_shrinks_its_own_failure_without_a_search():
    rare = "3\nend\nsummon 1 77 5\nend\n"
    seen = []

    def solution(text):
        seen.append(text)
        return "9\n" if " 77 " in text else RIGHT(text)

    judgement = HEARTHSTONE.judge(RIGHT, solution, data=suite_of(ends(2), rare), shrink=True)
    right, failed = (each.report for each in judgement.solutions)
    assert (right, failed.case, failed.failure.input) == (None, "2", "1\nsummon 1 77 1\n")
    assert "Shrinking started from case 2 (3 commands)" in str(judgement)
    assert max(map(len, seen)) == len(rare)
    assert HEARTHSTONE.stress(solution, input=rare, check=False).failure == failed.failure
    assert HEARTHSTONE.stress(solution, input=ends(1)).passed
    with pytest.raises(ValueError, match="no search"):
        HEARTHSTONE.stress(solution, input=rare, seed=1)


def test_a_case_that_cardsim_cannot_answer_is_not_shrunk(tmp_path):
    text = "not a game\n"
    data = folder(tmp_path, {"odd.in": text, "odd.ans": "7\n"})
    judgement = HEARTHSTONE.judge(lambda text: "8\n", data=data, shrink=True)
    assert (judgement.solutions[0].report.failure.input, judgement.groups) == (text, {})
    assert "case odd, not shrunk" in str(judgement)


def test_the_commands_shrink_without_a_search(tmp_path):
    (tmp_path / "1.in").write_text(ends(5))
    command = ("--", sys.executable, "-S", "-c", "print(9)")
    for start in (("judge", "--data=.", "--shrink"), ("stress", "--input=1.in")):
        status, output, _ = cardsim_command(*start, "hearthstone", *command, cwd=tmp_path)
        assert (status, "Input (0 commands)" in output) == (1, True)


def test_one_subtask_can_be_judged_and_stressed():
    assert report_on(wrong_on_attacks, subtask="no-attacks").passed
    judgement = HEARTHSTONE.judge(wrong_on_attacks, subtask="no-attacks")
    assert (judgement.passed, judgement.solutions[0].score) == (True, 20)
    with pytest.raises(ValueError, match="did you mean 'no-attacks'"):
        report_on(RIGHT, subtask="no-attack")


def test_with_no_data_judge_takes_the_suite_of_seed_0():
    seen = []
    HEARTHSTONE.judge(seen.append)
    assert seen == [case.input for case in suite_of_seed(HEARTHSTONE.name, 0)]


def test_named_files_are_suggested_and_then_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.py").write_text(ON_FILES)
    (tmp_path / "game.in").write_text(ends(0))
    (tmp_path / "game.out").write_text("precious")
    data, files = suite_of("1\nsummon 1 2 3\n"), ("game.in", "game.out")
    assert 'files=("game.in", "game.out")' in str(HEARTHSTONE.judge("my.py", data=data))
    assert HEARTHSTONE.variant("on files", files=files).judge("my.py", data=data).passed
    status, *_ = cardsim_command("stress", "hearthstone", "--files", *files, "my.py", "--cases=3")
    assert (status, (tmp_path / "game.out").read_text()) == (0, "precious")


def test_a_silent_program_gets_the_hint_that_fits():
    silent = [sys.executable, "-S", "-c", ""]
    assert 'files=("input.txt", "output.txt")' in report_on(silent).hint
    report = report_on(silent, files=("a", "b"))
    assert report.message == "it wrote no file named b"
    assert "must read a and write b" in report.hint
