"""A folder of submissions: what counts as one, the spreadsheet, the reports and the groups."""

import csv
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys

import pytest

import cardsim
from cardsim import Case, Status, Suite
from cardsim._contest.judge.gradebook import as_csv
from cardsim._contest.ledger import REPORTS
from cardsim._contest.run.submissions import submissions
from cardsim._views.table import Table
from support import cardsim_command, folder, require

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


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["solution"]: row for row in csv.DictReader(file)}


def test_a_folder_that_is_plainly_one_program_is_no_class(tmp_path):
    ann = folder(tmp_path / "ann", {"a.cpp": f'#include "b.h"\n{MAIN}', "b.cpp": "", "b.h": ""})
    pair = folder(tmp_path / "pair", {"a.cpp": f"int b; {MAIN}", "b.cpp": "nonsense"})
    assert [len(submissions(path)[0]) for path in (ann, pair)] == [1, 2]


def test_nothing_in_a_folder_goes_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    files = {"ann.py": RIGHT, "bob.kt": "", "cy.rs": "", "di/work.zip": "", "list.txt": ""}
    files |= {"ed/war.py.txt": RIGHT, "flo.py.txt": RIGHT, "gus/.hidden": ""}
    judgement = HEARTHSTONE.judge(folder(tmp_path, files), data=DATA)
    assert [(each.name, each.status) for each in judgement.solutions] == [("ann.py", Status.AC)]
    reasons = dict(judgement.unjudged)
    assert [*reasons] == ["bob.kt", "cy.rs", "di", "ed", "flo.py.txt", "gus"]
    assert "only war.py.txt; unpack or rename it" in reasons["ed"]
    assert ("list.txt" in judgement.notes[0], judgement.passed) == (True, False)
    assert "needs rustc" in str(judgement)
    assert pickle.loads(pickle.dumps(judgement)) == judgement
    assert json.loads(json.dumps(judgement.to_dict())) == judgement.to_dict()


def verdicts(judgement):
    found = {each.name: each.status.name for each in judgement.solutions}
    return found | dict(judgement.unjudged)


def test_a_row_names_the_file_that_ran(tmp_path):
    files = {"ann/src/war.py": RIGHT, "ann/test_war.py": "import war", "bob.py": "def", "cy/a": ""}
    judgement = HEARTHSTONE.judge(folder(tmp_path / "class", files), data=DATA)
    assert [each["file"] for each in judgement.to_dict()["solutions"]] == ["src/war.py", "bob.py"]
    assert str(judgement).splitlines()[1].split()[:3] == ["ann", "src/war.py", "AC"]
    judgement.write_csv(tmp_path / "marks.csv")
    rows = rows_of(tmp_path / "marks.csv").values()
    assert [row["file"] for row in rows] == ["src/war.py", "bob.py", ""]
    assert pickle.loads(pickle.dumps(judgement)) == judgement


def test_a_submission_sees_its_own_files_and_no_others(tmp_path):
    beside = "import os; here = os.path.dirname(__file__)\n"
    files = {
        "ann.py": f"import colorsys\n{RIGHT}",
        "colorsys.py": "raise SystemExit(3)",
        "bob.py": "import ann",
        "cy/war.py": f"{beside}import deck; open(here + '/table.txt', 'r+').write('x')\n{RIGHT}",
        "cy/deck.py": "x = 1",
        "cy/table.txt": "kept",
        "di.py": f"{beside}assert os.listdir(here) == ['di.py']\n{RIGHT}",
    }
    judgement = HEARTHSTONE.judge(folder(tmp_path, files), data=DATA)
    assert [*verdicts(judgement).values()] == ["AC", "RE", "RE", "AC", "AC"]
    bob = judgement.solutions[1]
    assert f'File "{tmp_path / "bob.py"}"' in bob.cases[0].errors
    assert "only its own files" in bob.hint
    left = {p.relative_to(tmp_path).as_posix(): p.read_text() for p in tmp_path.rglob("*.*")}
    assert left == files


@pytest.mark.slow
@pytest.mark.parametrize(
    ("compiler", "files", "verdict"),
    [
        ("g++", {"a.cpp": f'#include "b.cpp"\n{MAIN}', "b.cpp": ""}, "CE"),
        ("node", {"a.js": "require('./b.js')", "b.js": ""}, "RE"),
        (
            "fpc",
            {"a.pas": "uses b; begin end.", "b.pas": "unit b; interface implementation end."},
            "CE",
        ),
    ],
)
def test_no_language_finds_a_classmate(tmp_path, monkeypatch, compiler, files, verdict):
    require(shutil.which(compiler), f"{compiler} is not installed")
    monkeypatch.chdir(folder(tmp_path, files | {"zoe.py": "pass"}))
    first = HEARTHSTONE.judge(".", data=DATA).solutions[0]
    assert first.status.name == verdict
    assert str(tmp_path / first.name) in first.message + "".join(c.errors for c in first.cases)


