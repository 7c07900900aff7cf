"""Put probes in a setter's code.

The probes go into the syntax tree, which hardly differs between Pythons, as bytecode and line
events do.
"""

from __future__ import annotations
import __future__

import ast
import dis
import inspect
import linecache
import os
import sys
import threading
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, cast

from cardsim._contest.custom.methods import Methods
from cardsim._contest.files import uninterrupted
from cardsim._contest.run.start import is_installed
from cardsim._core import Probes

# With probes, a method may take so many times its patience.
SLOWER = 4
_FUTURE = __future__.annotations.compiler_flag
# Stands for `Probes` until the code is compiled, so that no name is added to the setter's module.
_MARK = "<cardsim's probes>"
_OPERATORS = [ast.Lt, ast.LtE, ast.Eq, ast.NotEq, ast.Gt, ast.GtE]
_LOOPING = {
    "all",
    "any",
    "enumerate",
    "filter",
    "list",
    "map",
    "max",
    "min",
    "sorted",
    "sum",
    "tuple",
    "zip",
}
_TRACED = "read", "answer"
_OTHER_METHODS = "generate", "write", "situations", "steps", "check"
_DRAWING = {"choice", "randint", "randrange", "uniform"}
_GROWING = {"add", "append", "appendleft", "extend", "insert"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SWAP = threading.RLock()


class Site(NamedTuple):
    """Where a probe stands.

    Attributes:
        sides: For a branch, the outcomes of its test that an input can have and be valid.
        slack: For a limit in `read`, how near its two numbers are when an input is at the limit.
    """

    place: str
    code: str = ""
    sides: Sequence[bool] = ()
    slack: int | None = None
    is_case: bool = False


class Probed:
    """A problem's own code with probes in it, which `within` puts in place for a while."""

    def __init__(self, problem: Methods) -> None:
        self._functions, self._caches = _own_code(type(problem))
        # The order in which they were found differs between Pythons.
        ordered = sorted(
            self._functions, key=lambda each: (each.__qualname__, each.__module__ or "")
        )
        flags = {each.__code__.co_filename: each.__code__.co_flags & _FUTURE for each in ordered}
        trees = {file: _parsed(file) for file in flags}
        idle = _used_by(_OTHER_METHODS, trees.values()) - _used_by(_TRACED, trees.values())
        prober = _Prober(idle)
        twins = dict[object, CodeType]()
        for file, tree in trees.items():
            plain = {_place(each): _content(each) for each in _compiled(tree, file, flags[file])}
            for code in _compiled(prober.module(tree, file), file, flags[file]):
                twins[_place(code), plain.get(_place(code))] = code
        codes = [each.__code__ for each in self._functions]
        self._codes = [twins.get((_place(each), _content(each)), each) for each in codes]
        self.sites = prober.sites
        answer = getattr(inspect.unwrap(problem.answer), "__code__", None)
        self.is_blind = problem._has_("answer") and any(each is answer for each in self._codes)

    @contextmanager
    def within(self) -> Iterator[None]:
        with _SWAP:
            plain = [each.__code__ for each in self._functions]
            try:
                self._install(self._codes)
                yield
            finally:
                self._install(plain)

    def _install(self, codes: Sequence[CodeType]) -> None:
        with uninterrupted():
            for cache in self._caches:  # What an earlier call left there would skip some probes.
                cache.cache_clear()
            for function, code in zip(self._functions, codes, strict=True):
                function.__code__ = code


class _Prober(ast.NodeTransformer):
    """Probes every function but the `idle` ones, in which it only counts the loops' work."""

    def __init__(self, idle: set[str]) -> None:
        self._idle = idle
        self.sites = [Site("")]
        self._function: ast.FunctionDef | None = None

    def module(self, tree: ast.Module, file: str) -> ast.Module:
        self._file = os.path.basename(file) if os.path.isfile(file) else ""
        self._draws = Counter[int]()
        given = {getattr(node, key, None) for node in ast.walk(tree) for key in ("name", "arg")}
        stored = (n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Store))
        self._looping = _LOOPING - given - {getattr(node, "id", None) for node in stored}
        return ast.fix_missing_locations(cast("ast.Module", self.visit(tree)))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._function
        self._function = None if node.name in self._idle else node
        node.body = self.generic_visit(ast.Module(node.body, [])).body
        self._function = outer
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        """Probe the new value of the target, which says more than what was added."""
        target = node.target
        node = self.generic_visit(node)
        if self._function:
            if isinstance(target, ast.Name):
                again = ast.copy_location(ast.Name(target.id, ast.Load()), target)
                return [node, ast.Expr(self._value(again))]
            target.value = _call("target", self._site(target), target.value)
        return [node]

    def generic_visit(self, node: Any) -> Any:
        test = self._function and getattr(node, "test", None)
        if test:
            # A comparison that is a whole test shares its probe, so that a limit has both.
            test.probe = self._site(test, *_wishes(node, self._function))
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _call("items", node.iter)
            case ast.Call(ast.Attribute(attr=name), [*_, last]) if name in _DRAWING:
                if self._draws[node.lineno] and not isinstance(last, ast.Starred):
                    node.args[-1] = _call("draw", self._draws[node.lineno], last)
                self._draws[node.lineno] += 1
            case ast.Call(ast.Name(name), [_, *_]) if name in self._looping:
                is_pair = name in ("min", "max") and len(node.args) > 1
                if any(isinstance(each, ast.Starred) for each in node.args):
                    return node
                if not is_pair:
                    node.args = [_call("items", each) for each in node.args]
                elif self._function and len(node.args) == 2:
                    pair = _call("pair", self._site(node), *node.args)
                    node.args = [ast.Starred(pair, ast.Load())]
        return self._probed(node, test) if self._function else node

    def _probed(self, node: Any, test: Any) -> Any:
        match node:
            case _ if test:
                node.test = _call("branch", test.probe, node.test)
            case ast.comprehension():
                node.ifs = [_call("branch", self._site(each), each) for each in node.ifs]
            case ast.match_case():
                taken = ast.copy_location(ast.Constant(True), node.pattern)
                site = self._site(node.pattern, is_case=not _refuses(node.body))
                node.body.insert(0, ast.Expr(_call("branch", site, taken)))
            case ast.Compare(left, [operator], [right]) if type(operator) in _OPERATORS:
                probe = getattr(node, "probe", None) or self._site(node)
                return _call("compare", probe, _OPERATORS.index(type(operator)), left, right)
            case ast.Compare():
                return self._value(node)
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.Return() if node.value:
                node.value = self._value(node.value)
            case ast.Call(ast.Attribute(owner, name) as method) if name in _GROWING:
                method.value = self._value(owner)
            case ast.keyword("key", ast.Lambda() as key):
                key.body = _call("key", self._site(key), key.body)
            case ast.Subscript(slice=ast.Name() | ast.Attribute()):
                node.slice = self._value(node.slice)
        return node

    def _value(self, node: ast.expr) -> ast.expr:
        is_fixed = isinstance(node, ast.Constant)
        return node if is_fixed else _call("value", self._site(node), node)

    def _site(
        self, node: Any, sides: Sequence[bool] = (), slack: int | None = None, is_case: bool = False
    ) -> int:
        code = ast.unparse(node) if sides or slack is not None or is_case else ""
        home = self._file or f"the cell with {getattr(self._function, 'name', '')}"
        self.sites.append(Site(f"line {node.lineno} of {home}", code, sides, slack, is_case))
        return (len(self.sites) - 1) * Probes.STRIDE


