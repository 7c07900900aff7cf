"""Bulk play: every code path against the plain model, and the ways to split the work."""

import gc
import itertools
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
import pytest

import cardsim
from cardsim import war
from models import FIXED_ORDERS, war_outcome

ALL_RULES = [
    war.Rules(face_down=face_down, pick_up=pick_up, run_out=run_out, upset=upset)
    for face_down, pick_up, run_out, upset in itertools.product(
        (0, 1, 3), FIXED_ORDERS, war.RunOut, (None, (1, 3))
    )
]
RANDOM = war.Rules(pick_up=war.PickUp.RANDOM)
# Hands shorter and longer than a step's window and than a copied chunk, and odd sizes.
SHAPES = [(1, 2), (4, 3), (5, 1), (2, 8), (17, 1), (8, 4), (11, 6)]


@pytest.fixture(params=war.kernels())
def kernel(request, monkeypatch):
    monkeypatch.setenv("CARDSIM_KERNEL", request.param)


def row_of(outcome):
    cycle = (outcome.cycle.start, outcome.cycle.period) if outcome.cycle else (-1, -1)
    return (
        outcome.verdict,
        outcome.ending,
        outcome.rounds,
        outcome.flips,
        outcome.deepest_tie,
        *cycle,
    )


def rows(columns):
    return list(zip(*(column.tolist() for column in columns.values()), strict=True))


def on_every_kernel(monkeypatch, work):
    results = []
    for name in war.kernels():
        monkeypatch.setenv("CARDSIM_KERNEL", name)
        results.append(work())
    return results


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES, ids=repr)
def test_every_path_agrees_with_the_model(rules, monkeypatch):
    deck = war.Deck(5, 3, lowest=0)
    expected = [row_of(war_outcome(*war.deal(i, seed=2, deck=deck), rules)) for i in range(40)]
    for played in on_every_kernel(
        monkeypatch, lambda: war.simulate_each(40, seed=2, deck=deck, rules=rules)
    ):
        assert rows(played) == expected


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("rules", [war.UVA1145, war.CF546C, war.HS08WAR, war.SORTED], ids=repr)
def test_every_path_agrees_with_the_plain_engine(shape, rules, monkeypatch):
    deck = war.Deck(*shape, lowest=0)
    deals = [war.deal(i, seed=3, deck=deck) for i in range(40)]
    expected = [row_of(war.play(*deal, rules)) for deal in deals]

    def work():
        listed = war.play_each([a + b for a, b in deals], rules)
        return rows(listed), rows(war.simulate_each(40, seed=3, deck=deck, rules=rules))

    for listed, seeded in on_every_kernel(monkeypatch, work):
        assert listed == seeded == expected


@pytest.mark.slow
@pytest.mark.usefixtures("kernel")
def test_rare_games_and_uneven_hands_are_exact():
    wishes = [
        {"verdict": war.Verdict.ENDLESS},
        {"verdict": war.Verdict.DRAW},
        {"rounds": (2000, None)},
    ]
    deals = [deal for wish in wishes for deal in war.find(10, **wish)]
    assert rows(war.play_each(deals)) == [row_of(war_outcome(*deal, war.UVA1145)) for deal in deals]
    cards = np.array(deals).reshape(len(deals), 32).tolist()
    for split in (1, 9, 31):
        expected = [row_of(war_outcome(row[:split], row[split:], war.UVA1145)) for row in cards]
        assert rows(war.play_each(cards, split=split)) == expected


@pytest.mark.slow
@pytest.mark.usefixtures("kernel")
def test_solve_plays_hands_of_mixed_sizes():
    # With an odd number of cards, cycles get too long for the model to remember.
    sizes = [(1 + index % 16, 1 + index * 7 % 45) for index in range(300)]
    hands = [(*war.deal(index), a, b + (a + b) % 2) for index, (a, b) in enumerate(sizes)]
    deals = [(a[:size_a], (b * 3)[:size_b]) for a, b, size_a, size_b in hands]
    problem = cardsim.problem("war")
    for some in (deals, [deal for deal in deals if len(deal[0] + deal[1]) <= 32]):
        expected = problem.answer([war_outcome(*deal, war.UVA1145) for deal in some])
        assert problem.solve(problem.write(some)) == expected


