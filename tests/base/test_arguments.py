"""Hostile arguments: each call works, or raises a TypeError or ValueError that makes sense."""

import inspect
import itertools
import re

import pytest

import cardsim
from cardsim import hearthstone, war

HOSTILE = [
    *(-1, 0, 300, 2**63, 2**64, -(2**64), 10**5000, 1.5, float("nan"), float("inf")),
    *(None, "", "x", b"x", object(), {}, [], [None], [2**70], [[2**70, 1]], (1, 2, 3)),
]
# What Python says when a wrong argument gets past the checks.
OBSCURE = "not supported between|has no len|unhashable|unpack|Exceeds the limit|__new__|range ind"

WAR, CSP = cardsim.problem("cf546c"), cardsim.problem("hearthstone")
DEAL = {"a": "AK", "b": "QJ"}
DECK = {"deck": war.Deck(3, 2)}
SIDE = hearthstone.Side(30, [(1, 1)])
POSITION = hearthstone.Position(SIDE, SIDE)


def war_game():
    return war.Game(**DEAL)


def board():
    return hearthstone.Game(position=POSITION)


def scanner():
    return cardsim.Scanner(b"1\n")


# Each entry point, with arguments that work. Every parameter in turn gets every hostile value.
CALLS = [
    (cardsim.problem, {"name": "war"}),
    (cardsim.Subtask, {"name": "x", "score": 1}),
    (cardsim.Scanner, {"data": b""}),
    (war.Game, DEAL),
    (war.Game.from_dict, {"saved": war_game().to_dict()}),
    (war.play, DEAL),
    (war.final_hands, DEAL),
    (war.hands_after, {"rounds": 3, **DEAL}),
    (war.predecessors, DEAL),
    (war.letters, {"hand": [2]}),
    (war.Rules, {}),
    (war.Deck, {}),
    (war.deal, {}),
    (war.simulate, {"games": 3, **DECK}),
    (war.deals, {"games": 3, **DECK}),
    (war.simulate_each, {"games": 3, **DECK}),
    (war.census, DECK),
    (war.play_each, {"deals": [[1, 2]]}),
    (war.find, DECK),
    (war.find_longest, {"seconds": 0.001, "extend": [("AK", "QJ")], **DECK}),
    (war.Problem, {"name": "x", **DECK}),
    (WAR.solve, {"text": WAR.samples[0]}),
    (WAR.parse, {"text": WAR.samples[0]}),
    (WAR.validate, {"text": WAR.samples[0]}),
    (WAR.replay, {"text": WAR.samples[0]}),
    (WAR.write, {"deals": [([1], [2])]}),
    (WAR.answer, {"outcomes": []}),
    (WAR.variant, {"name": "x"}),
    (WAR.suite, {"cases": 1}),
    (hearthstone.Game, {}),
    (hearthstone.Game.from_dict, {"saved": board().to_dict()}),
    (hearthstone.play, {"commands": []}),
    (hearthstone.generate, {"length": 5}),
    (hearthstone.Rules, {}),
    (hearthstone.Side, {"hero": 1}),
    (hearthstone.Position, {"first": SIDE, "second": SIDE}),
    (hearthstone.Script, {}),
    (hearthstone.Script([hearthstone.EndTurn()]).__getitem__, {"index": 0}),
    (hearthstone.Problem, {"name": "x"}),
    (CSP.solve, {"text": "0"}),
    (CSP.parse, {"text": "0"}),
    (CSP.replay, {"text": "0"}),
    (CSP.coverage, {"inputs": "0"}),
    (CSP.write, {"commands": []}),
    (CSP.answer, {"position": POSITION}),
]
# These change their object, so each call gets a new one.
METHODS = [
    (war_game, "run", {}),
    (board, "summon", {"position": 1, "attack": 1, "health": 1}),
    (board, "attack", {"attacker": 1, "defender": 0}),
    (board, "step", {"command": hearthstone.EndTurn()}),
    (board, "replay", {"commands": []}),
    (scanner, "word", {"what": "x"}),
    (scanner, "integer", {"what": "x"}),
    (scanner, "choice", {"what": "x", "options": ["1"]}),
]
# These are sound requests for a long wait.
SLOW = [("seconds", 1.5), ("seconds", 300), ("seconds", 2**63), ("seconds", 2**64), ("cases", 300)]


