"""A setter's code becomes the validator, the solution and the checker, or a note says why not."""

import decimal
import os
import random
import runpy
import shutil
import subprocess
import sys
import textwrap
from importlib.util import find_spec

import pytest
import yaml

import cardsim
from cardsim import Subtask, Suite, war
from cardsim._contest.export import FORMATS, standalone
from cardsim._contest.subtask import bundled
from own_games import Sum
from support import ROOT, require

VALIDATOR = "input_validators/validate.py"
SOLUTION = "submissions/accepted/solution.py"


class AnyHighest(Sum):
    """The place of any of the highest numbers."""

    def answer(self, value):
        return str(value.index(max(value)) + 1)

    def check(self, value, output, answer):
        return int(output) > 0 and value[int(output) - 1] == max(value)


CHECKED = Suite(AnyHighest(name="highest")).add("3\n7 1 7\n", "1\n5\n")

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


def exported(folder, answer, more="", fields="", format="kattis"):
    """The notes on a problem whose `answer` has this body, in a file that also holds `more`."""
    body = textwrap.indent(textwrap.dedent(answer), " " * 8)
    source = f"{HEAD}\n    def answer(self, value):\n{body}\n{textwrap.dedent(more)}\n"
    (folder / "mine.py").write_text(f"{source}problem = Mine(name='mine', {fields})\n")
    problem = runpy.run_path(folder / "mine.py")["problem"]
    return "\n".join(Suite(problem).add("2\n", "5\n").write(folder / "out", format))


def run(program, text, *arguments):
    command = [sys.executable, "-I", "-S", program, *arguments]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode().replace("\r\n", "\n")


def test_the_stand_in_scanner_does_what_the_real_one_does():
    stand_in = {"__name__": __name__}
    exec(bundled("cardsim._contest.export", "stand_in.py"), stand_in)
    pieces = [
        " ",
        " ",
        "\n",
        "\n",
        "1",
        "0",
        "-",
        "+",
        "a",
        "é",
        "\t",
        "\r",
        "\x0b",
        "\x01",
        "\xa0",
    ]
    pieces += ["9223372036854775807", "9223372036854775808"]
    calls = [("word", "w"), ("integer", "n"), ("integer", "n", 0, 10), ("choice", "c", ["a", "1"])]
    calls += [("end_line",), ("end_line",), ("peek",), ("at_end",), ("at_line_end",)]

    def results(scanner, plan, error):
        try:
            for name, *arguments in plan:
                yield getattr(scanner, name)(*arguments)
        except error:
            yield "refused"

    draw, whole = random.Random(0), 0
    for _ in range(20_000):
        text, plan = "".join(draw.choices(pieces, k=draw.randrange(7))), draw.choices(calls, k=4)
        real = list(results(cardsim.Scanner(text.encode(), exact=True), plan, cardsim.InputError))
        assert list(results(stand_in["Scanner"](text), plan, stand_in["InputError"])) == real, text
        whole += "refused" not in real
    assert whole > 500


def test_the_stand_in_for_wars_functions_does_what_the_engine_does():
    stand_in = {"__name__": __name__}
    exec(standalone._library(bundled("cardsim.war", "program.py")), stand_in)
    draw, endless = random.Random(0), 0
    for _ in range(1500):
        preset = draw.choice(["UVA1145", "CF546C", "DRUNKARD", "CODINGAME"])
        hands = [draw.choices(range(10), k=draw.randint(1, 5)) for _ in "AB"]
        rounds, rules = draw.choice([0, 1, 7, 33, 10**18]), getattr(war, preset)
        expected = war.hands_after(*hands, rounds, rules)
        assert stand_in["hands_after"](*hands, rounds, stand_in[preset]) == expected
        if war.play(*hands, rules).cycle:
            endless += 1
        else:
            assert stand_in["final_hands"](*hands, stand_in[preset]) == war.final_hands(
                *hands, rules
            )
    assert endless > 20
    long_cycle = "AKKQJAKQJAKQJAKQJ", "AJJ7Q8QQK8KKT8TT", 150_000
    assert stand_in["hands_after"](*long_cycle) == war.hands_after(*long_cycle)


@pytest.mark.slow
@pytest.mark.parametrize("example", ["big_war", "taunt", "beggar", "combat"])
def test_each_example_gets_programs_that_stand_alone(tmp_path, example):
    problem = runpy.run_path(ROOT / "examples" / f"{example}.py")["problem"]
    suite = problem.suite(cases=4)
    notes = "\n".join(suite.write(tmp_path, "kattis"))
    assert "validator" not in notes
    assert "no solution" not in notes
    case = suite[-1]
    assert run(tmp_path / SOLUTION, case.input) == (0, case.answer)
    assert [run(tmp_path / VALIDATOR, case.input + end)[0] for end in ("", "\n")] == [42, 43]


