"""A folder of submissions: what counts as one, the spreadsheet, the reports and the groups."""

import csv
import json
import os
import pickle
import shutil
import signal
import sys

import pytest

import cardsim
from cardsim import Case, Status, Suite
from cardsim._judging.gradebook import as_csv
from cardsim._judging.submissions import submissions
from cardsim._table import Table
from support import cardsim_command, require

HEARTHSTONE = cardsim.problem("hearthstone")
EMPTY, SUMMON = "0\n", "3\nsummon 1 2 3\nend\nend\n"
DATA = Suite(
    HEARTHSTONE,
    tuple(Case(t[0], t, HEARTHSTONE.solve(t), "all", "") for t in (EMPTY, SUMMON)),
)
RIGHT = "import cardsim; print(cardsim.problem('hearthstone').solve(open(0).read()))"
MAIN = "int main() {}"
# One mistake in three languages: each answers as if nothing had been summoned.
FORGETFUL = {
    "李雷.py": "print(0, 30, 0, 30, 0, sep='\\n')",
    "ann/main.cpp": '#include "lib/say.h"\nint main() { say(); }',
    "ann/lib/say.h": "void say();".encode("utf-16"),
    "ann/lib/say.cpp": '#include <cstdio>\nvoid say() { std::puts("0\\n30\\n0\\n30\\n0"); }',
    "bob/src/Game.java": "public class Game { public static void main(String[] a) { Say.it(); } }",
    "bob/src/Say.java": 'class Say { static void it() {System.out.print("0\\n30\\n0\\n30\\n0");} }',
}


def folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["solution"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize(
    ("files", "used"),
    [
        ({"a.cpp": MAIN, "b.cpp": "", "b.h": "", "notes.txt": ""}, "a.cpp b.cpp b.h"),
        ({"main.cpp": MAIN, "old.cpp": MAIN}, "main.cpp"),
        ({"a.c": MAIN, "build/CMakeFiles/id.c": MAIN, "._a.c": MAIN}, "a.c"),
        ({"deck.py": "", "war.py": "import deck"}, "war.py deck.py"),
        ({"D.java": f"class D {MAIN}", "W.java": f"D d; {MAIN}"}, "W.java D.java"),
        ({"W.java": MAIN, "WTest.java": "class WTest", "module-info.java": ""}, "W.java"),
        ({"a.c": MAIN, "b.c": f"/* {MAIN} */"}, "a.c b.c"),
        ({"war.cpp": MAIN, "make_tests.py": ""}, "war.cpp"),
        ({"first.cpp": MAIN, "second.cpp": MAIN}, ""),
    ],
)
def test_a_subfolder_is_one_program(tmp_path, files, used):
    folder(tmp_path, {"zoe.py": "", **{f"ann/{name}": code for name, code in files.items()}})
    (ann, _), _ = submissions(tmp_path)
    assert [path.name for path in ann.files] == used.split()
    assert ("several programs" in ann.obstacle) == (not used)


def test_a_folder_that_is_plainly_one_program_is_no_class(tmp_path):
    ann = folder(tmp_path / "ann", {"a.cpp": f'#include "b.h"\n{MAIN}', "b.cpp": "", "b.h": ""})
    pair = folder(tmp_path / "pair", {"a.cpp": f"int b; {MAIN}", "b.cpp": "nonsense"})
    assert [len(submissions(path)[0]) for path in (ann, pair)] == [1, 2]


def test_nothing_in_a_folder_goes_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    files = {"ann.py": RIGHT, "bob.kt": "", "cy.rs": "", "di/work.zip": "", "list.txt": ""}
    judgement = HEARTHSTONE.judge(folder(tmp_path, files), data=DATA)
    assert [(each.name, each.status) for each in judgement.solutions] == [("ann.py", Status.AC)]
    assert [name for name, _ in judgement.unjudged] == ["bob.kt", "cy.rs", "di"]
    assert ("list.txt" in judgement.notes[0], judgement.passed) == (True, False)
    assert "needs rustc" in str(judgement)
    assert pickle.loads(pickle.dumps(judgement)) == judgement
    assert json.loads(json.dumps(judgement.to_dict())) == judgement.to_dict()


@pytest.mark.slow
def test_one_mistake_in_three_languages_is_one_group(tmp_path):
    require(shutil.which("g++") and shutil.which("javac"), "g++ or javac is not installed")
    others = {"=cy.py": RIGHT, "di.py": "open('litter', 'w'); 1 / 0", "ed.py": "def"}
    folder(tmp_path / "class", FORGETFUL | others)
    folder(tmp_path / "data", {"1.in": EMPTY, "2.in": SUMMON})
    options = ("--data=data", "--csv=marks.csv", "--reports=out", "--flags=-Wall", "--threads=2")
    status, output, _ = cardsim_command("judge", "hearthstone", "class", *options, cwd=tmp_path)
    assert status == 1
    assert "Group 1: ann, bob, 李雷.py\n    1\n    summon 1 1 1\n" in output

    rows = rows_of(tmp_path / "marks.csv")
    assert {name: (row["verdict"], row["group"]) for name, row in rows.items()} == {
        "'=cy.py": ("AC", ""),
        "ann": ("WA", "1"),
        "bob": ("WA", "1"),
        "di.py": ("RE", "2"),
        "ed.py": ("CE", ""),
        "李雷.py": ("WA", "1"),
    }
    assert (rows["'=cy.py"]["score"], rows["'=cy.py"]["out of"]) == ("20", "100")
    assert (tmp_path / "out" / "李雷.py.in").read_text() == "1\nsummon 1 1 1\n"
    assert "ZeroDivisionError" in (tmp_path / "out" / "di.py.txt").read_text("utf-8")
    assert "SyntaxError" in (tmp_path / "out" / "ed.py.txt").read_text("utf-8")
    assert not [*tmp_path.rglob("litter"), *tmp_path.glob("out/=cy*")]
    assert "--force" in cardsim_command("judge", "hearthstone", "class", *options, cwd=tmp_path)[2]


def test_reports_get_distinct_plain_names_and_leave_with_the_mistake(tmp_path):
    def judged(solve):
        solutions = [lambda text: solve(text) for _ in range(4)]
        for solution, name in zip(solutions, ["../a", "A", "summary", "b:\udcff"], strict=True):
            solution.__name__ = name
        return HEARTHSTONE.judge(*solutions, data=DATA, shrink=True)

    judged(str).write_reports(tmp_path)
    assert {path.stem for path in tmp_path.glob("*.in")} == {"a", "A-2", "summary-2", "b__"}
    judged(HEARTHSTONE.solve).write_reports(tmp_path, overwrite=True)
    assert os.listdir(tmp_path) == ["summary.txt"]
    with pytest.raises(ValueError, match="shrink=True"):
        HEARTHSTONE.judge(str, data=DATA).write_reports(tmp_path)


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        (" -1", "' -1"),
        ("@a", "'@a"),
        ("a;=1", "a;'=1"),
        ('韩\u3000梅,"梅"-1', '"韩\u3000梅,""梅""-1"'),
    ],
)
def test_a_cell_stays_text(cell, written):
    assert as_csv(Table("", ["x"], [[cell]])) == f"\ufeffx\r\n{written}\r\n".encode()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_an_interruption_stops_the_whole_class(tmp_path):
    sleeper = "import time; time.sleep(1000)"
    stopper = f"import os; os.kill({os.getpid()}, 2); {sleeper}"
    folder(tmp_path, {"a.py": sleeper, "b.py": stopper, "c.py": sleeper})
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            HEARTHSTONE.judge(tmp_path, data=DATA, threads=2, time_limit=1000)
    finally:
        signal.signal(signal.SIGINT, usual)