def faults(entry_point, arguments):
    """Yield a line for each hostile argument that is met badly by what `entry_point` returns."""
    entry_point()(**arguments)
    parameters = inspect.signature(entry_point()).parameters.values()
    names = [each.name for each in parameters if each.kind is not each.VAR_KEYWORD]
    for name, (index, value) in itertools.product(names, enumerate(HOSTILE)):
        if (name, value) in SLOW:
            continue
        try:
            entry_point()(**{**arguments, name: value})
        except BaseException as error:  # A Rust panic is no Exception.
            is_clear = isinstance(error, TypeError | ValueError | IndexError)
            if not is_clear or re.search(OBSCURE, str(error)):
                yield f"{name}=HOSTILE[{index}]: {error!r}"


@pytest.mark.parametrize(("call", "arguments"), CALLS, ids=[call.__qualname__ for call, _ in CALLS])
def test_functions_and_classes(call, arguments):
    assert list(faults(lambda: call, arguments)) == []


@pytest.mark.parametrize(("make", "name", "arguments"), METHODS, ids=[row[1] for row in METHODS])
def test_methods(make, name, arguments):
    assert list(faults(lambda: getattr(make(), name), arguments)) == []


def test_every_public_function_is_tried():
    tried = [call for call, _ in CALLS]
    public = (getattr(home, name) for home in (cardsim, war, hearthstone) for name in home.__all__)
    functions = [each for each in public if inspect.isfunction(each)]
    assert [f for f in functions if f not in tried and inspect.signature(f).parameters] == []


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: war.play([1, 300], [2]),
            cardsim.RuleError,
            "card 2 is 300, but must be in 0..255",
        ),
        (lambda: war.play("AX", "K"), cardsim.FormatError, "card 2 is 'X'"),
        (lambda: war.play([1.0], [2]), TypeError, "card 1 must be a whole number, not 1.0"),
        (lambda: war.play([], []), cardsim.RuleError, "both hands are empty"),
        (lambda: war.play(itertools.repeat(1), [2]), cardsim.LimitError, "100000 cards"),
        (lambda: war.play("A", "K", "cf546c"), TypeError, "rules must be a Rules, not 'cf546c'"),
        (lambda: war.play("A", "K", [0] * 10**5), TypeError, "0, 0,..."),
        (lambda: war_game().run(-1), ValueError, "max_rounds must be at least 0, not -1"),
        (lambda: war.Rules(face_down=1001), ValueError, "face_down must be in 0..1000"),
        (lambda: war.Rules(upset=(9, 0)), ValueError, "high card of upset must be in 10..255"),
        (lambda: board().attack(2**64, 0), cardsim.RuleError, "out of range"),
        (lambda: hearthstone.Side(30, [5]), TypeError, "minions must be (attack, health) pairs"),
        (lambda: hearthstone.Rules(row_size=0), ValueError, "row_size must be in 1..1000, not 0"),
        (lambda: cardsim.problem("hearthston"), ValueError, "did you mean 'hearthstone'?"),
    ],
)
def test_a_message_names_the_argument_and_what_is_allowed(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_the_greatest_numbers_do_not_overflow():
    lowest = hearthstone.Position(hearthstone.Side(1, [(10**9, 1)]), hearthstone.Side(-(2**63)))
    game = hearthstone.Game(hearthstone.LENIENT, position=lowest)
    game.attack(1, 0)
    assert game.position.second.hero < 0
    most = 2**64 - 1
    assert war.Game("AK", "QJ", rounds=1).run(most, budget=most) == war.play("AK", "QJ")
    assert cardsim.problem("war").solve("AK QJ", cutoff=most, budget=most) == "A wins\n"