@pytest.mark.skipif(sys.platform == "win32", reason="needs pipes and signals")
def test_a_misbehaving_program_costs_only_its_own_row(tmp_path):
    files = {
        "folder.py": "import os; os.mkdir('out')",
        "killer.py": "import os; os.kill(os.getppid(), 9)",
        "pipe.py": "import os; os.mkfifo('out')",
        "right.py": RIGHT,
    }
    (folder(tmp_path, files) / "lost.py").symlink_to("nowhere")
    os.mkfifo(tmp_path / "fifo.py")
    found = verdicts(HEARTHSTONE.judge(tmp_path, data=DATA, files=("in", "out")))
    assert [found[name] for name in ("folder.py", "pipe.py", "right.py")] == ["WA", "WA", "AC"]
    assert "was killed" in found["killer.py"]
    assert all("no source file" in found[name] for name in ("fifo.py", "lost.py"))


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_an_outsize_submission_costs_only_its_own_row(tmp_path):
    names = ("deep/" + "d/" * 100 + "a.py", "heavy/a.py", "heavy/film", "long.py", "loop/a.py")
    folder(tmp_path / "class", dict.fromkeys(names, "") | {"right.py": RIGHT})
    os.truncate(tmp_path / "class/heavy/film", 2**29)
    os.truncate(tmp_path / "class/long.py", 2**33)
    (tmp_path / "class/loop/up").symlink_to("..")
    folder(tmp_path / "data", {"1.in": EMPTY})
    capped = ["sh", "-c", 'ulimit -v 2000000; ulimit -t 60; exec "$@"', "sh", sys.executable]
    command = [*capped, "-m", "cardsim", "judge", "hearthstone", "class", "--data=data", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    result = json.loads(done.stdout)
    assert [(each["name"], each["status"]) for each in result["solutions"]] == [("right.py", "AC")]
    limits = ("inside each other", "256 MiB", "16 MiB", "leads back")
    for (_, reason), limit in zip(result["unjudged"], limits, strict=True):
        assert limit in reason


@pytest.mark.slow
def test_one_run_marks_both_named_files_and_streams(tmp_path):
    on_files = "import sys; print('noise', flush=True); sys.stdout = open('output.txt', 'w')\n"
    on_files += RIGHT.replace("open(0)", "open('input.txt')")
    folder(tmp_path, {"files.py": on_files, "streams.py": RIGHT})
    files = ("input.txt", "output.txt")
    for asked, hints in [(None, ["named files", ""]), (files, ["", "the standard streams"])]:
        judgement = HEARTHSTONE.judge(tmp_path, data=DATA, files=asked)
        assert judgement.passed
        said = [hint and f"It uses {hint}, and was marked that way." for hint in hints]
        assert [each.hint for each in judgement.solutions] == said
    strict = HEARTHSTONE.variant(HEARTHSTONE.name, files=files).judge(tmp_path, data=DATA)
    assert [each.status is Status.AC for each in strict.solutions] == [True, False]


def test_a_solution_named_after_a_module_does_not_hide_it_from_its_neighbours(tmp_path):
    folder(tmp_path, {"ann.py": f"from random import shuffle\n{RIGHT}", "random.py": RIGHT})
    assert HEARTHSTONE.judge(*tmp_path.iterdir(), data=DATA).passed


def test_reports_touch_only_what_cardsim_wrote(tmp_path):
    def judged(ann):
        files = {"ann.py": ann, "bob.py": "def"}
        return HEARTHSTONE.judge(folder(tmp_path / "class", files), data=DATA, shrink=True)

    mine = {"ann.py.txt": "ann: well done (AC)", "ann.py.in": "mine", "bob.py.in": "mine"}
    reports = folder(tmp_path / "reports", mine)
    passed = judged(RIGHT)
    passed.write_reports(reports)
    passed.write_reports(reports, overwrite=True)
    with pytest.raises(FileExistsError, match=r"no record of writing .*ann\.py\.txt"):
        judged("print()").write_reports(reports, overwrite=True)
    assert {name: (reports / name).read_text() for name in mine} == mine


def test_force_removes_the_report_of_a_submission_that_is_gone(tmp_path):
    submitted = folder(tmp_path / "class", {"ann.py": "print()", "bob.py": "def", "cy.py": RIGHT})
    reports = folder(tmp_path / "reports", {"notes.txt": "mine"})
    HEARTHSTONE.judge(submitted, data=DATA, shrink=True).write_reports(reports)
    (submitted / "ann.py").unlink()
    HEARTHSTONE.judge(submitted, data=DATA, shrink=True).write_reports(reports, overwrite=True)
    assert {*os.listdir(reports)} == {"bob.py.txt", "notes.txt", "summary.txt", REPORTS}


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
    assert (rows["'=cy.py"]["score"], rows["'=cy.py"]["out of"]) == ("100", "100")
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
    assert {*os.listdir(tmp_path)} == {"summary.txt", REPORTS}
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


def test_data_that_is_all_samples_gets_a_note(tmp_path):
    judgement = HEARTHSTONE.judge(HEARTHSTONE.solve, data=folder(tmp_path, {"samples/1.in": EMPTY}))
    assert "every case is a sample" in judgement.notes[-1]
