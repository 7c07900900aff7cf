"""A problem's file holds all of it: nested subtasks, extra cases, points and a checker."""

import json
import pickle
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
import yaml

import cardsim
from cardsim import Status, Subtask, war
from cardsim._contest.export import FORMATS, markup
from cardsim._contest.export.contents import with_headers
from own_games import Sum
from support import ROOT, cardsim_command, require

# Neither of the first two lies within the other.
SUBTASKS = [
    Subtask("few", 20, {"most": 2}),
    Subtask("low", 30, {"highest": 9}),
    Subtask("all", 50),
]
ONE, FEW, LOW, ANY = "1\n1\n", "1\n50\n", "3\n1 2 3\n", "3\n50 60 70\n"
SUM = "input(); print(sum(map(int, input().split())))"
NEAR_PY = """
import sys
output, answer = (open(name).read().split() for name in sys.argv[2:])
if output == ["crash"]:
    raise KeyError("unready")
if len(output) != 1 or not abs(float(output[0]) - float(answer[0])) < 0.1:
    sys.exit("too far")
"""
# As much of testlib as the checker uses.
TESTLIB = """
#include <cstdio>
#include <cstdlib>
enum { _ok, _wa, _pe };
void quitf(int status, const char *why) { fputs(why, stderr), exit(status); }
struct {
    FILE *file;
    double readDouble() {
        double number;
        if (fscanf(file, "%lf", &number) != 1) quitf(_pe, "no number");
        return number;
    }
} ouf, ans;
void registerTestlibCmd(int, char **argv) {
    ouf.file = fopen(argv[2], "r"), ans.file = fopen(argv[3], "r");
}
"""
NEAR_CPP = """
#include <testlib.h>
#include "near.h"
int main(int argc, char *argv[]) {
    registerTestlibCmd(argc, argv);
    double output = ouf.readDouble(), answer = ans.readDouble();
    if (output == -1) abort();
    // One-sided, so that a swap of the two files shows.
    if (output < answer || output > answer + NEAR) quitf(_wa, "too far");
    quitf(_ok, "near");
}
"""


def suite_of(**fields):
    problem = Sum(name="sum", subtasks=SUBTASKS, **fields)
    return cardsim.Suite(problem).add("1\n2\n", sample=True).add(ONE, FEW, LOW, ANY)


def wrong_on(bad):
    return lambda text: "" if text == bad else Sum(name="sum").solve(text)


def files_of(suite, format, folder):
    notes = suite.write(folder / format, format)
    paths = (path for path in (folder / format).rglob("*") if path.is_file())
    return {p.relative_to(folder / format).as_posix(): p.read_text() for p in paths}, " ".join(
        notes
    )


@pytest.fixture
def near_py(tmp_path):
    (tmp_path / "near.py").write_text(NEAR_PY)
    return tmp_path / "near.py"


@pytest.fixture(scope="module")
def near_cpp(tmp_path_factory):
    require(shutil.which("g++"), "needs g++")
    folder = tmp_path_factory.mktemp("checker")
    (folder / "testlib.h").write_text(TESTLIB)
    (folder / "near.h").write_text("#pragma once\nconst double NEAR = 0.1;")
    (folder / "near.cpp").write_text(NEAR_CPP)
    return folder / "near.cpp"


@pytest.mark.parametrize(
    ("bad", "apart", "nested"), [(ONE, 80, 0), (FEW, 80, 30), (LOW, 70, 20), (ANY, 50, 50)]
)
def test_a_case_counts_for_every_subtask_that_it_fits(bad, apart, nested, tmp_path):
    old, new = suite_of(), suite_of(nested_subtasks=True)
    before = old.problem.judge(wrong_on(bad), data=old)
    assert before.solutions[0].score == apart
    assert any("nested_subtasks=True" in note for note in before.notes) == (apart != nested)
    new.write(tmp_path)
    for problem, data in [(new.problem, new), (new.problem, tmp_path), (old.problem, tmp_path)]:
        after = problem.judge(wrong_on(bad), data=data)
        assert (after.solutions[0].score, after.notes) == (nested, ())
    assert new.harden(wrong_on(bad), cases=1).suspects[0].points == (nested, nested)


