"""Make each subclass of a problem a dataclass, so that what its body sets takes effect."""

from __future__ import annotations

import inspect
from collections.abc import Hashable, Sequence
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass
from typing import Any

# The fields that would accept wrong outputs, if a game's own use of the name were taken for ours.
LOOSENING = ("compare", "tolerance", "ignore_case")


def declare_fields(kind: Any) -> None:
    """Turn a line such as ``time_limit = 2`` in a subclass or a mixin into that field's default."""
    make_dataclasses(kind.__mro__[1:])
    annotations = inspect.get_annotations(kind)
    for each in fields(kind):
        is_inherited = each.name not in vars(kind) and each.default is MISSING
        value = getattr(kind, each.name, MISSING)
        if is_inherited or value is each.default or isinstance(value, Field):
            continue
        if callable(value) and not each.default and each.name not in annotations:
            way_on = "name it `check`" if each.name == "checker" else "rename it"
            raise TypeError(f"{kind.__name__}.{each.name} hides a field of that name; {way_on}")
        annotations[each.name] = Any
        setattr(kind, each.name, _defaulting_to(value, repr=each.repr, hash=each.hash))
    kind.__annotations__ = annotations


def refuse_own_use(kind: type) -> None:
    """Refuse a class that both declares one of the `LOOSENING` names, and computes with it."""
    own = [each for each in kind.__mro__[:-1] if not each.__module__.startswith("cardsim.")]
    declared = {name for each in own for name in inspect.get_annotations(each)} & {*LOOSENING}
    members = (member for each in own if declared for member in vars(each).values())
    found = [getattr(each, "fget", getattr(each, "func", each)) for each in members]
    for function in filter(inspect.isfunction, map(inspect.unwrap, found)):
        codes = [function.__code__]
        home = inspect.getmodule(function)
        # What `dataclass` writes names every field.
        for code in codes if codes[0].co_filename != "<string>" else ():
            codes += filter(inspect.iscode, code.co_consts)
            for name in declared.intersection(code.co_names):
                meaning = "a field of that name says how outputs are compared"
                raise TypeError(f"{kind.__name__} has its own {name}, but {meaning}; rename it")
            helpers = filter(inspect.isroutine, map(function.__globals__.get, code.co_names))
            found += (f for f in helpers if inspect.getmodule(f) is home and f not in found)


def make_dataclasses(lineage: Sequence[Any]) -> None:
    """Apply `dataclass` to each class that declares fields, and is not one yet.

    That waits for the first instance or subclass, since a setter may apply it too.
    """
    for kind in reversed(lineage):
        is_pending = is_dataclass(kind) and "__dataclass_fields__" not in vars(kind)
        if is_pending and inspect.get_annotations(kind):
            dataclass(frozen=True, kw_only=True)(kind)


def _defaulting_to(value: Any, **settings: Any) -> Any:
    if isinstance(value, Hashable):
        return field(default=value, **settings)
    return field(default_factory=lambda: value, **settings)
