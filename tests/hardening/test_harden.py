"""Hardening adds the few cases that break what the data let through, and touches nothing else."""

import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardsim
from cardsim._contest.harden.mutation import Mutation, Role
from cardsim._contest.harden.search import _with_spares, fewest
from cardsim._contest.harden.survivors import _smallest
from cardsim._contest.run.runner import Run, Status
from own_games import Sum
from support import cardsim_command, require

HEARTHSTONE, DRUNKARD = cardsim.problem("hearthstone"), cardsim.problem("drunkard")
SUMMON = "1\nsummon 1 2 3\n"
WEAK = cardsim.Suite(HEARTHSTONE).add(SUMMON)
QUICK_WIN = "5 6 7 8 9\n1 2 3 0 4\n"

PYTHON = """\
a, b = (list(map(int, input().split())) for _ in "ab")
rounds = 0
while a and b:
    x, y = a.pop(0), b.pop(0)
    wins = x < y if {x, y} == {0, 9} else x > y
    (a if wins else b).extend([x, y])
    rounds += 1
print("first" if a else "second", rounds)
"""
CPP = """\
#include <cstdio>
#include <deque>
const int HAND = 5;
int main() {
    std::deque<int> hands[2];
    for (auto &hand : hands)
        for (int i = 0, card; i < HAND && scanf("%d", &card); i++) hand.push_back(card);
    auto *unused = hands[0].end() - hands[0].begin() ? &hands[0] : 0;
    int rounds = 0;
    while (!hands[0].empty() && !hands[1].empty()) {
        int x = hands[0].front(), y = hands[1].front();
        for (auto &hand : hands) hand.pop_front();
        bool wins = x * y == 0 && x + y == 9 ? x < y : x > y;
        for (int card : {x, y}) hands[!wins].push_back(card);
        rounds++;
    }
    printf("%s %d\\n", hands[0].empty() ? "second" : "first", rounds);
}
"""


def wrong_on(word):
    def solution(text):
        return "" if word in text else HEARTHSTONE.solve(text)

    solution.__name__ = f"wrong on {word}"
    return solution


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def test_one_case_breaks_all_that_it_can():
    wrong = [wrong_on("attack"), wrong_on("end"), wrong_on("summon")]
    result = WEAK.harden(*wrong, HEARTHSTONE.solve, cases=30)
    [added] = result.added
    assert list(result.suite) == [WEAK[0], added]
    assert (added.name, added.purpose) == ("02", "breaks wrong on attack; wrong on end")
    assert added.answer == HEARTHSTONE.solve(added.input)
    assert added.subtask == HEARTHSTONE.validate(added.input)[0]
    assert result.score == (1, 3)
    assert [each.name for each in result.survivors] == ["solve"]
    judged = HEARTHSTONE.judge(*wrong, HEARTHSTONE.solve, data=result.suite).solutions
    assert [each.points[1] for each in result.suspects] == [each.score for each in judged]
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


def test_a_case_goes_into_the_narrowest_subtask():
    def wrong_without_attacks(text):
        return "" if "end" in text and "attack" not in text else HEARTHSTONE.solve(text)

    [added] = WEAK.harden(wrong_without_attacks).added
    assert added.subtask == HEARTHSTONE.validate(added.input)[0] in ("append-only", "no-attacks")


def test_nothing_is_searched_for_when_all_are_caught():
    result = WEAK.harden(wrong_on("summon"))
    assert (result.tried, result.suite) == (0, WEAK)


def test_a_sample_catches_nothing_since_it_costs_no_points():
    suite = WEAK.add("1\nend\n", sample=True)
    assert suite.harden(wrong_on("end")).score == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "code"), [("right.py", PYTHON), ("right.cpp", CPP)])
def test_mutants_lead_to_cases_that_catch_other_mistakes(tmp_path, name, code):
    require(name.endswith(".py") or shutil.which("c++"), "needs a C++ compiler")
    (tmp_path / name).write_text(code)
    weak = cardsim.Suite(DRUNKARD).add(QUICK_WIN)
    result = weak.harden(mutate=tmp_path / name, cases=40)
    before, after = result.score
    assert before + 5 < after < len(result.suspects)
    assert any("x > y" in each.name and "x >= y" in each.name for each in result.survivors)
    assert any("gives up after" in case.purpose for case in result.added)

    def gives_up(text):
        answer = DRUNKARD.solve(text)
        return answer if int(answer.split()[1]) < 100 else "botva\n"

    assert DRUNKARD.judge(gives_up, data=weak)
    assert not DRUNKARD.judge(gives_up, data=result.suite)