def lost_on_judge(format, files, bad):
    """The numbers of the subtasks that a judge takes away for one failed input."""
    if format == "hydro":
        subtasks = yaml.safe_load(files["config.yaml"])["subtasks"]
        groups = [([files[c["input"]] for c in s["cases"]], s.get("if", [])) for s in subtasks]
    elif format == "dmoj":
        batches = [b for b in yaml.safe_load(files["init.yml"])["test_cases"] if "batched" in b]
        groups = [
            ([files[c["in"]] for c in b["batched"]], b.get("dependencies", [])) for b in batches
        ]
    elif format == "uoj":
        conf = dict(line.split() for line in files["problem.conf"].splitlines())
        ends = [0, *(int(conf[f"subtask_end_{n}"]) for n in (1, 2, 3))]
        groups = [
            (
                [files[f"data{n + 1}.in"] for n in range(ends[k - 1], ends[k])],
                [int(v) for key, v in conf.items() if key.startswith(f"subtask_dependence_{k}_")],
            )
            for k in (1, 2, 3)
        ]
    elif format == "luogu":
        config = yaml.safe_load(files["config.yml"])
        groups = [
            ([files[n] for n in config if config[n]["subtaskId"] == k], []) for k in (1, 2, 3)
        ]
    elif format == "kattis":
        groups = [([files[n] for n in files if f"/group{k}/" in n], []) for k in (1, 2, 3)]
    else:
        root = ElementTree.fromstring(files["problem.xml"].encode())
        tests = [
            (files[f"tests/{n:02}"], t.get("group")) for n, t in enumerate(root.iter("test"), 1)
        ]
        groups = [
            (
                [text for text, name in tests if name == group.get("name")],
                [int(each.get("group")) for each in group.iter("dependency")],
            )
            for group in list(root.iter("group"))[1:]
        ]
    lost = set()
    for number, (texts, needs) in enumerate(groups, 1):
        lost |= {number} if bad in texts or lost & {*needs} else set()
    return lost


@pytest.mark.parametrize("format", ["hydro", "dmoj", "uoj", "luogu", "kattis", "polygon"])
def test_a_judge_nests_the_subtasks_as_we_do(format, tmp_path):
    files, _ = files_of(suite_of(nested_subtasks=True), format, tmp_path)
    lost = [lost_on_judge(format, files, bad) for bad in (ONE, FEW, LOW, ANY)]
    assert lost == [{1, 2, 3}, {1, 3}, {2, 3}, {3}]


