"""What War brings to an export."""

from __future__ import annotations

from typing import Any

from cardsim._arguments import counted
from cardsim._definition.materials import Materials, bundled, statements


def materials(layout: str, built_in: str | None) -> Materials:
    """The materials of a problem with this layout; with the statements of `built_in`, if given."""
    return Materials(
        statements=statements("cardsim.war", layout, built_in) if built_in else {},
        limit=_limit,
        program=bundled("cardsim.war", "program.py"),
        program_class=layout.title().replace("-", ""),
    )


def _limit(name: str, value: Any) -> dict[str, str] | None:
    if name == "max_deals":
        en, zh = f"The input has at most {counted(value, 'deal')}.", f"输入至多包含 {value} 局。"
    elif name == "max_hand":
        en = f"Each hand starts with at most {counted(value, 'card')}."
        zh = f"开始时每人至多有 {value} 张牌。"
    elif name == "max_rounds":
        en = f"A game that ends takes at most {counted(value, 'round')}."
        zh = f"能结束的牌局至多进行 {value} 轮。"
    elif name == "endless":
        en, zh = ("A game may be endless.", "牌局可能永不结束。")
        if not value:
            en, zh = "Every game ends.", "每一局都会结束。"
    elif name == "deck":
        en, zh = (
            f"Only the lowest {value.ranks} ranks occur.",
            f"只出现最小的 {value.ranks} 种点数。",
        )
    else:
        return None
    return {"en": en, "zh": zh}
