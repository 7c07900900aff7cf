"""A case is what a fresh process makes and answers, whatever ran before it in this one."""

import os
import random as pythons_random
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import cardsim
from own_games import Sum
from support import ROOT, WINE, cardsim_command, folder

pytestmark = pytest.mark.slow

STATE = r"\.answer gave .* for case \S+, but .* state that outlives a call"
HAND = []
PLANTED = {}


@pytest.fixture(autouse=True)
def own_games_can_be_imported(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))


class OnClass(Sum):
    pile = set()  # noqa: RUF012

    def answer(self, value):
        self.pile.update(value)
        return f"{len(self.pile)}\n"


def first_card(cards, memo={}):  # noqa: B006
    return memo.setdefault("first", cards[0])


class Memo(Sum):
    def answer(self, value):
        return f"{first_card(value)}\n"


@cache
def card_at(index):
    return HAND[index]


class CachedGlobal(Sum):
    def answer(self, value):
        HAND[:] = value
        return f"{card_at(0)}\n"


class Planted(Sum):
    """Only an earlier call of `generate` lets it answer."""

    def generate(self, random, size):
        PLANTED["bonus"] = 1
        return super().generate(random, size)

    def answer(self, value):
        return f"{sum(value) + PLANTED['bonus']}\n"


class ShufflesLarge(Sum):
    def generate(self, random, size):
        cards = super().generate(random, size)
        if len(cards) > 150:
            pythons_random.shuffle(cards)
        return cards


class NumpyShufflesLarge(Sum):
    def generate(self, random, size):
        cards = super().generate(random, size)
        return np.random.permutation(cards).tolist() if len(cards) > 150 else cards


class SetsOfNumbers(Sum):
    """Right: the order of a set of numbers is the same in every process."""

    def generate(self, random, size):
        return list(set(super().generate(random, size)))

    def answer(self, value):
        return " ".join(str(card) for card in {card * 37 for card in value}) + "\n"


@cache
def worth(card):
    return card * card


class PureCache(Sum):
    def answer(self, value):
        return f"{sum(map(worth, value))}\n"


@pytest.mark.parametrize("kind", [OnClass, Memo, CachedGlobal, Planted])
def test_state_that_outlives_a_call_is_an_error(kind):
    with pytest.raises(cardsim.ProblemError, match=STATE):
        kind(name="a").suite(cases=3)


@pytest.mark.parametrize("kind", [ShufflesLarge, NumpyShufflesLarge])
def test_other_random_numbers_are_an_error_even_in_large_inputs_only(kind):
    with pytest.raises(cardsim.ProblemError, match=r"\.generate .*random"):
        kind(name="a").suite(cases=4)


@pytest.mark.parametrize("kind", [SetsOfNumbers, PureCache])
def test_a_right_problem_is_not_blamed(kind):
    problem = kind(name="a")
    suite = problem.suite(cases=3)
    assert [case.answer for case in suite] == [problem.solve(case.input) for case in suite]
    assert not any("fresh" in note for note in suite.notes)
    assert problem.stress(problem.solve, seed=1, cases=40)


@pytest.mark.parametrize("tool", ["add", "load", "judge", "stress", "harden"])
def test_every_tool_that_keeps_an_answer_checks_it(tool, tmp_path):
    problem = Memo(name="a")
    first = first_card([1])
    other = f"1\n{first % 100 + 1}\n"
    data = folder(tmp_path, {"1.in": other})
    known = cardsim.Suite(problem, (cardsim.Case("1", f"1\n{first}\n", f"{first}\n", "all", ""),))

    def right(text):
        return text.split()[1]

    tools = {
        "add": lambda: cardsim.Suite(problem).add(other),
        "load": lambda: cardsim.Suite.load(problem, data),
        "judge": lambda: problem.judge(right, data=data),
        "stress": lambda: problem.stress(right, seed=1, cases=50),
        "harden": lambda: known.harden(right, cases=50),
    }
    with pytest.raises(cardsim.ProblemError, match="state that outlives a call"):
        tools[tool]()


def test_a_class_in_a_function_is_checked_in_a_fresh_process():
    class Right(Sum):
        most = 9

    class Wrong(Sum):
        most = 9

        def answer(self, value, memo={}):  # noqa: B006
            return f"{memo.setdefault(0, value[0])}\n"

    assert not any("fresh" in note for note in Right(name="a").suite(cases=3).notes)
    with pytest.raises(cardsim.ProblemError, match=STATE):
        Wrong(name="a").suite(cases=4)


