"""The fields that say how outputs are compared, and classes with their own use for those names."""

from dataclasses import replace

import pytest

import cardsim
from cardsim import Subtask
from means import Mean, suite_of
from own_games import Sum
from support import folder

STRIP = str.strip  # It has no module.


@pytest.fixture(scope="module")
def plain():
    return suite_of()


def status_of(problem, suite, output, **options):
    data = replace(suite, problem=problem, cases=suite.cases[1:])
    return problem.judge(lambda _: output, data=data, **options).solutions[0].status.name


@pytest.mark.parametrize(
    ("fields", "output", "status"),
    [
        ({}, "Mean 1.333333\n", "WA"),
        ({"tolerance": 1e-6}, "Mean\n1.333333e0", "AC"),
        ({"tolerance": 1e-6}, "Mean 1.33333\n", "WA"),
        ({"tolerance": 1e-6}, "Mean nan\n", "WA"),
        ({"tolerance": 1e-6}, "Mean 1.333_333\n", "WA"),
        ({"tolerance": 1e-6}, "mean 1.3333333\n", "WA"),
        ({"ignore_case": True}, "MEAN 1.3333333 \n", "AC"),
        ({"compare": "tokens"}, " Mean\n1.3333333", "AC"),
        ({"compare": "exact"}, "Mean 1.3333333", "WA"),
    ],
)
def test_the_problem_says_how_outputs_are_compared(plain, fields, output, status):
    assert status_of(replace(plain.problem, **fields), plain, output) == status


def test_stress_and_stored_answers_use_the_tolerance(tmp_path):
    problem = Mean(name="mean", tolerance=1e-3)

    def rough(text):
        return problem.solve(text)[:-4]

    assert problem.stress(rough, seed=1, cases=20).passed
    files = {"1.in": "3\n1 1 2\n", "1.ans": "Mean 1.3333\n"}
    assert len(cardsim.Suite.load(problem, folder(tmp_path, files))) == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"tolerance": 3}, "rename it"),
        ({"tolerance": float("nan")}, "a number from 0 to under 1"),
        ({"tolerance": 0.1, "compare": "lines"}, "compares tokens"),
        ({"compare": "words"}, "must be one of"),
        ({"compare": "tokens", "checker": "check.cpp"}, "leave out compare"),
        ({"license": "GPL"}, "cc by-sa.*not 'GPL'$"),
        ({"source": 1}, "rename it"),
        ({"subtasks": [Subtask("a", 1, {"tolerance": 0}), Subtask("b", 1)]}, "rename a field"),
    ],
)
def test_a_wrong_field_is_refused(fields, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        Mean(name="mean", **fields)


@pytest.mark.parametrize(
    "body",
    [
        "tolerance: float = 0.5\n def answer(self, v): return str([n > self.tolerance for n in v])",
        "ignore_case = True\n def answer(self, v): return str(self.ignore_case)",
        "tolerance = 0.5\n def answer(self, v): return near(self)\ndef near(p): return p.tolerance",
        "def compare(self, a, b): return a < b",
        "def source(self): return 1",
    ],
)
def test_a_class_with_its_own_use_for_a_name_is_told_to_rename_it(body):
    with pytest.raises(TypeError, match="rename it"):
        exec(
            compile(f"class Mine(Sum):\n {body}\nMine(name='a')", "mine.py", "exec"),
            {"Sum": Sum, "__name__": "a"},
        )


def test_a_class_may_set_the_comparison_in_its_body(plain):
    class Rough(Mean):
        tolerance = 0.01

        def answer(self, value):
            return STRIP(Mean.answer(self, value))

    assert status_of(Rough(name="mean"), plain, "Mean 1.33") == "AC"
