"""Cut from Python source just the statements that some names need, keeping their text."""

from __future__ import annotations

import ast
import copy
import textwrap
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from cardsim._contest.export.names import (
    DEFINITIONS,
    IMPORTS,
    SETTERS,
    Effects,
    bound,
    changed,
    members_of,
    used,
)

# Code that uses one of these may reach a method, or any name, that it does not spell out.
_FINDS_MEMBERS = {"getattr", "vars", "dir", "eval", "methodcaller", "attrgetter", "__dict__"}
_FINDS_NAMES = {"globals", "eval", "exec", "modules"}
# These are for cardsim alone, and may use what a judge lacks.
_HOOKS = {"generate", "write", "situations", "steps", "answer", "check"}
# A dataclass looks these up, even where its annotations are only text.
_ANNOTATIONS = {"ClassVar", "InitVar", "typing"}


class Slice(NamedTuple):
    """Some of a source.

    Attributes:
        members: The attributes and the imported names that it uses.
        imports: The modules that it imports.
        doubtful: The first line of each statement that is left out, but may alter what it uses.
        reaches_outside: Whether it may use files or the environment.
    """

    text: str
    members: frozenset[str]
    imports: frozenset[str]
    doubtful: tuple[str, ...]
    reaches_outside: bool


def sliced(
    source: str,
    names: Iterable[str],
    *,
    classes: Collection[str] = (),
    methods: Iterable[str] = (),
    fields: Collection[str] = (),
    is_main: bool = False,
    keeps_doubtful: bool = False,
) -> Slice:
    """Return the top-level statements that `names` need, directly or not.

    The `classes` lose their decorators, the declarations of `fields`, and any member that
    neither is one of `methods` nor is used. What only annotations name is left out, so the text
    must be run under ``from __future__ import annotations``.
    """
    body, effects = _statements(source, tuple(classes), is_main)
    needed, members = {*names, *_ANNOTATIONS, "*"}, set(methods)
    imported = {name for node in body if isinstance(node, IMPORTS) for name in changed(node)}

    def is_needed(node: ast.stmt) -> bool:
        if not isinstance(node, ast.Expr):
            return not needed.isdisjoint(changed(node))
        # A call such as war.simulate(...) only uses its module, while TABLE.sort() alters TABLE.
        alters = not (needed - imported).isdisjoint(changed(node))
        return alters or not SETTERS.isdisjoint(members_of(node))

    def is_doubtful(node: ast.stmt) -> bool:
        is_found = isinstance(node, DEFINITIONS) and (needed | members) & _FINDS_NAMES
        return is_needed(node) or bool(is_found or effects.may_alter(node, needed))

    def is_kept(node: ast.stmt) -> bool:
        # What a script does with files, such as clearing its output folder, must not be done again.
        is_safe = isinstance(node, DEFINITIONS + IMPORTS) or not effects.reaches_outside(node)
        if is_needed(node):
            return is_safe or not node.col_offset
        return keeps_doubtful and is_safe and is_doubtful(node)

    def is_wanted(member: ast.stmt) -> bool:
        own = set(changed(member)) - {*fields}
        if own == {"__post_init__"}:
            state = {*members_of(member), *used(member)} - {"super", "object", *own}
            return keeps_doubtful and bool(state & (members | needed))
        is_found = (needed | members) & _FINDS_MEMBERS or any(name[:2] == "__" for name in own)
        return bool(own & (members | needed) or (keeps_doubtful and is_found and own - _HOOKS))

    def parts(node: ast.stmt) -> list[ast.AST]:
        if isinstance(node, ast.ClassDef) and node.name in classes:
            return [*node.bases, *filter(is_wanted, node.body)]
        return [node]

    size = -1
    while size < (size := len(needed) + len(members)):
        kept = list(filter(is_kept, body))
        for part in (part for node in kept for part in parts(node)):
            needed.update(used(part))
            members.update(members_of(part, needed))

    left_out = (node for node in body if node not in kept and is_doubtful(node))
    doubtful = tuple(ast.unparse(node).partition("\n")[0] for node in left_out)
    outside = any(effects.reaches_outside(part) for node in kept for part in parts(node))
    text = ""
    for before, node in zip([None, *kept], kept, strict=False):
        if isinstance(node, IMPORTS):
            fewer = copy.copy(node)
            fewer.names = [alias for alias in node.names if bound(alias) in needed]
            piece = ast.unparse(fewer)
        elif isinstance(node, ast.ClassDef) and node.name in classes:
            piece = _class_text(source, node, parts(node))
        else:
            piece = ast.unparse(node) if node.col_offset else _text(source, node)
        if isinstance(node, DEFINITIONS) or isinstance(before, DEFINITIONS):
            text += "\n\n"
        elif isinstance(before, IMPORTS) and not isinstance(node, IMPORTS):
            text += "\n"
        text += piece + "\n"
    inner = [each for node in kept for part in parts(node) for each in ast.walk(part)]
    imports = {each.module or "" for each in inner if isinstance(each, ast.ImportFrom)}
    imports |= {
        alias.name for each in inner if isinstance(each, ast.Import) for alias in each.names
    }
    members |= needed if "*" in imported else set()
    return Slice(text.lstrip("\n"), frozenset(members), frozenset(imports), doubtful, outside)


