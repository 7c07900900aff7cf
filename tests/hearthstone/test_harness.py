"""Hearthstone as a test harness: legal commands, snapshots, play-outs, subclasses and threads."""

import copy
import dataclasses
import pickle
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import cardsim
from cardsim import hearthstone
from cardsim.hearthstone import Attack, EndTurn, Game, Position, Rules, Side, Summon
from models import HearthstoneModel, seeded_words

FIRST, SECOND = hearthstone.Player
SUMMONS = [(3, 2), (0, 5), (7, 9)]
EVERY_RULES = [
    hearthstone.OFFICIAL,
    hearthstone.SHIELDED,
    hearthstone.LENIENT,
    Rules(row_size=3, attacks_per_turn=1, summoning_sickness=True),
    Rules(attacks_per_turn=2),
]


def model_commands(model):
    size = len(model.sides[model.turn]) - 1
    positions = range(1, size + 2) if size < model.rules.row_size else []
    summons = [Summon(position, *minion) for minion in SUMMONS for position in positions]
    return [*summons, *(Attack(*pair) for pair in model.legal_attacks()), EndTurn()]


def model_step(model, command):
    method = {Summon: model.summon, Attack: model.attack, EndTurn: model.end_turn}[type(command)]
    method(*vars(command).values())


@pytest.mark.parametrize("rules", EVERY_RULES, ids=repr)
def test_play_outs_agree_with_the_model(rules):
    opening = [Summon(1, 2, 9), EndTurn(), Summon(1, 1, 4)]
    start = Game(rules, position=hearthstone.play(opening, rules))
    winners, total = Counter(), 0
    for index in range(5, 35):
        model, game, words, played = (
            HearthstoneModel(rules),
            start.copy(),
            seeded_words(7, [index]),
            [],
        )
        for command in opening:
            model_step(model, command)
        while not model.winner and len(played) < 120:
            legal = model_commands(model)
            assert game.legal_commands(SUMMONS) == legal
            played.append(legal[next(words) * len(legal) >> 64])
            model_step(model, played[-1])
            game.step(played[-1])
        assert list(start.play_out(index, SUMMONS, seed=7, max_commands=120)) == played
        winners[model.winner] += 1
        total += len(played)
    counted = start.play_outs(30, SUMMONS, seed=7, start=5, max_commands=120)
    assert counted == (winners[FIRST], winners[SECOND], winners[None], total)
    assert start.position == hearthstone.play(opening, rules)


def test_a_game_that_is_over_has_no_commands():
    game = Game(position=Position(Side(1, [(1, 1)]), Side(0)))
    assert game.legal_commands(SUMMONS) == []
    assert game.play_outs(3, SUMMONS) == (3, 0, 0, 0)
    assert Game().legal_commands() == [EndTurn()]


@pytest.mark.parametrize(
    ("summons", "error", "reason"),
    [
        ([(1, 0)], cardsim.RuleError, "health is 0"),
        ((3, 2), TypeError, r"\(attack, health\) pairs, not 3"),
        ([(1, 2, 3)], TypeError, "pairs"),
    ],
)
def test_minions_that_cannot_be_summoned_are_refused(summons, error, reason):
    with pytest.raises(error, match=reason):
        Game().legal_commands(summons=summons)
    with pytest.raises(error, match=reason):
        Game().play_outs(1, summons)


def test_a_games_position_is_like_one_built_directly():
    game = Game()
    game.summon(1, 2, 3)
    made = Position(Side(30, [(2, 3)]), Side(30))
    position, snapshot = game.position, game.position
    game.end_turn()
    assert {position: 1}[made] == 1
    assert game.position != position
    assert dataclasses.asdict(snapshot) == dataclasses.asdict(made)
    assert dataclasses.replace(position, turn=SECOND) == game.position
    assert repr(position) == repr(made)
    assert type(position.first.minions[0]) is hearthstone.Minion
    with pytest.raises(dataclasses.FrozenInstanceError):
        position.first = made.first
    with pytest.raises(AttributeError, match="third"):
        _ = position.third