@pytest.mark.slow
def test_the_survivors_are_those_that_pass_when_run_alone(tmp_path):
    (tmp_path / "right.py").write_text(PYTHON)
    result = cardsim.Suite(DRUNKARD).add(QUICK_WIN).harden(mutate=tmp_path / "right.py", cases=25)
    for suspect in [each for each in result.suspects if not each.caught_before][::2]:
        before, after = suspect.name.split(": ", 1)[1].split("  ->  ")
        (tmp_path / "alone.py").write_text(PYTHON.replace(before, after))
        passed = DRUNKARD.judge(tmp_path / "alone.py", data=result.suite, time_limit=0.2).passed
        assert passed != suspect.caught, suspect.name


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print(1)", "must be right to be mutated, but gets WA on case 01"),
        ("def", "does not compile: SyntaxError"),
        ("print('first 5')", "is not right: it gets WA"),
    ],
)
def test_the_right_solution_must_be_right(tmp_path, code, message):
    (tmp_path / "right.py").write_text(code + "\nx = 1")
    with pytest.raises(cardsim.InputError, match=message):
        cardsim.Suite(DRUNKARD).add(QUICK_WIN).harden(mutate=tmp_path / "right.py", cases=10)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "name some wrong solutions"),
        ({"mutate": "Main.java"}, r"only Python, C and C\+\+"),
        ({"mutate": "a.py", "seconds": 0}, "seconds"),
    ],
)
def test_a_wrong_call(arguments, message):
    with pytest.raises(ValueError, match=message):
        WEAK.harden(**arguments)


@pytest.mark.slow
def test_the_command_extends_a_manifest_or_anyones_naming(tmp_path):
    (tmp_path / "wrong.py").write_text("print('first 5')")
    (tmp_path / "broken.py").write_text("def")
    cardsim.Suite(DRUNKARD).add(QUICK_WIN).write(tmp_path / "ours")
    theirs = {
        "in/t09.txt": QUICK_WIN.replace("\n", "\r\n"),
        "out/t09.txt": "first 5",
        "init.yml": "archive: data.zip",
    }
    for name, text in theirs.items():
        (tmp_path / "theirs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "theirs" / name).write_bytes(text.encode())
    for folder, new in (("ours", {"02.in", "02.ans"}), ("theirs", {"in/t10.txt", "out/t10.txt"})):
        before = contents(tmp_path / folder)
        command = ("harden", "drunkard", "wrong.py", "broken.py", "--data", folder)
        status, output, _ = cardsim_command(*command, cwd=tmp_path)
        after = contents(tmp_path / folder)
        assert (status, after.keys() - before.keys()) == (0, new)
        assert all(after[name] == before[name] for name in before.keys() - {"manifest.json"})
        assert "caught 0 of 1 before, and 1 of 1 now" in output
        assert "broken.py does not compile" in output
        assert "not written" not in output
        assert ("lists the cases, add the new ones" in output) == (folder == "theirs")
        assert not DRUNKARD.judge(tmp_path / "wrong.py", data=tmp_path / folder)
    assert cardsim.Suite.load(DRUNKARD, tmp_path / "ours")[1].purpose == "breaks wrong.py"


LOGGERS = {
    "right.cpp": """
        #include <fstream>
        #include "lib/say.h"
        #define twice for (int i = 0; i < 2; i++)
        int main() { bool log = false; if (log) std::ofstream("notes"); twice { log = 0; } say(); }
    """,
    "right.py": "import os, helper\nfrom lib import say\nhere = os.path.dirname(__file__)\n"
    "if False: open('notes', 'w'), open(os.path.join(here, 'notes'), 'w'), helper.log()\n"
    "say.say(open(os.path.join(here, 'words')).read())",
    "helper.py": "def log(): open(__file__.replace('helper.py', 'notes'), 'w')",
    "lib/say.py": "say = print",
    "lib/say.h": '#include <cstdio>\nvoid say() { std::puts("first 5"); }',
    "words": "first 5",
    "notes": "precious",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["right.cpp", "right.py"])
def test_mutants_leave_the_users_files_alone(tmp_path, monkeypatch, name):
    require(name.endswith(".py") or shutil.which("c++"), "needs a C++ compiler")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardsim._contest.harden.search.Search.run", lambda *_: {})
    (tmp_path / "lib").mkdir()
    for file, text in LOGGERS.items():
        (tmp_path / file).write_text(text)
    result = cardsim.Suite(DRUNKARD).add(QUICK_WIN).harden(mutate=name)
    assert any("if (1)" in each.name or "if True" in each.name for each in result.survivors)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in files} == LOGGERS
    unparsed = ["right.cpp: code that could not be parsed has no mutants, on line 5"]
    assert [note for note in result.notes if "parsed" in note] == unparsed * name.endswith("cpp")


@pytest.mark.slow
def test_names_in_a_declared_encoding_get_the_same_mutants(tmp_path):
    code, names = PYTHON.replace("rounds", "回合"), []
    for encoding in ("utf-8", "gbk"):
        (tmp_path / "right.py").write_text(f"# coding: {encoding}\n{code}", encoding)
        weak = cardsim.Suite(DRUNKARD).add(QUICK_WIN)
        names.append(
            [each.name for each in weak.harden(mutate=tmp_path / "right.py", cases=1).suspects]
        )
    assert names[0] == names[1]
    assert any("回合 -= 1" in name for name in names[1])


