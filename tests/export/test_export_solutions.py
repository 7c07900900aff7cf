"""Listed solutions and a setter's validator are run, reported and shipped."""

import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cardsim
from cardsim import Status, Suite
from support import cardsim_command

SOURCES = {
    "right.py": "print('A wins')\n",
    "wrong.py": "print('B wins')\n",
    "crash.py": "raise SystemExit(3)\n",
    "slow.py": "while True: pass\n",
    "broken.py": "print(\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)


def write(format, options=(), **fields):
    """The notes about solutions."""
    problem = cardsim.problem("war").variant("mine", **fields)
    suite = Suite(problem).add("AKQJAKQJAKQJAKQJ\nT987T987T987T987\n")
    return [note for note in suite.write("out", format, **dict(options)) if ".py" in note]


def refusal(format, **fields):
    """Why nothing is written."""
    with pytest.raises(cardsim.InputError) as raised:
        write(format, **fields)
    assert not Path("out").exists()
    return str(raised.value)


def shipped(tmp_path, pattern):
    paths = filter(lambda path: path.is_file(), tmp_path.glob(f"out/{pattern}"))
    return sorted(path.relative_to(tmp_path / "out").as_posix() for path in paths)


@pytest.mark.slow
def test_solutions_that_get_their_verdicts_are_shipped_with_no_note(tmp_path):
    solutions = {"wrong.py": "WA", "crash.py": Status.RE, "slow.py": "TLE", "right.py": "AC"}
    assert write("domjudge", solutions=solutions, time_limit=0.5) == []
    assert shipped(tmp_path, "submissions/*/*") == [
        "submissions/accepted/right.py",
        "submissions/run_time_error/crash.py",
        "submissions/time_limit_exceeded/slow.py",
        "submissions/wrong_answer/wrong.py",
    ]


@pytest.mark.parametrize("format", ["plain", "kattis", "luogu"])
def test_an_accepted_solution_that_fails_is_an_error_unless_it_is_skipped(format):
    why = refusal(format, solution="wrong.py")
    assert why.startswith("solution wrong.py should get AC (accepted), but gets WA and passes 0")
    assert "expected 'A wins', got 'B wins'" in why
    assert write(format, {"run_solutions": False}, solution="wrong.py") == []


@pytest.mark.parametrize("wish", ["WA", 30])
def test_a_wrong_solution_that_passes_is_only_noted_in_a_plain_folder(wish):
    assert "passes every case" in refusal("hydro", solutions={"right.py": wish})
    [note] = write("plain", solutions={"right.py": wish})
    assert "passes every case" in note


@pytest.mark.parametrize("role", ["solution", "checker"])
@pytest.mark.parametrize("line", ["import shared", "import os.path, sys as s, shared"])
def test_a_program_is_not_shipped_without_its_module(tmp_path, role, line):
    (tmp_path / "shared.py").touch()
    checker = "import sys; sys.exit(open(sys.argv[2]).read() != 'A wins\\n')"
    code = checker if role == "checker" else SOURCES["right.py"]
    (tmp_path / "mine.py").write_text(f"{line}\n{code}")
    why = refusal("domjudge", **{role: "mine.py"})
    assert why.startswith(f"the {role} mine.py goes to the judge as one file")
    assert "needs shared.py" in why


def test_a_module_is_found_in_a_folder_and_from_utf_16_but_not_in_a_comment(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/shared.py").write_text("WINNER = 'A'")
    source = "# from right.py\nfrom lib.shared import WINNER\nprint(WINNER, 'wins')\n"
    (tmp_path / "mine.py").write_text(source, encoding="utf-16")
    assert f"needs {Path('lib/shared.py')};" in refusal("domjudge", solution="mine.py")


def test_every_kind_of_surprise_is_named():
    solutions = {"right.py": "WA", "crash.py": "WA", "broken.py": "RE", "absent.py": "AC"}
    why = refusal("fps", solutions=solutions)
    assert "absent.py was not checked" in why
    assert "right.py should get WA (wrong answer), but passes every case" in why
    assert "crash.py should get WA (wrong answer), but gets RE" in why
    assert "broken.py should get RE (runtime error), but gets CE" in why


def test_polygon_tags_them(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/right.py").write_text(SOURCES["right.py"])
    write("polygon", solution="right.py", solutions={"wrong.py": "WA", "more/right.py": "AC"})
    listed = ElementTree.parse("out/problem.xml").findall("assets/solutions/solution")
    assert [(each.get("tag"), each[0].get("path")) for each in listed] == [
        ("main", "solutions/right.py"),
        ("accepted", "solutions/right2.py"),
        ("wrong-answer", "solutions/wrong.py"),
    ]


def test_fps_and_hydro_take_the_accepted_ones(tmp_path):
    solutions = {"right.py": "AC", "wrong.py": "WA"}
    write("fps", solutions=solutions)
    (solution,) = ElementTree.parse("out/problem.xml").findall("item/solution")
    assert (solution.get("language"), solution.text) == ("Python", SOURCES["right.py"])
    write("hydro-problem", {"overwrite": True}, solutions=solutions)
    assert shipped(tmp_path, "*/std/*") == ["mine/std/std1.py"]


def test_hydro_gets_cpp_by_its_own_suffix_and_as_utf8(tmp_path):
    (tmp_path / "a.cpp").write_text("#error", encoding="utf-16")
    write("hydro-problem", {"run_solutions": False}, solution="a.cpp")
    assert (tmp_path / "out/mine/std/std1.cc").read_bytes() == b"#error"


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        ("raise SystemExit(42 if len(open(0).read()) == 34 else 43)", None),
        ("raise SystemExit(42)", "accepts a case with junk after its end"),
    ],
)
def test_a_setters_validator_is_run(tmp_path, source, doubt):
    (tmp_path / "valid.py").write_text(source)
    notes = write("kattis", validator="valid.py")
    assert [doubt in note for note in notes] == ([True] if doubt else [])


@pytest.mark.parametrize(
    ("source", "fault"),
    [("pass", "should exit 42 on case 01, not exit status 0"), ("print(", "does not compile")],
)
def test_a_validator_that_would_refuse_the_data_is_an_error(tmp_path, source, fault):
    (tmp_path / "valid.py").write_text(source)
    assert fault in refusal("kattis", validator="valid.py")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["domjudge", "polygon", "kattis"])