def test_only_what_the_methods_need_is_taken(tmp_path):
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

            def __post_init__(self):
                numpy.zeros(1)
                super().__post_init__()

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
    assert run(tmp_path / "out" / SOLUTION, "3\n") == (0, "20\n")
    validator = tmp_path / "out" / VALIDATOR
    assert "sys.setrecursionlimit" in validator.read_text()
    assert [run(validator, text)[0] for text in ("4\n", "7\n", "10\n", "4")] == [42, 43, 43, 43]
    assert [run(validator, text, "--group", "1")[0] for text in ("3\n", "4\n")] == [42, 43]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("import numpy\nreturn str(numpy.sum(value))", "No module named 'numpy'"),
        ("return str(cardsim.war.Game('AK', 'Q2').run().rounds)", "uses cardsim's Game"),
        ("print('here')\nreturn '1'", "prints on its own account"),
    ],
)
def test_an_answer_that_cannot_stand_alone_gets_notes(tmp_path, answer, reason):
    notes = exported(tmp_path, answer).splitlines()
    for start in ("the validator leaves out the checks in `answer`", "the package has no solution"):
        assert any(note.startswith(start) and reason in note for note in notes), notes
    assert not (tmp_path / "out" / SOLUTION).exists()
    assert [run(tmp_path / "out" / VALIDATOR, text)[0] for text in ("9\n", "10\n")] == [42, 43]


@pytest.mark.slow
def test_code_that_behaves_otherwise_on_its_own_is_left_out(tmp_path):
    answer = """
        if value == 3 and hasattr(cardsim, "problems"):
            raise cardsim.RuleError("three")
        return str(hasattr(cardsim, "problems"))
    """
    notes = exported(tmp_path, answer)
    assert r"no validator, as on its own, the code differs from cardsim on '3\n'" in notes
    assert r"no solution, as on its own, the code differs from cardsim on '2\n'" in notes
    assert not list(tmp_path.glob("out/**/*.py"))


def test_code_for_a_newer_python_gets_a_note(tmp_path):
    notes = exported(tmp_path, "match value:\n    case _:\n        return '1'")
    assert "the validator needs a newer Python than the PyPy 3.9" in notes


def test_a_class_with_no_source_gets_notes(tmp_path):
    names = {"__name__": "typed"}
    exec(f"{HEAD}\n    def answer(self, value): return '1'", names)
    notes = Suite(names["Mine"](name="mine")).add("1\n").write(tmp_path, "kattis")
    assert sum("the source of Mine cannot be found" in note for note in notes) == 2


