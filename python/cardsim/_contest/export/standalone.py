"""Write a problem's validator, solution or checker as one Python file that needs no cardsim.

A built-in game has a plain program, which takes the problem's fields as data. A setter's own files
run on top of that. They are tried first, in a Python that has no packages and can open no file.
"""

from __future__ import annotations

import ast
import builtins
import json
import operator
import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from itertools import chain
from typing import Any

from cardsim._arguments import shown, some_of
from cardsim._contest.export.trials import Trials
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import bundled
from cardsim._contest.run.own_code import OwnCode, own_code
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Status
from cardsim._errors import InputError
from cardsim._public import public_name

_HEAD = "# Written by cardsim. It needs only Python.\nfrom __future__ import annotations\n"
_LIMITS = Limits(seconds=120, memory=4096, output=2**30)


class UnfitError(InputError):
    """A setter's code cannot run without cardsim."""


@dataclass
class Standalone:
    """One program of a package.

    Attributes:
        role: "validator", "solution" or "checker". The stand-in has a function for each.
        arguments: For that function, besides the problem.
        notes: Gains what the setter should know of the program.
    """

    problem: Model
    role: str
    arguments: Mapping[str, Any]
    notes: list[str]

    def source(self, asked: Callable[[], Trials]) -> str:
        """Return the program's source, after testing any setter's code in it against cardsim.

        Raises:
            UnfitError: If that code cannot run alone.
            InputError: If it runs, and does not agree with cardsim.
        """
        problem = self.problem
        kind = type(problem)
        if public_name(kind):
            made = f"{problem._materials_().program}({_keywords(problem._game_())})"
            return f"{self._library()}\n\nrun_{self.role}({made},{_keywords(self.arguments)})\n"
        code = own_code(kind)
        if not code:
            way_on = "define it at the top level, and make the problem after its last definition"
            raise UnfitError(f"{kind.__name__} cannot be loaded anew ({way_on})")
        trials = asked()
        modules = {name: (os.path.basename(file), p) for name, (file, p) in code.modules.items()}
        code = code._replace(modules=modules)
        ran, needed, stopped = self._try(sys.executable, code, trials)
        if not modules[code.module][0]:
            self.notes.append(f"the {self.role} holds the cells that this notebook has run")
        if stopped:
            skipped = some_of([shown(each) for each in stopped])
            self.notes.append(f"the {self.role} leaves out {skipped}, which a judge cannot run")
        try:
            return self._proven(code, {name: ran[name][: needed.get(name)] for name in ran}, trials)
        except InputError:  # What follows the problem in its file may belong to the rules.
            return self._proven(code, ran, trials)

    def _proven(self, code: OwnCode, statements: dict[str, list[str]], trials: Trials) -> str:
        """Test the program that has only these statements of each module, and return it."""
        used = _without_unused(statements)
        code = code._replace(modules={name: (code.modules[name][0], used[name]) for name in used})
        self._try(sys.executable, code, trials)
        try:
            for statement in chain(*used.values()):
                ast.parse(statement, feature_version=(3, 9))
            pypy = shutil.which("pypy3")
            if pypy:
                self._try(pypy, code, trials)
        except (SyntaxError, InputError) as error:
            needs = "needs a newer Python than the PyPy 3.9 of many judges"
            self.notes.append(f"the {self.role} {needs}: {error.args[0]}")
        return f"{self._loading(code)}run_{self.role}({self._given(code)})\n"

    def _try(self, python: str, code: OwnCode, trials: Trials) -> list[Any]:
        """Compare the code's replies with cardsim's. Return what the loader has recorded."""
        call = f"try_out(LOADER, ask_{self.role}, lambda: dict({self._given(code)}))\n"
        script = self._loading(code) + call
        with Program(self.role, words=[python, "-IS"], script=script).built(_LIMITS) as program:
            run = program.run(json.dumps([question for question, _ in trials]), _LIMITS)
        if run.status is not Status.AC:
            raise UnfitError(f"on its own, the code stops with {run.last_error or run.message}")
        replies, *loaded = json.loads(run.output.splitlines()[-1])
        for (question, expected), reply in zip(trials, replies, strict=True):
            if reply != expected:
                raise InputError(
                    f"as the package's {self.role}, the code of {code.kind} gives {shown(reply)} "
                    f"for {shown(question[0])}, but here it gives {shown(expected)}. Keep its "
                    f"rules free of files, packages and state, or give it {self.role}=PROGRAM"
                )
        return list(loaded)

    def _library(self, *more: str) -> str:
        """The stand-in for cardsim and the game's program, as one source."""
        game = bundled(f"cardsim.{self.problem._materials_().game or 'war'}", "program.py")
        whole = "\n\n".join([bundled(__package__, "stand_in.py"), game, *more])
        return _HEAD + re.sub(r"(?m)^from (cardsim|__future__).*\n", "", whole)

    def _loading(self, code: OwnCode) -> str:
        library = self._library(bundled("cardsim._contest.run", "loader.py"))
        modules = "".join(
            f"    {name!r}: ({file!r}, [\n{''.join(map(_quoted, pieces))}    ]),\n"
            for name, (file, pieces) in code.modules.items()
        )
        return (
            f"{library}\n\n# The setter's own files.\n"
            f"stand_in({self.problem._materials_().program})\n"
            f"LOADER = Loader({{\n{modules}}}, {code.kind!r})\n"
        )

    def _given(self, code: OwnCode) -> str:
        """The arguments of the role's function."""
        values = _keywords({"name": self.problem.name, **self.problem._game_()})
        return f"problem=made(LOADER.load({code.module!r}),{values}),{_keywords(self.arguments)}"


