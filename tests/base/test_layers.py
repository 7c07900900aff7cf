"""What import-linter, which holds the layers, cannot see."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import cardsim
from cardsim._contest.model.problem import Model

PACKAGE = Path(cardsim.__file__).parent


def test_no_module_reaches_up_through_the_package_itself():
    upward = re.compile(r"^ *(import cardsim$|from cardsim import (?!_))", re.MULTILINE)
    modules = (
        set(PACKAGE.rglob("*.py"))
        - set(PACKAGE.rglob("assets/*"))
        - {PACKAGE / "__init__.py", PACKAGE / "_registry.py"}
    )
    assert [path.name for path in modules if upward.search(path.read_text("utf-8"))] == []


def loaded_by(code):
    """The lines of each of our Python files that some code loads."""
    code += "\nimport sys\nfor each in sys.modules.values(): print(vars(each).get('__file__'))"
    names = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    files = [Path(name) for name in names if name.endswith(".py")]
    return {
        path.relative_to(PACKAGE).as_posix(): path.read_bytes().count(b"\n")
        for path in files
        if PACKAGE in path.parents
    }


def test_playing_both_games_loads_only_a_small_wrapper():
    loaded = loaded_by(
        "from cardsim import hearthstone, war\n"
        "war.Game('AK', 'QJ').run(), hearthstone.Game().step(hearthstone.Summon(1, 2, 3))"
    )
    assert not [name for name in loaded if name.startswith("_contest")]
    assert 500 < sum(loaded.values()) <= 2000


def test_writing_a_plain_folder_loads_no_judging(tmp_path):
    suite = "cardsim.problem('hearthstone').suite(0, cases=3)"
    loaded = loaded_by(f"import cardsim; {suite}.write({str(tmp_path)!r})")
    assert not [name for name in loaded if re.match("_contest/(judge|run|harden)", name)]
    assert 2000 < sum(loaded.values()) <= 6000


def test_the_tools_use_a_problem_only_through_the_model():
    used = {
        node.attr
        for path in [*PACKAGE.glob("_contest/**/*.py"), *PACKAGE.glob("_cli/*.py")]
        if not {"built_in", "custom", "materials"} & {*path.parts}
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("problem")
        if re.match("_[a-z]", node.attr)
    }
    assert "_check_" in used
    assert {name for name in used if not hasattr(Model, name)} == set()
    # Any other name might be one that a setter's subclass has too.
    assert {name for name in used if not name.endswith("_")} <= {"_arguments"}


def test_the_model_has_about_a_dozen_hooks():
    games = [cardsim.CustomProblem, cardsim.war.Problem, cardsim.hearthstone.Problem]
    names = [name for name in vars(Model) if re.fullmatch(r"_[a-z_]+[a-z]_", name)]
    hooks = {n for n in names for game in games if getattr(game, n) is not getattr(Model, n)}
    assert 8 <= len(hooks) <= 14, hooks
