"""War with three cards face down after a tie."""

import re

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
FACE_DOWN = 3
HAND = r"([1-9][0-9]{0,2})\n((?:(?:[2-9JQKA]|10)[DHCS]\n)+)"


def play(a: bytes, b: bytes) -> str:
    # Brent's method: a position is saved after 1, 2, 4, ... rounds, and a cycle comes back to one.
    saved_a, saved_b, rounds = a, b, 0
    while a and b:
        last = 0
        while a[last] == b[last]:
            last += FACE_DOWN + 1
            if last >= min(len(a), len(b)):
                return "PAT"
        table = a[: last + 1] + b[: last + 1]
        if a[last] > b[last]:
            a, b = a[last + 1 :] + table, b[last + 1 :]
        else:
            a, b = a[last + 1 :], b[last + 1 :] + table
        if a == saved_a and b == saved_b:
            raise ValueError("the game never ends")
        rounds += 1
        if rounds & (rounds - 1) == 0:
            saved_a, saved_b = a, b
    return f"{1 if a else 2} {rounds}"


def hand(count: str, cards: str) -> bytes:
    ranks = bytes(RANKS.index(card[:-1]) for card in cards.split())
    if len(ranks) != int(count):
        raise ValueError(f"a count of {count} is followed by {len(ranks)} cards")
    return ranks


def answer(text: str) -> str:
    """Return the output for an input, or raise ValueError if that is not valid."""
    deal = re.fullmatch(HAND * 2, text)
    if not deal:
        raise ValueError("expected two hands, each a count in 1..999 and its cards, one a line")
    return play(hand(deal[1], deal[2]), hand(deal[3], deal[4]))
