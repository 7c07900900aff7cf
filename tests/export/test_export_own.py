"""A setter's code becomes the validator, the solution and the checker, or cardsim says why not."""

import decimal
import os
import subprocess
import sys
import textwrap

import pytest

import cardsim
from cardsim import Subtask, Suite
from own_games import Sum
from support import ROOT, folder, imported, run_alone

VALIDATOR = "input_validators/validate.py"
SOLUTION = "submissions/accepted/solution.py"


HEAD = """
import cardsim

class Mine(cardsim.CustomProblem):
    max_value: int = 9

    def write(self, value):
        return f"{value}\\n"

    def generate(self, random, size):
        return cardsim.war.play("AK", "Q2").rounds

    def read(self, scanner):
        value = scanner.integer("n", 1, self.max_value)
        scanner.end_line()
        return value
"""


def exported(home, answer, more="", fields="", format="kattis", last=""):
    """The notes on a problem whose `answer` has this body, in a file that also holds `more`."""
    body = textwrap.indent(textwrap.dedent(answer), " " * 8)
    source = f"{HEAD}\n    def answer(self, value):\n{body}\n{textwrap.dedent(more)}\n"
    (home / "mine.py").write_text(f"{source}problem = Mine(name='mine', {fields})\n{last}")
    with imported(home / "mine.py") as module:
        return "\n".join(Suite(module.problem).add("2\n", "5\n").write(home / "out", format))


@pytest.mark.slow
@pytest.mark.parametrize("example", ["big_war", "taunt", "beggar", "combat"])
def test_each_example_gets_programs_that_stand_alone(tmp_path, example):
    with imported(ROOT / "examples" / f"{example}.py") as module:
        suite = module.problem.suite(0, cases=1 + len(module.problem.subtasks))
        notes = "\n".join(suite.write(tmp_path, "kattis"))
    assert "validator" not in notes
    assert "no solution" not in notes
    case = suite[-1]
    assert run_alone(tmp_path / SOLUTION, case.input) == (0, case.answer)
    assert [run_alone(tmp_path / VALIDATOR, case.input + end)[0] for end in ("", "\n")] == [42, 43]


def test_a_file_exports_with_all_that_its_methods_do_not_need(tmp_path):
    more = """
        import enum, numpy, sys
        from dataclasses import dataclass
        from itertools import pairwise

        class Suit(enum.Enum):
            RED = 2

        @dataclass(frozen=True)
        class Scale:
            suit: Suit

        class Mine(Mine):
            scale: Scale = Scale(Suit.RED)
            unused: object = print

            def twice(self, value):
                problem = value * self.scale.suit.value
                return problem

        SQUARES = {}
        for n in range(10):
            SQUARES[n] = n * n
        each = numpy.zeros(1)
        EXTRA = [each for each in ()]
        EXTRA.append(1)
        cardsim.problems()
        sys.setrecursionlimit(sys.getrecursionlimit())

        if __name__ == "__main__":
            SQUARES.clear()
    """
    answer = """
        if value == 7:
            raise cardsim.RuleError("seven")
        [(a, b)] = zip(*zip(*pairwise([SQUARES[value], EXTRA[0]])), strict=True)
        return str(self.twice(a + b))
    """
    subtasks = "subtasks=[cardsim.Subtask('low', 1, {'max_value': 3}), cardsim.Subtask('all', 1)]"
    notes = exported(tmp_path, answer, more, subtasks)
    assert "validator" not in notes
    assert "Python" not in notes
    assert run_alone(tmp_path / "out" / SOLUTION, "3\n") == (0, "20\n")
    validator = tmp_path / "out" / VALIDATOR
    assert "sys.setrecursionlimit" in validator.read_text()
    assert [run_alone(validator, text)[0] for text in ("4\n", "7\n", "10\n", "4")] == [
        42,
        43,
        43,
        43,
    ]
    assert [run_alone(validator, text, "--group", "1")[0] for text in ("3\n", "4\n")] == [42, 43]


REFUSES = """
    if value in BANNED:
        raise cardsim.RuleError("banned")
    return str(value)
"""


def test_a_table_that_a_judge_cannot_fill_does_not_pass_for_a_whole_one(tmp_path):
    more = "import numpy\nBANNED = set()\nBANNED.update(numpy.arange(70, 80).tolist())"
    assert "leaves out the checks in `answer`" in exported(tmp_path, REFUSES, more, "max_value=99")


def test_a_table_that_is_filled_after_the_problem_is_made_is_shipped_whole(tmp_path):
    exported(tmp_path, REFUSES, "TABOO = BANNED = {66}", "max_value=99", last="BANNED.add(77)")
    statuses = [run_alone(tmp_path / "out" / VALIDATOR, f"{n}\n")[0] for n in (55, 66, 77)]
    assert statuses == [42, 43, 43]


