"""What users keep of a game: copies, snapshots, pickles, dicts and reprs."""

import copy
import itertools
import json
import pickle
import random

import pytest

import cardsim
from cardsim import hearthstone, war
from cardsim.hearthstone import Attack, EndTurn, Summon
from fuzz import fuzz

PRESETS = [
    preset
    for game in (war, hearthstone)
    for name in game.__all__
    if isinstance(preset := getattr(game, name), game.Rules)
]
CLONES = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "repr": lambda value: eval(repr(value), {"war": war, "hearthstone": hearthstone}),
}
GAME_CLONES = {
    **CLONES,
    "method": lambda game: game.copy(),
    "json": lambda game: type(game).from_dict(json.loads(json.dumps(game.to_dict()))),
}


def snapshot(game):
    return (game.hands, game.outcome) if isinstance(game, war.Game) else game.position


def legal_commands(game):
    summons = [Summon(position, 9, 5) for position in game.legal_summons()]
    attacks = [Attack(*pair) for pair in game.legal_attacks()]
    return summons + attacks + [EndTurn()] * (game.winner is None or game.rules.lenient)


def advance(game, seed):
    """Make one move and return what happened, or None if there is no move."""
    if isinstance(game, war.Game):
        return None if game.outcome else game.step()
    commands = legal_commands(game)
    return game.step(random.Random(seed).choice(commands)) if commands else None


def moments(rules):
    """Some games under these rules, after each of their first moves."""
    if isinstance(rules, war.Rules):
        deals = [("7K8Q", "7Q9A"), ([0, 9, 200], [9, 0]), ("AK", "AK"), ([1, 3], [2]), ([], [1])]
        games = [war.Game(*deal, rules) for deal in deals]
    else:
        games = [hearthstone.Game(rules)]
    for game in games:
        for seed in range(50):
            yield game
            if advance(game, seed) is None:
                break


@pytest.mark.parametrize("clone", GAME_CLONES.values(), ids=GAME_CLONES)
@pytest.mark.parametrize("rules", PRESETS, ids=repr)
def test_a_clone_is_equal_and_goes_on_alike_but_apart(rules, clone):
    for game in moments(rules):
        before, twin, other = snapshot(game), clone(game), game.copy()
        assert (twin, twin.rules, str(twin)) == (game, rules, str(game))
        assert len({before, snapshot(twin)}) == 1
        event = advance(twin, 0)
        assert (event, twin) == (advance(other, 0), other)
        assert (twin == game) == (event is None)
        assert snapshot(game) == before


@pytest.mark.parametrize("rules", [hearthstone.OFFICIAL, hearthstone.SHIELDED], ids=repr)
def test_just_the_listed_moves_are_legal_and_the_others_change_nothing(rules):
    commands = [Summon(position, 9, 5) for position in range(10)]
    commands += [Attack(x, y) for x in range(9) for y in range(-1, 9)] + [EndTurn()]
    for game in moments(rules):
        accepted = []
        for command in commands:
            twin = game.copy()
            try:
                twin.step(command)
                accepted.append(command)
            except cardsim.RuleError:
                assert twin == game
        assert accepted == legal_commands(game)


def test_games_under_other_rules_are_unequal():
    assert war.Game("A", "K") != war.Game("A", "K", war.SORTED)
    assert hearthstone.Game() != hearthstone.Game(hearthstone.SHIELDED)
    assert war.Game("A", "K") != hearthstone.Game()


