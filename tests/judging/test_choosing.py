"""Which of a student's files is the program, however they were named and saved."""

import os
import re
import shutil

import pytest

import cardsim
from own_games import Sum
from support import cardsim_command, folder, require

pytestmark = pytest.mark.slow

PROBLEM = Sum(name="sum")
TEXTS = ["1\n5\n", "2\n3 4\n"]
DATA = cardsim.Suite(
    PROBLEM, tuple(cardsim.Case(text[0], text, PROBLEM.solve(text), "all", "") for text in TEXTS)
)
TOOLS = {".c": "cc", ".cpp": "c++", ".java": "javac", ".js": "node", ".go": "go"}
RIGHT = "input(); print(sum(map(int, input().split())))"
HALF_RIGHT = "input(); print(input().split()[0])"
WRONG = "input(); print(-int(input().split()[0]))"
DECK = "def total():\n    input()\n    return sum(map(int, input().split()))\n"
USES_DECK = "import deck; print(deck.total())"
GUARD = "if __name__ == '__main__':\n    "
C_TOTAL = (
    '#include <stdio.h>\nint total() { int n, a, s = 0; scanf("%d", &n);'
    ' while (n-- && scanf("%d", &a)) s += a; return s; }\n'
)
C_MAIN = '#include <stdio.h>\nint total(); int main() { printf("%d\\n", total()); }\n'
JAVA_DECK = (
    "class Deck { static int total() { var in = new java.util.Scanner(System.in); int s = 0;"
    " for (int n = in.nextInt(); n > 0; n--) s += in.nextInt(); return s; } }"
)
JAVA_MAIN = (
    "class Main { public static void main(String[] a) { System.out.println(Deck.total()); } }"
)
JS_TOTAL = (
    "require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1).reduce((a, b) => +a + +b)"
)
GO = 'package main\nimport "fmt"\nfunc main() { var n, a, s int; fmt.Scan(&n)\nfor ; n > 0; n-- { fmt.Scan(&a); s += a }\nfmt.Println(s) }'  # noqa: E501


def judged(path, files):
    for name in files:
        tool = TOOLS.get(os.path.splitext(name)[1].lower())
        require(not tool or shutil.which(tool), f"{tool} is not installed")
    return PROBLEM.judge(folder(path, files), data=DATA, time_limit=20)


def row_of_ann(path, files):
    """The verdict and the file that ran, or else why none did."""
    judgement = judged(
        path, {"zoe.py": "", **{f"ann/{name}": code for name, code in files.items()}}
    )
    ann = judgement.solutions[0]
    return dict(judgement.unjudged).get("ann") or f"{ann.status.name} {ann.file}"


@pytest.mark.parametrize(
    "files",
    [
        {"war.py": USES_DECK, "deck.py": DECK},
        {"war.py": USES_DECK, "deck.py": f"{DECK}{GUARD}print('self-test')"},
        {"war.py": "from lib import deck; print(deck.total())", "lib/deck.py": DECK},
        {
            "war.py": "import fast; print(sum(fast.ALL[1:]))",
            "fast.py": "ALL = [*map(int, open(0).read().split())]",
        },
        {"war.py": RIGHT, "test_war.py": "import war"},
        {"war.py": RIGHT, "tests/test_all.py": "import unittest; unittest.main()"},
        {"war.py": RIGHT, "env/pyvenv.cfg": "", "env/bin/activate_this.py": HALF_RIGHT},
        {"test.py": RIGHT},
        {"main.py": RIGHT, "copy.py": RIGHT},
        {"war.py": RIGHT, "scratch.c": "int main() {}"},
        {
            "a.c": C_MAIN,
            "b.c": f"/* int main() {{}} */\n{C_TOTAL}",
            "b.h": "",
            "notes.txt": "",
            "empty.py": "",
        },
        {
            "a.c": C_TOTAL + C_MAIN,
            "build/CMakeFiles/id.c": "int main() {}",
            "._a.c": "int main() {}",
        },
        {"a.c": C_TOTAL + C_MAIN, "tempCodeRunnerFile.c": "printf("},
        {"a.c": C_TOTAL + C_MAIN, "tempCodeRunnerFile.c": C_TOTAL + C_MAIN},
        {
            "Main.java": JAVA_MAIN,
            "Deck.java": JAVA_DECK,
            "MainTest.java": "import org.junit.Test; class MainTest {}",
            "module-info.java": "",
        },
        {
            "z.js": "console.log(+require('./b.js'))",
            "b.js": f"module.exports = {JS_TOTAL}",
            "node_modules/c/c.js": "x",
        },
        {"war.go": GO, "war_test.go": "package main"},
    ],
    ids=" ".join,
)
def test_the_program_is_found_among_helpers_tests_and_litter(tmp_path, files):
    assert row_of_ann(tmp_path, files) == f"AC {next(iter(files))}"


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"war.py": WRONG, "constants.py": "MOST = 5"}, "WA"),
        ({"war.py": "import deck; print(-deck.total())", "deck.py": DECK}, "WA"),
        ({"war.py": "import deck; deck.total() / 0", "deck.py": DECK}, "RE"),
        ({"war.py": "def", "test_war.py": "import war"}, "CE"),
        ({"war.py": "def f(): pass", "test_war.py": RIGHT}, "WA"),
        ({"war.py": "import deck; print(", "deck.py": DECK}, "CE"),
    ],
)
def test_a_program_that_fails_is_still_the_one_that_is_marked(tmp_path, files, verdict):
    assert row_of_ann(tmp_path, files) == f"{verdict} war.py"


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": HALF_RIGHT, "old.py": RIGHT},
        {"main.py": WRONG, "sample_solution.py": RIGHT},
        {"contest.py": WRONG, "sample_solution.py": RIGHT},
        {"main.py": "def", "brute.py": RIGHT},
        {"war.py": f"{DECK}{GUARD}print(total())", "timer.py": "import war; print('0.1 s')"},
        {"war.py": RIGHT, "gen.py": "print(1); print(5)", "notes.py": "x"},
        {"war.py": RIGHT, "answer.py": "print(5)"},
        {"test.py": RIGHT, "notes.py": "x"},
        {"first.c": C_TOTAL + C_MAIN, "second.py": HALF_RIGHT},
        {"gen.py": "x", "solution.py.txt": RIGHT},
        {"war.kt": "x", "plot.py": "x"},
    ],
    ids=" ".join,
)
def test_programs_that_pass_different_cases_are_not_judged(tmp_path, files):
    assert "several programs" in row_of_ann(tmp_path, files)


