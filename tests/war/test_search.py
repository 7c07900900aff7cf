"""Undoing rounds, and finding rare deals."""

import itertools
from collections import defaultdict

import pytest

import cardsim
from cardsim import war
from cardsim.war import Ending, Verdict
from models import FIXED_ORDERS, WarModel, war_outcome

COURBET = ("JJ7TQ7A9QJ9KA88A", "KAKQ79TKJ7T98QT8")


@pytest.mark.slow
@pytest.mark.parametrize("pick_up", FIXED_ORDERS)
@pytest.mark.parametrize("run_out", [war.RunOut.LOSES, war.RunOut.SHORTENS, war.RunOut.LAST_CARD])
@pytest.mark.parametrize(("face_down", "upset"), [(0, None), (0, (0, 2)), (1, None), (2, None)])
def test_predecessors_are_exactly_the_positions_that_lead_here(pick_up, run_out, face_down, upset):
    rules = war.Rules(pick_up=pick_up, run_out=run_out, face_down=face_down, upset=upset)
    orders = set(itertools.permutations([0, 0, 0, 1, 1, 1, 2, 2]))
    positions = [(order[:split], order[split:]) for order in orders for split in range(9)]
    leading_to = defaultdict(list)
    for a, b in positions:
        if a and b:
            model = WarModel(a, b, rules)
            model.step()
            leading_to[tuple(map(tuple, model.hands))].append((a, b))
    for position in positions:
        assert sorted(war.predecessors(*position, rules)) == sorted(leading_to[position])


def test_too_many_predecessors_are_refused():
    with pytest.raises(cardsim.LimitError, match="predecessors"):
        war.predecessors(sorted([*range(42), *range(40)], reverse=True), [1], war.SORTED)


def within(value, wanted):
    least, most = wanted if isinstance(wanted, tuple) else (wanted, wanted)
    return least <= value <= (value if most is None else most)


@pytest.mark.parametrize(
    "wish",
    [
        {"verdict": Verdict.DRAW, "rounds": 1},
        {"verdict": Verdict.DRAW, "rounds": (3, 9)},
        {"verdict": Verdict.DRAW, "rounds": (100, None)},
        {"cycle_start": 0},
        {"cycle_start": (120, None)},
        {"verdict": Verdict.A_WINS, "rounds": (2001, None)},
        {"verdict": Verdict.B_WINS, "rounds": (2365, None), "count": 1},
        {"verdict": Verdict.B_WINS, "ending": Ending.RAN_OUT},
        {"ending": Ending.ALL_CARDS, "rounds": (1, 12)},
        *({"tie_depth": depth} for depth in range(17)),
        {"verdict": Verdict.DRAW, "deck": war.Deck(13, 4), "rules": war.HS08WAR},
        {"tie_depth": 5, "deck": war.Deck(13, 4), "rules": war.CODINGAME},
        {"verdict": Verdict.ENDLESS, "deck": war.Deck(3, 4), "count": 720},
    ],
    ids=str,
)
def test_find_returns_distinct_deals_that_are_as_wanted(wish):
    wish = {"count": 20, "deck": war.Deck(), "rules": war.UVA1145, **wish}
    deals, deck = war.find(seed=4, **wish), wish["deck"]
    assert len(set(deals)) == len(deals) == wish["count"]
    for a, b in deals:
        assert len(a) == len(b)
        assert sorted(a + b) == sorted(itertools.chain(*war.deal(deck=deck)))
        outcome = war_outcome(a, b, wish["rules"])
        assert outcome.verdict is wish.get("verdict", outcome.verdict)
        assert outcome.ending is wish.get("ending", outcome.ending)
        assert within(outcome.rounds, wish.get("rounds", (0, None)))
        assert within(outcome.deepest_tie, wish.get("tie_depth", (0, None)))
        assert "cycle_start" not in wish or within(outcome.cycle.start, wish["cycle_start"])


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        (
            {"verdict": Verdict.ENDLESS, "deck": war.Deck(10, 1), "rules": war.DRUNKARD},
            "all 3628800 deals",
        ),
        ({"verdict": Verdict.ENDLESS, "deck": war.Deck(3, 4), "count": 721}, "720 meet"),
        ({"verdict": Verdict.DRAW, "ending": Ending.ALL_CARDS}, "no game"),
        ({"verdict": Verdict.DRAW, "deck": war.Deck(20, 1)}, "no game"),
        ({"tie_depth": 17}, "deeper than 16"),
        ({"rounds": 9000, "budget": 10**6}, "larger budget"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(wish, words):
    with pytest.raises(cardsim.NotFoundError, match=words):
        war.find(**wish)


def test_find_depends_on_the_seed_and_not_on_the_kernel(monkeypatch):
    found = set()
    for kernel in war.kernels():
        monkeypatch.setenv("CARDSIM_KERNEL", kernel)
        found.add(tuple(war.find(5, rounds=(600, 900), seed=1)))
    assert len(found) == 1
    assert tuple(war.find(5, rounds=(600, 900), seed=2)) not in found


def test_undoing_rounds_lengthens_the_published_record():
    # A count of positions, not of seconds, so that the test does not depend on the machine.
    deal = war.Game(*COURBET).deal
    longer = cardsim._core.longest_ancestor(deal, war.UVA1145, 0, (10**6, 1e9), None)
    assert war_outcome(*longer, war.UVA1145).rounds > 2308
    assert (len(longer[0]), sorted(longer[0] + longer[1])) == (16, sorted(deal[0] + deal[1]))


def test_the_long_game_search_keeps_the_best_that_it_meets():
    record = war.find_longest(0.05, deck=war.Deck(3, 4))
    assert record.outcome == war_outcome(*record.hands, war.UVA1145)
    assert record.outcome.rounds == war.census(war.Deck(3, 4)).longest.outcome.rounds
    assert war.find_longest(0.05, extend=[COURBET]).outcome.rounds >= 2308
