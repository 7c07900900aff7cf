"""The signatures in docs/api.md are those of the code."""

import importlib
import inspect
import re

import pytest

from cardsim import hearthstone, war
from support import ROOT


def arguments(function):
    """The arguments as the page writes them, such as "deck, *, halves"."""
    bare = [
        each.replace(default=each.empty, annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]
    return str(inspect.Signature(bare))[1:-1]


def agrees(written, actual):
    """A "..." may stand for any arguments, but not for a star that has names after it."""
    start, dots, end = written.partition("...")
    if not dots:
        return written == actual
    pattern = re.escape(start) + ("[^*]*" if end else ".*") + re.escape(end)
    return bool(re.fullmatch(pattern, actual)) or actual == start.removesuffix(", ")


def signatures():
    """Each `name(arguments)` in the tables, with the module or class that has the name."""
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for section in page.split("\n## ")[1:]:
        title, *tables = section.strip().split("\n\n")
        module = importlib.import_module(title)
        for table in tables:
            for row in table.splitlines()[2:]:
                subject = getattr(module, re.search(r"`(\w+)", row)[1], None)
                for name, written in re.findall(r"`(\w+)\(([^`]*)\)`", row):
                    if table.startswith("| Method"):
                        owners = [war.Problem, hearthstone.Problem]
                    else:
                        owners = [subject if hasattr(subject, name) else module]
                    yield from ((owner, name, written) for owner in owners)


def test_the_reference_has_the_real_signatures():
    found = list(signatures())
    assert len(found) > 80, "the page's tables were not understood"
    wrong = [
        f"{name}({written}) should be {name}({actual})"
        for owner, name, written in found
        if not agrees(written, actual := arguments(getattr(owner, name)))
    ]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    "written", ["a, b, c", "a, b, *, c", "a, *, c, b", "a, *, b", "a, b, ...", "a, ..., c"]
)
def test_a_wrong_name_or_a_misplaced_star_is_noticed(written):
    assert not agrees(written, arguments(lambda a, *, b, c: None))
