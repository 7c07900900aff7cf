"""Build a problem's validator, solution or checker as one Python file that needs no cardsim.

A built-in game has a plain program, which takes the problem's fields as data. A setter's class is
cut from its own source and runs on top of that, so that nobody writes its rules twice.
"""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from cardsim._definition.base import ProblemBase
from cardsim._definition.materials import bundled
from cardsim._definition.subtask import Subtask
from cardsim._export.excerpt import excerpt, with_class_on_top

_HEAD = "# Written by cardsim. It needs only Python.\nfrom __future__ import annotations\n\n"
_STAND_IN = """import sys
import types

# The parts of cardsim that the setter's code below uses.
_cardsim = types.ModuleType("cardsim")
_cardsim.war = _cardsim.hearthstone = _cardsim
sys.modules.update(dict.fromkeys(["cardsim", "cardsim.war", "cardsim.hearthstone"], _cardsim))
exec(r'''
{library}''', vars(_cardsim))
_cardsim.backport()

"""


class UnfitError(Exception):
    """Says why a setter's code cannot stand alone."""


def is_setters(problem: ProblemBase) -> bool:
    """Whether the problem's class is a setter's own."""
    return not _is_ours(type(problem))


def groups(problem: ProblemBase, subtasks: Sequence[Subtask]) -> dict[str, dict[str, Any]]:
    """The narrower fields of each group, by its number. Group 0 is the samples."""
    narrower = [{n: getattr(problem._within(each), n) for n in each.limits} for each in subtasks]
    return {str(number): limits for number, limits in enumerate([{}, *narrower])}


def program(problem: ProblemBase, methods: Sequence[str], entry: str, **arguments: Any) -> str:
    """Source that calls the stand-in's function `entry` with the problem and `arguments`.

    Of a setter's class it holds only `methods`, and what they use.
    """
    materials = problem._definition.materials()
    library = bundled("cardsim._export", "stand_in.py")
    library += re.sub(r"(?m)^from (cardsim|__future__).*\n", "", materials.program)
    if not is_setters(problem):
        call = _call(entry, materials.program_class, problem._game(), arguments, prefix="")
        return f"{_HEAD}{excerpt(library, _names(call)).text}\n\n{call}"

    kind, game = type(problem), problem._game()
    classes = [each.__name__ for each in kind.__mro__ if not _is_ours(each)]
    library += f"\nProblem = {materials.program_class}\n"
    source, roots = _source(kind), {kind.__name__}
    # The fields in use decide what more the call needs, such as the class of a field's value.
    for _ in range(2):
        own = excerpt(source, roots, classes=classes, methods=methods, fields=[*game, "name"])
        ours = excerpt(library, {*own.members, *roots, entry, "backport"})
        used = {n: v for n, v in problem._arguments().items() if n in own.members | ours.members}
        used = {name: value for name, value in used.items() if name in [*game, "name"]}
        call = _call(entry, kind.__name__, used, arguments, prefix="_cardsim.")
        roots |= _names(call)
    return f"{_HEAD}{_STAND_IN.format(library=ours.text)}{own.text}\n\n{call}"


def _is_ours(kind: type) -> bool:
    return kind.__module__.partition(".")[0] in ("cardsim", "builtins", "abc")


def _source(kind: type) -> str:
    for file, line in _places(kind):
        linecache.checkcache(file)
        source = "".join(linecache.getlines(file))
        if found := with_class_on_top(source, kind.__name__, line):
            return found
    raise UnfitError(f"the source of {kind.__name__} cannot be found; define it in a file")


def _places(kind: type) -> Iterator[tuple[str, int]]:
    """Where a class may be written. Its methods know best, also in a notebook."""
    for member in vars(kind).values():
        if code := getattr(member, "__code__", None):
            yield code.co_filename, code.co_firstlineno
    yield getattr(sys.modules.get(kind.__module__), "__file__", None) or "", 0


def _names(call: str) -> set[str]:
    """The classes and functions that a call names."""
    return set(re.findall(r"(\w+)[(.]", call))


def _call(
    entry: str, kind: str, values: Mapping[str, Any], arguments: Mapping[str, Any], prefix: str
) -> str:
    def listed(items: Mapping[str, Any], indent: str) -> str:
        return "".join(f"{indent}{n}={_literal(v, prefix)},\n" for n, v in items.items())

    problem = f"    {kind}(\n{listed(values, ' ' * 8)}    ),\n"
    return f"{prefix}{entry}(\n{problem}{listed(arguments, ' ' * 4)})\n"


def _literal(value: Any, prefix: str) -> str:
    """Source that rebuilds a value. `prefix` goes before the names of cardsim's own classes."""
    kind = type(value)
    name = (prefix if _is_ours(kind) else "") + kind.__name__
    if isinstance(value, Enum):
        return f"{name}.{value.name}"
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [f.name for f in fields(value) if f.init] if is_dataclass(value) else value._fields
        return f"{name}({', '.join(f'{n}={_literal(getattr(value, n), prefix)}' for n in names)})"
    if isinstance(value, Mapping):
        pairs = (f"{_literal(k, prefix)}: {_literal(v, prefix)}" for k, v in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, set | frozenset):
        return f"{kind.__name__}([{', '.join(sorted(_literal(each, prefix) for each in value))}])"
    if isinstance(value, tuple | list):
        items = ", ".join(_literal(each, prefix) for each in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if value is None or isinstance(value, int | float | str | bytes | range | Fraction):
        return ascii(value)
    if hasattr(value, "__index__"):
        return str(int(value))
    raise UnfitError(f"a field holds a {kind.__name__}, which cannot be written as source")
