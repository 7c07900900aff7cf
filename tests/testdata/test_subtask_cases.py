"""How many cases each subtask gets, subtasks without points, and what `gen` shows of them."""

import pickle
from collections import Counter
from dataclasses import replace

import pytest
import yaml

import cardsim
from cardsim import Subtask
from own_games import Sum
from support import ROOT, cardsim_command, folder, tree


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr("cardsim._contest.custom.steering.WORK_A_CASE", 20_000)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))


def tiers(count):
    narrow = [Subtask(f"to{n}", 10, {"most": 10 * n}) for n in range(1, count)]
    return Sum(name="sum", subtasks=[*narrow, Subtask("all", 10)])


def shares(suite):
    return Counter(case.subtask for case in suite if not case.is_sample)


@pytest.mark.slow
def test_the_default_grows_with_the_subtasks_as_far_as_hydro_takes(tmp_path):
    assert 32 <= len(tiers(4).suite()) <= 49
    suite = tiers(8).suite()
    assert set(shares(suite).values()) == {6}
    assert not any("Hydro takes" in note for note in suite.write(tmp_path, "hydro"))


class Table(Sum):
    """Each first card is a situation of its own."""

    highest = 30

    def situations(self, value):
        return {f"it starts with {card}": value[0] == card for card in range(1, 31)}


@pytest.mark.slow
def test_the_default_grows_while_there_is_more_to_cover():
    problem = Table(name="table", most=3)
    assert not problem.coverage(problem.suite()).missed
    assert len(problem.suite(cases=20)) == 20


@pytest.mark.slow
def test_a_subtask_may_set_its_own_number_of_cases():
    few = Subtask("few", 30, {"most": 5}, cases=2)
    problem = Sum(name="sum", subtasks=[few, Subtask("all", 70)])
    assert shares(problem.suite())["few"] == 2
    assert shares(problem.suite(cases=7)) == {"few": 2, "all": 4}
    assert pickle.loads(pickle.dumps(few)) == few
    fixed = replace(problem, subtasks=[few, Subtask("all", 70, cases=3)])
    assert shares(fixed.suite()) == {"few": 2, "all": 3}
    for cases in (2, 9):
        with pytest.raises(ValueError, match="the subtasks ask for 5 cases"):
            fixed.suite(cases=cases)
    with pytest.raises(ValueError, match="the cases of subtask 'none'"):
        Subtask("none", 1, cases=0)


@pytest.fixture(scope="module")
def practice():
    subtasks = [Subtask("practice", 0, {"most": 3}), Subtask("all", 60)]
    suite = cardsim.Suite(Sum(name="sum", subtasks=subtasks)).add("1\n7\n", sample=True)
    return suite.add("2\n1 2\n", "4\n1 2 3 4\n")


@pytest.mark.parametrize("format", ["kattis", "luogu", "polygon", "uoj"])
def test_a_subtask_worth_nothing_exports(practice, tmp_path, format):
    notes = practice.write(tmp_path / "sum", format)
    assert not any("more cases than points" in note for note in notes)
    assert practice.problem.judge(practice.problem.solve, data=practice).solutions[0].score == 60


def test_hydro_gets_no_subtask_to_give_its_leftover_points_to(practice, tmp_path):
    practice.write(tmp_path, "hydro")
    [subtask] = yaml.safe_load((tmp_path / "config.yaml").read_bytes())["subtasks"]
    assert (subtask["score"], len(subtask["cases"])) == (60, 3)


def test_dmoj_runs_what_is_worth_nothing_last(practice, tmp_path):
    practice.write(tmp_path / "sum", "dmoj")
    batches = yaml.safe_load((tmp_path / "sum" / "init.yml").read_bytes())["test_cases"]
    assert [(each["points"], len(each.get("batched", ()))) for each in batches] == [
        (60, 2),
        (0, 1),
        (0, 0),
    ]


def test_some_subtask_must_score():
    with pytest.raises(ValueError, match="must be worth points"):
        Sum(name="sum", subtasks=[Subtask("all", 0)])


