"""The Hypothesis strategies give only what is legal, reach far, and shrink to little."""

import importlib
import sys
from collections import Counter
from random import Random

import hypothesis
import pytest
from hypothesis import given, settings

import cardsim
from cardsim import hearthstone, strategies, war
from cardsim.hearthstone import Fought, Position, Rules, Side

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=500,
    phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
REAL = Rules(attacks_per_turn=1, summoning_sickness=True)


def least(strategy, condition):
    return hypothesis.find(strategy, condition, settings=SEEDED, random=Random(1))


def fights(script, position=None):
    events = hearthstone.Game(position=position).steps(script)
    return [event for event in events if isinstance(event, Fought)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [hearthstone.OFFICIAL, hearthstone.SHIELDED, REAL, Rules(row_size=2)], ids=repr
)
def test_scripts_are_valid_inputs(rules):
    ranges = {"attack": (2, 9), "health": (3, 20)}
    problem = hearthstone.Problem(name="any", rules=rules, **ranges)

    @settings(SEEDED, max_examples=30)
    @given(strategies.scripts(rules, **ranges))
    def check(script):
        problem.validate(str(script))

    check()


def test_scripts_go_on_from_a_position():
    start = Position(Side(30, [(5, 1)]), Side(5))

    def wins(script):
        return any(event.winner for event in fights(script, start))

    assert list(least(strategies.scripts(position=start), wins)) == [hearthstone.Attack(1, 0)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "commands"),
    [
        (lambda script: any(f.attacker_died and f.defender_died for f in fights(script)), 4),
        (lambda script: hearthstone.play(script).winner is hearthstone.Player.SECOND, 3),
        (lambda script: len(hearthstone.play(script).first.minions) == 7, 7),
    ],
    ids=["both die", "second wins", "full row"],
)
def test_scripts_reach_rare_things_and_shrink_to_few_commands(condition, commands):
    assert commands <= len(least(strategies.scripts(), condition)) <= commands + 1


@pytest.mark.slow
def test_positions_shrink_to_few_minions():
    position = least(strategies.positions(), lambda each: len(each.second.minions) > 1)
    assert (position.first, position.second) == (Side(30), Side(30, [(0, 1)] * 2))


@settings(SEEDED, max_examples=30)
@given(strategies.deals(halves=True), strategies.deals(war.Deck(3, 2, lowest=5)))
def test_deals_come_from_the_deck(whole, part):
    problem = cardsim.problem("war")
    problem.validate(problem.write([whole]))
    assert all(part)
    assert Counter(part[0] + part[1]) <= Counter([5, 5, 6, 6, 7, 7])


def test_deals_shrink_to_few_cards():
    assert least(strategies.deals(), lambda deal: war.play(*deal).deepest_tie) == ((7,), (7,))
    a, b = least(strategies.deals(), lambda deal: war.play(*deal).rounds > 2)
    assert len(a + b) <= 5


def test_wrong_arguments_are_refused_at_once():
    with pytest.raises(TypeError, match="rules"):
        strategies.scripts(war.UVA1145)
    with pytest.raises(ValueError, match="health"):
        strategies.positions(health=(0, 5))
    with pytest.raises(ValueError, match="cards in the deck"):
        strategies.deals(war.Deck(1, 1))


def test_without_hypothesis_the_import_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "cardsim.strategies")
    with pytest.raises(ImportError, match="pip install hypothesis"):
        importlib.import_module("cardsim.strategies")
