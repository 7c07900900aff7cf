"""A checker that is a program decides in every tool, and on every judge that can take it."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest

import cardsim
from cardsim import Status
from cardsim._contest.export import FORMATS
from cardsim._contest.export.contents import with_headers
from support import folder, require
from tiered import ONE, SUM, files_of, suite_of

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
void quitf(int status, const char *why) {
    fprintf(stderr, "%s %s", status ? "wrong" : "ok", why), exit(status);
}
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
    if (!(output >= answer && output <= answer + NEAR)) quitf(_wa, "too far");
    quitf(_ok, "near");
}
"""


@pytest.fixture
def near_py(tmp_path):
    (tmp_path / "near.py").write_text(NEAR_PY)
    return tmp_path / "near.py"


@pytest.fixture(scope="module")
def near_cpp(tmp_path_factory):
    require(shutil.which("g++"), "needs g++")
    header = "#pragma once\nconst double NEAR = 0.1;"
    files = {"testlib.h": TESTLIB, "near.h": header, "near.cpp": NEAR_CPP}
    return folder(tmp_path_factory.mktemp("checker"), files) / "near.cpp"


@pytest.mark.slow
def test_a_program_checks_outputs_and_its_crash_is_no_verdict(near_py, tmp_path):
    suite = suite_of(checker=near_py)
    problem = suite.problem

    def off_by(error):
        return lambda text: str(int(problem.solve(text)) + error)

    near, far = problem.judge(off_by(0.05), off_by(1), data=suite).solutions
    assert (near.status, far.status, "too far" in far.message) == (Status.AC, Status.WA, True)
    assert problem.stress(off_by(1), seed=1, check=False).failure.input == ONE
    assert suite.harden(off_by(0.05), cases=3).score == (0, 0)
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
    "hydro": "check.cc.cc17",
    "hydro-problem": "sum/testdata/check.cc.cc17",
    "luogu": "checker.cpp",
    "uoj": "chk.cpp",
    "polygon": "files/check.cpp",
    "fps": "problem.xml",
}


def built(source, home, *flags):
    (home / "checker.cpp").write_text(source)
    subprocess.run(["g++", "checker.cpp", "-o", "checker", *flags], cwd=home, check=True)
    return [home / "checker"]


def status_of(command, order, output, home):
    for name, text in {"in": ONE, "out": output, "ans": "1\n"}.items():
        (home / name).write_text(text)
    words = [*command, *order.split()]
    return subprocess.run(words, cwd=home, input=output.encode(), capture_output=True).returncode


@pytest.mark.slow
@pytest.mark.parametrize("format", PLACES)
def test_a_judge_gets_the_checker(format, near_cpp, tmp_path):
    files, _ = files_of(suite_of(checker=near_cpp), format, tmp_path)
    assert "NEAR = 0.1" in files[PLACES[format]]
    assert "use_builtin_checker" not in files.get("problem.conf", "")


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS[1:])
def test_a_checker_in_python_is_carried_or_refused(format, near_py, tmp_path):
    if format in ("luogu", "uoj", "qduoj", "fps"):
        with pytest.raises(cardsim.InputError, match=r"checker.*would (reject right|misjudge)"):
            files_of(suite_of(checker=near_py), format, tmp_path)
        assert not (tmp_path / format).exists()
        return
    files, _ = files_of(suite_of(checker=near_py), format, tmp_path)
    assert any("too far" in each for each in files.values())
    assert "checker: check.py.py3" in files.get("config.yaml", "checker: check.py.py3")


@pytest.mark.slow
def test_uoj_gets_a_checker_that_says_ok(near_cpp, tmp_path):
    quiet = NEAR_CPP.replace('quitf(_ok, "near");', "").replace("<testlib.h>", '"own.h"')
    folder(tmp_path, {"quiet.cpp": quiet, "own.h": TESTLIB, "near.h": "#define NEAR 0.1"})
    files, _ = files_of(suite_of(checker=tmp_path / "quiet.cpp"), "uoj", tmp_path)
    command = built(files["chk.cpp"], tmp_path)
    assert status_of(command, "in out ans", "1.05", tmp_path) == 0
    done = subprocess.run([*command, "in", "out", "ans"], cwd=tmp_path, capture_output=True)
    assert done.stderr.startswith(b"ok ")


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


@pytest.mark.slow
def test_a_checker_of_several_files_is_joined_or_refused(near_py, tmp_path):
    (tmp_path / "check.py").write_text("import near")
    with pytest.raises(cardsim.InputError, match=r"needs near\.py"):
        files_of(suite_of(checker=tmp_path / "check.py"), "hydro", tmp_path)
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/a.h").write_text('#include "b.h"')
    (tmp_path / "sub/b.h").write_text("int b;")
    assert with_headers(b'#include "sub/a.h"\n#include "sub/b.h"', tmp_path).strip() == b"int b;"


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
    suite_of(statement=statement, **fields).write(tmp_path / "sum", "kattis")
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