@pytest.mark.parametrize(
    "constant", ["hash = 31", "hash = 31\nRING = [10**5000]; RING += RING, RING"]
)
def test_a_builtins_name_and_a_huge_number_are_shipped(tmp_path, constant):
    notes = exported(tmp_path, "return str(hash + 1)", constant)
    assert "no validator" not in notes
    assert "hash = 31" in (tmp_path / "out" / VALIDATOR).read_text()


def test_no_constant_that_nothing_uses_is_shipped(tmp_path):
    exported(tmp_path, "return str(value)", "SEED = 918273  # (secret)\nWORD: str = 'hunter;2'")
    shipped = (tmp_path / "out" / VALIDATOR).read_text()
    assert "918273" not in shipped
    assert "hunter" not in shipped


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("import numpy\nreturn str(numpy.sum(value))", "No module named 'numpy'"),
        ("return str(cardsim.war.Game('AK', 'Q2').run().rounds)", "cardsim's Game"),
    ],
)
def test_an_answer_that_cannot_stand_alone_gets_notes(tmp_path, answer, reason):
    notes = exported(tmp_path, answer).splitlines()
    for start in ("the validator leaves out the checks in `answer`", "the package has no solution"):
        assert any(note.startswith(start) and reason in note for note in notes), notes
    assert not (tmp_path / "out" / SOLUTION).exists()
    assert [run_alone(tmp_path / "out" / VALIDATOR, text)[0] for text in ("9\n", "10\n")] == [
        42,
        43,
    ]


def test_what_a_method_prints_is_no_part_of_the_answer(tmp_path):
    assert "solution" not in exported(tmp_path, "print('here')\nreturn '1'").replace(
        "solutions", ""
    )
    assert run_alone(tmp_path / "out" / SOLUTION, "3\n") == (0, "1\n")


def test_a_constructor_and_a_class_body_may_use_what_a_judge_lacks(tmp_path):
    more = """
        import numpy

        class Mine(Mine):
            WEIGHTS = numpy.ones(13)

            def __post_init__(self):
                numpy.zeros(1)
                super().__post_init__()
    """
    assert "validator" not in exported(tmp_path, "return '1'", more)
    assert run_alone(tmp_path / "out" / SOLUTION, "3\n") == (0, "1\n")


def test_own_modules_and_packages_go_with_it_and_generate_may_use_numpy(tmp_path):
    modules = {
        "rules/__init__.py": "from .scoring import points",
        "rules/scoring.py": "from tables.bonus import BONUS\ndef points(n): return n + BONUS",
        "tables/bonus.py": "BONUS = 100",
        "dealer.py": "import numpy\ndef deal(): return int(numpy.sum([1, 2]))",
    }
    more = """
        import dealer
        from rules import points

        class Mine(Mine):
            def generate(self, random, size):
                return dealer.deal()
    """
    assert "validator" not in exported(folder(tmp_path, modules), "return str(points(value))", more)
    shipped = (tmp_path / "out" / SOLUTION).read_bytes()
    assert run_alone(folder(tmp_path / "judge", {"a.py": shipped}) / "a.py", "3\n") == (0, "103\n")


@pytest.mark.slow
def test_code_that_behaves_otherwise_on_its_own_is_an_error(tmp_path):
    answer = """
        if value == 3 and "problems" in dir(cardsim):
            raise cardsim.RuleError("three")
        return ""
    """
    with pytest.raises(cardsim.InputError, match=r"validator, .* gives True for '3.n'"):
        exported(tmp_path, answer)
    with pytest.raises(cardsim.InputError, match=r"solution, .* gives 'False.n' for '2.n'"):
        exported(tmp_path, "return str('problems' in dir(cardsim))")
    assert not (tmp_path / "out").exists()


def test_code_for_a_newer_python_gets_a_note(tmp_path):
    notes = exported(tmp_path, "match value:\n    case _:\n        return '1'")
    assert "the validator needs a newer Python than the PyPy 3.9" in notes


def test_a_class_with_no_source_gets_notes(tmp_path):
    names = {"__name__": "typed"}
    exec(f"{HEAD}\n    def answer(self, value): return '1'", names)
    notes = Suite(names["Mine"](name="mine")).add("1\n").write(tmp_path, "kattis")
    assert sum("Mine cannot be loaded anew" in note for note in notes) == 2


