"""Cut from Python source just the statements that some names need, keeping their text."""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


class Excerpt(NamedTuple):
    """Source, the attributes and imported names that it uses, and the modules that it imports."""

    text: str
    members: frozenset[str]
    imports: frozenset[str]


def excerpt(
    source: str,
    names: Iterable[str],
    *,
    classes: Collection[str] = (),
    methods: Iterable[str] = (),
    fields: Collection[str] = (),
) -> Excerpt:
    """Return the top-level statements that `names` need, directly or not.

    The `classes` lose their decorators, the declarations of `fields`, and any member that
    neither is one of `methods` nor is used. What only annotations name is left out, so the text
    must be run under ``from __future__ import annotations``.
    """
    whole = ast.parse(source).body
    body = [node for node in whole if not (_is_main_block(node) or _is_draft(node, whole))]
    needed, members = set(names), set(methods)

    imported = {name for node in body if isinstance(node, _IMPORTS) for name in _changed(node)}

    def is_needed(node: ast.stmt) -> bool:
        if not isinstance(node, ast.Expr):
            return not needed.isdisjoint(_changed(node))
        # A call such as war.simulate(...) only uses its module, while TABLE.sort() alters TABLE.
        alters = not (needed - imported).isdisjoint(_changed(node))
        return alters or "setrecursionlimit" in _members(node, set())

    def parts(node: ast.stmt) -> list[ast.AST]:
        if not (isinstance(node, ast.ClassDef) and node.name in classes):
            return [node]
        own = {name for each in node.body for name in _changed(each)} - {*fields}
        wanted = own & (members | needed)
        return [*node.bases, *(each for each in node.body if wanted & {*_changed(each)})]

    size = -1
    while size < (size := len(needed) + len(members)):
        kept = list(filter(is_needed, body))
        for part in (part for node in kept for part in parts(node)):
            needed.update(_used(part))
            members.update(_members(part, needed))

    lines, text = source.split("\n"), ""
    for before, node in zip([None, *kept], kept, strict=False):
        if isinstance(node, _IMPORTS):
            node.names = [alias for alias in node.names if _bound(alias) in needed]
            piece = ast.unparse(node)
        elif isinstance(node, ast.ClassDef) and node.name in classes:
            piece = _class_text(lines, node, parts(node))
        else:
            piece = _text(lines, node)
        if isinstance(node, _DEFINITIONS) or isinstance(before, _DEFINITIONS):
            text += "\n\n"
        elif isinstance(before, _IMPORTS) and not isinstance(node, _IMPORTS):
            text += "\n"
        text += piece + "\n"
    inner = [each for node in kept for part in parts(node) for each in ast.walk(part)]
    imports = {each.module or "" for each in inner if isinstance(each, ast.ImportFrom)}
    imports |= {
        alias.name for each in inner if isinstance(each, ast.Import) for alias in each.names
    }
    return Excerpt(text.lstrip("\n"), frozenset(members), frozenset(imports))


def with_class_on_top(source: str, name: str, line: int) -> str | None:
    """The source, followed by the class that spans `line` if that stands inside a function."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == name and line in (0, *_span(node)):
            nested = "" if node in tree.body else _text(source.split("\n"), node)
            return f"{source}\n{textwrap.dedent(nested)}\n"
    return None


def is_python(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def _is_draft(node: ast.stmt, body: list[ast.stmt]) -> bool:
    """Whether a later definition replaces this one, as when a notebook's cell is run again."""
    if not isinstance(node, _DEFINITIONS):
        return False
    later = body[body.index(node) + 1 :]
    twin = next((n for n in later if isinstance(n, _DEFINITIONS) and n.name == node.name), None)
    parents = twin.bases if isinstance(twin, ast.ClassDef) else []
    return twin is not None and not any(node.name in _used(each) for each in parents)


def _is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in _used(node.test)


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _changed(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds, or whose values it alters, as in ``TABLE.append(1)``."""
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield _bound(node)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
        yield from _used(node.value)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        owner = node.value.func.value if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(owner, ast.Subscript):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _changed(child)


def _children(node: ast.AST) -> Iterator[ast.AST]:
    annotations = [getattr(node, name, None) for name in ("annotation", "returns")]
    return (child for child in ast.iter_child_nodes(node) if child not in annotations)


def _used(node: ast.AST) -> set[str]:
    """The outer names that a node reads."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    used = {name for child in _children(node) for name in _used(child)}
    if isinstance(node, _COMPREHENSIONS):
        own = {name for each in node.generators for name in _changed(each.target)}
        return (used - own) | _used(node.generators[0].iter)
    if isinstance(node, _FUNCTIONS):
        inner = list(ast.walk(node))
        local = {each.arg for each in inner if isinstance(each, ast.arg)}
        local |= {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        shared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
        return (used - local) | shared | _used(node.args)
    return used


def _members(node: ast.AST, needed: set[str]) -> Iterator[str]:
    if isinstance(node, ast.Attribute):
        yield node.attr
    elif isinstance(node, ast.alias) and _bound(node) in needed:
        yield from node.name.split(".")
    elif isinstance(node, ast.ImportFrom):
        yield from (node.module or "").split(".")
    for child in _children(node):
        yield from _members(child, needed)


def _span(node: ast.stmt) -> range:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    return range(first, (node.end_lineno or first) + 1)


def _text(lines: list[str], node: ast.stmt) -> str:
    span = _span(node)
    return "\n".join(lines[span.start - 1 : span.stop - 1])


def _class_text(lines: list[str], node: ast.ClassDef, kept: list[ast.AST]) -> str:
    header = f"class {node.name}({', '.join(map(ast.unparse, node.bases))}):\n"
    members = [_text(lines, each) for each in node.body if each in kept]
    return header + ("\n\n".join(members) or "    pass")
