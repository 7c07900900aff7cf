"""An output gets one verdict: here, and from a package that is called as its judge calls it."""

import shutil
import subprocess
import sys
from contextlib import nullcontext

import pytest

import cardsim
from cardsim._contest.export import checkers
from cardsim._contest.model.comparison import Comparison
from means import having, suite_of
from support import folder, linux, posix, require


@pytest.fixture(scope="module")
def plain():
    return suite_of()


def command_of(source, standard="c++14"):
    if source.suffix in (".py", ".py3"):
        return [sys.executable, source]
    require(shutil.which("g++"), "needs g++")
    program = source.with_name("checker.exe")
    subprocess.run(["g++", f"-std={standard}", "-xc++", source, "-o", program], check=True)
    return [program]


def as_testlib(command, home, output, answer):
    """Hydro, DMOJ, UOJ, Luogu and Polygon name the input, the output and the answer."""
    folder(home, {"i": "3\n1 1 2\n", "o": output, "a": answer})
    done = subprocess.run([*command, "i", "o", "a"], cwd=home, capture_output=True, check=False)
    return done.returncode, done.stderr.split(b" ")[0]


def as_icpc(command, home, output, answer, *flags):
    """Kattis and DOMjudge name the input, the answer, a folder and flags, and pipe the output."""
    folder(home, {"i": "3\n1 1 2\n", "a": answer, "feedback/none": ""})
    words = [*command, "i", "a", "feedback", *flags]
    return subprocess.run(
        words, cwd=home, input=output, capture_output=True, check=False
    ).returncode


ANSWER = b"Yes 200 0.5\n\nnan\n"


OUTPUTS = [
    ANSWER,
    *(
        ANSWER.replace(b"200", n)
        for n in b"2.0e2 200.0001 200.001 +200 2_00 0xc8 inf 1e999 -".split()
    ),
    *(ANSWER.replace(b"0.5", n) for n in b".5 0.5000009 0.500002 nan 5e 0.5\0".split()),
    *(ANSWER.replace(b"\n", end) for end in (b"\r\n", b" \n", b" ", b"\n\n")),
    *(ANSWER.upper(), ANSWER[:-1], ANSWER + b"\n \n", ANSWER + b"0", b" " + ANSWER, b"", b"\xff"),
]


@linux
@pytest.mark.slow
@pytest.mark.parametrize(
    "comparison",
    [Comparison("lines", None, True), Comparison("tokens", 1e-6), Comparison("exact")],
)
def test_the_shipped_comparison_is_ours(tmp_path, comparison):
    source = checkers.adapted(checkers.comparing(comparison), "cpp")
    command = command_of(folder(tmp_path, {"check.cpp": source}) / "check.cpp", "c++11")
    for output in OUTPUTS:
        is_right = not comparison.first_difference(ANSWER, output)
        expected = (0, b"ok") if is_right else (1, b"wrong")
        assert as_testlib(command, tmp_path, output, ANSWER) == expected, output
        assert as_icpc(command, tmp_path, output, ANSWER) == (42 if is_right else 43)


@pytest.mark.parametrize(
    ("fields", "format", "file", "setting"),
    [
        ({"tolerance": 1e-6}, "kattis", "problem.yaml", "case_sensitive float_tolerance 1e-06"),
        ({"compare": "exact", "ignore_case": True}, "domjudge", "problem.yaml", ": space_change"),
        ({"compare": "lines"}, "kattis", "output_validators/checker/check.cpp", 'MODE "lines"'),
        ({"compare": "tokens"}, "hydro", "config.yaml", "checker: wcmp"),
        ({"ignore_case": True}, "hydro", "check.cc.cc17", "IGNORE_CASE 1"),
        ({"compare": "exact"}, "dmoj", "init.yml", "checker: identical"),
        ({"tolerance": 0.005}, "dmoj", "check.cpp", "TOLERANCE 0.005"),
        ({"compare": "exact"}, "uoj", "problem.conf", "use_builtin_checker bcmp"),
        ({"compare": "lines"}, "uoj", "chk.cpp", 'MODE "lines"'),
        ({"compare": "tokens"}, "luogu", "checker.cpp", 'MODE "tokens"'),
        ({"tolerance": 1e-9}, "polygon", "files/check.cpp", "TOLERANCE 1e-09"),
        ({"tolerance": 1e-9}, "fps", "problem.xml", "TOLERANCE 1e-09"),
    ],
)
@pytest.mark.slow
def test_each_export_carries_the_comparison(plain, tmp_path, fields, format, file, setting):
    having(plain, **fields).write(tmp_path / "mean", format)
    assert setting in (tmp_path / "mean" / file).read_text()


def test_a_judge_that_cannot_compare_so_is_refused(plain, tmp_path):
    with pytest.raises(cardsim.InputError, match="no place for the problem's compare, tolerance"):
        having(plain, tolerance=1e-6).write(tmp_path / "mean.zip", "qduoj")
    assert not any(tmp_path.iterdir())


CHATTY = {
    "check.cpp": """#include <fstream>
#include <iostream>
#include <string>
int link[9];
int main(int argc, char** argv) {
    std::cerr << "looking\\n";
    if (argc != 4 || link[0]) return 3;
    std::string got, wanted;
    std::getline(std::ifstream(argv[3]), wanted);
    if (!std::getline(std::ifstream(argv[2]), got)) return 8;
    if (got != wanted) return 4;
}
""",
    "check.py": """import sys
print("looking", file=sys.stderr)
_, given, got, wanted = sys.argv
if __name__ == "__main__" and open(got, "rb").read() != open(wanted, "rb").read():
    sys.exit(8)
""",
}


