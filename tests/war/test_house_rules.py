"""The rules that people play at home. test_war.py compares every round of them with the model."""

import itertools
import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest

import cardsim
from cardsim import war
from models import WarModel

RANDOM = war.Rules(pick_up=war.PickUp.RANDOM)
SHORTENED = war.Rules(face_down=3, run_out=war.RunOut.SHORTENS)
AS_PLAYED = war.Rules(pick_up=war.PickUp.AS_PLAYED)
LAST_CARD = war.Rules(face_down=3, run_out=war.RunOut.LAST_CARD)
AT_A_TABLE = replace(LAST_CARD, pick_up=war.PickUp.WON_PILE)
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


@pytest.mark.parametrize("rules", [RANDOM, SHORTENED, AS_PLAYED, LAST_CARD, AT_A_TABLE])
def test_a_stored_game_goes_on_as_the_original(rules):
    game = war.Game(*war.deal(5), rules, rounds=3, seed=7, index=2)
    twins = [
        game.copy(),
        eval(repr(game)),
        pickle.loads(pickle.dumps(game)),
        war.Game.from_dict(json.loads(json.dumps(game.to_dict()))),
    ]
    assert twins == [game] * 4
    assert [twin.history for twin in twins] == [game.history] * 4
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
        lambda rules: war.find(rules=rules),
        lambda rules: war.predecessors(*DEAL, rules),
        lambda rules: war.Problem(name="x", rules=rules),
    ],
)
@pytest.mark.parametrize("rules", [RANDOM, AT_A_TABLE])
def test_what_needs_one_outcome_a_deal_refuses_to_shuffle(call, rules):
    with pytest.raises(ValueError, match=rf"cannot use PickUp\.{rules.pick_up.name}, since"):
        call(rules)


@pytest.mark.parametrize("rules", [SHORTENED, AS_PLAYED, LAST_CARD])
def test_find_takes_the_other_rules(rules):
    deals = war.find(5, verdict=war.Verdict.DRAW, deck=war.Deck(6, 4), rules=rules)
    assert {war.play(*deal, rules).verdict for deal in deals} == {war.Verdict.DRAW}


@pytest.mark.parametrize(("order", "taken"), [("NATURAL", "A52473K7"), ("AS_PLAYED", "772KA345")])
def test_only_the_short_player_lays_fewer_cards(order, taken):
    game = war.Game("72A", "7K3456", replace(LAST_CARD, pick_up=war.PickUp[order]))
    played = game.step()
    assert [*map(war.letters, [*played.laid, played.taken])] == ["72A", "7K345", taken]
    assert "7 (2) A" in str(game.replay())
    assert "7 (K) (3) (4) 5" in str(game.replay())


def test_a_last_card_that_ties_again_loses():
    assert war.play("75", "7K3456", LAST_CARD).verdict is war.Verdict.B_WINS
    assert war.play("75", "7K345", LAST_CARD).verdict is war.Verdict.DRAW


def test_a_won_pile_is_told_apart_from_the_hand():
    game = war.Game("A23", "K456", AT_A_TABLE, rounds=2)
    assert game.hands == ((3, 14, 13), (5, 6, 2, 4))
    assert game.won_piles == ((14, 13), (2, 4))
    assert str(game).startswith("A: 3 | A K\nB: 5 6 | 2 4\n")
    assert "3 | AK" in str(game.replay()[:3])
    assert game._repr_html_().count("won pile") == 2
    assert war.Game("A23", "K456", rounds=2).won_piles == ((), ())


@pytest.mark.parametrize("varied", ["seed", "index"])
def test_every_shuffle_of_a_won_pile_is_as_likely(varied):
    counts = Counter()
    for number in range(4800):
        game = war.Game([9, 8], [2, 3, 0, 0], AT_A_TABLE, rounds=2, **{varied: number})
        counts[game.step().laid[0] + game.hands[0][:3]] += 1
    assert set(counts) == set(itertools.permutations([9, 8, 2, 3]))
    assert all(150 < count < 250 for count in counts.values())


@pytest.mark.parametrize(
    ("pick_up", "run_out", "mean", "games"),
    [
        ("RANDOM", "LAST_CARD", 270.62, 1_000_000),  # kevinabrandon/kbWar
        ("WON_PILE", "LAST_CARD", 268.42, 300_000),  # squaaawk/war
        ("WON_PILE", "LOSES", (233.9 + 232.2) / 2, 40_000),  # sambecker/rustwar
    ],
)
def test_published_means(pick_up, run_out, mean, games):
    rules = war.Rules(face_down=3, pick_up=war.PickUp[pick_up], run_out=war.RunOut[run_out])
    ours = war.simulate_each(200_000, deck=war.Deck(13, 4), rules=rules)
    rounds = ours["rounds"]
    if (pick_up, run_out) == ("WON_PILE", "LAST_CARD"):
        # That program counts one more turn when a player starts a round with no cards.
        rounds = rounds + (ours["ending"] == war.Ending.ALL_CARDS)
        assert rounds.std() == pytest.approx(218.2, abs=2)
    error = rounds.std() * (1 / games + 1 / len(rounds)) ** 0.5
    assert rounds.mean() == pytest.approx(mean, abs=3 * error)


def test_published_ties():
    """kbWar leaves out a last tie that no flip follows."""
    options = {"deck": war.Deck(13, 4), "rules": replace(LAST_CARD, pick_up=war.PickUp.RANDOM)}
    ties = war.simulate(200_000, ties=True, **options).ties
    ran_out = (war.simulate_each(200_000, **options)["ending"] == war.Ending.RAN_OUT).sum()
    total = sum(depth * rounds for depth, rounds in ties.items())
    assert (total - ran_out) / 200_000 == pytest.approx(16.926, abs=0.1)


@pytest.mark.parametrize("rules", [war.UVA1145, war.CODINGAME, RANDOM, LAST_CARD, AT_A_TABLE])
@pytest.mark.parametrize("max_rounds", [None, 12])
def test_ties_are_those_of_the_games_that_end(rules, max_rounds):
    options = {"deck": war.Deck(3, 4), "rules": rules, "max_rounds": max_rounds}
    expected = Counter()
    for index in range(400):
        model = WarModel(*war.deal(index, deck=options["deck"]), rules, index=index)
        ties = [model.step().ties for _ in range(max_rounds or 1000) if not model.over]
        expected.update(filter(None, ties if model.over else []))
    parts = [war.simulate(200, start=start, ties=True, **options) for start in (0, 200)]
    assert sum(parts).ties == expected
    assert pickle.loads(pickle.dumps(parts[0])) == parts[0]
    assert "ties in a round" in str(parts[0])


def test_a_census_counts_the_ties_of_mirrored_deals_too():
    deals = set(itertools.permutations([0, 0, 0, 1, 1, 1]))
    played = Counter(each.ties for deal in deals for each in war.Game(deal[:3], deal[3:]))
    del played[0]
    assert war.census(war.Deck(2, 3), ties=True).ties == played


def test_ties_are_counted_only_when_asked():
    plain = war.simulate(10)
    assert plain.ties is None
    with pytest.raises(ValueError, match="give both calls ties=True"):
        plain + war.simulate(10, start=10, ties=True)


def test_history_has_the_rounds_however_they_were_played():
    game = war.Game(*DEAL, AT_A_TABLE, seed=3)
    assert (game.history, game.is_over) == ((), False)
    rounds = tuple(game.copy())
    game.step()
    game.run(5)
    assert game.history == rounds[:6]
    game.run()
    assert (game.history, game.is_over) == (rounds, True)
