"""Suites: what they hold, what they reach, and what they catch."""

from collections import Counter

import pytest

import cardsim
import wrong
from cardsim import war
from support import cardsim_command, suite_of_seed

NAMES = [problem.name for problem in cardsim.problems()]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2**64 - 1])
@pytest.mark.parametrize("name", NAMES)
def test_a_suite_is_valid_distinct_and_reaches_every_situation(name, seed):
    problem, cases = cardsim.problem(name), suite_of_seed(name, seed)
    assert len({case.input for case in cases}) == len(cases) == 20
    assert [case.is_sample for case in cases] == [True] + [False] * 19
    for case in cases[1:]:
        assert case.subtask == problem.validate(case.input)[0]  # It fits no narrower one.
        assert case.answer.split() == wrong.RIGHT[name](case.input).split()
    for subtask in problem.subtasks:
        sizes = [len(case.input) for case in cases if case.subtask == subtask.name]
        assert sizes == sorted(sizes)
    assert problem.coverage(cases).missed == ()


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", wrong.WRONG)
@pytest.mark.slow
def test_a_suite_catches_every_wrong_solution(name, seed):
    suite = suite_of_seed(name, seed)
    assert [key for key, each in wrong.WRONG[name].items() if wrong.passes(each, suite)] == []


@pytest.mark.slow
def test_subtasks_get_cases_in_proportion_to_their_scores():
    counts = Counter(case.subtask for case in cardsim.problem("hearthstone").suite(0, cases=11))
    assert counts == {None: 1, "append-only": 2, "no-attacks": 2, "no-deaths": 2, "all": 4}


@pytest.mark.slow
@pytest.mark.parametrize("cases", [1, 2, 5, 60])
@pytest.mark.parametrize("name", ["hearthstone", "war", "drunkard"])
def test_a_suite_has_as_many_cases_as_asked(name, cases):
    assert len(cardsim.problem(name).suite(0, cases=cases)) == cases


def test_nearby_seeds_share_no_large_case():
    first, second = (
        {case.input for case in suite_of_seed("csp201609-3", seed)[4:]} for seed in (0, 1)
    )
    assert not first & second


def test_a_setter_adds_cases_or_starts_afresh():
    problem = cardsim.problem("hearthstone")
    mine = "2\nsummon 1 9 9\nattack 1 0\n"
    longer = suite_of_seed("csp201609-3", 0).add(mine, purpose="one blow")
    [added] = (case for case in longer if case.input == mine)
    assert (added.name, added.subtask, added.answer) == ("14", "no-deaths", "0\n30\n1 9\n21\n0\n")
    assert [case.name for case in longer] == [f"{number:02}" for number in range(1, 22)]
    assert cardsim.Suite(problem).add(mine, subtask="all")[0].subtask == "all"
    with pytest.raises(cardsim.InputError, match="already"):
        longer.add(mine)
    with pytest.raises(cardsim.RuleError, match="does not fit subtask 'no-attacks'"):
        cardsim.Suite(problem).add(mine, subtask="no-attacks")
    with pytest.raises(cardsim.FormatError):
        longer.add(mine.upper())


def test_coverage_counts_only_what_shows_in_the_answer():
    def reached(*commands):
        text = "\n".join([str(len(commands)), *commands])
        return cardsim.problem("hearthstone").coverage(text).reached

    fight = ["summon 1 2 9", "end", "summon 1 3 9", "attack 1 1"]
    situation = "the second player attacks with minion 1, and both live"
    assert situation in reached(*fight)
    assert situation not in reached(*fight, "summon 1 99 9", "attack 1 1")


def test_random_deals_miss_what_is_rare():
    problem = cardsim.problem("war")
    missed = problem.coverage(problem.write([war.deal(index) for index in range(1000)])).missed
    assert {
        "the game is endless",
        "both run out in a tie",
        "A wins after more than 2000 rounds",
    } <= set(missed)
    assert "A takes every card, and in the next deal B takes every card" not in missed


def test_gen_and_coverage_on_the_command_line(tmp_path):
    out = tmp_path / "data"
    assert cardsim_command("gen", "cf546c", "--out", out, "--seed", 1)[0] == 0
    assert [path.read_text() for path in sorted(out.glob("*.in"))] == [
        c.input for c in suite_of_seed("cf546c", 1)
    ]
    status, _, errors = cardsim_command("gen", "cf546c", "--out", out)
    assert (status, "--force" in errors) == (1, True)
    assert "missed" not in cardsim_command("coverage", "cf546c", out)[1]
    assert "the game is endless" in cardsim_command("coverage", "cf546c", out / "01.in")[1]