@pytest.mark.slow
def test_two_runs_on_one_folder_add_a_case_once(tmp_path):
    (tmp_path / "wrong.py").write_text("print('first 5')")
    cardsim.Suite(DRUNKARD).add(QUICK_WIN).write(tmp_path / "data")
    command = ("harden", "drunkard", "wrong.py", "--data=data")
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(cardsim_command, *command, cwd=tmp_path) for _ in range(2)]
    assert [run.result()[0] for run in runs] == [0, 0]
    assert len(cardsim.Suite.load(DRUNKARD, tmp_path / "data")) == 2


def test_no_chosen_case_could_be_left_out():
    wide, left, right = (cardsim.Case("", text, "", None, "") for text in "abc")
    breaks = {wide: {2, 3, 4, 5}, left: {1, 2, 3}, right: {4, 5, 6}}
    assert fewest(breaks).keys() == {left, right}


@pytest.mark.parametrize("needed", [{0}, {6}, {1, 5}, {0, 3, 6}])
def test_a_failing_group_is_cut_down_to_its_cause(needed):
    assert set(_smallest(lambda part: needed <= set(part), (), tuple(range(7)))) == needed


@pytest.mark.slow
def test_survivors_are_listed_by_line_with_the_likeliest_gaps_first(tmp_path):
    code = PYTHON.replace(
        "    rounds += 1\n", "    rounds += 1\n    if rounds > 10**6:\n        rounds = 0\n"
    )
    (tmp_path / "right.py").write_text(f"{code}if __name__ == '__main__':\n    pass\n")
    result = cardsim.Suite(DRUNKARD).add(QUICK_WIN).harden(mutate=tmp_path / "right.py", cases=20)
    rows = str(result).partition("harmless:\n")[2].splitlines()
    places = [row.split(": ")[0] for row in rows]
    assert len(set(places)) == len(rows) < len(result.survivors)
    assert {place.rpartition(":")[2] for place in places[:2]} == {"8", "9"}
    assert not any("__name__" in each.name for each in result.suspects)


def test_a_hard_mutant_gets_a_spare_case():
    hard, easy = (Mutation(n, n, "", Role.VALUE) for n in range(2))
    cases = [cardsim.Case("", "x" * n, "", None, "") for n in range(7)]
    breaks = {case: {easy} for case in cases} | {cases[0]: {hard}, cases[6]: {hard, easy}}
    assert list(_with_spares(fewest(breaks), breaks)) == [cases[6], cases[0]]


def test_a_result_says_where_its_suite_is_and_that_it_is_not_written():
    result = WEAK.harden(wrong_on("attack"), cases=200)
    for shown in (str(result), result._repr_html_()):
        assert "in .suite, and is not written yet" in shown
    assert "not written" not in str(result.suite.harden(wrong_on("attack"), cases=1))


@pytest.mark.slow
def test_the_command_does_not_call_saved_cases_unwritten(tmp_path):
    (tmp_path / "extra").mkdir()
    (tmp_path / "mine.py").write_text(
        "import pathlib, cardsim\n"
        "extra = [pathlib.Path('extra')]\n"
        "problem = cardsim.problem('drunkard').variant('mine', extra_cases=extra)\n"
    )
    known = {case.input: case.answer for case in DRUNKARD.variant("mine").suite(0)}
    (tmp_path / "wrong.py").write_text(f"import sys; print({known}[sys.stdin.read()])")
    status, output, errors = cardsim_command("harden", "mine.py", "wrong.py", cwd=tmp_path)
    assert (status, "saved" in output, "not written" in output) == (0, True, False), errors


def test_the_search_goes_on_past_a_run_that_is_only_just_too_slow(monkeypatch):
    def run(function, text, limits):
        seconds = 2.0 if text.startswith("37\n") else 0.0 if text == "1\n1\n" else 1.05
        status = Status.TLE if seconds > limits.seconds else Status.AC
        return Run(status, seconds, output=function(text).encode())

    problem = Sum(name="sum", most=40)
    weak = cardsim.Suite(problem).add("1\n1\n")
    monkeypatch.setattr("cardsim._contest.run.program.run_function", run)
    _, added = weak.harden(problem.solve, cases=2000).suite
    assert added.input.startswith("37\n")
    _, for_want_of_better = weak.harden(problem.solve, cases=1).suite
    assert for_want_of_better.is_hardened
    assert not for_want_of_better.input.startswith("37\n")


def test_a_run_that_is_just_too_slow_only_once_adds_no_case(monkeypatch):
    spikes = [1.05]

    def run(function, text, limits):
        seconds = spikes.pop() if spikes and text != "1\n1\n" else 0.0
        status = Status.TLE if seconds > limits.seconds else Status.AC
        return Run(status, seconds, output=function(text).encode())

    weak = cardsim.Suite(Sum(name="sum", most=40)).add("1\n1\n")
    monkeypatch.setattr("cardsim._contest.run.program.run_function", run)
    assert weak.harden(weak.problem.solve, cases=5).suite == weak
    assert not spikes
