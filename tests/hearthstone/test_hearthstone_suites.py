"""Hearthstone's generator, and the verdicts that coverage asks for."""

import pytest

import cardsim
from cardsim import hearthstone
from cardsim.hearthstone import Attack, EndTurn, Rules, Summon

PROBLEM = cardsim.problem("hearthstone")
WHOLE = [cardsim.Subtask("all", 100)]


def test_a_verdict_that_the_data_lacks_is_missed():
    verdicts = ("the first player wins", "the second player wins")
    assert PROBLEM.coverage("0\n").missed[:2] == verdicts
    won = PROBLEM.coverage("2\nsummon 1 30 1\nattack 1 0\n")
    assert won.missed[:2] == (verdicts[1], "nobody has won when the input ends")
    assert verdicts[0] not in PROBLEM.variant("v", attacks=False).coverage("0\n").situations


@pytest.mark.slow
@pytest.mark.parametrize("subtasks", [PROBLEM.subtasks, WHOLE], ids=len)
def test_a_suite_reaches_every_situation_of_a_long_row(subtasks):
    problem = PROBLEM.variant("wide", rules=Rules(row_size=30), subtasks=subtasks)
    assert problem.coverage(problem.suite(0)).missed == ()


@pytest.mark.slow
@pytest.mark.parametrize("attacks", [False, True])
def test_a_subtask_of_longer_games_gets_all_its_cases(attacks):
    subtasks = [cardsim.Subtask("short", 50, {"commands": (0, 100)}), cardsim.Subtask("all", 50)]
    fields = {"rules": Rules(row_size=2), "commands": (0, 150), "attacks": attacks}
    suite = PROBLEM.variant("v", subtasks=subtasks, **fields).suite(0, cases=9)
    assert [int(case.input.split()[0]) > 100 for case in suite[1:]] == [False] * 4 + [True] * 4


def test_the_sample_can_be_followed_whatever_the_limits():
    problem = PROBLEM.variant("large", attack=(0, 10**9), health=(1, 10**9), samples=[])
    sample = problem.parse(problem.suite(0, cases=1)[0].input)
    assert len(sample) <= 10
    assert {type(command) for command in sample} == {Summon, Attack, EndTurn}
    assert all(max(vars(command).values(), default=0) < 10 for command in sample)


def test_the_last_case_keeps_long_rows_moving():
    rules = Rules(row_size=100)
    problem = PROBLEM.variant("slow", rules=rules, commands=(0, 5000), subtasks=WHOLE)
    game, moved = hearthstone.Game(rules), 0
    script = problem.parse(problem.suite(0, cases=2)[-1].input)
    for event in game.steps(script):
        if isinstance(event, hearthstone.Summoned):
            moved += len(game.position[event.player].minions) - event.position
    assert len(script) == 5000
    assert moved > 5000 * 100 / 2


@pytest.mark.parametrize(
    "changes",
    [
        {"commands": (0, 0)},
        {"commands": (1, 1)},
        {"commands": (40, 40), "attack": (0, 0)},
        {"attack": (5, 5), "health": (5, 5)},
        {"rules": Rules(row_size=1, hero_health=1, summoning_sickness=True)},
        {"rules": Rules(shielded=True, lenient=True, attacks_per_turn=3), "deaths": False},
        {"rules": Rules(row_size=1000, hero_health=10**9), "append_only": True},
        {"attack": (10**9, 10**9), "health": (1, 10**9), "attacks": False},
    ],
    ids=str,
)
def test_the_generator_keeps_to_any_limits(changes):
    problem = PROBLEM.variant("odd", subtasks=WHOLE, **{"commands": (0, 300), **changes})
    generator = problem._candidates_()
    games = [generator.sample(), generator.slowest(0)]
    games += [generator.candidates(0, slot, 8, 0, 1)[0] for slot in range(8)]
    games += [generator.stress_input(0, index) for index in range(32)]
    for game in games:
        assert problem.validate(problem._write_(game)) == ("all",)
