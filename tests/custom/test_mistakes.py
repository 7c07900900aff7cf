"""A mistake in a setter's code is reported as theirs, with the method, the seed and the input."""

import decimal
import operator
import os
import pickle
import random as pythons_random
import subprocess
import sys
import threading
import weakref

import pytest

import cardsim
from cardsim._cli import main
from cardsim._contest.run import watchdog
from own_games import Sum
from support import ROOT, cardsim_command


def spin(self, value):
    while len(value) > 3:
        pass
    return "0\n"


def refuse(self, value):
    raise cardsim.RuleError("no such game")


def reseed(self, random, size):
    pythons_random.seed(random.randint(0, 99))
    return [pythons_random.randint(1, 9)]


MISTAKES = [
    ({"generate": lambda self, random, size: [101]}, "generate", "not valid: line 2, column 1"),
    ({"answer": refuse}, "generate", "not valid: .*no such game"),
    ({"write": lambda self, v: Sum.write(self, v[::-1])}, "write", "and read disagree"),
    ({"write": lambda self, v: Sum.write(self, sorted(v))}, "write", "and read disagree"),
    ({"write": lambda self, v: Sum.write(self, v).strip()}, "write", "and read disagree: line 2"),
    ({"read": lambda self, scanner: 1 / 0}, "read", r"ZeroDivisionError.*test_mistakes.py, line"),
    ({"answer": lambda self, value: value[3]}, "answer", "IndexError"),
    ({"answer": lambda self, value: sum(value)}, "answer", "returned int, not a str"),
    ({"answer": lambda self, value: exit(1)}, "answer", "SystemExit"),
    ({"answer": spin, "patience": 1}, "answer", "did not return in 1 s"),
    ({"answer": lambda *_: threading.Event().wait(9), "patience": 1}, "answer", "did not return"),
    ({"generate": lambda *_: [pythons_random.randint(1, 1)]}, "generate", "Python's own random"),
    ({"generate": reseed}, "generate", "Python's own random"),
    ({"generate": lambda *_: [b % 99 + 1 for b in os.urandom(9)]}, "generate", "cannot repeat"),
]


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["suite", "stress"])
@pytest.mark.parametrize(("methods", "method", "reason"), MISTAKES)
def test_the_setter_is_told(methods, method, reason, tool):
    problem = type("Mine", (Sum,), methods)(name="mine")
    arguments = [lambda text: problem.solve(text)] if tool == "stress" else []
    with pytest.raises(cardsim.ProblemError, match=reason) as caught:
        getattr(problem, tool)(*arguments, seed=41)
    error = caught.value
    assert (error.method, error.seed) == (method, 41)
    assert f"Mine.{method}" in str(error)
    assert "seed was 41" in str(error)
    assert error.input.split("\n")[1][:50] in str(error)


@pytest.mark.parametrize(
    "check",
    [lambda *_: False, lambda *_: None, lambda *_: int("x"), lambda _, __, a, b: a != b],
)
def test_a_checker_that_refuses_the_answer_is_an_error_everywhere(check, tmp_path):
    problem = type("Mine", (Sum,), {"check": check})(name="mine")
    suite = cardsim.Suite(problem).add("1\n5\n")
    for tool in (
        lambda: problem.judge(str, data=suite),
        lambda: problem.stress(str, cases=2),
        lambda: suite.harden(str, cases=2),
        lambda: suite.write(tmp_path),
        lambda: suite.write(tmp_path, "kattis"),
    ):
        with pytest.raises(cardsim.ProblemError, match=r"Mine\.check"):
            tool()
    assert not list(tmp_path.iterdir())


SUITS = {"spades", "hearts", "clubs"}
LISTED = list(SUITS)


class FromASet(Sum):
    def generate(self, random, size):
        return [len(random.choice(list({"red", "black"})))]


class FromAListOfASet(Sum):
    def generate(self, random, size):
        return [len(random.choice(LISTED))]


class FromAField(Sum):
    names: frozenset = frozenset()

    def generate(self, random, size):
        return [len(name) for name in self.names] * random.randint(1, 9)


class AnswersFromASet(Sum):
    def answer(self, value):
        return max(SUITS, key=lambda suit: 0)


class FromASortedSet(Sum):
    def generate(self, random, size):
        return [len(random.choice(sorted(SUITS))), *{random.randint(1, 9), 3}]


@pytest.mark.slow
def test_a_generator_that_follows_the_order_of_a_set_is_caught():
    field = FromAField(name="a", names=frozenset(["a", "bb", "ccc"]))
    for problem in (FromASet(name="a"), FromAListOfASet(name="a"), field):
        with pytest.raises(cardsim.ProblemError, match=r"\.generate .* order of a set"):
            problem.suite(cases=6)
    with pytest.raises(cardsim.ProblemError, match=r"\.answer .* order of a set"):
        AnswersFromASet(name="a").suite(cases=6)
    assert len(FromASortedSet(name="a").suite(cases=3)) == 3


