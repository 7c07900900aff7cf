"""War with the cards 0 to 9, where 0 beats 9."""

import re

MAX_ROUNDS = 10**6


def play(a: str, b: str) -> str:
    for rounds in range(1, MAX_ROUNDS + 1):
        table = a[0] + b[0]
        if table == "09" or (table != "90" and a[0] > b[0]):
            a, b = a[1:] + table, b[1:]
        else:
            a, b = a[1:], b[1:] + table
        if not (a and b):
            return f"{'first' if a else 'second'} {rounds}"
    return "botva"


def answer(text: str) -> str:
    """Return the output for an input, or raise ValueError if that is not valid."""
    if not re.fullmatch(r"(?:[0-9](?: [0-9]){4}\n){2}", text):
        raise ValueError("expected two lines of five cards")
    a, b = text.replace(" ", "").split()
    if len(set(a + b)) != 10:
        raise ValueError("the cards are not 0..9, once each")
    return play(a, b)
