"""An output gets one verdict: here, and from a package that is called as its judge calls it."""

import shutil
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import cardsim
from cardsim import Subtask
from cardsim._contest.export import checkers
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.run import languages
from own_games import Sum
from support import folder, linux, posix, require


class Mean(Sum):
    def answer(self, value):
        return f"Mean {sum(value) / len(value):.7f}\n"


STRIP = str.strip  # It has no module.


def suite_of(**fields):
    suite = cardsim.Suite(Mean(name="mean", **fields))
    return suite.add("1\n4\n", sample=True).add("3\n1 1 2\n")


@pytest.fixture(scope="module")
def plain():
    return suite_of()


def having(suite, **fields):
    return replace(suite, problem=replace(suite.problem, **fields))


def status_of(problem, suite, output, **options):
    data = replace(suite, problem=problem, cases=suite.cases[1:])
    return problem.judge(lambda _: output, data=data, **options).solutions[0].status.name


@pytest.mark.parametrize(
    ("fields", "output", "status"),
    [
        ({}, "Mean 1.333333\n", "WA"),
        ({"tolerance": 1e-6}, "Mean\n1.333333e0", "AC"),
        ({"tolerance": 1e-6}, "Mean 1.33333\n", "WA"),
        ({"tolerance": 1e-6}, "Mean nan\n", "WA"),
        ({"tolerance": 1e-6}, "Mean 1.333_333\n", "WA"),
        ({"tolerance": 1e-6}, "mean 1.3333333\n", "WA"),
        ({"ignore_case": True}, "MEAN 1.3333333 \n", "AC"),
        ({"compare": "tokens"}, " Mean\n1.3333333", "AC"),
        ({"compare": "exact"}, "Mean 1.3333333", "WA"),
    ],
)
def test_the_problem_says_how_outputs_are_compared(plain, fields, output, status):
    assert status_of(replace(plain.problem, **fields), plain, output) == status


def test_stress_and_stored_answers_use_the_tolerance(tmp_path):
    problem = Mean(name="mean", tolerance=1e-3)

    def rough(text):
        return problem.solve(text)[:-4]

    assert problem.stress(rough, seed=1, cases=20).passed
    files = {"1.in": "3\n1 1 2\n", "1.ans": "Mean 1.3333\n"}
    assert len(cardsim.Suite.load(problem, folder(tmp_path, files))) == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"tolerance": 3}, "rename it"),
        ({"tolerance": float("nan")}, "a number from 0 to under 1"),
        ({"tolerance": 0.1, "compare": "lines"}, "compares tokens"),
        ({"compare": "words"}, "must be one of"),
        ({"compare": "tokens", "checker": "check.cpp"}, "leave out compare"),
        ({"license": "GPL"}, "cc by-sa"),
        ({"source": 1}, "rename it"),
        ({"subtasks": [Subtask("a", 1, {"tolerance": 0}), Subtask("b", 1)]}, "rename a field"),
    ],
)
def test_a_wrong_field_is_refused(fields, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        Mean(name="mean", **fields)


@pytest.mark.parametrize(
    "body",
    [
        "tolerance: float = 0.5\n def answer(self, v): return str([n > self.tolerance for n in v])",
        "ignore_case = True\n def answer(self, v): return str(self.ignore_case)",
        "tolerance = 0.5\n def answer(self, v): return near(self)\ndef near(p): return p.tolerance",
        "def compare(self, a, b): return a < b",
        "def source(self): return 1",
    ],
)
def test_a_class_with_its_own_use_for_a_name_is_told_to_rename_it(body):
    with pytest.raises(TypeError, match="rename it"):
        exec(
            compile(f"class Mine(Sum):\n {body}\nMine(name='a')", "mine.py", "exec"),
            {"Sum": Sum, "__name__": "a"},
        )


def test_a_class_may_set_the_comparison_in_its_body(plain):
    class Rough(Mean):
        tolerance = 0.01

        def answer(self, value):
            return STRIP(Mean.answer(self, value))

    assert status_of(Rough(name="mean"), plain, "Mean 1.33") == "AC"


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "keys"),
    [
        (
            {"author": "A: b", "source": "Cup", "license": "cc0"},
            {"author": "A: b", "source": "Cup"},
        ),
        ({"license": "public domain"}, {}),
    ],
)
def test_a_kattis_package_is_finished(plain, tmp_path, fields, keys):
    notes = having(plain, time_limit=2.5, **fields).write(tmp_path / "mean", "kattis")
    settings = yaml.safe_load((tmp_path / "mean" / "problem.yaml").read_bytes())
    credits = {key: settings[key] for key in settings.keys() & {"author", "source", "rights_owner"}}
    assert (credits, settings["license"]) == (keys, fields["license"])
    assert (tmp_path / "mean" / ".timelimit").read_bytes() == b"2.5\n"
    assert not any("placeholder" in note for note in notes)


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


def test_a_wrong_solution_that_fails_only_the_sample_is_not_caught(plain, tmp_path):
    files = folder(tmp_path, {"wrong.py": "print('Mean 1.3333333')"})
    with pytest.raises(cardsim.InputError, match="fails only a sample"):
        having(plain, solutions={files / "wrong.py": "WA"}).write(tmp_path / "out", "hydro")


TIERS = [Subtask("short", 30, {"most": 2}), Subtask("all", 70)]


@pytest.fixture(scope="module")
def tiered():
    return suite_of(subtasks=TIERS).add("2\n1 2\n").add("1\n9\n", subtask="all")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["kattis", "polygon", "dmoj", "luogu", "uoj", "hydro-problem"])
