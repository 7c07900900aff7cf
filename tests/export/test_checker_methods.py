"""A `check` method becomes the judge's checker, or the export is refused."""

import shutil
from importlib.util import find_spec

import pytest
import yaml

import cardsim
from cardsim import Suite
from cardsim._contest.export import FORMATS
from own_games import Sum
from support import require, run_alone


class AnyHighest(Sum):
    """The place of any of the highest numbers."""

    def answer(self, value):
        return str(value.index(max(value)) + 1)

    def check(self, value, output, answer):
        return int(output) > 0 and value[int(output) - 1] == max(value)


CHECKED = Suite(AnyHighest(name="highest")).add("3\n7 1 7\n", "1\n5\n")


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS[1:])
def test_a_checker_is_carried_or_refused(tmp_path, format):
    if format in ("luogu", "uoj", "qduoj", "fps"):
        with pytest.raises(cardsim.InputError, match=r"checker.*would (reject right|misjudge)"):
            CHECKED.write(tmp_path / "out", format)
        assert not list(tmp_path.iterdir())
        return
    CHECKED.write(tmp_path / "out", format)
    assert len(list(tmp_path.glob("out/**/check.py*"))) == 1
    if format == "hydro":
        config = yaml.safe_load((tmp_path / "out/config.yaml").read_bytes())
        assert (config["checker_type"], config["checker"]) == ("testlib", "check.py.py3")


@pytest.mark.slow
def test_the_checker_speaks_both_conventions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CHECKED.write(".", "dmoj")
    for output, is_right in [("3\n", True), ("2\n", False), ("x", False)]:
        (tmp_path / "output").write_text(output)
        assert run_alone("check.py", "", "01.in", "output", "01.out")[0] == (0 if is_right else 1)
        assert run_alone("check.py", output, "01.in", "01.out", ".")[0] == (42 if is_right else 43)


def test_dmoj_finds_the_checker(tmp_path, monkeypatch):
    require(find_spec("dmoj"), "needs dmoj")
    from dmoj import problem as dmoj

    CHECKED.write(tmp_path, "dmoj")
    monkeypatch.setattr(dmoj, "get_problem_root", lambda name: str(tmp_path))
    loaded = dmoj.Problem("highest", 1, 1024, {})
    checker = dmoj.TestCase(0, None, loaded.config.test_cases[0].batched[0], loaded).checker()
    assert checker.func.__module__ == "dmoj.checkers.bridged"
    assert checker.keywords == {"files": "check.py", "lang": "PY3", "type": "testlib"}


@pytest.mark.slow
def test_verifyproblem_accepts_another_right_answer(tmp_path):
    require(find_spec("problemtools") and shutil.which("pypy3"), "needs problemtools and pypy3")
    from test_export_judges import verify

    last = "n = int(input())\nprint(max(zip(map(int, input().split()), range(1, n + 1)))[1])\n"
    (tmp_path / "last.py").write_text(last)
    (tmp_path / "first.py").write_text("print(1)\n")
    solutions = {tmp_path / "last.py": "AC", tmp_path / "first.py": "WA"}
    problem = AnyHighest(name="a", solutions=solutions, statement=cardsim.Statement("a", "b", "c"))
    suite = Suite(problem).add("1\n5\n", sample=True).add("3\n7 1 7\n", "2\n10 20\n")
    assert not any(".py" in note for note in suite.write(tmp_path / "package", "kattis"))
    assert "OK: WA" in verify(tmp_path / "package")