@pytest.mark.slow
def test_a_class_in_a_notebook_is_the_latest_with_its_parts_from_other_cells(tmp_path):
    cells = [
        "def double(n): return n * draft",
        "oops(",
        "%pwd",
        "def double(n): return n * 2",
        f"{HEAD}\n    def answer(self, value): return str(value % 3 * 2 + 0 * double(1))",
        "problem = Mine(name='mine')",
        f"{HEAD}\n    def answer(self, value): return str(double(value))",
        "cardsim.Suite(Mine(name='mine')).add('2\\n').write('.', 'kattis')",
    ]
    shell = "import IPython; shell = IPython.InteractiveShell()"
    script = f"{shell}\nfor cell in {cells!r}: shell.run_cell(cell, store_history=True)"
    environment = os.environ | {"IPYTHONDIR": str(tmp_path / "ipython")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert run_alone(tmp_path / SOLUTION, "4\n") == (0, "8\n")


def test_a_reference_program_is_the_solution(tmp_path):
    (tmp_path / "double.py").write_text("print(2 * int(input()))\n")
    (tmp_path / "mine.py").write_text(HEAD)
    with imported(tmp_path / "mine.py") as module:
        problem = module.Mine(name="a", solution=tmp_path / "double.py")
        notes = Suite(problem).add("2\n").write(tmp_path / "out", "kattis")
    assert not any("no validator" in note or "double.py" in note for note in notes)
    assert [path.name for path in tmp_path.glob("out/submissions/*/*")] == ["double.py"]
    assert run_alone(tmp_path / "out" / VALIDATOR, "10\n")[0] == 43


@pytest.mark.slow
def test_a_class_in_a_function_and_its_own_fields_in_words(tmp_path):
    class Inner(Sum):
        odd: bool = True

    subtasks = [Subtask("few", 1, {"most": 2, "odd": False}), Subtask("all", 1)]
    problem = Inner(name="a", subtasks=subtasks, statement=cardsim.Statement("a", "b", "c"))
    Suite(problem).add("1\n1\n", "3\n1 1 1\n").write(tmp_path, "kattis")
    assert "Most: 2. Odd: no." in (tmp_path / "problem_statement/problem.en.tex").read_text()
    assert run_alone(tmp_path / VALIDATOR, "3\n1 1 1\n", "--group", "1")[0] == 43


BANNING = {
    "a call": "def ban(n): BANNED.add(n)\nban(77)",
    "an assignment": "def ban(n): BANNED.add(n)\n_ = ban(77)",
    "a loop": "def ban(n): BANNED.add(n)\nfor n in [77]: ban(n)",
    "a comprehension": "[BANNED.add(n) for n in [77]]",
    "an alias": "jokers = BANNED\njokers |= {77}",
    "an argument": "import bisect\nBANNED = []\nbisect.insort(BANNED, 77)",
    "a global": "def ban():\n    global BANNED\n    BANNED = {77}\nban()",
    "a decorator": "def rule(f): BANNED.add(f())\n@rule\ndef joker(): return 77",
    "a deletion": "BANNED = {77: 1, 78: 1}\ndel BANNED[78]",
    "a shared line": "n = 76; n += 1; BANNED.add(n); print",
    "a replaced function": "def n(): return 77\nBANNED.add(n())\ndef n(): return 78",
    "a subclass": "class Rule:\n    def __init_subclass__(c): BANNED.add(c.n)\n"
    "class Joker(Rule): n = 77",
    "a helper module": "import banning\nfrom banning import BANNED\nbanning.ban(77)",
    "a module that is only imported": "import house\nfrom rules import BANNED",
    "one module altering another": "from rules import BANNED\nfrom tools import ban\nban(77)",
    "a setting": "from decimal import Decimal, getcontext\ngetcontext().prec = 77\n"
    "BANNED = {len(str(Decimal(1) / 3)) - 2}",
    "a method found by name": "class Mine(Mine):\n"
    "    def is_77(self): raise cardsim.RuleError('no')\n"
    "    def answer(self, value): return getattr(self, f'is_{value}', str)()",
    "a setting made with the problem": "class Mine(Mine):\n"
    "    def __post_init__(self):\n        BANNED.add(77)\n        super().__post_init__()",
    "a name that a comprehension has too": "n = 77\nclass Mine(Mine):\n"
    "    def answer(self, value):\n"
    "        if value in [n for n in [77]] and n: raise cardsim.RuleError('no')\n"
    "        return ''",
}
REFUSING = "if value in BANNED:\n    raise cardsim.RuleError('banned')\nreturn ''"


@pytest.mark.slow
@pytest.mark.parametrize("way", BANNING)
def test_whatever_may_alter_the_rules_is_kept(tmp_path, way):
    (tmp_path / "banning.py").write_text("BANNED = set()\ndef ban(n): BANNED.add(n)\n")
    (tmp_path / "rules.py").write_text("BANNED = set()\n")
    (tmp_path / "tools.py").write_text("import rules\ndef ban(n): rules.BANNED.add(n)\n")
    (tmp_path / "house.py").write_text("import tools\ntools.ban(77)\n")
    with decimal.localcontext():
        notes = exported(tmp_path, REFUSING, f"BANNED = set()\n{BANNING[way]}", "max_value=99")
    assert "validator" not in notes
    assert [run_alone(tmp_path / "out" / VALIDATOR, text)[0] for text in ("77\n", "78\n")] == [
        43,
        42,
    ]


def test_a_script_keeps_what_its_main_block_did(tmp_path):
    main = "BANNED = set()\nif __name__ == '__main__':\n    BANNED.add(77)\n"
    main += "    cardsim.Suite(Mine(name='a', max_value=99)).add('2\\n').write('out', 'kattis')"
    answer = textwrap.indent(REFUSING, " " * 8)
    (tmp_path / "mine.py").write_text(f"{HEAD}\n    def answer(self, value):\n{answer}\n{main}")
    subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, check=True)
    assert [run_alone(tmp_path / "out" / VALIDATOR, text)[0] for text in ("77\n", "78\n")] == [
        43,
        42,
    ]


