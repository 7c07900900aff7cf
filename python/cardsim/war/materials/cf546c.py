"""War with up to ten distinct cards."""

import re


def play(a: tuple[int, ...], b: tuple[int, ...]) -> str:
    seen = set()
    while a and b:
        if (a, b) in seen:
            return "-1"
        seen.add((a, b))
        if a[0] > b[0]:
            a, b = (*a[1:], b[0], a[0]), b[1:]
        else:
            a, b = a[1:], (*b[1:], a[0], b[0])
    return f"{len(seen)} {1 if a else 2}"


def answer(text: str) -> str:
    """Return the output for an input, or raise ValueError if that is not valid."""
    if not re.fullmatch(r"(?:[2-9]|10)\n(?:[1-9](?: (?:[1-9]|10))+\n){2}", text):
        raise ValueError("expected n in 2..10, then two lines of a count and that many cards")
    (n,), first, second = (tuple(map(int, line.split())) for line in text.splitlines())
    a, b = first[1:], second[1:]
    if (first[0], second[0]) != (len(a), len(b)):
        raise ValueError("a count is not the number of cards after it")
    if sorted(a + b) != list(range(1, n + 1)):
        raise ValueError("the cards are not 1..n, once each")
    return play(a, b)