def test_stress_finds_the_program_too(tmp_path):
    folder(tmp_path, {"war.py": USES_DECK, "deck.py": DECK, "a_test.py": "print('ok')"})
    assert PROBLEM.stress(tmp_path, seed=1, cases=3)


def test_a_program_under_any_name_gets_a_row(tmp_path):
    files = {"ann.py": RIGHT, "cy.txt": RIGHT, "di.py3": RIGHT}
    files |= {"ed.txt": RIGHT.encode("utf-16"), "flo.txt": "int main () { while (1) ; }"}
    judgement = judged(tmp_path, files)
    rows = {each.name for each in judgement.solutions} | dict(judgement.unjudged).keys()
    assert rows == files.keys()


def test_a_receipt_or_a_makefile_gets_no_row(tmp_path):
    others = {"zed.txt": "Name: Zed Doe (zdoe)", "Makefile": "all: $(wildcard *.c)"}
    assert judged(tmp_path, {"ann.py": RIGHT, "zed.py": RIGHT, **others}).passed


def test_java_files_that_a_course_site_renamed_get_no_false_compile_error(tmp_path):
    public = f"public {JAVA_MAIN}"
    files = {
        "lee_1_Main.java": public,
        "lee_2_Deck.java": JAVA_DECK,
        "kim_3_Main.java": public + JAVA_DECK,
    }
    judgement = judged(tmp_path, files)
    assert [(each.name, each.score) for each in judgement.solutions] == [("kim_3_Main.java", 100)]
    assert ["subfolder" in reason for _, reason in judgement.unjudged] == [True, True]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("wide.py", f"牌 = 1\n{RIGHT}".encode("utf-16")),
        ("B.JS", f"console.log(+{JS_TOTAL})"),
    ],
    ids=["UTF-16", "upper case"],
)
def test_a_source_runs_however_it_was_saved(tmp_path, name, source):
    assert judged(tmp_path, {name: source}).passed
    assert PROBLEM.judge(tmp_path / name, data=DATA, time_limit=20).passed


def test_a_problem_file_may_be_in_utf_16(tmp_path):
    cardsim_command("new", "mine.py", cwd=tmp_path)
    source = (tmp_path / "mine.py").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(f"牌 = 1\n{source}", encoding="utf-16")
    words = "gen", "mine.py", "--cases=3", "--out=data", "--format=domjudge"
    status, _, notes = cardsim_command(*words, cwd=tmp_path)
    assert status == 0
    assert not re.search("fresh|no validator|no solution", notes)


def test_a_source_runs_in_an_empty_folder(tmp_path, monkeypatch):
    source = f"import os; assert not os.listdir(); open('notes', 'w')\n{RIGHT}"
    monkeypatch.chdir(folder(tmp_path, {"logs.py": source, "notes": "mine"}))
    assert PROBLEM.judge("logs.py", data=DATA).passed
    assert PROBLEM.stress("logs.py", seed=1, cases=2)
    assert (tmp_path / "notes").read_text() == "mine"
