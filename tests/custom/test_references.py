"""A program in place of `answer` may refuse an input, but may not crash or stay silent."""

import shutil
from dataclasses import replace

import pytest

import cardsim
from cardsim._contest.run.crashes import is_on_purpose
from own_games import Sum
from support import folder, posix, require

pytestmark = pytest.mark.slow

WITH_FILES = "print(sum(map(int, open('sum.in').read().split()[1:])), file=open('sum.out', 'w'))"
TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 1\n    f()\n'
C_MAIN = "#include <assert.h>\n#include <signal.h>\nint main() { %s }"


class Referred(Sum):
    answer = cardsim.CustomProblem.answer


def answered_by(file, source, **fields):
    require(file.suffix == ".py" or shutil.which("cc"), "needs a C compiler")
    file.write_text(source)
    return Referred(name="sum", solution=file, **fields)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "assert False"),
        ("a.py", "exit(3)"),
        ("a.py", "raise ValueError('illegal')"),
        ("a.c", C_MAIN % "assert(0);"),
        ("a.c", C_MAIN % "return 1;"),
    ],
)
def test_an_assertion_or_an_exit_status_refuses_the_input(tmp_path, name, source):
    with pytest.raises(cardsim.RuleError, match="refuses it"):
        answered_by(tmp_path / name, source).validate("1\n1\n")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "[][0]"),
        ("a.py", "assertion_failed = []; assertion_failed[0]  # The assertion has failed."),
        ("a.py", "import os; os.write(2, b'malloc.c:1: Assertion `top` failed.'); os.abort()"),
        ("a.py", "import random; random.choice([])"),
        ("a.c", C_MAIN % "*(volatile int *)0 = 1;"),
    ],
)
def test_a_crash_is_blamed_on_the_program(tmp_path, name, source):
    with pytest.raises(cardsim.ProblemError, match=f"{name} crashed"):
        answered_by(tmp_path / name, source).validate("1\n1\n")


def test_a_program_that_never_prints_makes_no_suite(tmp_path):
    with pytest.raises(cardsim.ProblemError, match="prints nothing"):
        answered_by(tmp_path / "a.py", "").suite(cases=2)


def test_a_module_that_is_loaded_by_name_is_not_left_behind(tmp_path):
    (tmp_path / "adds.py").write_text("input(); print(sum(map(int, input().split())))")
    problem = answered_by(tmp_path / "a.py", "__import__('adds')")
    with pytest.raises(cardsim.InputError, match="should get AC"):
        cardsim.Suite(problem).add("1\n1\n").write(tmp_path / "out", "kattis")


def test_an_input_on_which_it_crashes_is_not_dropped_from_a_suite(tmp_path):
    source = "input(); print(1 // (len(input().split()) < 150))"
    with pytest.raises(cardsim.ProblemError, match="crashed"):
        answered_by(tmp_path / "a.py", source).suite(cases=5)


def test_a_program_that_writes_a_file_needs_the_field_files(tmp_path):
    with pytest.raises(cardsim.ProblemError, match=r"printed nothing, but wrote sum\.out"):
        answered_by(tmp_path / "a.py", "open('sum.out', 'w').write('7')").solve("2 3 4")
    problem = answered_by(tmp_path / "b.py", WITH_FILES, files=("sum.in", "sum.out"))
    assert problem.solve("2 3 4") == "7\n"
    assert problem.judge(tmp_path / "b.py", data=cardsim.Suite(problem).add("1\n5\n")).passed


@pytest.mark.parametrize(
    ("errors", "is_meant"),
    [
        ('Exception in thread "main" java.lang.AssertionError\n\tat Main.main(A.java:1)\n', True),
        ("AssertionError [ERR_ASSERTION]: falsy:\n\n  assert(0)\n\n    at Object.x\n", True),
        ("thread 'main' panicked at a.rs:1:1:\nassertion `left == right` failed\n", True),
        ("panic: input assertion failed\n\ngoroutine 1 [running]:\n", True),
        ("Error: assertion failed\n    at Object.x\n", True),
        ("Runtime error 227 at $0000000000401090\n", True),
        ("EAssertionFailed: Assertion failed (a.pas, line 1)\n", True),
        ("Assertion failed: (0), function main, file a.c, line 3.\n", True),
        ("/usr/include/c++/12/bits/stl_vector.h:1123: Assertion '__n < size()' failed.\n", False),
        (f"{TRACEBACK}AssertionError\n\nDuring handling:\n\n{TRACEBACK}IndexError: 0\n", False),
        ("Runtime error 201 at $0000000000401090\n", False),
    ],
)
def test_each_language_has_its_assertions(errors, is_meant):
    assert is_on_purpose(errors) == is_meant


def test_a_suite_is_not_written_or_judged_with_once_its_reference_is_mended(tmp_path):
    folder(tmp_path, {"right.py": "print(4)", "old/1.in": "1\n5\n"})
    problem = Referred(name="sum", solution=tmp_path / "right.py")
    suite = cardsim.Suite.load(problem, tmp_path / "old")
    folder(tmp_path, {"right.py": "print(5)"})
    with pytest.raises(cardsim.InputError, match="the stored answer is"):
        suite.write(tmp_path / "data", run_solutions=False)
    with pytest.raises(cardsim.InputError, match="the stored answer is"):
        problem.judge(tmp_path / "right.py", data=suite)


class Given(cardsim.CustomProblem):
    def read(self, scanner):
        scanner.end_line()

    def write(self, value):
        return "\n"

    def generate(self, random, size):
        return None


@posix
def test_a_references_line_ends_reach_the_answer_only_if_they_count(tmp_path):
    source = "import sys\nsys.stdout.buffer.write(b' 1 \\r\\n2\\t\\n')"
    problem = Given(name="given", solution=folder(tmp_path, {"right.py": source}) / "right.py")
    assert problem.solve("\n") == " 1\n2\n"
    assert replace(problem, compare="exact").solve("\n") == " 1 \r\n2\t\n"
