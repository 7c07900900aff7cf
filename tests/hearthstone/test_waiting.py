"""The rules that make minions wait: `attacks_per_turn` and `summoning_sickness`."""

import json
import pickle
from statistics import median

import pytest

import cardsim
from cardsim import hearthstone
from cardsim.hearthstone import Attack, EndTurn, Game, Position, Rules, Side, Summon
from models import solve_hearthstone
from wrong import passes
from wrong.hearthstone_waiting import Waiting, mistakes

LIMIT, SICKNESS = Rules(attacks_per_turn=1), Rules(summoning_sickness=True)
BOTH = Rules(attacks_per_turn=2, summoning_sickness=True)
OPENING = [Summon(1, 1, 9), Summon(1, 2, 9), EndTurn(), EndTurn()]
MIDTURN = [*OPENING, Attack(2, 0), Attack(2, 0), Attack(1, 0), Summon(2, 3, 3)]


def problem(rules):
    return cardsim.problem("hearthstone").variant("waiting", rules=rules)


def midturn():
    return Game(BOTH, position=hearthstone.play(MIDTURN, BOTH))


def test_a_position_says_who_has_attacked_and_who_is_asleep():
    game = midturn()
    assert (game.position.attacked, game.position.asleep) == ((1, 3, 3), (2,))
    assert game.legal_attacks() == [(1, 0)]
    assert str(game).endswith("is to move; attacked: 1 3 3; asleep: 2")
    fresh = Position(game.position.first, game.position.second)
    assert fresh != game.position
    game.end_turn(), game.end_turn()
    assert game.position == fresh


@pytest.mark.parametrize(
    ("attacker", "reason"), [(2, "has summoning sickness"), (3, "already made 2 attacks")]
)
def test_an_attack_too_soon_is_refused_with_its_line(attacker, reason):
    text = str(hearthstone.Script([*MIDTURN, Attack(attacker, 0)]))
    assert cardsim.problem("hearthstone").validate(text)
    for read in problem(BOTH).validate, problem(BOTH).solve:
        with pytest.raises(cardsim.RuleError, match=f"line 10.*{reason}"):
            read(text)


def test_a_game_is_saved_in_the_middle_of_a_turn():
    game = midturn()
    saved = json.loads(json.dumps(game.to_dict()))
    assert (saved["format"], saved["attacked"], saved["asleep"]) == (2, [1, 3, 3], [2])
    twins = [Game.from_dict(saved), pickle.loads(pickle.dumps(game)), eval(repr(game))]
    assert twins == [game] * 3
    assert [twin.legal_attacks() for twin in twins] == [[(1, 0)]] * 3


def test_every_game_is_saved_in_one_format_and_a_later_one_is_refused():
    assert Game().to_dict()["format"] == midturn().to_dict()["format"] == 2
    with pytest.raises(cardsim.FormatError, match="format 3"):
        Game.from_dict({**midturn().to_dict(), "format": 3})


@pytest.mark.parametrize("rules", [hearthstone.SHIELDED, LIMIT], ids=repr)
def test_a_saved_game_that_lacks_a_rule_is_refused(rules):
    saved = Game(rules).to_dict()
    for name in saved["rules"]:
        fewer = {key: value for key, value in saved["rules"].items() if key != name}
        with pytest.raises(cardsim.FormatError, match=f"'{name}' is missing"):
            Game.from_dict({**saved, "rules": fewer})


@pytest.mark.parametrize(
    ("rules", "marks", "reason"),
    [
        (LIMIT, {"asleep": [1]}, "no summoning sickness"),
        (SICKNESS, {"attacked": [1]}, "do not count attacks"),
        (LIMIT, {"attacked": [1, 1]}, "has made 2 attacks, but the limit is 1"),
        (BOTH, {"attacked": [1], "asleep": [1]}, "cannot have attacked"),
        (BOTH, {"asleep": [2]}, r"must be in 1\.\.1"),
    ],
)
def test_an_impossible_position_is_refused(rules, marks, reason):
    with pytest.raises(ValueError, match=reason):
        Game(rules, position=Position(Side(30, [(1, 1)]), Side(30), **marks))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [LIMIT, SICKNESS, BOTH], ids=repr)
def test_a_suite_reaches_every_situation_and_catches_every_mistake(rules):
    suite = problem(rules).suite(seed=1)
    assert problem(rules).coverage(suite).missed == ()
    for case in suite:
        assert case.answer == solve_hearthstone(case.input, rules) == Waiting(rules).run(case.input)
    assert [name for name, solve in mistakes(rules).items() if passes(solve, suite)] == []


@pytest.mark.slow
def test_failures_shrink_to_short_valid_games():
    rules, lengths = Rules(attacks_per_turn=1, summoning_sickness=True), []
    for solve in mistakes(rules).values():
        failure = problem(rules).stress(solve, seed=1, check=False, progress=False).failure
        assert problem(rules).validate(failure.input)
        lengths.append(len(problem(rules).parse(failure.input)))
    assert median(lengths) <= 7
    assert max(lengths) <= 15
