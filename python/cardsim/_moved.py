"""Stand-ins for the private modules that unversioned pickles name, so that those still open."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from cardsim._public import public_class


class _WarReplay:
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.source = (public_class("war.Game")(*state["_deal"], state["_rules"]),)


class _HearthstoneReplay:
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.source = state["_start"], state["_commands"]


class _Coverage(ModuleType):
    Coverage = property(lambda _: public_class("Coverage"))


class _War(ModuleType):
    _Story = _WarReplay


class _Hearthstone(ModuleType):
    _Story = _HearthstoneReplay


def install() -> None:
    """Let `pickle` import the old modules."""
    moved = {"_coverage": _Coverage, "_views.war": _War, "_views.hearthstone": _Hearthstone}
    sys.modules.update({f"cardsim.{name}": kind(f"cardsim.{name}") for name, kind in moved.items()})
