"""The Hearthstone engine: its rules one by one, and the plain model."""

import itertools
import random

import pytest

import cardsim
from cardsim import hearthstone
from cardsim.hearthstone import Attack, EndTurn, Game, Position, Side, Summon
from models import HearthstoneModel, solve_hearthstone

FIRST, SECOND = hearthstone.Player
PROBLEM = cardsim.problem("hearthstone")

EVERY_RULES = [
    hearthstone.Rules(hero_health=health, row_size=row, shielded=shielded, lenient=lenient)
    for health, row, shielded, lenient in itertools.product(
        (1, 30), (1, 3, 7), (False, True), (False, True)
    )
] + [
    hearthstone.Rules(row_size=4, attacks_per_turn=limit, summoning_sickness=sick, lenient=lenient)
    for limit, sick, lenient in itertools.product((None, 1, 2), (False, True), (False, True))
]


def board(first, second, rules=hearthstone.OFFICIAL, heroes=(30, 30)):
    return Game(rules, position=Position(Side(heroes[0], first), Side(heroes[1], second)))


def any_command(draw, row):
    """A command that may be just beyond any of its ranges."""
    return draw.choice(
        [
            Summon(draw.randint(0, row + 2), draw.randint(-1, 6), draw.randint(0, 9)),
            Attack(draw.randint(0, row + 1), draw.randint(-1, row + 1)),
            Attack(1, draw.randint(0, 1)),
            EndTurn(),
        ]
    )


def apply(command, game):
    name = {Summon: "summon", Attack: "attack", EndTurn: "end_turn"}[type(command)]
    return getattr(game, name)(**vars(command))


@pytest.mark.parametrize("seed", range(len(EVERY_RULES)))
def test_every_command_agrees_with_the_model(seed):
    rules, draw = EVERY_RULES[seed], random.Random(seed)
    problem = PROBLEM.variant("random", rules=rules)
    for _ in range(8):
        game, model, played = Game(rules), HearthstoneModel(rules), []
        for _ in range(150):
            command = any_command(draw, rules.row_size)
            try:
                expected = apply(command, model)
            except ValueError:
                with pytest.raises(cardsim.RuleError):
                    apply(command, game)
            else:
                assert game.step(command) == expected, game
                played.append(command)
            assert game.legal_attacks() == model.legal_attacks(), game
            assert game.winner == model.winner
        assert problem.answer(game.position) == model.answer()
        assert problem.solve(problem.write(played)) == model.answer()
        assert hearthstone.play(played, rules) == game.position


@pytest.mark.parametrize("winner", [None, FIRST, SECOND])
def test_whole_inputs_agree_with_the_model(winner):
    for seed in range(10):
        text = str(hearthstone.generate(1000, seed=seed, winner=winner))
        assert PROBLEM.solve(text) == solve_hearthstone(text)


def test_a_summon_moves_the_others_right():
    game = board([(1, 1), (2, 2)], [])
    assert game.summon(2, 5, 6) == hearthstone.Summoned(FIRST, 2, 5, 6)
    assert game.position[FIRST].minions == ((1, 1), (5, 6), (2, 2))


def test_both_fighters_strike_at_once_and_the_rows_close_up():
    game = board([(1, 1), (3, 2), (4, 4)], [(2, 3), (5, 5)])
    assert game.attack(2, 1) == hearthstone.Fought(FIRST, 2, 1, 3, 2, True, True, None)
    assert game.position == Position(Side(30, [(1, 1), (4, 4)]), Side(30, [(5, 5)]))


@pytest.mark.parametrize(("attack", "left"), [(30, 0), (100, -70)])
def test_a_dead_hero_keeps_its_health(attack, left):
    game = board([(attack, 1)], [])
    assert game.attack(1, 0) == hearthstone.Fought(FIRST, 1, 0, attack, 0, False, True, FIRST)
    assert PROBLEM.answer(game.position) == f"1\n30\n1 1\n{left}\n0\n"
    assert game.legal_attacks() == game.legal_summons() == []


