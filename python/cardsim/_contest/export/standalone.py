"""Build a problem's validator, solution or checker as one Python file that needs no cardsim.

A built-in game has a plain program, which takes the problem's fields as data. A setter's class is
cut from its own source and runs on top of that, so that nobody writes its rules twice.
"""

from __future__ import annotations

import ast
import inspect
import linecache
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from importlib import resources
from typing import Any

from cardsim._contest.export.names import modules, own_file
from cardsim._contest.export.slicing import Slice, is_python, sliced, with_class_on_top
from cardsim._contest.problem import Problem
from cardsim._contest.subtask import Subtask, bundled
from cardsim._public import public_name

_HEAD = "# Written by cardsim. It needs only Python.\nfrom __future__ import annotations\n\n"
_LOADER = """import sys
import types


def _module(name, source, *inner):
    module = sys.modules[name] = types.ModuleType(name)
    for each in inner:
        vars(module)[each] = sys.modules[name + "." + each] = module
    exec(source, vars(module))
    return module


# The parts of cardsim that the setter's code uses, and then that code.
"""
_MAIN = "__main__"


class UnfitError(Exception):
    """Says why a setter's code cannot stand alone."""


def is_setters(problem: Problem) -> bool:
    """Whether the problem's class is a setter's own."""
    return public_name(type(problem)) is None


def groups(problem: Problem, subtasks: Sequence[Subtask]) -> dict[str, dict[str, Any]]:
    """The narrower fields of each group, by its number. Group 0 is the samples."""
    narrower = [{n: getattr(problem._within_(each), n) for n in each.limits} for each in subtasks]
    return {str(number): limits for number, limits in enumerate([{}, *narrower])}


def program(
    problem: Problem, methods: Sequence[str], entry: str, keeps_doubtful: bool, **arguments: Any
) -> tuple[str, list[Slice]]:
    """Source that calls the stand-in's function `entry` with the problem and `arguments`.

    Of a setter's class it holds only `methods`, and what they use. Those parts are returned too.
    """
    (game, base), kind, values = problem._program_(), type(problem), problem._game_()
    if not is_setters(problem):
        call = _call(entry, base, values, arguments, prefix="")
        return f"{_HEAD}{sliced(_library(game), _names(call)).text}\n\n{call}", []

    values |= {"name": problem.name}
    roots = set[str]()
    # The fields in use decide what more the call needs, such as the class of a field's value.
    for _ in range(2):
        own = slices(kind, methods, roots, values, keeps_doubtful)
        members = {name for each in own.values() for name in each.members}
        games = _games(members)
        library = _library(game or next(iter(games.values()), ""))
        library += f"\nProblem = {base}\n"
        ours = sliced(library, {*members, *roots, entry, "backport"})
        used = {name: each for name, each in values.items() if name in members | ours.members}
        call = _call(entry, kind.__name__, used, arguments, prefix="_cardsim.")
        roots |= _names(call)
    parts = [f"_cardsim = {_module('cardsim', ours.text, *games)}_cardsim.backport()\n"]
    parts += [_module(name, each.text) for name, each in own.items() if name != _MAIN]
    return _HEAD + _LOADER + "\n\n".join([*parts, own[_MAIN].text, call]), [*own.values()]


def whole_class(kind: type, call: str) -> str:
    """The source of a class, of what it uses, and of the classes that a `call` names."""
    whole = sliced(_source(kind), {kind.__name__, *_names(call)})
    if whole.reaches_outside:
        raise UnfitError("the code may use files")
    return whole.text


def slices(
    kind: type,
    methods: Sequence[str],
    roots: Collection[str] = (),
    fields: Collection[str] = (),
    keeps_doubtful: bool = False,
) -> dict[str, Slice]:
    """The needed parts of the class's file, after those of the setter's files that it imports."""
    ours = next(filter(public_name, kind.__mro__))
    classes = [each.__name__ for each in kind.__mro__ if each not in ours.__mro__]
    sources, members, size = {_MAIN: _source(kind)}, set(methods), 0
    while size < (size := len(sources) + len(members)):
        found = {
            name: sliced(
                text,
                {kind.__name__, *roots} if name == _MAIN else members,
                classes=classes,
                methods=members,
                fields=fields,
                is_main=name == _MAIN == kind.__module__,
                keeps_doubtful=keeps_doubtful,
            )
            for name, text in sources.items()
        }
        for source, each in found.items():
            members |= each.members
            # A module that no method names may still alter the rules as it is imported.
            on_top = (n for node in ast.parse(sources[source]).body for n in modules(node).values())
            imported = sorted({*each.imports, *on_top})
            sources |= {name: _text(str(path)) for name in imported if (path := own_file(name))}
    graph = {name: sorted(each.imports & found.keys()) for name, each in found.items()}
    try:
        return {name: found[name] for name in TopologicalSorter(graph).static_order()}
    except CycleError:
        raise UnfitError("the files of the code import each other") from None


def _module(name: str, source: str, *inner: str) -> str:
    quoted = repr(source) if "'''" in source else f"r'''\n{source}'''"
    return f"_module({', '.join([repr(name), quoted, *map(repr, inner)])})\n"


def _library(game: str) -> str:
    """The stand-in and a game's program, as one source."""
    stand_in = bundled("cardsim._contest.export", "stand_in.py")
    return stand_in + re.sub(r"(?m)^from (cardsim|__future__).*\n", "", game)


def _games(names: Iterable[str]) -> dict[str, str]:
    """The program of each game among the names that a setter's code takes from cardsim."""
    files = {name: resources.files("cardsim") / name / "materials/program.py" for name in names}
    return {name: files[name].read_text("utf-8") for name in sorted(files) if files[name].is_file()}


def _source(kind: type) -> str:
    for text, line in _places(kind):
        if found := with_class_on_top(text, kind.__name__, line):
            return found
    raise UnfitError(f"the source of {kind.__name__} cannot be found; define it in a file")


def _places(kind: type) -> Iterator[tuple[str, int]]:
    """The sources that may hold a class, each with a line of the class or 0."""
    for method in filter(inspect.isfunction, vars(kind).values()):
        if cells := method.__globals__.get("_ih"):  # IPython keeps every cell that has run here.
            yield "\n".join(filter(is_python, cells)), 0
        yield _text(method.__code__.co_filename), method.__code__.co_firstlineno
    with suppress(OSError, TypeError):
        yield _text(inspect.getfile(kind)), 0


def _text(file: str) -> str:
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    return text if is_python(text) else ""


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
    name = (prefix if public_name(kind) else "") + kind.__name__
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