def test_extra_cases_join_the_generated_ones(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.in").write_bytes(b"\xef\xbb\xbf2\r\n77 78 \r\n")
    (tmp_path / "b.txt").write_text("3\n7 8 9", encoding="utf-16")
    extra = [ANY, tmp_path / "mine", tmp_path / "b.txt", ANY]
    plain = Sum(name="sum", subtasks=SUBTASKS)
    suite, usual = plain.variant("sum", extra_cases=extra).suite(cases=5), plain.suite(cases=5)
    new = [c for c in suite if c.input not in {each.input for each in usual}]
    assert len(suite) == 8
    assert [(c.answer, c.subtask, c.purpose) for c in new] == [
        ("155\n", "few", "extra case a.in"),
        ("24\n", "low", "extra case b.txt"),
        ("180\n", "all", "extra case 1"),
    ]
    with pytest.raises(cardsim.InputError, match="extra case 2, line 2"):
        plain.variant("sum", extra_cases=[ONE, "1\n0\n"]).suite()
    for slip in (ONE, [5], [[7, 7]], ["mine"]):
        with pytest.raises(TypeError, match=r"must be a list .* Path"):
            plain.variant("sum", extra_cases=slip)
    for name in ("tricky", "1.txt"):
        (tmp_path / "mine" / name).write_text("no input")
    [note] = plain.variant("sum", extra_cases=extra).suite(cases=2).notes
    assert all(each in note for each in ("tricky", "1.txt", "not used"))
    for place in ("mine", "mine/data", "b.txt"):
        with pytest.raises(ValueError, match="write the suite elsewhere"):
            suite.write(tmp_path / place, overwrite=True)


def test_the_copy_of_a_small_case_gives_no_points_on_luogu(tmp_path):
    files, notes = files_of(suite_of(nested_subtasks=True), "luogu", tmp_path)
    config = yaml.safe_load(files["config.yml"])
    passed = [{ONE, FEW}, {ONE, FEW, LOW}, {ONE, FEW, LOW, ANY}]
    scores = [sum(config[n]["score"] for n in config if files[n] in each) for each in passed]
    assert (scores, f"there are {len(config)} cases" in notes) == ([20, 50, 100], True)


@pytest.mark.slow
def test_harden_brings_a_solution_down_to_its_points(tmp_path):
    part = tmp_path / "part.py"
    part.write_text("n = int(input()); print(sum(map(int, input().split())) * (n == 1))")
    for nested in (False, True):
        result = suite_of(solutions={part: 0}, nested_subtasks=nested).harden(cases=40)
        [suspect] = result.suspects
        assert (suspect.points, suspect.caught_before, suspect.caught) == ((20, 0), False, True)
    assert suite_of(solutions={part: 20}).harden(cases=40).tried == 0


PROBLEM_FILE = """
from pathlib import Path
from own_games import Sum

problem = Sum(name="sum", generator=2, extra_cases=[Path("mine")], solutions={"wrong.py": "WA"})
"""


@pytest.mark.slow
def test_what_harden_saves_is_in_every_later_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    (tmp_path / "sum/mine").mkdir(parents=True)
    (tmp_path / "sum/sum.py").write_text(PROBLEM_FILE)
    (tmp_path / "sum/wrong.py").write_text(
        "n = input(); print(sum(map(int, input().split())) + (n == '37'))"
    )
    gen = "gen", "sum/sum.py", "--out", "data", "--strict"
    status, _, errors = cardsim_command(*gen, cwd=tmp_path)
    assert (status, (tmp_path / "data").exists()) == (1, False)
    assert "Running 1 listed solution" in errors
    assert "should get WA" in errors
    assert "Running" not in cardsim_command(*gen[:3], "x", "--skip-solutions", cwd=tmp_path)[2]
    assert (
        "hardened-01.in"
        in cardsim_command("harden", "sum/sum.py", "--cases", 3000, cwd=tmp_path)[1]
    )
    assert "21 cases" in cardsim_command(*gen, cwd=tmp_path)[1]


@pytest.mark.slow
def test_points_and_margins_are_checked(tmp_path):
    spin = "import time\nwhile time.process_time() < {}: pass\n" + SUM
    sources = {
        "brute.py": ("n = input(); print(sum(map(int, input().split())) * (int(n) < 3))", 20),
        "modest.py": (SUM, 20),
        "tight.py": (spin.format(0.3), "AC"),
        "late.py": (spin.format(0.55), "TLE"),
        "slow.py": (spin.format(2), "TLE"),
    }
    for name, (source, _) in sources.items():
        (tmp_path / name).write_text(source)
    solutions = {tmp_path / name: wish for name, (_, wish) in sources.items()}
    files, notes = files_of(suite_of(solutions=solutions, time_limit=0.5), "kattis", tmp_path)
    assert "submissions/partially_accepted/brute.py" in files
    assert "modest.py should get 20 points, but passes every case" in notes
    assert "tight.py uses 6" in notes
    assert "late.py is only just too slow" in notes
    assert "brute.py" not in notes
    assert "slow.py" not in notes
    with pytest.raises(ValueError, match="points from 0 to 100"):
        suite_of(solutions={"a.py": 101})


@pytest.mark.slow
def test_a_program_checks_outputs_and_its_crash_is_no_verdict(near_py, tmp_path):
    suite = suite_of(checker=near_py)
    problem = suite.problem

    def off_by(error):
        return lambda text: str(int(problem.solve(text)) + error)

    near, far = problem.judge(off_by(0.05), off_by(1), data=suite).solutions
    assert (near.status, far.status, "too far" in far.message) == (Status.AC, Status.WA, True)
    assert problem.stress(off_by(1), seed=1, check=False).failure.input == ONE
    assert suite.harden(off_by(0.05), cases=3, generator=2).score == (0, 0)
    with pytest.raises(cardsim.ProblemError, match=r"checker .* failed.*unready"):
        problem.judge(lambda text: "crash", data=suite)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ann.py").write_text(SUM)
    (tmp_path / "class/bob.py").write_text("print('crash')")
    marks = problem.judge(tmp_path / "class", data=suite)
    assert (marks.solutions[0].score, marks.unjudged[0][0]) == (100, "bob.py")
    near_py.write_text("exit(1)")
    with pytest.raises(cardsim.ProblemError, match="refuses the right answer"):
        suite.write(tmp_path / "data")


PLACES = {
    "kattis": "output_validators/checker/check.cpp",
    "domjudge": "output_validators/checker/check.cpp",
    "dmoj": "check.cpp",
    "hydro": "check.cc",
    "hydro-problem": "sum/testdata/check.cc",
    "luogu": "checker.cpp",
    "uoj": "chk.cpp",
    "polygon": "files/check.cpp",
    "fps": "problem.xml",
}


def built(source, folder, *flags):
    (folder / "checker.cpp").write_text(source)
    subprocess.run(["g++", "checker.cpp", "-o", "checker", *flags], cwd=folder, check=True)
    return [folder / "checker"]


def status_of(command, order, output, folder):
    for name, text in {"in": ONE, "out": output, "ans": "1\n"}.items():
        (folder / name).write_text(text)
    words = [*command, *order.split()]
    return subprocess.run(words, cwd=folder, input=output.encode(), capture_output=True).returncode


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS[1:])
def test_every_judge_gets_the_checker_or_a_note(format, near_cpp, near_py, tmp_path):
    files, notes = files_of(suite_of(checker=near_cpp), format, tmp_path)
    assert ("checker is left out" in notes) == (format not in PLACES)
    assert format not in PLACES or "NEAR = 0.1" in files[PLACES[format]]
    assert "use_builtin_checker" not in files.get("problem.conf", "")
    files, notes = files_of(suite_of(checker=near_py), format, tmp_path / "py")
    assert ("checker is left out" in notes) != any("too far" in each for each in files.values())
    assert "checker: check.py.py3" in files.get("config.yaml", "checker: check.py.py3")