@pytest.mark.parametrize(
    ("game", "command", "reason"),
    [
        (board([(1, 1)] * 2, []), Attack(3, 0), "attacker 3 does not exist.* first .* 2 minions"),
        (board([(1, 1)], []), Attack(0, 0), "attacker 0 does not exist"),
        (board([(1, 1)], [(1, 1)]), Attack(1, 2), "defender 2 does not exist.* second .* 1 minion"),
        (board([(0, 1)], []), Attack(1, 0), "attacker 1 has 0 attack"),
        (board([(1, 1)], [(1, 1)], hearthstone.SHIELDED), Attack(1, 0), "shielded"),
        (board([(1, 1)], []), Summon(3, 1, 1), r"position 3 is not in 1\.\.2"),
        (board([], [], hearthstone.LENIENT), Summon(0, 1, 1), "position 0"),
        (board([(1, 1)] * 7, []), Summon(1, 1, 1), "row is full"),
        (board([(1, 1)] * 7, [], hearthstone.LENIENT), Summon(9, 1, 1), "row is full"),
        (board([], []), Summon(1, -1, 1), "attack is -1"),
        (board([], []), Summon(1, 1, 0), "health is 0"),
        (board([], []), Summon(1, 10**9 + 1, 1), r"must be in 0\.\.1000000000"),
        (board([], [], heroes=(0, 5)), EndTurn(), "over: the second player has won"),
    ],
)
def test_an_illegal_command_says_why_and_changes_nothing(game, command, reason):
    before = game.position
    with pytest.raises(cardsim.RuleError, match=reason):
        game.step(command)
    assert game.position == before


def test_steps_names_the_command_that_is_illegal():
    with pytest.raises(cardsim.RuleError, match="command 2: attacker 1") as caught:
        hearthstone.play([EndTurn(), Attack(1, 0)])
    assert caught.value.text == "attack 1 0"


def test_in_lenient_play_the_first_hero_to_die_has_lost():
    text = "7\nsummon 5 0 1\nattack 1 0\nsummon 9 30 2\nattack 2 0\nend\nsummon 1 40 3\nattack 1 0"
    assert PROBLEM.solve(text, lenient=True) == "1\n-10\n2 1 2\n0\n1 3\n"
    with pytest.raises(cardsim.RuleError, match="position 5"):
        PROBLEM.solve(text)


@pytest.mark.parametrize(
    ("position", "rules", "reason"),
    [
        (Position(Side(1, [(1, 1)] * 8), Side(1)), hearthstone.OFFICIAL, "a row holds 7"),
        (Position(Side(1), Side(1, [(1, 0)])), hearthstone.OFFICIAL, "minion 1: health is 0"),
        (Position(Side(1), Side(1), winner=FIRST), hearthstone.OFFICIAL, "opponent is alive"),
        (Position(Side(0), Side(0), winner=FIRST), hearthstone.OFFICIAL, "both heroes are dead"),
        (Position(Side(0), Side(0)), hearthstone.LENIENT, "must name the winner"),
    ],
)
def test_an_impossible_position_is_refused(position, rules, reason):
    with pytest.raises(cardsim.RuleError, match=reason):
        Game(rules, position=position)


def test_a_script_is_a_sequence():
    commands = [Summon(1, 2, 3), Attack(1, 0), EndTurn()]
    script = hearthstone.Script(commands)
    assert (list(script), script[-1], list(script[::-2])) == (commands, EndTurn(), commands[::-2])
    assert str(script) == "3\nsummon 1 2 3\nattack 1 0\nend\n"
    with pytest.raises(IndexError, match="index 3 is not in 3 commands"):
        script[3]


def test_str_is_a_diagram():
    game = board([(3, 6), (2, 4)], [(1, 2)])
    assert str(game.attack(1, 1)) == (
        "the first player's minion 1 deals 3 to minion 1 and takes 1; the defender dies"
    )
    assert str(game).splitlines() == [
        "first:  hero 30, minions 3/5 2/4",
        "second: hero 30, minions none",
        "the first player is to move",
    ]
