"""The built-in problems, by name."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Literal, overload

from cardsim._arguments import expect
from cardsim._problem import Problem

if TYPE_CHECKING:
    from cardsim import hearthstone, war

# Where each is defined, so that solving one game does not import the other.
_HOMES = {
    "uva1145": ("war", "UVA1145"),
    "csp201609-3": ("hearthstone", "CSP201609_3"),
    "csp201609-3-shielded": ("hearthstone", "CSP201609_3_SHIELDED"),
    "cf546c": ("war", "CF546C"),
    "drunkard": ("war", "DRUNKARD"),
    "codingame-war": ("war", "CODINGAME"),
}
ALIASES = {"war": "uva1145", "hearthstone": "csp201609-3"}


@overload
def problem(
    name: Literal["war", "uva1145", "cf546c", "drunkard", "codingame-war"],
) -> war.Problem: ...
@overload
def problem(
    name: Literal["hearthstone", "csp201609-3", "csp201609-3-shielded"],
) -> hearthstone.Problem: ...
@overload
def problem(name: str) -> Problem: ...
def problem(name: str) -> Problem:
    """Return the built-in problem with this name or alias."""
    expect("name", name, str)
    key = ALIASES.get(name.lower(), name.lower())
    if key not in _HOMES:
        raise ValueError(unknown("problem", name, [*_HOMES, *ALIASES]))
    game, constant = _HOMES[key]
    found: Problem = getattr(import_module(f"cardsim.{game}._builtin"), constant)
    return found


def problems() -> tuple[Problem, ...]:
    """Return every built-in problem."""
    return tuple(map(problem, _HOMES))


def unknown(kind: str, name: str, known: Iterable[str], *, likeness: float = 0.5) -> str:
    """The message for a mistyped name, with the nearest known one."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(str(name).lower(), names, n=1, cutoff=likeness)
    hint = f"did you mean {nearest[0]!r}? The" if nearest else "the"
    return f"unknown {kind} {name!r}; {hint} {kind}s are {', '.join(names)}"