def _wishes(node: Any, function: Any) -> tuple[Sequence[bool], int | None]:
    """The `sides` and the `slack` of a test. A side that only refuses the input is not wanted."""
    sides = {True: getattr(node, "body", None), False: getattr(node, "orelse", None)}
    wanted = [side for side, body in sides.items() if not _refuses(body)]
    if isinstance(node, ast.Assert) or isinstance(node.test, ast.Constant):
        return (), None
    [operator, *others] = map(type, getattr(node.test, "ops", [None]))
    slacks: dict[type, int] = {ast.Lt: 0, ast.Gt: 0, ast.LtE: 1, ast.GtE: 1}
    is_limit = function.name == "read" and wanted == [False] and not others
    return tuple(wanted), slacks.get(operator) if is_limit else None


def _refuses(body: Any) -> bool:
    last = body[-1] if isinstance(body, list) and body else None
    return isinstance(last, ast.Raise) or bool(last and ".fail(" in ast.unparse(last)[:60])


def _call(probe: str, *arguments: Any) -> ast.expr:
    given = [ast.Constant(each) if isinstance(each, int) else each for each in arguments]
    call = ast.Call(ast.Attribute(ast.Constant(_MARK), probe, ast.Load()), given, [])
    return ast.copy_location(call, arguments[-1])