FIRST = hearthstone.Player.FIRST
WAR_VALUES = [
    war.Game("AK7", "Q7", war.HS08WAR, rounds=1),
    war.play([1, 3], [2], war.CF546C),
    war.Game("A", "K").step(),
    war.Deck(3, 2),
]
HEARTHSTONE_VALUES = [
    hearthstone.Game(
        hearthstone.SHIELDED,
        position=hearthstone.Position(
            hearthstone.Side(30, [(2, 3)]), hearthstone.Side(30), FIRST.opponent
        ),
    ),
    hearthstone.Script([Summon(1, 2, 3), Attack(1, 0), EndTurn()]),
    hearthstone.Summoned(FIRST, 1, 2, 3),
    hearthstone.Fought(FIRST, 1, 0, 2, 0, False, False, None),
    hearthstone.TurnEnded(FIRST),
]
VALUES = [
    *WAR_VALUES[1:],
    *HEARTHSTONE_VALUES[1:],
    *PRESETS,
    war.Rules(face_down=2, upset=(2, 14)),
    hearthstone.Rules(hero_health=5),
    HEARTHSTONE_VALUES[0].position,
    war.Verdict.DRAW,
    war.Dealing.HALVES,
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_values_are_hashable_and_come_back_as_they_were(value):
    for clone in CLONES.values():
        twin = clone(value)
        assert (twin, type(twin), hash(twin)) == (value, type(value), hash(value))


@pytest.mark.parametrize("problem", cardsim.problems(), ids=lambda problem: problem.name)
def test_a_problem_survives_pickling_after_use(problem):
    answer = problem.solve(problem.samples[0])
    twin = CLONES["pickle"](problem)
    assert (twin, twin.solve(problem.samples[0])) == (problem, answer)


def test_an_error_survives_pickling(tmp_path):
    path = tmp_path / "1.in"
    path.write_bytes(b"1\nattack 3 0\n")
    with pytest.raises(cardsim.RuleError) as caught:
        cardsim.problem("hearthstone").solve(path)
    twin = CLONES["pickle"](caught.value)
    assert (type(twin), str(twin)) == (cardsim.RuleError, str(caught.value))
    assert (twin.file, twin.line, twin.column, twin.text) == (str(path), 2, 1, "attack 3 0")


# Format 1, as users have it on disk. Never write these again: every release must open them.
WAR_DICT = {
    "format": 1,
    "game": "war",
    "rules": {"face_down": 1, "pick_up": "NATURAL", "run_out": "LOSES", "upset": None},
    "deal": [[14, 13, 7], [12, 7]],
    "rounds": 1,
    "hands": [[13, 7, 14, 12], [7]],
}
HEARTHSTONE_DICT = {
    "format": 1,
    "game": "hearthstone",
    "rules": {"hero_health": 30, "row_size": 7, "shielded": True, "lenient": False},
    "first": {"hero": 30, "minions": [{"attack": 2, "health": 3}]},
    "second": {"hero": 30, "minions": []},
    "turn": "SECOND",
    "winner": None,
}
WAR_PICKLE = (
    b"(lccardsim._stored\nrestore\np0\n(I1\nVwar.Game\n(dVa\n(I14\nI13\nI7\ntsVb\n(I12\nI7\n"
    b"tsVrules\ng0\n(I1\nVwar.Rules\n(dVface_down\nI1\nsVpick_up\ng0\n(I1\nVwar.PickUp\n(dVvalue\n"
    b"p1\nI1\nstRsVrun_out\ng0\n(I1\nVwar.RunOut\n(dg1\nI1\nstRsVupset\nNstRsVrounds\np2\nI1\n"
    b"sVbudget\nL18446744073709551615L\nstRag0\n(I1\nVwar.Outcome\n(dVverdict\ng0\n(I1\n"
    b"Vwar.Verdict\n(dg1\nI4\nstRsVending\ng0\n(I1\nVwar.Ending\n(dg1\nI7\nstRsg2\nI2\nsVflips\n"
    b"I2\nsVdeepest_tie\nI0\nsVcycle\ng0\n(I1\nVwar.Cycle\n(dVstart\nI0\nsVperiod\nI2\nstRstRag0\n"
    b"(I1\nVwar.Round\n(dVnumber\nI1\nsVlaid\n((I14\nt(I13\nttsVties\nI0\nsVwinner\ng0\n(I1\n"
    b"Vwar.Player\n(dg1\nI1\nstRsVtaken\n(I14\nI13\ntstRag0\n(I1\nVwar.Deck\n(dVranks\nI3\n"
    b"sVsuits\nI2\nsVlowest\nI12\nstRa."
)
HEARTHSTONE_PICKLE = (
    b"(lccardsim._stored\nrestore\np0\n(I1\nVhearthstone.Game\n(dVrules\ng0\n(I1\n"
    b"Vhearthstone.Rules\n(dVhero_health\nI30\nsVrow_size\nI7\nsVshielded\nI01\nsVlenient\nI00\n"
    b"stRsVposition\np1\ng0\n(I1\nVhearthstone.Position\n(dVfirst\ng0\n(I1\nVhearthstone.Side\n"
    b"(dVhero\np2\nI30\nsVminions\np3\n(g0\n(I1\nVhearthstone.Minion\n(dVattack\np4\nI2\n"
    b"sVhealth\np5\nI3\nstRtstRsVsecond\ng0\n(I1\nVhearthstone.Side\n(dg2\nI30\nsg3\n(tstRsVturn\n"
    b"g0\n(I1\nVhearthstone.Player\n(dVvalue\np6\nI2\nstRsVwinner\np7\nNstRstRag0\n(I1\n"
    b"Vhearthstone.Script\n(dVcommands\n(lg0\n(I1\nVhearthstone.Summon\n(dg1\nI1\nsg4\nI2\nsg5\n"
    b"I3\nstRag0\n(I1\nVhearthstone.Attack\n(dVattacker\np8\nI1\nsVdefender\np9\nI0\nstRag0\n(I1\n"
    b"Vhearthstone.EndTurn\n(dtRastRag0\n(I1\nVhearthstone.Summoned\n(dVplayer\np10\ng0\n(I1\n"
    b"Vhearthstone.Player\n(dg6\nI1\nstRp11\nsg1\nI1\nsg4\nI2\nsg5\nI3\nstRag0\n(I1\n"
    b"Vhearthstone.Fought\n(dg10\ng11\nsg8\nI1\nsg9\nI0\nsVdamage_dealt\nI2\nsVdamage_taken\nI0\n"
    b"sVattacker_died\nI00\nsVdefender_died\nI00\nsg7\nNstRag0\n(I1\nVhearthstone.TurnEnded\n"
    b"(dg10\ng11\nstRa."
)


def test_format_1_still_opens():
    assert pickle.loads(WAR_PICKLE) == WAR_VALUES
    assert pickle.loads(HEARTHSTONE_PICKLE) == HEARTHSTONE_VALUES
    assert war.Game.from_dict(WAR_DICT) == WAR_VALUES[0]
    assert hearthstone.Game.from_dict(HEARTHSTONE_DICT) == HEARTHSTONE_VALUES[0]


def test_a_later_format_is_refused():
    with pytest.raises(cardsim.FormatError, match="format 4"):
        pickle.loads(WAR_PICKLE.replace(b"I1\nVwar.Game", b"I4\nVwar.Game"))
    with pytest.raises(cardsim.FormatError, match="format 2"):
        war.Game.from_dict({**WAR_DICT, "format": 2})


@pytest.mark.parametrize(
    ("game", "saved", "reason"),
    [
        (war, json.dumps(WAR_DICT), "must be a dict, not str"),
        (war, {}, "'format' is missing"),
        (war, HEARTHSTONE_DICT, "its game is 'hearthstone'"),
        (war, {**WAR_DICT, "rounds": 0}, "hands do not follow"),
        (war, {**WAR_DICT, "rounds": 2**63}, "this game has only 2"),
        (war, {**WAR_DICT, "deal": [[300], [1]]}, "card 1 is 300"),
        (war, {**WAR_DICT, "rules": {**WAR_DICT["rules"], "pick_up": "X"}}, "'X' is .*unknown"),
        (hearthstone, {**HEARTHSTONE_DICT, "turn": "THIRD"}, "'THIRD' is .*unknown"),
        (hearthstone, {**HEARTHSTONE_DICT, "turn": 10**5000}, "a number that long"),
        (hearthstone, {**HEARTHSTONE_DICT, "winner": "FIRST"}, "opponent is alive"),
        (hearthstone, {**HEARTHSTONE_DICT, "first": {"hero": 1.5, "minions": []}}, "hero must"),
    ],
)
def test_a_damaged_dict_is_refused(game, saved, reason):
    with pytest.raises(cardsim.InputError, match=reason):
        game.Game.from_dict(saved)


@pytest.mark.parametrize("name", ["saved war", "saved hearthstone"])
def test_any_damage_is_refused_or_leaves_a_sound_game(name):
    assert set(itertools.islice(fuzz(name, seed=0), 500)) == {False, True}


def test_loading_a_game_of_war_has_a_budget():
    game = war.Game("JJ7TQ7A9QJ9KA88A", "KAKQ79TKJ7T98QT8", rounds=2000)
    with pytest.raises(cardsim.UndecidedError):
        war.Game.from_dict(game.to_dict(), budget=1000)
