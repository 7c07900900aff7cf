"""Mutation fuzzing of every parser and of saved games: ``python tests/fuzz.py SECONDS [SEED]``.

The tests run a few rounds of each target. A longer run stops at the first input that fails.
"""

import copy
import itertools
import random
import sys
import time
from functools import partial

import cardsim
from cardsim import hearthstone, war

WORDS = "0 1 2 7 10 -1 +1 01 256 1001 100001 9223372036854775807 99999999999999999999 T a 10H end"
PIECES = [
    *(word.encode() for word in WORDS.split()),
    *(space.encode() for space in " \t\n\r\v\0\x1a\x85\xa0\u200b\u2028\u3000\ufeff\uff11\u7089"),
    *(b"\r\n", b"\xff\xfe", b"\xfe\xff", b"\xc3", b"\x00\xd8", b"attack 1 0\n", b"summon 1 30 1\n"),
]
VALUES = [None, True, -1, 0, 1, 255, 2**63, 10**30, 0.5, float("nan"), "", "FIRST", "A", [], {}]


def mutated(data, draw):
    """`data` with one to three edits, each of a few bytes or of a whole word."""
    for _ in range(draw.randint(1, 3)):
        start = draw.randrange(len(data) + 1)
        end = start + draw.choice([0, 1, 1, 2, 17, len(data)])
        words = data.split() or [b""]
        new = draw.choice([b"", draw.randbytes(1), data[start:end] * 2, draw.choice(PIECES)])
        if draw.random() < 0.5:
            data = data[:start] + new + data[end:]
        else:
            word = draw.choice(words)
            data = data[:start] + data[start:].replace(word, draw.choice([new, *words]), 1)
    if draw.random() < 0.05:
        return data.decode("latin-1").encode(draw.choice(["utf-16", "utf-16-be", "utf-8-sig"]))
    return data


def accepts(read, data):
    """Whether an input is accepted. A refusal must be an `InputError` with its place."""
    try:
        read(data)
    except cardsim.InputError as error:
        refusal = error
    else:
        return True
    assert 1 <= refusal.line <= len(data) + 1
    assert 1 <= refusal.column <= len(data) + 1
    assert str(refusal).isprintable()
    assert len(str(refusal)) < 1000
    return False


def check_input(problem, data):
    """What must hold for any bytes at all."""
    # One more card can give a deal a cycle of millions of rounds.
    solve = partial(problem.solve, **{"budget": 10**5} if isinstance(problem, war.Problem) else {})
    valid, solved = accepts(problem.validate, data), accepts(solve, data)
    assert solved or not valid
    assert accepts(problem.parse, data) or not solved
    if solved:
        parsed = problem.parse(data)
        clean = problem.write(parsed)
        assert problem.parse(clean) == parsed
        assert solve(clean) == solve(data)
        # Only CodinGame's suits are lost in reading.
        assert not valid or clean.encode() == data or problem.name == "codingame-war"
    return solved


def damaged(value, draw):
    """`value` with one part of it, at any depth, dropped or replaced."""
    if not isinstance(value, dict | list) or not value or draw.random() < 0.1:
        return draw.choice(VALUES)
    value = copy.copy(value)
    key = draw.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if draw.random() < 0.1:
        del value[key]
    else:
        value[key] = damaged(value[key], draw)
    return value


def check_saved(kind, saved):
    """A saved game is refused as bad input, or else is sound."""
    try:
        game = kind.from_dict(saved)
    except cardsim.InputError:
        return False
    assert kind.from_dict(game.to_dict()) == game
    assert str(game)
    if kind is war.Game:
        assert game.run()
    else:
        assert all(game.copy().attack(*pair) for pair in game.legal_attacks())
    return True


def targets():
    """For each name: the check, the seeds, and how to change one."""
    found = {}
    for problem in cardsim.problems():
        seeds = [sample.encode() for sample in problem.samples]
        found[problem.name] = partial(check_input, problem), seeds, mutated
    board = hearthstone.play(hearthstone.generate(30, seed=1))
    for game in war.Game("7K8Q2", "7Q9A", war.DRUNKARD, rounds=1), hearthstone.Game(position=board):
        saved = game.to_dict()
        found[f"saved {saved['game']}"] = partial(check_saved, type(game)), [saved], damaged
    return found


def fuzz(name, seed):
    """Try input after input, and yield whether each was accepted. Those that are breed more."""
    check, pool, change = targets()[name]
    draw = random.Random(seed)
    while True:
        given = change(draw.choice([pool[0], draw.choice(pool)]), draw)
        try:
            accepted = check(given)
        except BaseException:
            print(f"{name}, seed {seed}, fails on {given!r}", file=sys.stderr)
            raise
        if accepted and len(given) < 2000:
            pool.append(given)
        yield accepted


def main(seconds, seed=0):
    names = list(targets())
    for name in names:
        end, results = time.monotonic() + seconds / len(names), []
        inputs = fuzz(name, seed)
        while time.monotonic() < end:
            results += itertools.islice(inputs, 100)
        print(f"{name}: {len(results)} inputs, {sum(results)} accepted")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