@linux
@pytest.mark.slow
@pytest.mark.parametrize("name", CHATTY)
@pytest.mark.parametrize(
    ("format", "place"),
    [
        ("hydro", "check.*"),
        ("dmoj", "check.*"),
        ("polygon", "files/check.*"),
        ("domjudge", "*/*/check.*"),
    ],
)
def test_a_checker_that_works_here_works_on_the_judge(plain, tmp_path, name, format, place):
    having(plain, checker=folder(tmp_path, CHATTY) / name).write(tmp_path / "out", format)
    [source] = (tmp_path / "out").glob(place)
    command = command_of(source)
    for output, ending, status in [(b"a\n", (0, b"ok"), 42), (b"", (1, b"wrong"), 43)]:
        assert as_testlib(command, tmp_path, output, b"a\n") == ending
        assert as_icpc(command, tmp_path, output, b"a\n", "a_flag", "1") == status


@posix
@pytest.mark.slow
@pytest.mark.parametrize("format", ["luogu", "uoj"])
def test_a_checker_that_is_too_new_for_the_judge_is_refused(plain, tmp_path, format):
    source = CHATTY["check.cpp"].replace("std::string got,", "std::string_view v; std::string got,")
    suite = having(plain, checker=folder(tmp_path, {"check.cpp": source}) / "check.cpp")
    with pytest.raises(cardsim.InputError, match=r"as C\+\+14.*string_view"):
        suite.write(tmp_path / "out.zip", format)


@pytest.mark.slow
def test_a_checker_that_cannot_be_adapted_must_speak_as_testlibs_do(plain, tmp_path):
    require(shutil.which("node"), "needs node")
    source = """const read = n => require("fs").readFileSync(process.argv[n], "utf8");
    process.exit(read(3) === read(4) ? 0 : 1);"""
    suite = having(plain, checker=folder(tmp_path, {"check.js": source}) / "check.js")
    with pytest.raises(cardsim.InputError, match="would misread the checker"):
        suite.write(tmp_path / "out", "hydro")


@pytest.mark.parametrize(
    "wrong",
    [
        "print('partially correct (0)', file=sys.stderr)",
        "print('points 0.5', file=sys.stderr); sys.exit(7)",
        "print('reading\\npartially correct (0)', file=sys.stderr)",
        "print(0.0)",
        "print(0.25)",
    ],
)
def test_a_partial_score_is_an_error(plain, tmp_path, wrong):
    source = f"import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n    {wrong}"
    suite = having(plain, checker=folder(tmp_path, {"check.py": source}) / "check.py")
    with pytest.raises(cardsim.ProblemError, match="no partial scores"):
        suite.problem.judge(lambda _: "0", data=suite)


def test_a_score_for_a_readable_output_stops_an_export(plain, tmp_path):
    source = """import sys
got, wanted = (open(name).read().split() for name in sys.argv[2:])
if len(got) != 2 or got[1] == "nan":
    sys.exit(2)
print(float(got == wanted))
"""
    suite = having(plain, checker=folder(tmp_path, {"check.py": source}) / "check.py")
    with pytest.raises(cardsim.ProblemError, match="no partial scores"):
        suite.write(tmp_path / "out", "hydro")


@pytest.mark.parametrize(
    ("code", "is_refused"),
    [
        ("// No quitp(0.5) here.\n", False),
        ("#ifndef _TESTLIB_H_\nvoid quitp(double) {}\n#endif\n", False),
        ("#ifndef _TESTLIB_H_\nvoid quitp(double) {}\n#endif\nvoid f() { quitp(1); }\n", True),
    ],
)
@pytest.mark.slow
def test_only_a_checkers_own_call_for_points_stops_an_export(plain, tmp_path, code, is_refused):
    require(shutil.which("c++"), "needs a C++ compiler")
    path = folder(tmp_path, {"check.cpp": code + CHATTY["check.cpp"]}) / "check.cpp"
    with pytest.raises(cardsim.InputError, match="quitp") if is_refused else nullcontext():
        having(plain, checker=path).write(tmp_path / "out", "hydro")
    assert (tmp_path / "out").exists() != is_refused


def test_a_checker_for_kattis_must_suit_its_python(plain, tmp_path):
    source = f"match 1:\n    case _: pass\n{CHATTY['check.py']}"
    suite = having(plain, checker=folder(tmp_path, {"check.py": source}) / "check.py")
    with pytest.raises(cardsim.InputError, match="Python 3\\.9"):
        suite.write(tmp_path / "out", "kattis")


def test_a_checker_gets_the_bytes_that_were_printed(plain, tmp_path):
    files = {
        "check.py": "import sys\ngot, wanted = (open(f, 'rb').read() for f in sys.argv[2:])\n"
        "sys.exit(got not in (wanted, b'\\xff'))",
        "byte.py": "import sys\nsys.stdout.buffer.write(b'\\xff')",
    }
    suite = having(plain, checker=folder(tmp_path, files) / "check.py")
    assert suite.problem.judge(tmp_path / "byte.py", data=suite).passed
