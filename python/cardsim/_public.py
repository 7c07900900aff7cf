"""Load public names on first use, and look them up."""

from __future__ import annotations

import re
import sys
from importlib import import_module
from typing import Any

_PACKAGES: list[str] = []


def publish(package: str) -> None:
    """Give a package the names that its stub imports, each loaded on first use."""
    _PACKAGES.append(package)
    namespace = vars(sys.modules[package])
    with open(namespace["__file__"] + "i", encoding="utf-8") as stub:
        imports = re.findall(r"(?m)^from (\S+) import (\w+)", stub.read())
    homes = {name: module for module, name in imports}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes[name] == package:
            return import_module(f"{package}.{name}")
        return namespace.setdefault(name, getattr(import_module(homes[name]), name))

    namespace["__all__"] = sorted(homes)
    namespace["__getattr__"] = find
    namespace["__dir__"] = lambda: [*homes, *(name for name in namespace if name[:2] == "__")]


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