@pytest.mark.slow
@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("rules", [war.UVA1145, war.CF546C, war.CODINGAME], ids=repr)
def test_a_census_is_every_deal_once(rules):
    deck = war.Deck(4, 2)
    orders = sorted(set(itertools.permutations([11, 12, 13, 14] * 2)))
    outcomes = [war_outcome(order[:4], order[4:], rules) for order in orders]
    summary = war.census(deck, rules)
    assert +Counter(summary.counts) == Counter(each.verdict for each in outcomes)
    assert summary.lengths == Counter(each.rounds for each in outcomes if not each.cycle)
    assert summary.periods == Counter(each.cycle.period for each in outcomes if each.cycle)
    first = next(
        i
        for i, each in enumerate(outcomes)
        if not each.cycle and each.rounds == max(summary.lengths)
    )
    assert summary.longest == war.Record(
        (orders[first][:4], orders[first][4:]), outcomes[first], first
    )


@pytest.mark.slow
@pytest.mark.parametrize(("start", "games"), [(0, None), (12_345, 1_100_000), (2_900_000, None)])
def test_a_census_of_many_tasks_is_the_sum_of_ranges_that_hold_few_mirrors(start, games):
    deck = war.Deck(10, 1)
    whole = war.census(deck, war.CF546C, start=start, games=games)
    stop = start + whole.games
    assert whole == sum(
        war.census(deck, war.CF546C, start=first, games=min(200_000, stop - first))
        for first in range(start, stop, 200_000)
    )
    if whole.games == deck.deals:
        assert whole.counts[war.Verdict.ENDLESS] == 322_940  # OEIS A400868


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("shape", [(8, 4), (5, 3), (1, 1), (100, 3)], ids=str)
def test_deals_are_the_deals_of_the_seed(shape):
    deck, start = war.Deck(*shape), 2**64 - 301
    deals = war.deals(300, seed=4, deck=deck, start=start)
    expected = [war.deal(start + row, seed=4, deck=deck) for row in range(300)]
    assert deals.dtype == np.uint8
    assert deals.tolist() == [[*a, *b] for a, b in expected]
    assert war.deals(0, deck=deck).shape == (0, deck.size)


def test_results_come_with_their_deals():
    deck = war.Deck(5, 3)
    frame = pd.DataFrame(war.simulate_each(50, seed=1, deck=deck, start=9, with_deals=True))
    for row in frame.itertuples():
        assert (row.a, row.b) == war.deal(9 + row.Index, seed=1, deck=deck)
        assert war.play(row.a, row.b).rounds == row.rounds
    games = 300_000
    listed, seeded = war.play_each(war.deals(games, seed=1)), war.simulate_each(games, seed=1)
    assert all(np.array_equal(listed[name], seeded[name]) for name in seeded)


def test_a_random_pick_up_is_seeded_game_by_game():
    where = {"seed": 6, "deck": war.Deck(4, 3)}
    played = rows(war.simulate_each(9000, rules=RANDOM, start=5, **where))
    for row in (0, 1, 2, 8191, 8192, 8999):
        outcome = war_outcome(*war.deal(5 + row, **where), RANDOM, seed=6, index=5 + row)
        assert played[row] == row_of(outcome)
    assert rows(war.play_each(war.deals(9000, start=5, **where), RANDOM, seed=6, start=5)) == played
    assert rows(war.simulate_each(10, rules=RANDOM, start=8500, **where)) == played[8495:8505]
    summary = war.simulate(9000, rules=RANDOM, start=5, **where)
    assert summary.lengths == Counter(row[2] for row in played)
    assert row_of(summary.longest.outcome) == played[summary.longest.index - 5]
    tasks = {"rules": RANDOM, "deck": war.Deck(2, 2)}
    parts = war.simulate(7, **tasks) + war.simulate(600_000, start=7, threads=1, **tasks)
    assert war.simulate(600_007, threads=2, **tasks) == parts


def test_random_deals_are_uniform():
    deck, games = war.Deck(3, 2), 45_000
    seen = Counter(war.deal(i, deck=deck) for i in range(games))
    expected = games / deck.deals
    assert len(seen) == deck.deals == 90
    # The 99.9th percentile of chi-squared with 89 degrees of freedom.
    assert sum((count - expected) ** 2 / expected for count in seen.values()) < 136