def test_a_statement_that_needs_numpy_is_left_out(tmp_path):
    more = "import numpy\nBANNED = [7]\nWEIGHTS = numpy.array(BANNED)"
    notes = exported(tmp_path, REFUSING, more)
    assert "validator" not in notes
    assert [run_alone(tmp_path / "out" / VALIDATOR, text)[0] for text in ("7\n", "8\n")] == [43, 42]


@pytest.mark.slow
@pytest.mark.parametrize(
    "main",
    [
        "shutil.rmtree(KEPT, ignore_errors=True)",
        "def clear(): BANNED.add(77); shutil.rmtree(KEPT, ignore_errors=True)\n    clear()",
        "def clear():\n        import os; BANNED.add(77); os.system(f'rm -r {KEPT}')\n    clear()",
        "BANNED = shutil.rmtree(KEPT, ignore_errors=True) or BANNED",
    ],
)
def test_what_a_script_does_with_files_is_never_done_again(tmp_path, main):
    script = f"import os, shutil, sys\nBANNED, KEPT = {{7}}, {str(tmp_path / 'kept')!r}\n"
    script += f"if __name__ == '__main__':\n    {main}\n    os.mkdir(KEPT)\n"
    script += "    print(cardsim.Suite(Mine(name='a')).add('2\\n').write(sys.argv[1], 'kattis'))\n"
    script += "    sys.exit(0)"
    answer = textwrap.indent(REFUSING, " " * 8)
    (tmp_path / "mine.py").write_text(f"{HEAD}\n    def answer(self, value):\n{answer}\n{script}")
    notes = subprocess.check_output([sys.executable, "mine.py", "out"], cwd=tmp_path, text=True)
    assert [run_alone(tmp_path / "out" / VALIDATOR, text)[0] for text in ("7\n", "8\n")] == [43, 42]
    assert (tmp_path / "kept").exists()
    assert "the validator leaves out" in notes


@pytest.mark.slow
@pytest.mark.parametrize(
    "more",
    [
        "if os.path.exists('ban.txt'): BANNED.add(3)",
        "BANNED = {int(os.environ.get('BAN', 0))}",
        "def load(): BANNED.update(map(int, open('ban.txt')))\nload()",
    ],
)
def test_rules_that_come_from_outside_the_source_are_an_error(tmp_path, monkeypatch, more):
    monkeypatch.chdir(folder(tmp_path, {"ban.txt": "3"}))
    monkeypatch.setenv("BAN", "3")
    with pytest.raises(cardsim.InputError, match="free of files"):
        exported(tmp_path, REFUSING, f"import os\nBANNED = set()\n{more}")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_script_with_no_main_guard_may_clear_its_output_first(tmp_path):
    script = f"""{HEAD}
    def answer(self, value):
        return str(value)

import shutil
shutil.rmtree({str(tmp_path / "out")!r}, ignore_errors=True)
suite = cardsim.Suite(Mine(name="a")).add("2\\n")
suite.write("out/kattis", "kattis")
suite.write("out/polygon", "polygon")
"""
    subprocess.run(
        [sys.executable, "mine.py"], cwd=folder(tmp_path, {"mine.py": script}), check=True
    )
    assert run_alone(tmp_path / "out/kattis" / SOLUTION, "3\n") == (0, "3\n")
    assert sorted(os.listdir(tmp_path / "out")) == ["kattis", "polygon"]
