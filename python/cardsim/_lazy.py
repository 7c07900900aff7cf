"""Names that a package loads on first use, so that `cardsim solve` starts quickly."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from importlib import import_module


def defer(package: str, homes: Mapping[str, str]) -> None:
    """Let `package` find each name in the module that `homes` gives, or be that module."""
    namespace = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = import_module(f"{package}.{homes[name]}")
        return namespace.setdefault(name, home if homes[name] == name else getattr(home, name))

    namespace["__getattr__"] = find
    namespace["__dir__"] = lambda: [*namespace["__all__"], *(n for n in namespace if n[:2] == "__")]