def with_class_on_top(source: str, name: str, line: int) -> str | None:
    """The source, followed by the class that spans `line` if that stands inside a function."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == name and line in (0, *_span(node)):
            nested = "" if node in tree.body else _text(source, node)
            return f"{source}\n{textwrap.dedent(nested)}\n"
    return None


def is_python(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


@lru_cache(maxsize=32)
def _statements(source: str, classes: tuple[str], is_main: bool) -> tuple[list[ast.stmt], Effects]:
    whole = [each for node in ast.parse(source).body for each in _as_run(node, is_main)]
    body = [node for node in whole if not _is_draft(node, whole, classes)]
    return body, Effects(body, classes)


def _as_run(node: ast.stmt, is_main: bool) -> list[ast.stmt]:
    """A statement; or of a test of ``__name__``, the branch that was taken."""
    if not (isinstance(node, ast.If) and "__name__" in used(node.test)):
        return [node]
    return node.body if is_main == ("==" in ast.unparse(node.test)) else node.orelse


def _is_draft(node: ast.stmt, body: list[ast.stmt], classes: Collection[str]) -> bool:
    """Whether a later definition replaces this one unused, as when a notebook's cell runs again."""
    if not isinstance(node, DEFINITIONS) or (node.decorator_list and node.name not in classes):
        return False
    is_used = False
    for later in body[body.index(node) + 1 :]:
        if isinstance(later, DEFINITIONS) and later.name == node.name:
            parents = later.bases if isinstance(later, ast.ClassDef) else []
            return not is_used and not any(node.name in used(each) for each in parents)
        is_used |= node.name not in classes and node.name in used(later)
    return False


def _span(node: ast.stmt) -> range:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    return range(first, (node.end_lineno or first) + 1)


def _text(source: str, node: ast.stmt) -> str:
    """A statement as it is written, indented, and without others that share its line."""
    span = _span(node)
    lines = source.encode().split(b"\n")[span.start - 1 : span.stop - 1]
    if not isinstance(node, DEFINITIONS):  # Columns count bytes.
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = b" " * node.col_offset + lines[0][node.col_offset :]
    return b"\n".join(lines).decode()


def _class_text(source: str, node: ast.ClassDef, kept: list[ast.AST]) -> str:
    header = f"class {node.name}({', '.join(map(ast.unparse, node.bases))}):\n"
    indent = source.split("\n")[node.body[0].lineno - 1][: node.body[0].col_offset]
    indent = indent if indent.isspace() else "    "
    members = [indent + _text(source, each).lstrip() for each in node.body if each in kept]
    return header + ("\n\n".join(members) or "    pass")
