"""The problems that `benches/points.py` measures stay usable."""

import shutil
import sys

import pytest

import cardsim
from cardsim._cli.variants import loaded
from support import ROOT, require

HOME = ROOT / "tests" / "olympiad"


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.parent.name for path in HOME.glob("*/problem.py")))
def test_each_subtask_generates_and_each_partial_solution_is_listed(name, monkeypatch):
    require(shutil.which("g++"), "g++ is not installed")
    home = HOME / name
    monkeypatch.setattr(sys, "path", [*sys.path])
    with loaded(str(home / "problem.py")) as problem:
        deserved = sys.modules[type(problem).__module__].DESERVED
        assert deserved.keys() == {path.name for path in (home / "partial").iterdir()}
        for subtask in problem.subtasks:
            own = problem._within_(subtask)
            text = own.write(own.generate(cardsim.Random(1), 0.001))
            assert subtask.name in problem.validate(text)
