"""Gather the source of a setter's class and modules, for `Loader` to run elsewhere."""

from __future__ import annotations

import ast
import inspect
import linecache
import os
import re
import sys
import traceback
from contextlib import suppress
from operator import attrgetter
from types import ModuleType
from typing import NamedTuple

from cardsim._contest.run.start import is_installed

_MAGIC = re.compile(r"get_ipython\(\)\.run_cell_magic(\('(time|capture|prun)', .*)\n?")


class OwnCode(NamedTuple):
    """The arguments of `Loader` and of its `load`."""

    modules: dict[str, tuple[str, list[str]]]
    kind: str
    module: str


def own_code(kind: type) -> OwnCode | None:
    """The source of the setter's modules, or None if the class cannot be found in it by name."""
    modules = {
        name: (file, _pieces(module, file))
        for name, module in list(sys.modules.items())
        for file in [_file_of(module)]
        if name == kind.__module__ or (file.endswith(".py") and not is_installed(file))
    }
    name = kind.__qualname__.rpartition("<locals>.")[2]
    with suppress(AttributeError, KeyError, OSError, TypeError):
        for each in reversed(kind.__mro__):
            if "<locals>" in each.__qualname__ and not _has_closure(each):
                modules[each.__module__][1].append(f"if True:\n{inspect.getsource(each)}")
        is_lifted = name != kind.__qualname__ and not _has_closure(kind)
        if is_lifted or attrgetter(name)(sys.modules[kind.__module__]) is kind:
            return OwnCode(modules, name, kind.__module__)
    return None


def _file_of(module: object) -> str:
    """A module's file. A folder of modules with no __init__.py is given an empty one."""
    names = vars(module) if type(module) is ModuleType else {}
    folders = (os.path.join(each, "__init__.py") for each in names.get("__path__", ()))
    return str(names.get("__file__") or next(folders, ""))


def _pieces(module: ModuleType, file: str) -> list[str]:
    """A notebook's cells, or a file's text, up to the statement that is running."""
    linecache.checkcache(file)
    cells = [*map(_cell, vars(module).get("_ih", ()))]
    *earlier, last = cells or ["".join(linecache.getlines(file))]
    for frame, line in traceback.walk_stack(None):
        if frame.f_globals is vars(module) and frame.f_code.co_name == "<module>":
            with suppress(SyntaxError, ValueError):
                ends = (node.end_lineno for node in ast.parse(last).body if node.lineno <= line)
                last = "\n".join(last.split("\n")[: max(filter(None, ends))])
            break
    return [*earlier, last]


def _cell(source: str) -> str:
    """The code of a notebook's cell, which IPython wraps in a call if it starts with ``%%time``."""
    wrapped = _MAGIC.fullmatch(source)
    return _cell(ast.literal_eval(wrapped[1])[2]) if wrapped else source


def _has_closure(kind: type) -> bool:
    """Whether a class in a function uses that function's variables, which nothing can restore."""
    codes = (each.__code__ for each in vars(kind).values() if inspect.isfunction(each))
    # The methods that `dataclass` adds have variables of their own.
    written = (code for code in codes if code.co_filename == inspect.getfile(kind))
    return any({*code.co_freevars} - {"__class__", kind.__name__} for code in written)