def _own_code(kind: type) -> tuple[list[FunctionType], list[Any]]:
    """The functions that a class can reach and that are not installed, and the caches on them."""
    found: dict[int, Any] = {id(kind): kind}
    functions = []
    caches = []
    waiting = list[Any]([kind])
    for each in waiting:
        inner: list[Any] = []
        if type(each) is FunctionType and not is_installed(each.__code__.co_filename):
            functions.append(each)
            scopes = {"IMPORT_NAME": sys.modules, "LOAD_GLOBAL": each.__globals__}
            for code in _inner(each.__code__):
                steps = dis.get_instructions(code)
                inner += (scopes[s.opname].get(s.argval) for s in steps if s.opname in scopes)
            with suppress(ValueError):  # A cell may be empty.
                inner += (cell.cell_contents for cell in each.__closure__ or ())
        elif isinstance(each, type | ModuleType):
            if _is_own(getattr(each, "__module__", each.__name__)):
                inner += [*vars(each).values(), *getattr(each, "__bases__", ())]
        elif isinstance(each, dict | list | tuple) and len(each) < 100:  # A table of functions.
            inner += filter(callable, each.values() if isinstance(each, dict) else each)
        elif type(each).__module__ in ("builtins", "functools"):
            if hasattr(each, "cache_clear"):
                caches.append(each)
            inner += (getattr(each, name, None) for name in ("__wrapped__", "fget", "func"))
        elif _is_own(type(each).__module__):
            inner += [type(each), *filter(callable, getattr(each, "__dict__", {}).values())]
        waiting += (found.setdefault(id(new), new) for new in inner if id(new) not in found)
    return functions, caches


def _is_own(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    return not is_installed(file) if file else module not in sys.stdlib_module_names


def _compiled(tree: ast.Module, file: str, flags: int) -> Iterator[CodeType]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The setter has seen them, or they are about us.
        code = compile(tree, file, "exec", flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
    return _inner(_unmarked(code))


def _parsed(file: str) -> ast.Module:
    """The tree of a file's source; an empty one if it does not parse."""
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse("".join(linecache.getlines(file)))
    return ast.Module([], [])


def _used_by(first: Iterable[str], trees: Iterable[ast.Module]) -> set[str]:
    """The names that the functions of some names use, directly or not."""
    uses = defaultdict[str, set[str]](set)
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, _FUNCTIONS):
            uses[node.name] |= {getattr(n, "id", getattr(n, "attr", "")) for n in ast.walk(node)}
    found = list(first)
    for name in found:
        found += uses[name] - {*found}
    return {*found}


def _inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _inner(each)


def _unmarked(value: Any) -> Any:
    if isinstance(value, CodeType):
        return value.replace(co_consts=tuple(map(_unmarked, value.co_consts)))
    return Probes if isinstance(value, str) and value == _MARK else value


def _place(code: CodeType) -> object:
    """A key that matches code with its probed twin. A lambda gets none: two may share a line."""
    name = code.co_name if code.co_name != "<lambda>" else object()
    return code.co_filename, name, code.co_firstlineno, code.co_freevars


def _content(code: CodeType) -> object:
    """The parts of some code that an edit of its file would change. A notebook's cell has none."""
    parts = _inner(code) if os.path.isfile(code.co_filename) else ()
    return tuple(
        (each.co_code, each.co_names, *(c for c in each.co_consts if not isinstance(c, CodeType)))
        for each in parts
    )
