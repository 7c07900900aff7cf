"""Public names: loaded on first use, looked up, and found for the pickles that predate them."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

_PACKAGES: list[str] = []


def publish(package: str, deferred: Mapping[str, str]) -> None:
    """Make `package` a public one. It finds each `deferred` name in that module, or is it."""
    _PACKAGES.append(package)
    namespace = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in deferred:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = import_module(f"{package}.{deferred[name]}")
        return namespace.setdefault(name, home if deferred[name] == name else getattr(home, name))

    namespace["__getattr__"] = find
    namespace["__dir__"] = lambda: [*namespace["__all__"], *(n for n in namespace if n[:2] == "__")]


def public_name(kind: type) -> str | None:
    """The name that users write for a class, such as `war.Game`; None for a class of theirs."""
    for package in _PACKAGES:
        if getattr(sys.modules[package], kind.__name__, None) is kind:
            return f"{package}.{kind.__name__}".removeprefix("cardsim.")
    return None


def public_class(name: str) -> Any:
    """The reverse of `public_name`."""
    package, _, kind = f"cardsim.{name}".rpartition(".")
    return getattr(import_module(package), kind)


class _WarReplay:
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.source = (public_class("war.Game")(*state["_deal"], state["_rules"]),)


class _HearthstoneReplay:
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.source = state["_start"], state["_commands"]


def keep_old_modules(*names: str) -> None:
    """Let `pickle` import the private modules of earlier releases, and find their classes."""
    stories = {"_views.war": _WarReplay, "_views.hearthstone": _HearthstoneReplay}

    def find(name: str) -> Any:
        if name not in sys.modules["cardsim"].__all__:
            raise AttributeError(name)
        return public_class(name)

    for name in (*names, *stories):
        module = sys.modules[f"cardsim.{name}"] = ModuleType(f"cardsim.{name}")
        vars(module).update(__getattr__=find, _Story=stories.get(name))
