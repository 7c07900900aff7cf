"""The fields of the built-in Hearthstone problems."""

from typing import Any

from cardsim._definition.subtask import Subtask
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