def _without_unused(modules: dict[str, list[str]]) -> dict[str, list[str]]:
    """The modules without each constant that nothing names, which may be a seed or a password."""
    words = Counter(re.findall(r"\w+", "\n".join(chain(*modules.values()))))

    def is_used(statement: str) -> bool:
        tree = ast.parse(statement)
        nodes = list(ast.walk(tree))
        names = [
            node.id
            for node in nodes
            if isinstance(node, ast.Name)
            and (isinstance(node.ctx, ast.Store) or node.id not in vars(builtins))
        ]
        is_constant = all(isinstance(each, ast.Assign | ast.AnnAssign) for each in tree.body)
        acts = any(isinstance(node, ast.Call) for node in nodes)
        return acts or not is_constant or any(words[n] > 1 for n in names)

    return {name: list(filter(is_used, each)) for name, each in modules.items()}


def _quoted(statement: str) -> str:
    """A piece of source as a literal, which is as readable as it can be."""
    is_plain = "'''" not in statement and statement.replace("\n", "").isprintable()
    return f"r'''{statement}\n''',\n" if is_plain else f"{statement!a},\n"


def _keywords(values: Mapping[str, Any]) -> str:
    """Arguments as source. One that cannot be written is left to its default, and to the trials."""
    lines = ["\n"]
    for name, value in values.items():
        with suppress(TypeError):
            lines.append(f"    {name}={_literal(value)},\n")
    return "".join(lines)


def _literal(value: Any) -> str:
    """Source that rebuilds a value."""
    kind = type(value)
    name = kind.__name__
    if not public_name(kind):
        name = f"import_module({kind.__module__!r}).{kind.__qualname__}"
    if isinstance(value, Enum):
        return f"{name}.{value.name}"
    if isinstance(value, Fraction):
        return f"{name}('{value}')"
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [f.name for f in fields(value) if f.init] if is_dataclass(value) else value._fields
        return f"{name}({', '.join(f'{n}={_literal(getattr(value, n))}' for n in names)})"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_literal(k)}: {_literal(v)}' for k, v in value.items())}}}"
    if isinstance(value, set | frozenset):
        return f"{kind.__name__}([{', '.join(sorted(map(_literal, value)))}])"
    if isinstance(value, tuple | list):
        items = "".join(f"{_literal(each)}, " for each in value).rstrip()
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, float):
        return f"float('{value}')"
    if value is None or isinstance(value, bool | str | bytes | range):
        return ascii(value)
    return str(operator.index(value))