def test_a_class_with_a_closure_is_checked_in_this_process():
    bonus = 5
    calls = []

    class Right(Sum):
        def answer(self, value):
            return f"{sum(value) + bonus}\n"

    class Wrong(Sum):
        def answer(self, value):
            calls.append(value)
            return f"{len(calls)}\n"

    suite = Right(name="a").suite(cases=3)
    assert any("no fresh process could load Right" in note for note in suite.notes)
    assert suite.add("1\n77\n")[-1].answer == "82\n"
    with pytest.raises(cardsim.ProblemError, match=r"Wrong\.answer"):
        Wrong(name="a").suite(cases=3)


MEMO = """
from own_games import Sum

class Mine(Sum):
    def answer(self, value, memo={}):
        return f"{memo.setdefault(KEY, sum(value))}\\n"
"""
UNGUARDED = """
import atexit, os, pathlib, shutil, subprocess, sys
HERE = pathlib.Path(__file__).resolve().parent
with open(HERE / "log", "a") as log:
    log.write("a")
atexit.register(lambda: open(HERE / "log", "a").write("z"))
shutil.rmtree(HERE / "data", ignore_errors=True)
os.mkdir(HERE / "data")
(HERE / "data" / "notes").write_text("kept")
subprocess.run([sys.executable, "-c", "open('log', 'a').write('b')"], cwd=HERE)
suite = Mine(name="mine").suite(cases=4)
print(suite.notes)
suite.write(HERE / "data")
with open(HERE / "log", "a") as log:
    log.write("c")
"""


@pytest.mark.parametrize(("key", "log"), [("tuple(value)", "abcz"), ("0", "abz")])
def test_a_script_with_no_main_guard_is_checked_and_does_nothing_twice(tmp_path, key, log):
    folder(tmp_path, {"make.py": MEMO.replace("KEY", key) + UNGUARDED})
    command = [sys.executable, "make.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (tmp_path / "log").read_text() == log
    assert (tmp_path / "data/notes").read_text() == "kept"
    assert ("state that outlives a call" in done.stderr) == (key == "0"), done.stderr
    assert "fresh" not in done.stdout


@pytest.mark.skipif(WINE, reason="needs Jupyter")
def test_a_notebook_is_checked_with_its_latest_cells_and_does_nothing_twice(tmp_path):
    import nbformat
    from nbclient import NotebookClient

    cells = [
        "open('log', 'a').write('a')",
        "%pwd",
        MEMO.replace("KEY", "0"),
        "Mine(name='mine').suite(cases=4)",
        MEMO.replace("KEY", "tuple(value)"),
        "problem = Mine(name='mine')",
        "print(problem.suite(cases=4, progress=False).notes)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, resources=resources, allow_errors=True).execute()
    assert "state that outlives a call" in notebook.cells[3].outputs[-1].evalue
    assert "fresh" not in notebook.cells[-1].outputs[-1].text
    assert (tmp_path / "log").read_text() == "a"


def test_neither_a_neighbour_nor_the_name_of_the_folder_turns_the_check_off(tmp_path):
    source = MEMO.replace("KEY", "0") + "problem = Mine(name='mine')"
    home = folder(tmp_path / "problem-packages", {"mine.py": "from rules import problem"})
    folder(home, {"rules.py": source, "queue.py": "input()"})
    words = "gen", home / "mine.py", "--cases=3", "--out", tmp_path / "data"
    assert "state that outlives a call" in cardsim_command(*words)[2]


def test_an_edit_within_the_same_second_is_never_missed(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    source = "import bonus\n" + MEMO.replace("KEY, sum(value)", "0, OWN + bonus.POINTS")
    for own, points in [(10, 100), (20, 100), (20, 200)]:
        problem = source.replace("OWN", str(own)) + "problem = Mine(name='a')"
        folder(tmp_path, {"mine.py": problem, "bonus.py": f"POINTS = {points}"})
        for file in tmp_path.glob("*.py"):
            os.utime(file, (10**9, 10**9))
        output = cardsim_command("solve", tmp_path / "mine.py", stdin="1\n1\n")[1]
        assert int(output) == own + points
