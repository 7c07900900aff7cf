"""`check_engine` on engines that shuffle, and on those that return a result."""

import random
from functools import cache, partial

import pytest

import cardsim
from cardsim import hearthstone, war
from support import mismatch

WAR = cardsim.problem("war")
SLIPS = {"sorts": sorted, "reverses": lambda h: h[::-1], "rotates": lambda h: h[1:] + h[:1]}


@cache
def variant(run_out):
    rules = war.Rules(face_down=3, run_out=war.RunOut[run_out])
    return WAR.variant("table", deck=war.Deck(6, 4), rules=rules)


def engine(a, b, style, run_out="LOSES", fault=None):
    """Three cards face down. Won cards go on a "pile", or into a "hand" that is then shuffled."""
    shuffle = random.Random(str((a, b))).shuffle
    hands, piles = (a, b), ([], [])

    def lay(player):
        if not hands[player]:
            shuffle(piles[player])
            hands[player].extend(piles[player])
            piles[player].clear()
        table.append(hands[player].pop(-(fault == "draws from the bottom")))
        return table[-1]

    def sizes():
        return [len(hand + pile) for hand, pile in zip(hands, piles, strict=True)]

    while all(sizes()):
        table = []
        shown = [lay(0), lay(1)]
        while shown[0] == shown[1]:
            left = sizes()
            if min(left) < (4 if run_out in ("LOSES", "DRAW") else 1):
                if fault == "yields the table too":  # That is allowed.
                    piles[left[1] > left[0]].extend(table)
                    yield a + piles[0], b + piles[1]
                if left[0] == left[1] or run_out == "DRAW":
                    return war.Verdict.DRAW
                is_a = (left[0] > left[1]) != (fault == "the short player wins")
                return war.Player.A if is_a else war.Player.B
            most = [min(left)] * 2 if run_out == "SHORTENS" else left
            shown = [[lay(player) for _ in range(min(4, most[player]))][-1] for player in (0, 1)]
        winner = int(shown[1] > shown[0])
        if fault == "loses a card of a long pile" and len(piles[winner]) > 6:
            table.pop()
        (piles if style == "pile" else hands)[winner].extend(table)
        if style == "hand":
            shuffle(hands[winner ^ (fault == "shuffles the loser's hand")])
        if fault == "shuffles too soon" and len(hands[winner]) == 2:
            hands[winner].extend(piles[winner])
            piles[winner].clear()
            shuffle(hands[winner])
        if fault == "shuffles both":
            shuffle(hands[1 - winner])
        if fault in SLIPS:
            hands[winner][:] = SLIPS[fault](hands[winner])
        yield a + piles[0], b + piles[1]
    return war.Player.A if sizes()[0] else war.Player.B


@pytest.mark.parametrize("style", ["pile", "hand", "under"])
@pytest.mark.parametrize("run_out", [each.name for each in war.RunOut])
def test_right_engines_pass(style, run_out):
    right = partial(engine, style=style, run_out=run_out)
    variant(run_out).check_engine(right, games=150, any_order=True)


@pytest.mark.parametrize("style", ["pile", "under"])
@pytest.mark.parametrize("run_out", ["LOSES", "DRAW"])
def test_one_more_state_after_running_out_is_ignored(style, run_out):
    right = partial(engine, style=style, run_out=run_out, fault="yields the table too")
    variant(run_out).check_engine(right, games=150, any_order=True)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("pile", "draws from the bottom"),
        ("pile", "loses a card of a long pile"),
        ("pile", "shuffles too soon"),
        ("hand", "draws from the bottom"),
        ("hand", "shuffles the loser's hand"),
        *(("under", slip) for slip in SLIPS),
    ],
)
def test_shuffling_hides_no_fault(style, fault):
    error = mismatch(variant("LOSES"), partial(engine, style=style, fault=fault), any_order=True)
    assert error.actual not in (None, error.expected)


def test_an_engine_that_shuffles_both_hands_is_blamed_for_the_losers():
    wrong = partial(engine, style="hand", fault="shuffles both")
    error = mismatch(variant("LOSES"), wrong, any_order=True)
    assert min(map(len, error.actual)) > 1


@pytest.mark.parametrize("style", ["pile", "hand"])
def test_another_way_to_run_out_is_a_difference(style):
    shortening = partial(engine, style=style, run_out="SHORTENS")
    error = mismatch(variant("LAST_CARD"), shortening, any_order=True)
    [deal] = variant("LAST_CARD").parse(error.input)
    assert (sorted(map(len, deal)), error.step) == ([2, 3], 1)


@pytest.mark.parametrize("style", ["pile", "hand"])
def test_an_engine_that_shuffles_is_told_of_any_order(style):
    assert "pass any_order=True" in str(mismatch(variant("LOSES"), partial(engine, style=style)))


def test_the_winner_of_a_last_tie_is_checked():
    wrong = partial(engine, style="pile", fault="the short player wins")
    error = mismatch(variant("LOSES"), wrong, any_order=True)
    [deal] = variant("LOSES").parse(error.input)
    assert sorted(map(len, deal)) == [1, 2]
    assert {error.expected, error.actual} == {war.Verdict.A_WINS, war.Verdict.B_WINS}
    assert f"it returned war.Player.{error.actual.name[0]}" in str(error)


@pytest.mark.parametrize("returned", [war.Player.A, war.Verdict.DRAW])
def test_a_result_is_checked_in_a_fixed_order_too(returned):
    def ours(a, b, returned=None):
        game = war.Game(a, b)
        yield from (game.hands for _ in game)
        return returned or game.outcome.winner or war.Verdict.DRAW

    WAR.check_engine(ours, games=100)
    assert f"it returned {returned!r}" in str(mismatch(WAR, partial(ours, returned=returned)))


def test_a_winner_of_hearthstone_is_checked():
    def ours(commands, returned=None):
        game = hearthstone.Game()
        yield from (game.position for _ in game.steps(commands))
        return returned or game.winner

    problem = cardsim.problem("hearthstone")
    problem.check_engine(ours, games=50)
    error = mismatch(problem, partial(ours, returned=hearthstone.Player.FIRST))
    assert (error.input, error.expected) == ("0\n", None)


@pytest.mark.parametrize("returned", ["A", 0, True, hearthstone.Player.FIRST])
def test_a_result_that_cannot_be_checked_gets_one_warning(returned):
    def ours(a, b):
        game = war.Game(a, b)
        yield from (game.hands for _ in game)
        return returned

    with pytest.warns(UserWarning, match="not checked; return a war.Player") as caught:
        WAR.check_engine(ours, games=5)
    assert [each.filename for each in caught] == [__file__]
    assert repr(returned) in str(caught[0].message)


@pytest.mark.filterwarnings("error")
def test_an_engine_need_not_return_anything():
    def ours(commands):
        game = hearthstone.Game()
        yield from (game.position for _ in game.steps(commands))

    cardsim.problem("hearthstone").check_engine(ours, games=5)