@pytest.mark.slow
def test_a_checker_follows_the_calling_convention_of_its_judge(near_cpp, near_py, tmp_path):
    files, _ = files_of(suite_of(checker=near_cpp), "kattis", tmp_path)
    (tmp_path / "testlib.h").write_text(files["output_validators/checker/testlib.h"])
    command = built(files[PLACES["kattis"]], tmp_path)
    found = [status_of(command, "in ans .", each, tmp_path) for each in ("1.05", "-1", "0.95")]
    assert found == [42, 1, 43]
    assert "too far" in (tmp_path / "judgemessage.txt").read_text()
    (tmp_path / "testlib.h").unlink()

    files, _ = files_of(suite_of(checker=near_cpp), "fps", tmp_path)
    command = built(
        ElementTree.fromstring(files["problem.xml"].encode()).findtext("*/spj"), tmp_path
    )
    assert [status_of(command, "in ans out", each, tmp_path) for each in ("1.05", "0.95")] == [0, 1]

    files_of(suite_of(checker=near_py), "domjudge", tmp_path)
    command = ["sh", tmp_path / "domjudge/output_validators/checker/run"]
    assert [status_of(command, "in ans .", each, tmp_path) for each in ("1.05", "crash", "2")] == [
        42,
        1,
        43,
    ]


@pytest.mark.parametrize("format", ["kattis", "domjudge", "polygon", "hydro-problem", "fps"])
def test_a_sample_is_explained(format, tmp_path):
    statement = cardsim.Statement(
        "Add.", "Numbers.", "A sum.", explanations=["Two alone <is> two."]
    )
    files, _ = files_of(suite_of(statement=statement, samples=["1\n2\n"]), format, tmp_path)
    assert any("Sample 1" in each and "Two alone" in each for each in files.values())
    assert not any("<is>" in each for each in files.values())
    with pytest.raises(ValueError, match="more explanations"):
        suite_of(statement=statement).write(tmp_path / "other", format)


def test_polygon_gets_what_its_tools_look_for(tmp_path):
    statement = cardsim.Statement('# A\n\nSay "a" -- b.', "In.", "Out.", markdown=True)
    files, _ = files_of(suite_of(statement=statement), "polygon", tmp_path)
    tex = files["statements/english/problem.tex"]
    assert "\\InputFile\nIn.\n\n\\OutputFile\nOut." in tex
    assert not any(command in tex for command in ("textquotedbl", "mbox", "subsection"))
    sources = ElementTree.fromstring(files["problem.xml"].encode()).findall(
        "files/executables/*/source"
    )
    assert [each.get("path") for each in sources] == ["files/check.cpp", "files/validate.py"]
    validator = [sys.executable, tmp_path / "polygon/files/validate.py"]
    assert subprocess.run(validator, input=b"1\r\n5\r\n").returncode == 0


def test_formulas_survive_or_get_a_note(tmp_path):
    assert "&amp;" not in markup.html(r"$\begin{aligned} a &= b \end{aligned}$", mathml=True)
    assert markup.html(r"\$5 for $n$", mathml=False) == "<p><span>$</span>5 for $n$</p>"
    statement = cardsim.Statement(r"$\le \unheard n$", "In.", "Out.", markdown=True)
    assert r"shows \unheard of" in files_of(suite_of(statement=statement), "domjudge", tmp_path)[1]


class OldMethods(war.Problem):
    nested_subtasks = "by hand"

    def checker(self):
        return "mine"

    @property
    def extra_cases(self):
        return 3


class OldFields(Sum):
    extra_cases: int = 2
    checker: str = "strict"
    nested_subtasks = True


@dataclass(frozen=True, kw_only=True)
class OldDataclass(war.Problem):
    checker: int = 7


