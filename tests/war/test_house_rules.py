"""The rules that people play at home. test_war.py compares every round of them with the model."""

import itertools
import json
import pickle
from collections import Counter

import pytest

import cardsim
from cardsim import war

RANDOM = war.Rules(pick_up=war.PickUp.RANDOM)
SHORTENED = war.Rules(face_down=3, run_out=war.RunOut.SHORTENS)
AS_PLAYED = war.Rules(pick_up=war.PickUp.AS_PLAYED)
# Endless under the natural pick-up.
DEAL = "AJJ7Q8QQK8KKT8TT", "A7AAQJJ7K997T998"


def test_cards_picked_up_as_played_start_with_those_of_a_whoever_wins():
    assert war.Game([5, 1], [5, 4], AS_PLAYED).step().taken == (5, 5, 1, 4)
    assert war.Game([5, 4], [5, 1], AS_PLAYED).step().taken == (5, 5, 4, 1)


@pytest.mark.parametrize(
    ("a", "b", "laid", "verdict"),
    [
        ("72A", "7K3456", 3, None),
        ("7A", "7K3456", 2, None),
        ("7234A", "723456", 5, None),
        ("7", "72", 1, war.Verdict.B_WINS),
        ("72K", "73K4", 3, war.Verdict.B_WINS),
        ("72K", "73K", 3, war.Verdict.DRAW),
    ],
)
def test_a_shortened_war_leaves_the_last_card_to_flip(a, b, laid, verdict):
    game = war.Game(a, b, SHORTENED)
    played = game.step()
    assert [len(cards) for cards in played.laid] == [laid, laid]
    assert (game.outcome and game.outcome.verdict) == verdict
    assert played.winner is (None if verdict else war.Player.A)


@pytest.mark.parametrize("varied", ["seed", "index"])
def test_every_order_of_the_table_is_as_likely(varied):
    rules = war.Rules(pick_up=war.PickUp.RANDOM)
    games = (war.Game([5, 2], [5, 1], rules, **{varied: number}) for number in range(2400))
    counts = Counter(game.step().taken for game in games)
    assert set(counts) == set(itertools.permutations([5, 5, 2, 1]))
    assert all(150 < count < 250 for count in counts.values())


def test_a_position_that_comes_back_by_chance_is_no_cycle():
    repeats = 0
    for seed in range(200):
        game = war.Game([1, 4], [3, 2, 0], RANDOM, seed=seed)
        positions = [game.hands for _ in game]
        repeats += len(set(positions)) < len(positions)
        assert game.outcome.winner is war.Player.A
    assert repeats


@pytest.mark.parametrize("rules", [RANDOM, SHORTENED, AS_PLAYED])
def test_a_stored_game_goes_on_as_the_original(rules):
    game = war.Game(*war.deal(5), rules, rounds=3, seed=7, index=2)
    twins = [
        game.copy(),
        eval(repr(game)),
        pickle.loads(pickle.dumps(game)),
        war.Game.from_dict(json.loads(json.dumps(game.to_dict()))),
    ]
    assert twins == [game] * 4
    rest = list(itertools.islice(game, 50))
    assert [list(itertools.islice(twin, 50)) for twin in twins] == [rest] * 4


def test_the_seed_is_part_of_a_game_only_if_it_shuffles():
    assert war.Game(*DEAL, RANDOM, seed=1) != war.Game(*DEAL, RANDOM, seed=2)
    assert war.Game(*DEAL, seed=1).to_dict() == war.Game(*DEAL).to_dict()
    saved = war.Game(*DEAL, RANDOM, seed=1).to_dict()
    del saved["seed"]
    with pytest.raises(cardsim.FormatError, match="'seed' is missing"):
        war.Game.from_dict(saved)


def test_a_replay_shows_the_game_of_its_seed():
    game = war.Game(*DEAL, RANDOM, seed=5)
    assert str(game.copy().run()) in str(game.replay())


@pytest.mark.parametrize(
    "call",
    [
        lambda: war.find(rules=RANDOM),
        lambda: war.predecessors(*DEAL, RANDOM),
        lambda: war.Problem(name="x", rules=RANDOM),
    ],
)
def test_what_needs_one_outcome_a_deal_refuses_a_random_pick_up(call):
    with pytest.raises(ValueError, match=r"cannot use PickUp\.RANDOM, since"):
        call()


@pytest.mark.parametrize("rules", [SHORTENED, AS_PLAYED])
def test_find_takes_the_other_rules(rules):
    deals = war.find(5, verdict=war.Verdict.DRAW, deck=war.Deck(6, 4), rules=rules)
    assert {war.play(*deal, rules).verdict for deal in deals} == {war.Verdict.DRAW}
