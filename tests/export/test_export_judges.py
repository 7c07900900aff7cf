"""Exports against the judges' own code: Kattis's verifyproblem, DMOJ's loader and p2d."""

import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec

import pytest
import yaml

import cardsim
from support import require

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=cardsim.problems(), ids=lambda problem: problem.name)
def suite(request):
    return request.param.suite(0, cases=6)


def verify(folder):
    require(find_spec("problemtools"), "needs problemtools")
    require(shutil.which("pypy3"), "needs pypy3")
    parts = ["config", "data", "validators", "submissions"]
    command = [sys.executable, "-m", "problemtools.verifyproblem", folder, "-j2", "-p", *parts]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    # The format has no way to share a case among groups, so nested subtasks have copies.
    copies = done.stdout.count("WARNING Identical input files")
    assert f"tested: 0 errors, {copies} warning" in done.stdout, done.stdout + done.stderr
    return done.stdout


def test_verifyproblem_finds_no_fault(tmp_path, suite):
    suite.write(tmp_path / "package", "kattis")
    assert "OK: AC" in verify(tmp_path / "package")


def test_verifyproblem_finds_no_fault_in_the_domjudge_tree(tmp_path):
    cardsim.problem("hearthstone").suite(0, cases=5).write(tmp_path / "package", "domjudge")
    assert "OK: AC" in verify(tmp_path / "package")


@pytest.fixture(scope="module")
def with_solutions(tmp_path_factory):
    """Hearthstone, with a solution that earns two subtasks and one that earns nothing."""
    tmp_path = tmp_path_factory.mktemp("solutions")
    problem = cardsim.problem("hearthstone")
    problem.suite(0, cases=5).write(tmp_path / "ours", "kattis")
    source = (tmp_path / "ours/submissions/accepted/solution.py").read_text(encoding="utf-8")
    (tmp_path / "peaceful.py").write_text(source.replace("self._fight(game, *command)", "pass"))
    (tmp_path / "silent.py").write_text("")
    solutions = {tmp_path / "peaceful.py": "WA", tmp_path / "silent.py": "WA"}
    return problem.variant("mine", solutions=solutions, time_limit=5).suite(0, cases=5)


def test_kattis_gives_listed_solutions_their_verdicts(tmp_path, with_solutions):
    with_solutions.write(tmp_path / "package", "kattis")
    report = verify(tmp_path / "package")
    for verdict in ("OK: AC (100)", "OK: AC (40)", "OK: WA"):
        assert verdict in report


def test_verifyproblem_takes_a_chinese_statement(tmp_path):
    cardsim.problem("drunkard").suite(0, cases=3).write(
        tmp_path / "package", "kattis", language="zh"
    )
    assert "OK: AC" in verify(tmp_path / "package")


def converted(suite, folder, *options):
    """The folder that p2d makes of a Polygon package."""
    require(find_spec("p2d"), "needs p2d")
    suite.write(folder / "polygon.zip", "polygon")
    command = [sys.executable, "-m", "p2d", "polygon.zip", "--code=A", "--yes"]
    subprocess.run([*command, *options], cwd=folder, check=True, capture_output=True)
    with zipfile.ZipFile(folder / "A.zip") as archive:
        archive.extractall(folder / "made")
    return folder / "made"


def test_p2d_converts_a_polygon_package(tmp_path, with_solutions):
    made = converted(with_solutions, tmp_path, "--auto")
    config = yaml.safe_load((made / "problem.yaml").read_bytes())
    assert (config["name"], config["limits"]["memory"]) == ("mine", 256)
    assert (config["validation"], config["validator_flags"]) == ("default", "case_sensitive")
    assert "timelimit = 5.0" in (made / "domjudge-problem.ini").read_text()
    for case in with_solutions:
        stem = made / "data" / ("sample" if case.is_sample else "secret") / case.name
        texts = [stem.with_suffix(suffix).read_text() for suffix in (".in", ".ans", ".desc")]
        assert texts == [case.input, case.answer, f"{case.purpose}\n"]
    assert {f"{path.parent.name}/{path.name}" for path in made.glob("submissions/*/*")} == {
        "accepted/solution.py",
        "wrong_answer/peaceful.py",
        "wrong_answer/silent.py",
    }


def test_polygons_default_checker_compares_words(tmp_path):
    require(shutil.which("g++"), "needs g++")
    made = converted(cardsim.problem("drunkard").suite(0, cases=2), tmp_path)
    source = made / "output_validators/checker/check.cpp"
    subprocess.run(["g++", source, "-o", tmp_path / "check"], check=True)
    (tmp_path / "answer").write_text("first 12\n")
    statuses = []
    for output in (b"first\n 12", b"First 12\n", b"first\n", b"first 12 0\n"):
        # The testlib that p2d adds speaks DOMjudge's convention.
        command = ["./check", "answer", "answer", "made"]
        done = subprocess.run(command, cwd=tmp_path, input=output, capture_output=True, check=False)
        statuses.append(done.returncode)
    assert statuses == [42, 43, 43, 43]


def test_dmoj_loads_every_case(tmp_path, monkeypatch, suite):
    require(find_spec("dmoj"), "needs dmoj")
    from dmoj import problem as dmoj

    problem = suite.problem
    suite.write(tmp_path, "dmoj")
    monkeypatch.setattr(dmoj, "get_problem_root", lambda name: str(tmp_path))
    loaded = dmoj.Problem(problem.name, problem.time_limit, problem.memory_limit * 1024, {})
    found = {}
    for test in loaded.config.test_cases:
        for config in test.batched or [test]:
            case = dmoj.TestCase(len(found), None, config, loaded)
            found[case.input_data().decode()] = (case.output_data().decode(), case.points)
    scores = {None: 0} | {subtask.name: subtask.score for subtask in problem.subtasks}
    assert found == {case.input: (case.answer, scores[case.subtask]) for case in suite}
