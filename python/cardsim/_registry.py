"""The built-in problems, by name."""

from __future__ import annotations

import re
from importlib import import_module
from typing import TYPE_CHECKING, Literal, overload

from cardsim._arguments import expect, unknown
from cardsim._contest.api.problem import Problem

if TYPE_CHECKING:
    from cardsim import hearthstone, war

# Where each is defined, so that solving one game does not import the other.
_GAMES = {
    "uva1145": "war",
    "csp201609-3": "hearthstone",
    "csp201609-3-shielded": "hearthstone",
    "cf546c": "war",
    "drunkard": "war",
    "codingame-war": "war",
    "codingame-war-52": "war",
}
ALIASES = {"war": "uva1145", "hearthstone": "csp201609-3"}
# Other ways to write a name, without its spaces and punctuation.
_SPELLINGS = {
    "uva1145": "(uva)?0?1145",
    "csp201609-3": "(ccf)?(csp)?(20160903|2016093)|(ccf|csp)*(2016093)?(炉石(传说)?|爐石(傳說)?)",
    "cf546c": "(cf|codeforces)?546c",
}


@overload
def problem(
    name: Literal["war", "uva1145", "cf546c", "drunkard", "codingame-war", "codingame-war-52"],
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
    bare = re.sub(r"[\W_]", "", name.lower())
    spelled = (key for key, pattern in _SPELLINGS.items() if re.fullmatch(pattern, bare))
    key = next(spelled, ALIASES.get(name.lower(), name.lower()))
    if key not in _GAMES:
        raise ValueError(unknown("problem", name, [*_GAMES, *ALIASES]))
    found: Problem = import_module(f"cardsim.{_GAMES[key]}._problem").built_in(key)
    return found


def problems() -> tuple[Problem, ...]:
    """Return every built-in problem."""
    return tuple(map(problem, _GAMES))
