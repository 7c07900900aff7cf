"""Stopping long games, quantiles, and deals of unequal hands."""

import pickle

import numpy as np
import pytest

import cardsim
from cardsim import war
from models import war_outcome

RANDOM = war.Rules(pick_up=war.PickUp.RANDOM)
ODD = war.Deck(7, 1)


@pytest.mark.parametrize("kernel", war.kernels())
@pytest.mark.parametrize("max_rounds", [0, 3, 12, 25, 10**6])
def test_max_rounds_stops_the_games_that_are_longer(monkeypatch, kernel, max_rounds):
    monkeypatch.setenv("CARDSIM_KERNEL", kernel)
    deals = [war.deal(index, deck=ODD) for index in range(300)]
    outcomes = [war_outcome(*deal, war.UVA1145) for deal in deals]
    kept = [each for each in outcomes if each.rounds <= max_rounds]
    summary = war.simulate(300, deck=ODD, max_rounds=max_rounds)
    assert (summary.games, summary.unfinished) == (300, 300 - len(kept))
    assert summary.counts == {v: sum(each.verdict is v for each in kept) for v in war.Verdict}
    rounds = [each.rounds if each.rounds <= max_rounds else -1 for each in outcomes]
    for columns in (
        war.simulate_each(300, deck=ODD, max_rounds=max_rounds),
        war.play_each(deals, max_rounds=max_rounds),
    ):
        assert columns["rounds"].tolist() == rounds
        assert columns["unfinished"].tolist() == (columns["verdict"] == -1).tolist()


@pytest.mark.parametrize("rules", [war.UVA1145, war.Rules(pick_up=war.PickUp.AS_PLAYED)])
def test_a_census_counts_its_unfinished_games(rules):
    deck = war.Deck(3, 4)
    whole, cut = war.census(deck, rules), war.census(deck, rules, max_rounds=10)
    assert cut.lengths == {n: games for n, games in whole.lengths.items() if n <= 10}
    assert 0 < cut.unfinished < cut.games == whole.games


def test_max_rounds_takes_the_place_of_the_budget():
    with pytest.raises(cardsim.UndecidedError):
        war.simulate(100, rules=RANDOM, budget=50)
    lengths = war.simulate(100, rules=RANDOM).lengths
    summary = war.simulate(100, rules=RANDOM, budget=50, max_rounds=100)
    assert summary.unfinished == sum(games for n, games in lengths.items() if n > 100) > 0
    assert pickle.loads(pickle.dumps(summary)) == summary
    more = war.simulate(100, rules=RANDOM, max_rounds=100, start=100)
    assert (summary + more).unfinished == summary.unfinished + more.unfinished
    assert f"leaving out {summary.unfinished} unfinished" in str(summary)
    assert "max_rounds=100" in str(summary + more)
    for other in (None, 101):
        with pytest.raises(ValueError, match="max_rounds"):
            summary + war.simulate(100, rules=RANDOM, max_rounds=other)


@pytest.mark.parametrize("games", [1, 2, 7, 1000])
def test_quantiles_are_numpys(games):
    summary, rounds = war.simulate(games), war.simulate_each(games)["rounds"]
    shares = [0, 0.01, 0.3, 0.5, 0.999, 1]
    assert list(map(summary.quantile, shares)) == pytest.approx(np.quantile(rounds, shares))
    assert summary.median_rounds == np.median(rounds)
    assert "leaving out" not in str(summary)


def test_a_summary_says_what_its_mean_leaves_out():
    assert "leaving out 2,304 endless" in str(war.census(ODD))
    assert np.isnan(war.simulate(0).median_rounds)
    with pytest.raises(ValueError, match="from 0 to 1, not 50"):
        war.simulate(1).quantile(50)


def test_pairs_of_hands_need_not_be_halves():
    deals = [("A", "KQ2"), ([2], (5, 9, 3))]
    expected = [war.play(*deal).rounds for deal in deals]
    assert war.play_each(deals)["rounds"].tolist() == expected
    with pytest.raises(ValueError, match="same sizes; deal 2 has not"):
        war.play_each([*deals, ("AK", "Q2")])


def test_summaries_of_overlapping_games_refuse_to_add():
    first = war.simulate(100)
    apart = first + war.simulate(100, start=200) + war.simulate(100, seed=1)
    assert (apart + war.simulate(100, start=100)).games == 400
    kept = pickle.loads(pickle.dumps(apart))
    for overlapping in (first, war.simulate(10, start=99), war.simulate(1, seed=1, start=50)):
        with pytest.raises(ValueError, match="games in common"):
            kept + overlapping
    with pytest.raises(ValueError, match="games in common"):
        war.census(ODD) + war.census(ODD)