def test_the_result_does_not_depend_on_how_the_work_is_split():
    whole = war.simulate(400_000, seed=5, threads=1)
    parts = [
        war.simulate(games, seed=5, start=start)
        for start, games in [(150_001, 249_999), (0, 150_001)]
    ]
    with ThreadPoolExecutor(3) as executor:
        assert war.simulate(400_000, seed=5, executor=executor) == whole
    assert war.simulate(400_000, seed=5, threads=3) == sum(parts) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole
    assert war.deal(whole.longest.index, seed=5) == whole.longest.hands
    deck = war.Deck(3, 4)
    assert war.census(deck, games=777) + war.census(deck, start=777) == war.census(deck)
    with pytest.raises(ValueError, match="same deck and rules"):
        whole + war.census(deck)


@pytest.mark.slow
def test_a_dask_cluster_takes_the_work():
    from distributed import Client

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        executor = client.get_executor()
        assert war.simulate(500_000, seed=1, executor=executor) == war.simulate(500_000, seed=1)
        census = partial(war.census, war.Deck(10, 1))
        assert census(executor=executor) == census()
        assert rows(war.simulate_each(999, executor=executor)) == rows(war.simulate_each(999))


def test_columns_go_into_a_data_frame():
    frame = pd.DataFrame(war.simulate_each(140_000, seed=1, start=7))
    summary = war.simulate(140_000, seed=1, start=7)
    assert (frame.verdict == war.Verdict.A_WINS).sum() == summary.counts[war.Verdict.A_WINS]
    assert frame.rounds.idxmax() + 7 == summary.longest.index
    assert len(pd.DataFrame(war.play_each([]))) == war.simulate(0).games == 0


def test_importing_cardsim_does_not_import_numpy():
    code = "import sys; from cardsim import war; war.simulate(9); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: war.census(war.Deck(6, 4)), cardsim.LimitError, "3,246,670,537,110,000 deals"),
        (lambda: war.census(war.Deck(8, 4)), cardsim.LimitError, "simulate"),
        (lambda: war.simulate(50, budget=20), cardsim.UndecidedError, r"deal \d+: undecided"),
        (lambda: war.census(war.Deck(2, 2), RANDOM), ValueError, "census cannot use"),
        (lambda: war.find_longest(1, rules=RANDOM), ValueError, "find_longest cannot use"),
        (lambda: war.play_each([[1, 300]]), cardsim.RuleError, "deal 0: card 2 is 300"),
        (lambda: war.play_each([[1.5, 2]]), TypeError, "whole numbers"),
        (lambda: war.play_each([[1, 2], [1]]), ValueError, "same sizes"),
    ],
)
def test_refusals_say_why(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("name", ["avx512", "portable", "plain"])
def test_the_names_of_released_kernels_work_on_every_cpu(name, monkeypatch):
    expected = war.simulate(500)
    monkeypatch.setenv("CARDSIM_KERNEL", name)
    assert war.simulate(500) == expected


def test_an_unknown_kernel_is_refused(monkeypatch):
    monkeypatch.setenv("CARDSIM_KERNEL", "abacus")
    with pytest.raises(ValueError, match="portable"):
        war.simulate(1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_work_in_a_forked_child():
    expected = war.simulate(300_000, threads=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(war.simulate, [300_000], {"threads": 2}).get(60) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "endless_work",
    [
        lambda: war.simulate(10**15, threads=1),
        lambda: war.simulate(10**15, threads=2, deck=war.Deck(100, 40), rules=war.DRUNKARD),
        lambda: war.census(war.Deck(5, 4), threads=2),
        lambda: war.find(rounds=(9000, None), budget=10**18),
        lambda: war.find_longest(10**6),
        lambda: war.find_longest(10**6, extend=[war.deal(1)]),
    ],
)
def test_ctrl_c_ends_long_calls_and_their_threads(endless_work):
    gc.collect()  # Python drops an interrupt that lands in the finalizer of another test's garbage.
    before = set(threading.enumerate())
    # The timer can fire only because the call has released the GIL.
    timer = threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        endless_work()
    timer.join()
    assert set(threading.enumerate()) <= before