def test_a_subclass_that_has_one_of_the_new_names_keeps_it():
    methods = pickle.loads(pickle.dumps(OldMethods(name="old").variant("new", max_deals=2)))
    assert (methods.checker(), methods.extra_cases, methods.nested_subtasks) == (
        "mine",
        3,
        "by hand",
    )
    subtasks = [Subtask("small", 1, {"extra_cases": 1, "most": 3}), Subtask("all", 1)]
    fields = pickle.loads(pickle.dumps(OldFields(name="old", extra_cases=5, subtasks=subtasks)))
    assert (fields.extra_cases, fields.checker, fields.nested_subtasks) == (5, "strict", True)
    for problem in (methods, fields, replace(OldDataclass(name="old"), checker=8)):
        suite = problem.suite(cases=3)
        assert len(suite) == 3
        assert problem.judge(problem.solve, data=suite).solutions[0].subtasks[-1].cases <= 2


def test_a_setting_in_the_body_of_a_class_is_not_ignored_without_a_word(tmp_path):
    class Body(Sum):
        checker, nested_subtasks, extra_cases = "check.cpp", True, (ONE,)

    class Later(Sum):
        checker = None

        def __post_init__(self):
            object.__setattr__(self, "checker", 5)

    suite = Body(name="body").suite(cases=2)
    for notes in (
        suite.write(tmp_path),
        suite.problem.judge(suite.problem.solve, data=suite).notes,
    ):
        assert [note.split()[0] for note in notes] == ["checker", "extra_cases", "nested_subtasks"]
    assert Later(name="later").variant("again").checker == 5
    with pytest.raises(TypeError, match="take that name out"):
        Later(name="later", checker="check.cpp")


@pytest.mark.slow
def test_a_checker_of_several_files_is_joined_or_gets_a_note(near_py, tmp_path):
    (tmp_path / "check.py").write_text("import near")
    assert (
        "needs near.py" in files_of(suite_of(checker=tmp_path / "check.py"), "hydro", tmp_path)[1]
    )
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/a.h").write_text('#include "b.h"')
    (tmp_path / "sub/b.h").write_text("int b;")
    assert with_headers(b'#include "sub/a.h"\n#include "sub/b.h"', tmp_path).strip() == b"int b;"


def test_the_new_fields_are_stored_only_when_they_are_used(tmp_path):
    plain, nested = suite_of(), suite_of(nested_subtasks=True, extra_cases=[ONE])
    assert [each.problem.__reduce__()[1][0] for each in (plain, nested)] == [1, 2]
    assert pickle.loads(pickle.dumps(nested)) == nested
    assert "counts_for" not in files_of(plain, "plain", tmp_path)[0]["manifest.json"]
    cases = json.loads(files_of(nested, "plain", tmp_path / "b")[0]["manifest.json"])["cases"]
    assert cases[1]["counts_for"] == ["few", "low", "all"]


@pytest.mark.slow
@pytest.mark.parametrize("checker", ["near_cpp", "near_py"])
def test_verifyproblem_scores_as_we_do(checker, request, tmp_path):
    require(find_spec("problemtools") and shutil.which("pypy3"), "needs problemtools and pypy3")
    (tmp_path / "close.py").write_text("input(); print(sum(map(int, input().split())) + 0.05)")
    (tmp_path / "part.py").write_text(
        "input(); s = input(); print(sum(map(int, s.split())) + (s == '50'))"
    )
    solutions = {tmp_path / "close.py": "AC", tmp_path / "part.py": 30}
    fields = {"checker": request.getfixturevalue(checker), "solutions": solutions}
    statement = cardsim.Statement("Add.", "Numbers.", "A sum.")
    suite_of(nested_subtasks=True, statement=statement, **fields).write(
        tmp_path / "sum", "kattis", strict=True
    )
    command = [
        sys.executable,
        "-m",
        "problemtools.verifyproblem",
        tmp_path / "sum",
        "-p",
        "submissions",
    ]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert all(each in report for each in ("OK: AC (100)", "OK: AC (30)", " 0 errors")), report


def test_dmoj_reads_the_dependencies(tmp_path, monkeypatch):
    require(find_spec("dmoj"), "needs dmoj")
    from dmoj import problem as dmoj

    problem = Sum(name="sum", subtasks=SUBTASKS[::2], nested_subtasks=True)
    cardsim.Suite(problem).add(ONE, ANY).write(tmp_path, "dmoj")
    monkeypatch.setattr(dmoj, "get_problem_root", lambda name: str(tmp_path))
    loaded = dmoj.Problem("sum", 1, 1024, {})
    batches = enumerate(loaded.config.test_cases, 1)
    assert [[*dmoj.BatchedTestCase(n, each, loaded, []).dependencies] for n, each in batches] == [
        [],
        [1],
    ]
