"""The fields of the built-in Hearthstone problems, and their limits in words."""

from __future__ import annotations

from typing import Any

from cardsim._contest.model.subtask import Subtask
from cardsim.hearthstone._values import SHIELDED

BUILT_IN: dict[str, dict[str, Any]] = {
    "csp201609-3": {
        "title": "Hearthstone (CCF CSP 201609-3)",
        "subtasks": [
            Subtask(
                "append-only",
                20,
                {"append_only": True, "attacks": False, "deaths": False},
                "Nobody attacks, and every summon is at the right end.",
            ),
            Subtask("no-attacks", 20, {"attacks": False, "deaths": False}, "Nobody attacks."),
            Subtask("no-deaths", 20, {"deaths": False}, "No minion dies."),
            Subtask("all", 40, description="No further limits."),
        ],
        "samples": [
            "9\nsummon 1 2 5\nattack 1 0\nend\nsummon 1 4 2\nsummon 1 1 7\nattack 2 1\nend\n"
            "summon 1 3 3\nattack 1 1\n"
        ],
    },
}
BUILT_IN["csp201609-3-shielded"] = BUILT_IN["csp201609-3"] | {
    "title": "Hearthstone with shielded heroes (after CCF CSP 201609-3)",
    "rules": SHIELDED,
}


_RANGES = {
    "commands": ("The number of commands", "指令条数"),
    "attack": ("A new minion's attack", "新随从的攻击力"),
    "health": ("A new minion's health", "新随从的生命值"),
}
_SWITCHES = {
    ("append_only", True): ("Every summon is at the right end.", "随从总是召唤在最右端。"),
    ("append_only", False): ("A summon may be at any position.", "随从可以召唤在任何位置。"),
    ("attacks", True): ("Minions may attack.", "随从可能攻击。"),
    ("attacks", False): ("Nobody attacks.", "没有攻击指令。"),
    ("deaths", True): ("Minions may die.", "随从可能死亡。"),
    ("deaths", False): ("No minion dies.", "没有随从死亡。"),
}


def limit_in_words(name: str, value: Any) -> dict[str, str] | None:
    """A subtask's value of a field, by language."""
    if name in _RANGES:
        en, zh = _RANGES[name]
        least, most = value
        if least == most:
            return {"en": f"{en} is {most}.", "zh": f"{zh}为 {most}。"}
        return {"en": f"{en} is from {least} to {most}.", "zh": f"{zh}的范围是 {least} 到 {most}。"}
    if isinstance(value, bool) and (name, value) in _SWITCHES:
        return dict(zip(("en", "zh"), _SWITCHES[name, value], strict=True))
    return None
