"""A report says why a solution fails: by its line, by a misread rule, or as a hang."""

import csv
import shutil
from collections import Counter
from dataclasses import replace

import pytest

import cardsim
import wrong
from cardsim import Case, Status, Suite, hearthstone, war
from cardsim._contest.run.crashes import crash_in
from own_games import Sum
from support import ROOT, cardsim_command, folder, linux, metered, require

HEARTHSTONE = cardsim.problem("hearthstone")
RIGHT = wrong.RIGHT[HEARTHSTONE.name]
SUM = Sum(name="sum")
ONE = Suite(SUM, (Case("1", "1\n5\n", "5\n", "all", ""),))
CPP = "#include <cstdio>\n#include <vector>\nint main() {\n  int n, a[2] = {};\n%s\n}\n"
READ = '  scanf("%d%d", &n, &n); '


def report_on(path, name, source, **options):
    return SUM.stress(folder(path, {name: source}) / name, input="1\n5\n", check=False, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "tool", "source", "raised"),
    [
        ("a.py", None, "import random\n\nrandom.choice([])\n", "IndexError"),
        ("a.py", None, "try: 1 / 0\nexcept Exception:\n    {}[1]\n", "KeyError"),
        ("a.js", "node", "\n\nnull.x;\n", "TypeError"),
        ("a.rs", "rustc", "fn main() {\nlet v = Vec::<u8>::new();\nv[0];\n}\n", "index out of"),
        ("a.go", "go", "package main\nfunc main() { var v []int\nprintln(v[0]) }\n", "index out"),
        ("a.pas", "fpc", "var n: longint;\nbegin read(n); n := n - 1;\nwrite(1 div n) end.", "200"),
        (
            "ann lee.java",
            "javac",
            "class Main { public static void main(String[] a) {\nvar q = new java.util.ArrayDeque"
            "<Integer>();\nq.remove(); } }\n",
            "NoSuchElementException",
        ),
    ],
)
def test_a_crash_has_its_exception_and_its_own_line_first(tmp_path, name, tool, source, raised):
    require(not tool or shutil.which(tool), f"{tool} is not installed")
    first = str(report_on(tmp_path, name, source, time_limit=20)).splitlines()[0]
    assert raised in first
    assert first.endswith(f"on line 3 of {name}")


def test_a_function_that_crashes_has_its_exception_and_its_line():
    report = SUM.stress(lambda _: [][0], input="1\n5\n", check=False)
    assert report.message.startswith("IndexError: list index out of range, on line ")


def test_errors_that_name_no_exception_explain_nothing():
    assert crash_in("debug: a.py:3 is fine\nError rate 5%\n", [ROOT / "a.py"]) == ""


@linux
@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    ("code", "words"),
    [
        (READ + 'if (n = 0) n++; printf("%d", n);', "the compiler warns"),
        (
            READ + "for (int i = 0; i < std::vector<int>(n).size(); i++) if (a[0] && n || i) n--;",
            "",
        ),
    ],
)
def test_only_a_warning_that_suggests_a_mistake_is_shown(
    tmp_path, monkeypatch, compiler, code, words
):
    require(shutil.which(compiler), f"{compiler} is not installed")
    monkeypatch.setenv("CXX", compiler)
    report = report_on(tmp_path, "a.cpp", CPP % code)
    assert report.status is Status.WA
    assert (
        report.finding.startswith(f"On line 5 of a.cpp, {words}") if words else not report.finding
    )


@linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words", "status"),
    [
        ('printf("%d", n * 2000000000);', "sanitizers find: signed integer", Status.WA),
        ("a[n * 100000000] = 1; return *(volatile int *)0;", "out of bounds", Status.RE),
        ("return std::vector<int>().at(n);", "std::out_of_range is thrown", Status.RE),
    ],
)
def test_the_sanitizers_name_the_line_and_never_the_verdict(tmp_path, code, words, status):
    require(shutil.which("g++"), "g++ is not installed")
    source = CPP % f"{READ}n += 5; {code}"
    report = report_on(tmp_path, "a.cpp", source)
    assert report.status is status
    assert report.finding.startswith("On line 5 of a.cpp, ")
    assert words in report.finding
    assert report.finding in str(report).splitlines()[status is Status.WA]
    assert report.to_dict()["finding"] == report.finding


