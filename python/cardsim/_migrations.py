"""Read what earlier releases stored. Nothing here writes."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import ModuleType
from typing import Any

from cardsim._arguments import shown
from cardsim._public import public_class

# The private modules that old pickles name.
_OLD_MODULES = [
    "_coverage",
    "_problem",
    "_random",
    "_suite",
    "_judging.judgement",
    "_judging.report",
    "_judging.status",
    "_views.war",
    "_views.hearthstone",
]


def arguments(kind: type, old: dict[str, Any]) -> dict[str, Any]:
    """Today's arguments for a value that was pickled in format 1 or 2, or with no version."""
    if not is_dataclass(kind):
        return old
    ours = {each.__name__ for each in kind.__mro__ if each.__module__.startswith("cardsim.")}
    new = dict(old)
    if "Problem" in ours:
        # These were left out while they had their defaults, whatever the class's body said.
        new = {"nested_subtasks": False, "extra_cases": (), "checker": None} | old
    if "Subtask" in ours:
        listed = "; ".join(f"{name} = {shown(value)}" for name, value in old["limits"].items())
        if old["description"] == listed:
            del new["description"]
    if "Case" in ours:
        new = case_entry(old)
    if "_which_deal" in old:
        new["_caption"] = old["_which_deal"].strip()
    return {each.name: new[each.name] for each in fields(kind) if each.name in new}


def case_entry(old: dict[str, Any]) -> dict[str, Any]:
    """Add `is_hardened` to a case of an old pickle or of manifest 1, going by its purpose."""
    return {"is_hardened": old["purpose"].startswith("breaks ")} | old


def hearthstone_game(old: Mapping[str, Any]) -> dict[str, Any]:
    """A dict of format 1 in format 2."""
    rules = {**old["rules"], "attacks_per_turn": None, "summoning_sickness": False}
    return {**old, "rules": rules, "attacked": [], "asleep": []}


def replay_state(old: dict[str, Any]) -> dict[str, Any]:
    """The state of a replay that was pickled with no version."""
    story = old["_story"]
    if hasattr(story, "_deal"):
        source = [public_class("war.Game")(*story._deal, story._rules)]
    else:
        source = [story._start, story._commands]
    return {"format": 1, "source": source, "numbers": old["_numbers"], "name": ""}


class _Story:
    """Holds the attributes of an old replay's game."""


def keep_old_modules() -> None:
    """Let `pickle` import the private modules of earlier releases, and find their classes."""
    for name in _OLD_MODULES:
        module = ModuleType(f"cardsim.{name}")
        vars(module).update(__getattr__=_old_class, _Story=_Story)
        sys.modules[module.__name__] = module


def _old_class(name: str) -> Any:
    if name not in sys.modules["cardsim"].__all__:
        raise AttributeError(name)
    return public_class(name)
