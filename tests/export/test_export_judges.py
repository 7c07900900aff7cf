"""Exports against the judges' own code: Kattis's verifyproblem and DMOJ's loader."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

import cardsim
from support import require


@pytest.fixture(scope="module", params=cardsim.problems(), ids=lambda problem: problem.name)
def suite(request):
    return request.param.suite()


def verify(folder):
    require(find_spec("problemtools"), "needs problemtools")
    require(shutil.which("pypy3"), "needs pypy3")
    parts = ["config", "data", "validators", "submissions"]
    command = [sys.executable, "-m", "problemtools.verifyproblem", folder, "-j2", "-p", *parts]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert "tested: 0 errors, 0 warnings" in done.stdout, done.stdout + done.stderr
    return done.stdout


def test_verifyproblem_finds_no_fault(tmp_path, suite):
    suite.write(tmp_path / "package", "kattis")
    assert "OK: AC" in verify(tmp_path / "package")


def test_verifyproblem_finds_no_fault_in_the_domjudge_tree(tmp_path):
    cardsim.problem("hearthstone").suite(cases=5).write(tmp_path / "package", "domjudge")
    assert "OK: AC" in verify(tmp_path / "package")


def test_kattis_scores_a_partial_solution_by_its_subtasks(tmp_path):
    folder = tmp_path / "package"
    cardsim.problem("hearthstone").suite(cases=5).write(folder, "kattis")
    source = (folder / "submissions/accepted/solution.py").read_bytes()
    peaceful = folder / "submissions/partially_accepted/peaceful.py"
    peaceful.parent.mkdir()
    peaceful.write_bytes(source.replace(b"fight(own, enemy, *map(int, numbers))", b"pass"))
    report = verify(folder)
    assert "OK: AC (100)" in report
    assert "OK: AC (40)" in report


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
