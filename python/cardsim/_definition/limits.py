"""Put a subtask's limits in words, from nothing but the names and the types of the fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

_BOUNDS = {"max": "most", "most": "most", "min": "least", "least": "least"}
_SENTENCES = {
    "most": {"en": "{name}: at most {value}.", "zh": "{name} 至多为 {value}。"},
    "least": {"en": "{name}: at least {value}.", "zh": "{name} 至少为 {value}。"},
    "range": {
        "en": "{name}: from {value[0]} to {value[1]}.",
        "zh": "{name} 的范围是 {value[0]} 到 {value[1]}。",
    },
    "on": {"en": "{name}: yes.", "zh": "有 {name}。"},
    "off": {"en": "{name}: no.", "zh": "没有 {name}。"},
    "none": {"en": "{name}: no limit.", "zh": "{name} 不限。"},
    "value": {"en": "{name}: {value}.", "zh": "{name} 为 {value}。"},
}


def limits_in_words(limits: Mapping[str, Any], language: str = "en") -> str:
    """Return "Cards: at most 5." for ``{"max_cards": 5}``."""
    return " ".join(_sentence(str(field), value, language) for field, value in limits.items())


def _sentence(field: str, value: Any, language: str) -> str:
    words = field.split("_")
    bound = next((word for word in words if word in _BOUNDS and len(words) > 1), None)
    name = " ".join(word for word in words if word != bound)
    kind = _BOUNDS[bound] if bound else "value"
    if isinstance(value, range):
        value = value.start, value.stop - 1
    if value is None:
        kind = "none"
    elif isinstance(value, bool):
        kind = "on" if value else "off"
    elif isinstance(value, tuple | list):
        if len(value) == 2 and all(isinstance(end, int) for end in value):
            kind = "range"
        else:
            value = ", ".join(map(str, value))
    elif is_dataclass(value):
        value = ", ".join(f"{each.name} {getattr(value, each.name)}" for each in fields(value))
    if language == "en" and len(name) > 1:
        name = name.capitalize()
    return _SENTENCES[kind][language].format(name=name, value=value)