@linux
@pytest.mark.slow
def test_a_compiler_without_sanitizers_still_warns(tmp_path, monkeypatch):
    require(shutil.which("g++"), "g++ is not installed")
    script = '#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nexec g++ "$@"\n'
    (folder(tmp_path, {"old": script}) / "old").chmod(0o755)
    monkeypatch.setenv("CXX", str(tmp_path / "old"))
    report = report_on(tmp_path, "a.cpp", CPP % f'{READ}if (n = 0) n++; printf("%d", n);')
    assert "assignment" in report.finding


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "tool", "source"),
    [
        ("a.py", None, "\n\nprint(1\n"),
        ("a.cpp", "g++", "int main() {\n  int n = 1 / 0;\n  return m;\n}\n"),
        (
            "a.cpp",
            "g++",
            "#include <algorithm>\nstruct S {} s[2];\nint main() { std::sort(s, s + 2); }",
        ),
        ("a.rs", "rustc", "fn main() {\n\nm;\n}\n"),
        ("a.js", "node", "\n\nlet let;\n"),
        ("a.java", "javac", "class A {\n\nint f() { return m; } }\n"),
        ("a.go", "go", "package main\n\nfunc main() { m() }\n"),
        ("a.pas", "fpc", "begin\n\nm end.\n"),
    ],
)
def test_a_compile_error_has_its_line(tmp_path, name, tool, source):
    require(not tool or shutil.which(tool), f"{tool} is not installed")
    assert f"(CE), line 3 of {name}: " in str(report_on(tmp_path, name, source)).splitlines()[0]


def hearthstone_where(change):
    """A solution that plays on our plain model, with each summon changed."""

    def solution(text):
        lines = [line.split() for line in text.splitlines()]
        return RIGHT("".join(" ".join(change(w) if len(w) == 4 else w) + "\n" for w in lines))

    return solution


def test_a_misread_rule_is_named_everywhere():
    report = HEARTHSTONE.stress(
        hearthstone_where(lambda w: [w[0], "1", *w[2:]]), seed=1, check=False
    )
    sentence = "Your program acts as if every summon is at the left end."
    assert report.misreading == report.to_dict()["misreading"] == sentence
    assert str(report).splitlines()[1] == sentence
    assert sentence in report._repr_html_()


@pytest.mark.parametrize(
    "solution",
    [
        # It has that misreading only now and then, or a second mistake as well.
        hearthstone_where(lambda w: [w[0], "1", *w[2:]] if int(w[3]) < 50 else w),
        hearthstone_where(lambda w: [w[0], "1", w[2], str(min(int(w[3]), 90))]),
        lambda text: "",
    ],
)
def test_nothing_is_said_unless_every_output_agrees(solution):
    report = HEARTHSTONE.stress(solution, seed=1, check=False)
    assert (report.passed, report.misreading) == (False, "")


@pytest.mark.parametrize(
    ("name", "changes", "sentence"),
    [
        ("uva1145", {"face_down": 1}, "one card is laid face down after a tie"),
        ("uva1145", {"run_out": war.RunOut.DRAW}, "a draw when one player runs out"),
        ("uva1145", {"pick_up": war.PickUp.AS_PLAYED}, "from the oldest, with the first player's"),
        ("codingame-war", {"run_out": war.RunOut.LAST_CARD}, "only the player who is short"),
        ("cf546c", {"pick_up": war.PickUp.NATURAL}, "the winner's card goes under the hand first"),
        ("drunkard", {"upset": None}, "does not beat the highest"),
    ],
)
@pytest.mark.slow
def test_another_version_of_war_is_named(name, changes, sentence):
    problem = cardsim.problem(name)
    other = problem.variant("other", rules=replace(problem.rules, **changes))
    assert sentence in problem.stress(other.solve, seed=1, check=False).misreading


@pytest.mark.parametrize(
    "name", ["uva1145", "cf546c", "drunkard", "codingame-war-52", "hearthstone"]
)
def test_each_misreading_is_the_real_game_but_for_its_one_change(name):
    """Most inputs miss any one change, so there most misreadings must give the right answer."""
    problem = cardsim.problem(name)
    generator = problem._generator_()
    indices = range(len(generator.misreadings()))
    for number in range(10):
        text = generator.stress_input(1, number)
        outputs = Counter(map(tuple, generator.misread(text, indices).values()))
        assert outputs.most_common(1)[0][0] == tuple(problem.solve(text).split())


def test_a_problem_with_another_answer_gets_no_sentence():
    class Winner(hearthstone.Problem):
        def answer(self, position):
            return "anyone\n"

    assert not Winner(name="winner")._generator_().misreadings()


def hangs_on_attacks(text):
    while "attack" in text:
        pass
    return RIGHT(text)


@pytest.mark.slow
def test_a_hang_is_called_a_hang():
    report = HEARTHSTONE.stress(hangs_on_attacks, seed=1, check=False, time_limit=0.5)
    assert report.hint.startswith("It hangs")
    assert str(report).splitlines()[1] == report.hint
    assert "too slow" not in str(report)


@pytest.mark.slow
def test_a_hang_in_a_large_case_is_not_called_slow_once_it_is_shrunk():
    data = Suite(HEARTHSTONE).add("1\nend\n").add("202\nsummon 1 1 1\nattack 1 0\n" + "end\n" * 200)
    judgement = HEARTHSTONE.judge(hangs_on_attacks, data=data, shrink=True, time_limit=0.2)
    assert judgement.solutions[0].hint.startswith("It hangs")
    assert "too slow" not in str(judgement)


