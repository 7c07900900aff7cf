"""Load public names on first use, and look them up."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any

_PACKAGES: list[str] = []


def publish(package: str, deferred: Mapping[str, str]) -> None:
    """Make `package` public. `deferred` maps each name that loads on first use to its module."""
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
