"""Hearthstone games made to order."""

import itertools
from collections import Counter

import pytest

import cardsim
from cardsim import hearthstone
from cardsim.hearthstone import OFFICIAL, SHIELDED, Attack, EndTurn, Player, Summon
from models import HearthstoneModel

ENDINGS = [(None, False), *itertools.product(Player, (True, False))]


def played(script, rules):
    """The model's winner and hero healths; it raises on any illegal command."""
    model = HearthstoneModel(rules)
    for command in script:
        method = {Summon: model.summon, Attack: model.attack, EndTurn: model.end_turn}[
            type(command)
        ]
        method(*vars(command).values())
    winner, first, _, second, _ = model.answer().splitlines()
    return {"0": None, "1": Player.FIRST, "-1": Player.SECOND}[winner], int(first), int(second)


@pytest.mark.parametrize(("winner", "exact"), ENDINGS)
@pytest.mark.parametrize(
    "rules",
    [
        OFFICIAL,
        SHIELDED,
        hearthstone.Rules(row_size=2, hero_health=250),
        hearthstone.Rules(attacks_per_turn=1, summoning_sickness=True),
    ],
    ids=repr,
)
@pytest.mark.parametrize("subtask", ["all", "no-deaths"])
def test_a_game_has_the_length_and_the_ending_wanted(winner, exact, rules, subtask):
    for seed, (length, aimed) in enumerate(itertools.product((9, 10, 61, 1000), (False, True))):
        options = {"winner": winner, "exact": exact, "subtask": subtask, "aimed": aimed}
        script = hearthstone.generate(length, seed=seed, rules=rules, **options)
        found, *heroes = played(script, rules)
        assert (len(script), found) == (length, winner)
        assert winner is None or (min(heroes) == 0) is exact
        assert subtask in cardsim.problem("hearthstone").variant("v", rules=rules).validate(
            str(script)
        )


@pytest.mark.parametrize("attack", [(1, 1), (1, 3), (7, 9), (0, 10**9)])
def test_stats_keep_to_their_ranges(attack):
    script = hearthstone.generate(
        300, attack=attack, health=range(5, 8), winner=Player.SECOND, exact=True
    )
    summons = [command for command in script if isinstance(command, Summon)]
    assert {each.health for each in summons} == {5, 6, 7}
    assert all(attack[0] <= each.attack <= attack[1] for each in summons)
    assert played(script, OFFICIAL)[:2] == (Player.SECOND, 0)


@pytest.mark.parametrize(("winner", "length"), [(Player.FIRST, 2), (Player.SECOND, 3)])
def test_the_shortest_wins_are_found_and_shorter_ones_refused(winner, length):
    assert played(hearthstone.generate(length, winner=winner), OFFICIAL)[0] is winner
    with pytest.raises(cardsim.NotFoundError, match="no game of"):
        hearthstone.generate(length - 1, winner=winner)


@pytest.mark.parametrize(
    "wish", [{"subtask": "no-attacks"}, {"attack": 0}, {"attack": (50, 99), "exact": True}]
)
def test_an_impossible_win_is_refused(wish):
    with pytest.raises(cardsim.NotFoundError):
        hearthstone.generate(100, winner=Player.FIRST, **wish)


def test_the_first_subtasks_are_kept():
    for subtask in ("append-only", "no-attacks"):
        text = str(hearthstone.generate(50, subtask=subtask))
        assert cardsim.problem("hearthstone").validate(text)[0] == subtask


def test_the_mix_steers_the_commands():
    def kinds(mix):
        return Counter(map(type, hearthstone.generate(1000, mix=mix)))

    assert kinds((1, 1, 20))[EndTurn] > 800 > 200 > kinds((10, 10, 1))[EndTurn]
    assert kinds((1, 0, 1))[Attack] == 0
