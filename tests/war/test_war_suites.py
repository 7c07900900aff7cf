"""War's generator, and the verdicts that coverage asks for."""

from collections import Counter
from functools import cache

import pytest

import cardsim
from cardsim import Subtask, war
from models import war_outcome
from support import suite_of_seed

ENDLESS = "the game is endless"
SUBTASKS = [
    Subtask("one", 20, {"max_deals": 1, "endless": False}),
    Subtask("short", 20, {"max_rounds": 40, "endless": False}),
    Subtask("finite", 30, {"endless": False}),
    Subtask("all", 30),
]
SHORTENED = war.Rules(face_down=2, run_out=war.RunOut.SHORTENS)
PROBLEMS = {
    "graded": war.Problem(name="graded", deck=war.Deck(4, 3), max_deals=100, subtasks=SUBTASKS),
    "sampled": war.Problem(name="sampled", deck=war.Deck(5, 4), rules=war.HS08WAR, max_deals=200),
    "shortened": war.Problem(name="shortened", deck=war.Deck(3, 4), rules=SHORTENED, max_deals=50),
    "uneven": war.Problem(name="uneven", deck=war.Deck(4, 2), dealing=war.Dealing.ANY_SPLIT),
    **{
        name: cardsim.problem(name)
        for name in ("uva1145", "cf546c", "drunkard", "codingame-war-52")
    },
}

pytestmark = pytest.mark.slow


@cache
def suite(name):
    problem = PROBLEMS[name]
    return suite_of_seed(name, 1) if problem in cardsim.problems() else problem.suite(1)


def outcomes(name, case):
    problem = PROBLEMS[name]
    return [war.play(*deal, problem.rules) for deal in problem.parse(case.input)]


@pytest.mark.parametrize("name", ["graded", "sampled", "shortened", "uneven"])
def test_a_game_is_as_long_as_any_of_two_million_random_deals(name):
    problem = PROBLEMS[name]
    sampled = war.simulate(2_000_000, deck=problem.deck, rules=problem.rules).longest.outcome
    lengths = [o.rounds for case in suite(name) for o in outcomes(name, case) if not o.cycle]
    assert max(lengths) >= sampled.rounds


@pytest.mark.parametrize("name", PROBLEMS)
def test_no_deal_comes_more_than_a_few_times(name):
    deals = Counter(deal for case in suite(name) for deal in PROBLEMS[name].parse(case.input))
    assert len(suite(name)) == 20
    assert max(deals.values()) <= 4


@pytest.mark.parametrize("name", ["graded", "sampled", "shortened", "uneven"])
def test_the_sample_is_short_and_shows_a_tie(name):
    shown = outcomes(name, suite(name)[0])
    assert shown[0].winner
    assert shown[0].deepest_tie
    assert sum(outcome.flips for outcome in shown) <= 50


def test_each_subtask_uses_what_the_narrower_ones_forbid():
    problem = PROBLEMS["graded"]
    for case in suite("graded")[1:]:
        assert problem.validate(case.input)[0] == case.subtask


@pytest.mark.parametrize("name", ["sampled", "uva1145"])
def test_one_case_has_the_most_deals_and_all_are_slow(name):
    slowest = max((outcomes(name, case) for case in suite(name)), key=flips)
    assert len(slowest) == PROBLEMS[name].max_deals
    assert flips(slowest) > 0.7 * len(slowest) * max(outcome.flips for outcome in slowest)


def flips(played):
    return sum(outcome.flips for outcome in played)


def test_a_subtask_reaches_its_limit_on_rounds():
    cases = [case for case in suite("graded") if case.subtask == "short"]
    assert max(o.rounds for case in cases for o in outcomes("graded", case)) == 40


@pytest.mark.parametrize("name", ["uva1145", "cf546c", "drunkard", "shortened"])
def test_every_situation_is_reached(name):
    assert PROBLEMS[name].coverage(suite(name)).missed == ()


def test_house_rules_are_answered_as_the_model_plays():
    problem = PROBLEMS["shortened"]
    assert "A wins a shortened war" in problem.coverage(suite("shortened")).reached
    for case in suite("shortened"):
        played = [war_outcome(*deal, SHORTENED) for deal in problem.parse(case.input)]
        assert case.answer == problem.answer(played)


def test_a_learner_can_keep_to_decks_like_those_of_the_site():
    whole, small = cardsim.problem("codingame-war"), PROBLEMS["codingame-war-52"]
    assert small.suite(1) == suite(small.name)
    for case in suite(small.name):
        assert sum(map(len, small.parse(case.input)[0])) <= 52
        assert whole.solve(case.input) == case.answer
    assert small.name in whole._materials_().when_slow
    assert (cardsim.problem("cf546c").time_limit, whole.memory_limit) == (2, 768)


def asked_for(**fields):
    problem = war.Problem(name="x", **fields)
    return problem.coverage(problem.write([war.deal(deck=problem.deck)]))


def test_an_endless_game_is_missed_even_if_none_is_known():
    assert asked_for(deck=war.Deck(13, 4)).missed[0] == ENDLESS
    assert ENDLESS not in asked_for(deck=war.Deck(13, 4), endless=False).situations


@pytest.mark.parametrize(
    ("ranks", "suits", "rules"),
    [
        *((ranks, 1, war.UVA1145) for ranks in range(2, 9)),
        (3, 3, war.UVA1145),
        (4, 3, war.UVA1145),
        (4, 3, war.HS08WAR),
        (3, 3, war.CODINGAME),
        (4, 2, SHORTENED),
        (2, 5, war.SORTED),
    ],
)
def test_a_small_deck_is_asked_for_just_the_verdicts_that_it_has(ranks, suits, rules):
    deck = war.Deck(ranks, suits, lowest=2)
    counts, asked = war.census(deck, rules).counts, asked_for(deck=deck, rules=rules).situations
    assert (ENDLESS in asked) == bool(counts[war.Verdict.ENDLESS])
    assert any("draw" in name for name in asked) == bool(counts[war.Verdict.DRAW])


def test_drunkard_is_never_endless_and_its_longest_game_is_known():
    problem = PROBLEMS["drunkard"]
    summary = war.census(problem.deck, problem.rules)
    assert (summary.counts[war.Verdict.ENDLESS], summary.longest.outcome.rounds) == (0, 417)
    assert ENDLESS not in problem.coverage(problem.samples[0]).situations


def test_hands_too_small_for_a_cycle_are_not_asked_for_one():
    def situations(max_hand):
        problem = war.Problem(name="x", dealing=war.Dealing.ANY_CARDS, max_hand=max_hand)
        return problem.coverage("7 8").situations

    assert (ENDLESS in situations(1), ENDLESS in situations(3)) == (False, True)