def test_a_short_input_with_a_huge_number_is_no_sign_of_a_hang():
    cases = [Case(str(n), f"1\n{n}\n", f"{n}\n", "all", "") for n in (5, 10**12)]

    def counting(text):
        return str(sum(1 for _ in range(int(text.split()[1]))))

    problem = Sum(name="large", highest=10**12)
    [result] = problem.judge(counting, data=Suite(problem, tuple(cases)), time_limit=0.1).solutions
    assert "too slow on 1 large case" in result.hint


def test_an_exception_that_was_handled_is_not_blamed(tmp_path):
    source = "import traceback\ntry: int('x')\nexcept ValueError: traceback.print_exc()\nexit(3)"
    assert "status 3" in report_on(tmp_path, "a.py", source).message


@linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "finding"),
    [
        ('#include <cstdio>\nmain() {\nint n; scanf("%d", &n); if (n = 0) n++; }', "On line 3"),
        ("#include <cassert>\nint main() { assert(1 == 2); }", ""),
        ("int f() {}\nint main() { return 1; }", "On line 1"),
    ],
)
def test_neither_style_nor_what_the_crash_has_said_is_a_finding(tmp_path, source, finding):
    require(shutil.which("g++"), "g++ is not installed")
    assert report_on(tmp_path, "a.cpp", source).finding[:9] == finding


CLASS = {
    "ann.py": "print('0\\n30\\n0\\n30\\n0')",
    "bob.py": "\nif 'summon' in open(0).read(): [][0]\nprint('0\\n30\\n0\\n30\\n0')",
    "cy.py": "if 'summon' in open(0).read(): print('0\\n30\\n1  1\\n30\\n0')\n"
    "else: print('0\\n30\\n0\\n30\\n0')",
    "di.py": "\n\n\nif 'summon' in open(0).read(): [][0]\nprint('0\\n30\\n0\\n30\\n0')",
    "ed.py": "print('0\\n30\\n0\\n30\\n0')",
}


@pytest.mark.slow
def test_a_class_is_grouped_by_mistake_and_each_row_has_its_own_cause(tmp_path):
    data = Suite(HEARTHSTONE).add("1\nsummon 1 1 1\n")
    judgement = HEARTHSTONE.judge(folder(tmp_path / "class", CLASS), data=data, shrink=True)
    assert [*judgement.groups.values()] == [("ann.py", "ed.py"), ("bob.py", "di.py"), ("cy.py",)]
    assert {key.strip() for key in judgement.groups} == {"1\nsummon 1 1 1"}
    assert [each["input"] for each in judgement.to_dict()["groups"]] == ["1\nsummon 1 1 1\n"] * 3
    judgement.write_csv(tmp_path / "marks.csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["group"] for row in rows] == ["1", "2", "3", "2", "1"]
    assert "IndexError: list index out of range, on line 4 of di.py" in rows[3]["first failure"]
    assert 'compare="tokens"' in rows[2]["hint"]
    assert "--" not in str(judgement)
    data.write(tmp_path / "data")
    _, said, _ = cardsim_command("judge", "hearthstone", "class", "--data=data", cwd=tmp_path)
    assert "--compare tokens" in said


def test_a_case_and_a_result_print_as_words():
    [case] = ONE
    assert str(case) == "Case 1, subtask all\n\nInput:\n    1\n    5\n\nAnswer:\n    5"
    assert "Case 1, subtask all" in case._repr_html_()
    [result] = SUM.judge(lambda _: "6", data=ONE).solutions
    assert repr(result) == "<SolutionResult of <lambda>: wrong answer, 0/100 points>"
    for shown in (str(result), result._repr_html_()):
        assert "0/100 points" in shown
        assert "line 1: expected" in shown


@linux
@pytest.mark.slow
def test_a_case_and_its_report_each_name_the_line_of_their_own_crash(tmp_path):
    require(shutil.which("g++"), "g++ is not installed")
    crash = "*(volatile int *)0 = 1;"
    head = '#include <stdio.h>\nint main() { int n; scanf("%d", &n);'
    source = f"{head}\nif (n == 2) {crash}\n{crash} }}"
    data = Suite(SUM, (Case("0", "2\n5 5\n", "10\n", "all", ""), *ONE))
    [result] = SUM.judge(
        folder(tmp_path, {"a.c": source}) / "a.c", data=data, shrink=True
    ).solutions
    assert "On line 3" in result.message
    assert "On line 4" in result.report.finding


@pytest.mark.slow
@metered
def test_a_hang_is_named_also_in_a_submission_that_was_marked_the_other_way(tmp_path):
    source = (
        "text = open('input.txt').read()\nwhile 'attack' in text: pass\n"
        "import cardsim\n"
        "print(cardsim.problem('hearthstone').solve(text), file=open('output.txt', 'w'))"
    )
    data = Suite(HEARTHSTONE).add("1\nend\n", "202\nsummon 1 1 1\nattack 1 0\n" + "end\n" * 200)
    folder(tmp_path, {"ann.py": source})
    [result] = HEARTHSTONE.judge(tmp_path, data=data, shrink=True, time_limit=0.5).solutions
    assert result.hint.startswith("It uses named files, and was marked that way. It hangs")
    assert result.report.hint == result.hint
