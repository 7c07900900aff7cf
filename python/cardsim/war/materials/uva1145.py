"""War with 32 cards, several deals to a file."""

import re

RANKS = "789TJQKA"
IN_ORDER = str.maketrans(RANKS, "abcdefgh")


def play(a: str, b: str) -> str:
    # Brent's method: a position is saved after 1, 2, 4, ... rounds, and a cycle comes back to one.
    saved_a, saved_b, rounds = a, b, 0
    while a and b:
        last = 0
        while a[last] == b[last]:
            last += 1
            if last == len(a) == len(b):
                return "draw game"
            if last in (len(a), len(b)):
                return "A wins" if last == len(b) else "B wins"
        table = max(a[last], b[last]) + min(a[last], b[last])
        for tie in range(last - 1, -1, -1):
            table += a[tie] + b[tie]
        if a[last] > b[last]:
            a, b = a[last + 1 :] + table, b[last + 1 :]
        else:
            a, b = a[last + 1 :], b[last + 1 :] + table
        if a == saved_a and b == saved_b:
            return "play forever"
        rounds += 1
        if rounds & (rounds - 1) == 0:
            saved_a, saved_b = a, b
    return "A wins" if a else "B wins"


def answer(text: str) -> str:
    """Return the output for an input, or raise ValueError if that is not valid."""
    if not re.fullmatch(r"(?:(?:[789TJQKA]{16}\n){2}){1,1000}", text):
        raise ValueError("expected 1 to 1000 deals, each two lines of 16 cards")
    hands = text.split()
    results = []
    for line in range(0, len(hands), 2):
        a, b = hands[line : line + 2]
        if any((a + b).count(rank) != 4 for rank in RANKS):
            raise ValueError(f"line {line + 1}: the deal is not four cards of each rank")
        results.append(play(a.translate(IN_ORDER), b.translate(IN_ORDER)))
    return "\n".join(results)