def test_a_fault_of_ours_is_not_blamed_on_the_problems_file(tmp_path, monkeypatch, capsys):
    main(["new", file := str(tmp_path / "mine.py")])
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("cardsim._cli.data.export", operator.getitem)
    assert main(["gen", file, "--cases=2", "--out", str(tmp_path / "data")]) == 70
    errors = capsys.readouterr().err
    assert "a fault in cardsim itself" in errors
    assert "mine.py" not in errors


def test_the_command_line_shows_no_traceback(tmp_path):
    cardsim_command("new", "mine.py", cwd=tmp_path)
    source = (tmp_path / "mine.py").read_text()
    (tmp_path / "mine.py").write_text(source.replace("pot += a + b", "pot += a // 0"))
    status, _, errors = cardsim_command("gen", "mine.py", "--out", "d", "--seed", 5, cwd=tmp_path)
    line = source[: source.index("pot += a + b")].count("\n") + 1
    assert status == 2
    assert "Pot.answer raised ZeroDivisionError" in errors
    assert f"(mine.py, line {line})\nThe seed was 5" in errors
    assert not (tmp_path / "d").exists()


@pytest.mark.parametrize("slip", ["cardsim.wra", "cardsim.Random().choice([])"])
def test_a_slip_in_the_problems_file_is_placed_there(tmp_path, slip):
    (tmp_path / "mine.py").write_text(f"import cardsim\n{slip}\n")
    status, _, errors = cardsim_command("gen", "mine.py", "--out", "d", cwd=tmp_path)
    assert (status, errors.startswith("cardsim: mine.py, line 2: ")) == (2, True)


def test_a_wrong_answer_file_is_not_blamed_on_the_checker(tmp_path):
    problem = type("Mine", (Sum,), {"check": lambda _, v, out, __: int(out) == sum(v)})(name="a")
    (tmp_path / "1.in").write_text("1\n5\n")
    (tmp_path / "1.ans").write_text("6\n")
    with pytest.raises(cardsim.InputError, match=r"1\.ans: the stored answer is '6'"):
        problem.judge(problem.solve, data=tmp_path)
    (tmp_path / "1.ans").write_text("+5\n")
    assert problem.judge(problem.solve, data=tmp_path).passed


SCRIPT = """
import cardsim, helper
from own_games import Sum

class Suits(Sum):
    def generate(self, random, size):
        return [len(each) + helper.ONE for each in sorted({"a", "bb"})] * random.randint(1, 9)

problem = Suits(name="suits")
if __name__ == "__main__":
    helper.note()
    problem.suite(cases=3).write("data")
"""


@pytest.mark.slow
def test_looking_for_the_order_of_a_set_repeats_nothing_that_a_script_does(tmp_path):
    helper = "ONE = 1\ndef note():\n    open('log', 'a').write('x')\nnote()\n"
    (tmp_path / "helper.py").write_text(helper)
    (tmp_path / "make.py").write_text(SCRIPT)
    variables = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    subprocess.run([sys.executable, "make.py"], cwd=tmp_path, env=variables, check=True)
    assert (tmp_path / "log").read_text() == "xx"


def test_stress_expects_what_solve_gives():
    class Numbered(Sum):
        def solve(self, text):
            return f"Case 1: {super().solve(text)}"

    class Rough(Sum):
        def generate(self, random, size):
            decimal.getcontext().prec = 2
            return super().generate(random, size)

        def answer(self, value):
            return f"{decimal.Decimal(sum(value)) / 7}\n"

    for problem in (Numbered(name="numbered"), Rough(name="rough")):
        assert problem.stress(problem.solve, seed=1, cases=20)


def test_a_method_gets_the_stack_that_was_asked_for():
    sizes = []
    usual = threading.stack_size(2**25)
    try:
        watchdog.watched(int, bool)
        sizes = [size for (_, size), idle in watchdog._IDLE.items() if idle]
    finally:
        assert threading.stack_size(usual) == 2**25
    assert 2**25 in sizes


def test_a_random_can_be_extended_and_kept():
    class Half(cardsim.Random):
        def random(self):
            return 0.5

    random = cardsim.Random(seed=5)
    assert Half().uniform(2, 4) == 3
    assert len(random.choices("abc", (random.random() for _ in range(3)), k=2)) == 2
    assert pickle.loads(pickle.dumps(random, 0)).random() == weakref.ref(random)().random()
    with pytest.raises(TypeError, match="seed"):
        cardsim.Random(None)
