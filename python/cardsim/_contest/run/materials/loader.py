"""Load a setter's modules again, in plain Python 3.9, without repeating what they did outside.

A fresh process that checks a suite uses this, and so does each exported program. The statements of
a module run one by one. One that fails is left out, and so is one that would write a file, start a
program or a long job, or make the problem. That also leaves out all that uses the problem.
"""

from __future__ import annotations

import ast
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from operator import attrgetter
from traceback import walk_tb
from typing import Any

# Python's audit events.
ACTS = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "webbrowser.", "cardsim.job")
HARMLESS = ("os.listdir", "os.scandir", "os.walk", "os.putenv", "os.unsetenv", "os.add_dll_dir")
DEFINITION = re.compile(r"(?m)^\s*(def|class) ")
CHANGE = re.compile(
    r"(\w+)(?:\.(?:add|append|clear|discard|extend|insert|pop|remove|update)\("
    r"|\[.*\] ?\S?=[^=]| ?[-+*|&]=)"
)
WRITING = os.O_WRONLY | os.O_RDWR


class Stopped(BaseException):
    """Ends a statement, whatever `except Exception` it has."""


class Made(Stopped):
    """Ends a statement that makes the problem."""


class Loader:
    """Finds and runs modules for Python's import.

    Attributes:
        modules: For each name, the module's file and the pieces of its source.
        kind: The dotted name of the problem's class within its module.
        ran: For each module that was imported, the statements that were not left out.
        needed: How many of those lead up to the problem, in a module that makes it.
        errors: What the others raised.
        stopped: Those of them that would have acted outside, or read a missing file.
    """

    def __init__(self, modules: dict[str, Any], kind: str) -> None:
        self.modules = modules
        self.kind = kind
        self.ran: dict[str, list[str]] = {}
        self.needed: dict[str, int] = {}
        self.errors: list[BaseException] = []
        self.stopped: list[str] = []
        self.depth = 0
        sys.meta_path.insert(0, self)
        sys.addaudithook(self.guard)
        sys.dont_write_bytecode = True  # The guard would stop an import that wrote it.
        sys.stdin = io.StringIO()
        sys.stdout = sys.stderr

    def load(self, module: str) -> Any:
        """Import a module and those that it needs anew, and return the problem's class."""
        for name in self.modules:
            sys.modules.pop(name, None)
        return attrgetter(self.kind)(import_module(module))

    def guard(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self.depth:
            return
        if event == "cardsim.problem" and arguments[0] == self.kind.rpartition(".")[2]:
            raise Made
        if event == "os.mkdir" and os.path.isdir(arguments[0]):
            return
        if event == "open" and is_act(*arguments):
            raise Stopped(event)
        if event.startswith(ACTS) and not event.startswith(HARMLESS):
            raise Stopped(event)

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in self.modules:
            return None
        loader: Any = self
        spec = ModuleSpec(name, loader)
        folder, file = os.path.split(self.modules[name][0])
        spec.submodule_search_locations = [folder] if file == "__init__.py" else None
        return spec

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__file__, pieces = self.modules[module.__name__]
        ran: list[str] = []
        self.ran[module.__name__] = ran
        for statement in statements(pieces):
            # In a notebook, a function may be mended after the problem is made.
            is_needed = len(pieces) > 1 and bool(DEFINITION.search(statement))
            before = data_of(module) if module.__name__ in self.needed else {}
            self.depth += 1
            try:
                ran.append(self.run(statement, module))
                # The rules may use a table that is filled after the problem is made.
                is_needed |= bool(before) and not before.items() <= data_of(module).items()
            except Made:
                ran.append(statement)
                is_needed = True
            except BaseException as error:
                self.errors.append(error)
                if isinstance(error, (Stopped, OSError, RuntimeError)):
                    self.stopped.append(statement)
                elif not DEFINITION.search(statement):
                    # A table that it would have filled must not pass for a whole one.
                    spoilt = data_of(module).keys() & CHANGE.findall(statement)
                    ran += (self.run(f"del {name}", module) for name in sorted(spoilt))
            finally:
                self.depth -= 1
            if is_needed:
                self.needed[module.__name__] = len(ran)

    def run(self, statement: str, module: Any) -> str:
        """Run a statement, and return it. A class loses each assignment in its body that fails."""
        try:
            exec(compile(statement, module.__file__, "exec"), vars(module))
        except Exception as error:
            inner = [line for _, line in walk_tb(error.__traceback__)][2:]
            classes = [n for n in ast.walk(ast.parse(statement)) if isinstance(n, ast.ClassDef)]
            for node in (each for kind in classes[:1] for each in kind.body if inner):
                first = node.lineno
                last = node.end_lineno or first
                if isinstance(node, (ast.Assign, ast.AnnAssign)) and first <= inner[0] <= last:
                    self.errors.append(error)
                    lines = statement.split("\n")
                    lines[first - 1 : last] = [lines[first - 1][: node.col_offset] + "pass"]
                    return self.run("\n".join(lines), module)
            raise
        return statement


def data_of(module: Any) -> dict[str, str]:
    """The plain values among a module's globals, as text."""
    kinds = (int, float, str, tuple, list, set, frozenset, dict)
    named = {name: each for name, each in vars(module).items() if name[:2] != "__"}
    # Newer Pythons refuse to print a huge number, such as one of a table of factorials.
    limit = getattr(sys, "get_int_max_str_digits", int)()
    set_limit = getattr(sys, "set_int_max_str_digits", int)
    set_limit(0)
    try:
        return {name: ascii(each) for name, each in named.items() if isinstance(each, kinds)}
    finally:
        set_limit(limit)


def is_act(path: object, mode: str | None, flags: int) -> bool:
    """Whether a call of `open` writes, or takes standard input. PyPy's flags may be wrong."""
    return path == 0 or bool(mode.strip("rbt") if mode else flags & WRITING)


def statements(pieces: list[str]) -> Iterator[str]:
    """The text of each top-level statement, with the comments above it."""
    for piece in pieces:
        lines = piece.split("\n")
        start = 0
        with suppress(SyntaxError, ValueError):  # A notebook's cell may never have run.
            for node in ast.parse(piece).body:
                is_alone = start < node.lineno and ";" not in lines[node.lineno - 1]
                if isinstance(node, ast.Import) and is_alone:  # One module may be missing.
                    yield from (f"import {ast.unparse(each)}" for each in node.names)
                else:
                    yield "\n".join(lines[start : node.end_lineno]).strip("\n")
                start = node.end_lineno or 0