class Logged(Game):
    __slots__ = ("__dict__", "name")

    def __init__(self, name):
        super().__init__(hearthstone.SHIELDED)
        self.name, self.log, self.me = name, [], self

    def summon(self, *numbers):
        self.log.append(numbers)
        return super().summon(*numbers)


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_clone_keeps_a_subclass_s_state_and_goes_on_apart(clone):
    game = Logged("mine")
    game.step(Summon(1, 2, 3))
    twin = clone(game)
    assert (type(twin), twin, twin.name, twin.log) == (Logged, game, "mine", [(1, 2, 3)])
    assert twin.me is twin
    twin.summon(1, 4, 5)
    assert (len(game.log), len(game.position.first.minions)) == (1, 1)


def test_threads_may_share_a_game():
    game = Game()

    def use(number):
        for _ in range(3000):
            with suppress(cardsim.RuleError):
                game.attack(number, 0)
            game.end_turn()
            assert game.copy().position.first.hero == 30

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(use, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert game == Game()


def test_an_argument_may_look_at_the_game():
    game = Game()

    class RightEnd:
        def __index__(self):
            return game.legal_summons()[-1]

    assert game.summon(RightEnd(), 1, 1).position == 1


def test_a_command_may_be_its_line_of_input():
    script = hearthstone.generate(200, seed=1)
    game, twin = hearthstone.Game(), hearthstone.Game()
    assert [game.step(f"{command}\r\n") for command in script] == list(twin.steps(script))
    lines = str(script).splitlines()[1:]
    assert hearthstone.play(lines) == game.position
    assert str(hearthstone.Game().replay(lines)) == str(hearthstone.Game().replay(script))


@pytest.mark.parametrize("line", ["", "summon 1 2", "attack 1 x", "end end", "end\nend", "\ud800"])
def test_a_line_that_is_not_one_command_is_refused(line):
    with pytest.raises(cardsim.FormatError, match="command 2: "):
        hearthstone.play(["end", line])


def test_one_line_is_not_taken_for_a_list_of_letters():
    for call in (hearthstone.play, Game().replay):
        with pytest.raises(TypeError, match="not one str"):
            call("end")


def test_play_outs_that_could_only_end_turns_are_refused():
    game = Game()
    for play in (game.play_outs, game.play_out):
        with pytest.raises(ValueError, match="can only end their turns"):
            play(1)
    game.summon(1, 30, 1)
    assert game.play_outs(5).first_wins == 5


def test_run_plays_at_once_up_to_an_illegal_command():
    game = Game()
    assert game.run(["summon 1 30 1"]) == [Game().summon(1, 30, 1)]
    with pytest.raises(cardsim.RuleError, match="command 2"):
        game.run(["end", "attack 1 0"])
    assert (game.turn, len(game.history), game.is_over) == (hearthstone.Player.SECOND, 2, False)
    game.run(game.legal_commands()[0] for _ in range(2))
    assert game.is_over


def test_is_legal_agrees_with_legal_commands():
    game = Game(hearthstone.Rules(row_size=3, attacks_per_turn=1))
    commands = [hearthstone.Summon(at, 9, 9) for at in range(6)] + [hearthstone.EndTurn()]
    commands += [hearthstone.Attack(x, y) for x in range(5) for y in range(5)]
    for command in game.play_out(0, [(9, 9)]):
        game.step(command)
        assert set(filter(game.is_legal, commands)) == set(game.legal_commands([(9, 9)]))
    assert not Game().is_legal("summon 1")


def test_history_is_kept_by_copies_and_pickles_which_then_go_their_own_ways():
    game = Game()
    script = game.play_out(0, SUMMONS, max_commands=9)
    game.run(script)
    for twin in (game.copy(), pickle.loads(pickle.dumps(game))):
        twin.end_turn()
        assert list(twin.history) == [*script, hearthstone.EndTurn()]
    assert game.history == script
    assert game == Game(position=game.position)


def test_a_long_history_is_dropped_without_a_crash():
    game = Game()
    for _ in range(500_000):
        game.end_turn()
    assert len(game.history) == 500_000
    del game