def test_our_solution_must_meet_a_time_limit_that_the_package_sets(format):
    problem = cardsim.problem("war").variant("mine", time_limit=0.002)
    notes = Suite(problem).add("KAKKTQ78A8J97QTJ\n97JA789JQAQ9T8KT\n" * 1000).write("out", format)
    assert any("over 0.002 s on case 01" in note for note in notes) == (format != "kattis")


def test_the_command_finds_them_beside_the_problem(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    variant = "cardsim.problem('drunkard').variant('mine', solutions={'wrong.py': 'AC'})"
    (tmp_path / "mine.py").write_text(f"import cardsim\nproblem = {variant}\n")
    arguments = ["gen", "../mine.py", "--seed=0", "--cases=2", "--out=data"]
    status, _, errors = cardsim_command(*arguments, cwd=tmp_path / "elsewhere")
    assert status == 1
    assert f"solution {Path('../wrong.py')} should get AC" in errors


def test_the_list_is_a_value_and_goes_with_its_rules():
    problem = cardsim.problem("war").variant("mine", solutions={"wrong.py": Status.WA})
    assert {pickle.loads(pickle.dumps(problem))} == {problem}
    assert problem.variant("slower", time_limit=2).solutions == {"wrong.py": "WA"}
    assert problem.variant("fewer", max_deals=5).solutions is None


@pytest.mark.parametrize(
    ("solutions", "message"),
    [(["a.py"], "must be a dict"), ({"a.py": "wrong"}, "one of AC, WA"), ({print: "AC"}, "a path")],
)
def test_a_bad_list_is_refused(solutions, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cardsim.problem("war").variant("mine", solutions=solutions)