LISTED = """
from pathlib import Path
from cardsim import Subtask
from own_games import Sum

problem = Sum(
    name="sum",
    samples=[Path("sample.txt")],
    subtasks=[Subtask("one", 20, {"most": 1}), Subtask("two", 30, {"most": 2}), Subtask("all", 50)],
    solutions={"first.py": 50},
)
"""
FILES = {
    "home/listed.py": LISTED,
    "home/sample.txt": "\ufeff3 \r\n1 2 3".encode(),
    "home/first.py": "input()\nprint(input().split()[0])\n",
}


@pytest.mark.slow
def test_gen_shows_each_subtask_and_names_the_one_that_is_lost(tmp_path):
    folder(tmp_path, FILES)
    words = "gen", "home/listed.py", "--cases", 7
    status, output, notes = cardsim_command(*words, "--out", "a", cwd=tmp_path)
    header, *rows = map(str.split, output.splitlines()[1:])
    assert (status, header[-1]) == (0, "first.py")
    assert [(row[0], row[2], row[-1]) for row in rows] == [
        ("one", "2", "20"),
        ("two", "2", "0"),
        ("all", "2", "0"),
    ]
    assert "should get 50 points, but gets 20: it loses 'two' on case 04" in notes
    assert (tmp_path / "a" / "01.in").read_bytes() == b"3\n1 2 3\n"
    cardsim_command(*words, "--out", "b", "--threads", 1, "--skip-solutions", cwd=tmp_path)
    assert tree(tmp_path / "a") == tree(tmp_path / "b")


def test_a_notebook_shows_the_points_of_listed_solutions(tmp_path):
    folder(tmp_path, FILES)
    problem = replace(tiers(2), solutions={tmp_path / "home" / "first.py": 10})
    suite = cardsim.Suite(problem).add("1\n5\n", "11\n" + " ".join("1" * 11) + "\n")
    assert "first.py" in suite._repr_html_()
    assert [line.split()[-1] for line in str(suite).splitlines()[1:4]] == ["first.py", "10", "0"]


class Never(Sum):
    def answer(self, value):
        return "NO\n"


class Nothing(Sum):
    def answer(self, value):
        return "0\n" * len(value)


class Anything(Sum):
    def check(self, value, output, answer):
        return output.strip().isdigit()


@pytest.mark.parametrize(
    ("kind", "warning"),
    [
        (Never, "one fixed output, 'NO', passes subtask 'all'"),
        (Nothing, "subtask 'all' answers '0' on every line"),
        (Anything, "passes subtask 'all'"),
    ],
)
def test_data_that_needs_no_solving_gets_a_warning(kind, warning, tmp_path):
    suite = kind(name="weak").suite(cases=4)
    assert warning in str(suite)
    assert any(warning in note for note in suite.write(tmp_path))


def test_the_warning_ends_with_its_cause():
    suite = Sum(name="sum").suite(cases=2)
    assert "one fixed output" in str(suite)
    assert "one fixed output" not in str(suite.add("2\n3 4\n"))


class Light(Sum):
    total: int = 10**9

    def read(self, scanner):
        numbers = super().read(scanner)
        if sum(numbers) > self.total:
            scanner.fail("the sum is too large")
        return numbers

    def answer(self, value):
        if len(value) == 9 and value[0] == value[1] + 3 and value[2:] == [1, 2, 3, 5, 8, 13, 21]:
            return "0\n"
        return f"{sum(value)}\n"


def test_a_limit_that_only_a_subtask_has_is_no_gap():
    subtasks = [Subtask("light", 1, {"total": 20}), Subtask("all", 1)]
    problem = Light(name="light", subtasks=subtasks)

    def limits(problem, *inputs):
        return [gap for gap in problem.coverage(inputs).gaps if "self.total" in gap]

    assert not limits(problem, "1\n20\n", "1\n90\n")
    assert limits(problem, "1\n90\n")
    assert limits(replace(problem, total=20_000), "1\n20\n", "1\n90\n")


def test_a_long_condition_is_named_whole():
    assert "[1, 2, 3, 5, 8, 13, 21]" in Light(name="light").coverage("1\n1\n").gaps[-1]
