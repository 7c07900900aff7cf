"""What Hearthstone brings to an export."""

from __future__ import annotations

from typing import Any

from cardsim._definition.materials import Materials, bundled, statements
from cardsim.hearthstone._builtin import BUILT_IN

_PACKAGE = "cardsim.hearthstone"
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


def materials(built_in: str | None) -> Materials:
    """The materials of a problem, with the statements of the built-in one whose game it has."""
    return Materials(
        statements=statements(_PACKAGE, "csp201609-3", built_in) if built_in else {},
        limit=_limit,
        descriptions=[each.description for each in BUILT_IN["csp201609-3"]["subtasks"]],
        program=bundled(_PACKAGE, "program.py"),
        program_class="Hearthstone",
    )


def _limit(name: str, value: Any) -> dict[str, str] | None:
    if name in _RANGES:
        (en, zh), (least, most) = _RANGES[name], value
        if least == most:
            return {"en": f"{en} is {most}.", "zh": f"{zh}为 {most}。"}
        return {"en": f"{en} is from {least} to {most}.", "zh": f"{zh}的范围是 {least} 到 {most}。"}
    if isinstance(value, bool) and (name, value) in _SWITCHES:
        return dict(zip(("en", "zh"), _SWITCHES[name, value], strict=True))
    return None