@pytest.mark.slow
def test_a_class_in_a_notebook_takes_its_parts_from_other_cells(tmp_path):
    cells = [
        "def double(n): return n * draft",
        "oops(",
        "%pwd",
        "def double(n): return n * 2",
        f"{HEAD}\n    def answer(self, value): return str(double(value))",
        "cardsim.Suite(Mine(name='mine')).add('2\\n').write('.', 'kattis')",
    ]
    shell = "import IPython; shell = IPython.InteractiveShell()"
    script = f"{shell}\nfor cell in {cells!r}: shell.run_cell(cell, store_history=True)"
    environment = os.environ | {"IPYTHONDIR": str(tmp_path / "ipython")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert run(tmp_path / SOLUTION, "4\n") == (0, "8\n")
    assert "draft" not in (tmp_path / SOLUTION).read_text()


def test_a_reference_program_is_the_solution(tmp_path):
    (tmp_path / "double.py").write_text("print(2 * int(input()))\n")
    (tmp_path / "mine.py").write_text(HEAD)
    problem = runpy.run_path(tmp_path / "mine.py")["Mine"](
        name="a", solution=tmp_path / "double.py"
    )
    notes = Suite(problem).add("2\n").write(tmp_path / "out", "kattis")
    assert not any("validator" in note or "double.py" in note for note in notes)
    assert [path.name for path in tmp_path.glob("out/submissions/*/*")] == ["double.py"]
    assert run(tmp_path / "out" / VALIDATOR, "10\n")[0] == 43


@pytest.mark.slow
def test_a_class_in_a_function_and_its_own_fields_in_words(tmp_path):
    class Inner(Sum):
        odd: bool = True

    subtasks = [Subtask("few", 1, {"most": 2, "odd": False}), Subtask("all", 1)]
    problem = Inner(name="a", subtasks=subtasks, statement=cardsim.Statement("a", "b", "c"))
    Suite(problem).add("1\n1\n", "3\n1 1 1\n").write(tmp_path, "kattis")
    assert "Most: 2. Odd: no." in (tmp_path / "problem_statement/problem.en.tex").read_text()
    assert run(tmp_path / VALIDATOR, "3\n1 1 1\n", "--group", "1")[0] == 43


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_a_checker_is_carried_or_noted(tmp_path, format):
    notes = "\n".join(CHECKED.write(tmp_path / "out", format))
    checkers = list(tmp_path.glob("out/**/check.py*"))
    is_carried = format not in ("plain", "luogu", "uoj", "qduoj", "fps")
    assert (len(checkers), "checker is left out" in notes) == (
        is_carried,
        not is_carried and format != "plain",
    )
    if format == "hydro":
        config = yaml.safe_load((tmp_path / "out/config.yaml").read_bytes())
        assert (config["checker_type"], config["checker"]) == ("testlib", "check.py.py3")


@pytest.mark.slow
@pytest.mark.parametrize(("output", "is_right"), [("3\n", True), ("2\n", False), ("x", False)])
def test_the_checker_speaks_both_conventions(tmp_path, monkeypatch, output, is_right):
    monkeypatch.chdir(tmp_path)
    CHECKED.write(".", "dmoj")
    (tmp_path / "output").write_text(output)
    assert run("check.py", "", "01.in", "output", "01.out")[0] == (0 if is_right else 1)
    assert run("check.py", output, "01.in", "01.out", ".")[0] == (42 if is_right else 43)


def test_dmoj_finds_the_checker(tmp_path, monkeypatch):
    require(find_spec("dmoj"), "needs dmoj")
    from dmoj import problem as dmoj

    CHECKED.write(tmp_path, "dmoj")
    monkeypatch.setattr(dmoj, "get_problem_root", lambda name: str(tmp_path))
    loaded = dmoj.Problem("highest", 1, 1024, {})
    checker = dmoj.TestCase(0, None, loaded.config.test_cases[0].batched[0], loaded).checker()
    assert checker.func.__module__ == "dmoj.checkers.bridged"
    assert checker.keywords == {"files": "check.py", "lang": "PY3", "type": "testlib"}


@pytest.mark.slow
def test_verifyproblem_accepts_another_right_answer(tmp_path):
    require(find_spec("problemtools") and shutil.which("pypy3"), "needs problemtools and pypy3")
    from test_export_judges import verify

    last = "n = int(input())\nprint(max(zip(map(int, input().split()), range(1, n + 1)))[1])\n"
    (tmp_path / "last.py").write_text(last)
    (tmp_path / "first.py").write_text("print(1)\n")
    solutions = {tmp_path / "last.py": "AC", tmp_path / "first.py": "WA"}
    problem = AnyHighest(name="a", solutions=solutions, statement=cardsim.Statement("a", "b", "c"))
    suite = Suite(problem).add("1\n5\n", sample=True).add("3\n7 1 7\n", "2\n10 20\n")
    assert not any(".py" in note for note in suite.write(tmp_path / "package", "kattis"))
    assert "OK: WA" in verify(tmp_path / "package")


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
def test_whatever_may_alter_the_rules_is_kept(tmp_path, monkeypatch, way):
    (tmp_path / "banning.py").write_text("BANNED = set()\ndef ban(n): BANNED.add(n)\n")
    (tmp_path / "rules.py").write_text("BANNED = set()\n")
    (tmp_path / "tools.py").write_text("import rules\ndef ban(n): rules.BANNED.add(n)\n")
    (tmp_path / "house.py").write_text("import tools\ntools.ban(77)\n")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("rules", "tools", "house"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    with decimal.localcontext():
        notes = exported(tmp_path, REFUSING, f"BANNED = set()\n{BANNING[way]}", "max_value=99")
    assert "validator" not in notes
    assert [run(tmp_path / "out" / VALIDATOR, text)[0] for text in ("77\n", "78\n")] == [43, 42]


def test_a_script_keeps_what_its_main_block_did(tmp_path):
    main = "BANNED = set()\nif __name__ == '__main__':\n    BANNED.add(77)\n"
    main += "    cardsim.Suite(Mine(name='a', max_value=99)).add('2\\n').write('out', 'kattis')"
    answer = textwrap.indent(REFUSING, " " * 8)
    (tmp_path / "mine.py").write_text(f"{HEAD}\n    def answer(self, value):\n{answer}\n{main}")
    subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, check=True)
    assert [run(tmp_path / "out" / VALIDATOR, text)[0] for text in ("77\n", "78\n")] == [43, 42]


def test_doubtful_code_that_cannot_stand_alone_is_named(tmp_path):
    more = "import numpy\nBANNED = [7]\nWEIGHTS = numpy.array(BANNED)"
    notes = exported(tmp_path, REFUSING, more)
    assert "the validator leaves out `WEIGHTS = numpy.array(BANNED)`" in notes
    assert [run(tmp_path / "out" / VALIDATOR, text)[0] for text in ("7\n", "8\n")] == [43, 42]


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
    assert [run(tmp_path / "out" / VALIDATOR, text)[0] for text in ("7\n", "8\n")] == [43, 42]
    assert (tmp_path / "kept").exists()
    assert ("the validator leaves out" in notes) == ("BANNED" in main)


@pytest.mark.slow
@pytest.mark.parametrize(
    "more",
    [
        "if os.path.exists('ban.txt'): BANNED.add(77)",
        "BANNED = {os.environ.get('BAN')}",
        "def load(): BANNED.update(os.listdir())\nload()",
    ],
)
def test_rules_that_come_from_files_get_a_note(tmp_path, more):
    notes = exported(tmp_path, REFUSING, f"import os\nBANNED = set()\n{more}")
    assert any("validator" in note and "files" in note for note in notes.splitlines())
