"""The fields of the built-in War problems, and their limits in words."""

from typing import Any

from cardsim._arguments import counted
from cardsim.war import _rules
from cardsim.war._rules import Dealing, Deck

_CODINGAME = {
    "title": "War (CodinGame)",
    "memory_limit": 768,
    "layout": "codingame-war",
    "rules": _rules.CODINGAME,
    "deck": Deck(ranks=13, suits=4),
    "dealing": Dealing.ANY_CARDS,
    "max_hand": 999,
    "endless": False,
    "samples": ["6\n10H\n7D\n2C\n3C\n4C\nAS\n6\n9S\n7H\n5D\n6D\n8D\nKH\n"],
}

BUILT_IN: dict[str, dict[str, Any]] = {
    "uva1145": {
        "title": "War (UVa 1145)",
        "max_deals": 1000,
        "samples": [
            "AKQJAKQJAKQJAKQJ\nT987T987T987T987\n"
            "97T8T789JQ7987T8\n9AKQJAKQJAKTAKQJ\n"
            "789TJQKA789TJQKA\n789TJQKA789TJQKA\n"
            # Delahaye and Mathieu's endless deal.
            "AJJ7Q8QQK8KKT8TT\nA7AAQJJ7K997T998\n"
        ],
    },
    "cf546c": {
        "title": "Soldier and Cards (Codeforces 546C)",
        "time_limit": 2.0,
        "layout": "cf546c",
        "rules": _rules.CF546C,
        "deck": Deck(ranks=10, suits=1, lowest=1),
        "dealing": Dealing.ANY_SPLIT,
        "samples": ["5\n2 2 5\n3 1 4 3\n"],
    },
    "drunkard": {
        "title": "Drunkard (informatics.mccme 50)",
        "layout": "drunkard",
        "rules": _rules.DRUNKARD,
        "deck": Deck(ranks=10, suits=1),
        "samples": ["0 8 7 6 1\n9 2 3 4 5\n"],
    },
    "codingame-war": _CODINGAME,
    "codingame-war-52": {
        **_CODINGAME,
        "title": "War (CodinGame), with at most 52 cards, as in the site's tests",
        "max_hand": 26,
    },
}

WHEN_SLOW = {
    "codingame-war": "The statement allows 999 cards a hand, but the site's visible tests have at "
    "most 52 in all. To try only such decks, use the problem codingame-war-52."
}

_COUNTS = {
    "max_deals": ("deal", "The input has at most {}.", "输入至多包含 {} 局。"),
    "max_hand": ("card", "Each hand starts with at most {}.", "开始时每人至多有 {} 张牌。"),
    "max_rounds": ("round", "A game that ends takes at most {}.", "能结束的牌局至多进行 {} 轮。"),
    "deck": ("rank", "Only the lowest {} occur.", "只出现最小的 {} 种点数。"),
}
_ENDLESS = {
    True: {"en": "A game may be endless.", "zh": "牌局可能永不结束。"},
    False: {"en": "Every game ends.", "zh": "每一局都会结束。"},
}


def limit_in_words(name: str, value: Any) -> dict[str, str] | None:
    """A subtask's value of a field, by language."""
    if name not in _COUNTS:
        return _ENDLESS[value] if name == "endless" else None
    noun, en, zh = _COUNTS[name]
    count = value.ranks if name == "deck" else value
    return {"en": en.format(counted(count, noun)), "zh": zh.format(count)}
