"""What import-linter, which holds the layers, cannot see."""

import re
from pathlib import Path

import cardsim


def test_no_module_reaches_up_through_the_package_itself():
    upward = re.compile(r"^ *(import cardsim$|from cardsim import (?!_))", re.MULTILINE)
    package = Path(cardsim.__file__).parent
    modules = (
        set(package.rglob("*.py"))
        - set(package.rglob("assets/*"))
        - {package / "__init__.py", package / "_registry.py"}
    )
    assert [path.name for path in modules if upward.search(path.read_text("utf-8"))] == []