def test_our_exports_load_with_their_samples_and_subtasks(tiered, tmp_path, format):
    def places(suite):
        return {case.input: case.subtask for case in suite}

    sample = {"1\n4\n": "short"} if format == "hydro-problem" else {}
    tiered.write(tmp_path / "mean", format)
    assert places(cardsim.Suite.load(tiered.problem, tmp_path / "mean")) == places(tiered) | sample
    apart = having(tiered, nested_subtasks=False)
    apart.write(tmp_path / "mean.zip", format)
    assert (
        places(cardsim.Suite.load(apart.problem, tmp_path / "mean.zip")) == places(apart) | sample
    )


def test_kattis_groups_keep_their_cases(tiered, tmp_path):
    cases = {"g1/1.in": "1\n1\n", "g2/2.in": "1\n2\n", "g2/3.in": "1\n1\n"}
    folder(tmp_path, {f"data/secret/{name}": text for name, text in cases.items()})
    [result] = tiered.problem.judge(lambda _: "Mean 1.0000000", data=tmp_path).solutions
    assert (result.score, len(result.cases)) == (30, 2)


def test_folders_that_give_no_order_are_not_taken_for_subtasks(tiered, tmp_path):
    folder(tmp_path, {"secret/small/1.in": "1\n1\n", "secret/large/2.in": "3\n1 1 1\n"})
    suite = cardsim.Suite.load(tiered.problem, tmp_path)
    assert [case.subtask for case in suite] == ["short", "all"]


@pytest.mark.parametrize("format", ["dmoj", "hydro"])
def test_a_subtask_worth_nothing_does_not_shift_the_others(tmp_path, format):
    subtasks = [Subtask("one", 0, {"most": 1}), *TIERS]
    suite = cardsim.Suite(Mean(name="mean", subtasks=subtasks, nested_subtasks=False))
    suite = suite.add("1\n1\n", "2\n1 1\n").add("2\n2 2\n", subtask="all")
    suite.write(tmp_path / "a.zip", format)
    loaded = cardsim.Suite.load(suite.problem, tmp_path / "a.zip")
    assert [case.subtask for case in loaded] == ["one", "short", "all"]


def test_polygons_copies_of_an_example_are_not_cases(tiered, tmp_path):
    tiered.write(tmp_path, "polygon")
    (tmp_path / ".cardsim.json").unlink()
    folder(tmp_path, {"statements/english/example.01": "1\n4\n"})
    folder(tmp_path, {"statements/english/example.01.a": "Mean 4.0000000\n"})
    folder(tmp_path, {"pretests/01": "2\n4 4\n", "pretests/01.a": "Mean 4.0000000\n"})
    folder(tmp_path, {"tests/05": "3\n5 5 5\n"})
    [result] = tiered.problem.judge(tiered.problem.solve, data=tmp_path).solutions
    assert [case.subtask for case in result.cases] == [None, "short", "short", "all", "all"]


@pytest.mark.parametrize("name", ["init.yml", "config.yaml", "config.yml", "problem.xml"])
@pytest.mark.parametrize("text", ["", "[1", "3"])
def test_settings_that_are_not_understood_are_refused(tiered, tmp_path, name, text):
    with pytest.raises(cardsim.FormatError, match=f"{name}.*mend the file or remove it"):
        cardsim.Suite.load(tiered.problem, folder(tmp_path, {name: text, "1.in": "1\n1\n"}))


@pytest.mark.parametrize(
    "settings", [{"init.yml": "archive: d.zip"}, {"config.yaml": "subtasks: [{score: 100}]"}]
)
def test_settings_that_list_no_cases_leave_them_as_they_are(tiered, tmp_path, settings):
    data = folder(tmp_path, settings | {"1.in": "1\n1\n"})
    assert len(cardsim.Suite.load(tiered.problem, data)) == 1


def test_the_problem_chooses_its_python(plain, tmp_path):
    source = "import sys\nprint('Mean', '1.3333333' * (sys.implementation.name == 'pypy'))"
    path = folder(tmp_path, {"which.py": source}) / "which.py"
    data = replace(plain, cases=plain.cases[1:])
    with pytest.raises(FileNotFoundError, match="needs no-such-python on the PATH"):
        replace(plain.problem, python="no-such-python").judge(path, data=data)
    require(shutil.which("pypy3"), "needs pypy3")
    assert replace(plain.problem, python="pypy3").judge(path, data=data).passed


def test_a_time_out_gets_no_hint_about_files(plain, tmp_path):
    source = "def local():\n    open('in.txt'), open('out.txt', 'w')\nwhile True: pass"
    path = folder(tmp_path, {"endless.py": source}) / "endless.py"
    [result] = plain.problem.judge(path, data=plain, time_limit=0.1).solutions
    assert (result.status.name, "--files" in result.hint) == ("TLE", False)


@pytest.mark.parametrize(
    ("platform", "flags"), [("darwin", ["-Wl,-stack_size,0x10800000"]), ("win32", ["-static"])]
)
def test_other_systems_get_their_linker_flags(monkeypatch, platform, flags):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = languages._linking(256)
    assert found == flags


@pytest.mark.slow
def test_a_problem_in_a_timed_cell_exports(tmp_path):
    cell = "%%time\n" + Path(sys.modules[Sum.__module__].__file__).read_text()
    cell += (
        "problem = Sum(name='sum')\ncardsim.Suite(problem).add('1\\n1\\n').write('sum', 'kattis')"
    )
    script = (
        "from IPython.core.interactiveshell import InteractiveShell as Shell\n"
        f"Shell.instance().run_cell({cell!r}, store_history=True).raise_error()"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "sum" / "input_validators" / "validate.py").exists()
