"""The names that a piece of Python source binds, reads and may alter."""

from __future__ import annotations

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# These may alter what they are given, or call it. The other built-in functions do neither.
_ALTERING = {"setattr", "delattr", "next", "map", "filter", "exec", "eval", "globals", "vars"}
# These modules and functions have settings that change what a program computes.
SETTERS = {"setrecursionlimit", "set_int_max_str_digits"}
_SETTINGS = {*SETTERS, "globals", "exec", "setattr"}
_SETTINGS |= {f"import {name}" for name in ("builtins", "decimal", "locale", "random", "<own>")}
# These reach files, processes or the terminal.
_OUTSIDE_MODULES = "argparse fileinput glob logging os pathlib shutil socket subprocess tempfile"
_OUTSIDE_MEMBERS = {"argv", "exit", "stdin", "open"}
_OUTSIDE = {*_OUTSIDE_MEMBERS, "input", "quit", *(f"import {n}" for n in _OUTSIDE_MODULES.split())}
_BY_NAME = ("getattr", "setattr", "hasattr", "object")
_NODES_KEPT = 2**16
_CONSTANT = (ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)


class Effects:
    """Tells what the statements of a module may alter when they run, such as ``ban(77)``."""

    def __init__(self, body: Sequence[ast.stmt], problems: Collection[str]) -> None:
        # For each name, the names and the modules whose state it can reach.
        self._reaches = defaultdict[str, set[str]](set)
        self._constants, self._rebound = set[str](), set[str]()
        # Making a problem alters nothing, and nor does calling cardsim.
        self._harmless = {*problems}
        for node in body:
            names = set(changed(node))
            for name, module in modules(node).items():
                self._harmless |= {name} if module == "cardsim" else set()
                self._reaches[name].add("import <own>" if own_file(module) else f"import {module}")
            if isinstance(node, ast.Assign) and _root(node.value) in self._harmless:
                self._harmless |= names
            is_constant = isinstance(node, ast.Assign | ast.AnnAssign) and all(
                isinstance(each, _CONSTANT) for each in ast.walk(node.value or node)
            )
            self._constants |= names if is_constant or modules(node) else set()
            self._rebound |= _globals(node) | (set() if is_constant or modules(node) else names)
            for name in names:
                self._reaches[name] |= _named(node)
        self._harmless |= vars(builtins).keys() - _ALTERING - _OUTSIDE - self._reaches.keys()

    def may_alter(self, node: ast.stmt, needed: Collection[str]) -> bool:
        reached = self._reached(name for each in _inside(node) for name in self._altered(each))
        state = self._reached(needed) & self._reaches.keys() - (self._constants - self._rebound)
        return bool(reached & (state | _SETTINGS))

    def reaches_outside(self, node: ast.AST) -> bool:
        """Whether code may use files, other processes or the terminal."""
        return bool(self._reached(_named(node)) & _OUTSIDE)

    def _altered(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.Call):
            # A method of a text, such as ", ".join, has no root.
            if _root(node) and _root(node) not in self._harmless:
                return _named(node)
            return {name for each in node.keywords if each.arg == "key" for name in used(each)}
        if isinstance(node, DEFINITIONS):
            hooks = [*node.decorator_list, *getattr(node, "bases", ())]
            return {name for each in hooks for name in used(each)}
        if isinstance(node, ast.AugAssign):
            return set(changed(node))
        is_set = isinstance(node, ast.Subscript | ast.Attribute) and type(node.ctx) is not ast.Load
        return used(node) if is_set else set()

    def _reached(self, names: Iterable[str]) -> set[str]:
        found = list(set(names) - self._harmless)
        for name in found:
            found += self._reaches.get(name, set()) - self._harmless - set(found)
        return set(found)


def own_file(module: str) -> Path | None:
    """The source of an imported module, if it is a single file that is not installed."""
    path = Path(getattr(sys.modules.get(module), "__file__", None) or "")
    is_installed = module in sys.stdlib_module_names or path.parent.name.endswith("-packages")
    return path if path.name == f"{module}.py" and not is_installed else None


def bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def changed(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds, or whose values it alters, as in ``TABLE.append(1)``."""
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield bound(node)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
        yield _root(node)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        owner = node.value.func.value if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(owner, ast.Subscript):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from changed(child)


@lru_cache(_NODES_KEPT)
def used(node: ast.AST) -> set[str]:
    """The outer names that a node reads. The set is shared, and must not be changed."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in _children(node) for name in used(child)}
    if isinstance(node, ast.AugAssign):
        return names | {_root(node.target)}
    if isinstance(node, _COMPREHENSIONS):
        own = {name for each in node.generators for name in changed(each.target)}
        return (names - own) | used(node.generators[0].iter)
    if isinstance(node, _FUNCTIONS):
        scope = (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)
        inner = [each for child in _children(node) for each in _inside(child, scope)]
        local = {each.arg for each in inner if isinstance(each, ast.arg)}
        local |= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        return (names - local) | _globals(node) | used(node.args)
    return names


def members_of(node: ast.AST, needed: Collection[str] = ()) -> set[str]:
    """The attributes that a node names, and the parts of the imports that are `needed`."""
    aliases = (each for each in _aliases(node) if bound(each) in needed)
    return _attributes(node).union(*(each.name.split(".") for each in aliases))


@lru_cache(_NODES_KEPT)
def _aliases(node: ast.AST) -> list[ast.alias]:
    return [each for each in ast.walk(node) if isinstance(each, ast.alias)]


@lru_cache(_NODES_KEPT)
def _attributes(node: ast.AST) -> set[str]:
    found = set[str]()
    for each in _inside(node, closed=()):
        if isinstance(each, ast.Attribute):
            found.add(each.attr)
        elif isinstance(each, ast.Call) and _root(each) in _BY_NAME:
            found.update(str(name.value) for name in each.args if isinstance(name, ast.Constant))
        elif isinstance(each, ast.ImportFrom):
            found.update((each.module or "").split("."))
    return found


@lru_cache(_NODES_KEPT)
def _named(node: ast.AST) -> set[str]:
    """The outer names that a node reads, with the telling attributes and its own imports."""
    imported = {f"import {name}" for each in ast.walk(node) for name in modules(each).values()}
    return used(node) | imported | (members_of(node) & (SETTERS | _OUTSIDE_MEMBERS))


def _children(node: ast.AST) -> Iterator[ast.AST]:
    annotations = [getattr(node, name, None) for name in ("annotation", "returns")]
    return (child for child in ast.iter_child_nodes(node) if child not in annotations)


def _inside(node: ast.AST, closed: tuple[type, ...] = _FUNCTIONS) -> Iterator[ast.AST]:
    """A node and its descendants, but for what the `closed` kinds hold."""
    yield node
    for child in () if isinstance(node, closed) else _children(node):
        yield from _inside(child, closed)


def _globals(node: ast.AST) -> set[str]:
    return {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}


def modules(node: ast.AST) -> dict[str, str]:
    """The package that each name of an import comes from; nothing for another statement."""
    aliases = node.names if isinstance(node, IMPORTS) else []
    return {bound(a): (getattr(node, "module", "") or a.name).partition(".")[0] for a in aliases}


def _root(node: ast.AST) -> str:
    """The name at the start of ``a.b[0]()``; "?" for another start, and "" for a text."""
    while isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    is_text = isinstance(node, ast.Constant | ast.JoinedStr)
    return node.id if isinstance(node, ast.Name) else "" if is_text else "?"
