"""The exact reading: every byte, range and guarantee of the statements."""

import re

import pytest

import cardsim
from cardsim import FormatError, RuleError

A, B = "AKQJAKQJAKQJAKQJ", "T987T987T987T987"
DEAL = f"{A}\n{B}\n"
SUBTASKS = "append-only", "no-attacks", "no-deaths", "all"


def commands(*lines):
    return "".join(f"{line}\n" for line in (len(lines), *lines))


def aces(count):
    return f"{count}\n" + "AS\n" * count + "1\n2S\n"


# Each of these is solved. With it: the error's class, line and column, and part of its reason.
INVALID = {
    "war": [
        (f"{A} {B}\n", FormatError, 1, 17, "expected a line feed"),
        (DEAL.replace("\n", "\r\n"), FormatError, 1, 17, "a carriage return"),
        (DEAL[:-1], FormatError, 2, 17, "found the end of the input"),
        (DEAL + "\n", FormatError, 3, 1, "a blank line"),
        (DEAL + "\n" + DEAL, FormatError, 3, 1, "a blank line"),
        ("\ufeff" + DEAL, FormatError, 1, 1, "byte order mark"),
        (DEAL.encode("utf-16"), FormatError, 1, 1, "UTF-16"),
        (DEAL.replace("Q", "q"), FormatError, 1, 3, "unknown card 'q'"),
        (DEAL.replace("T", "10"), FormatError, 2, 1, "unknown card '1'"),
        (f"{DEAL}{A}7\n{B[:-1]}\n", RuleError, 3, 1, "A has 17 cards and B has 15"),
        (DEAL.replace("7", "8", 1), RuleError, 1, 1, "8 is dealt 5 times"),
        (DEAL * 1001, RuleError, 2001, 1, "at most 1000 deals"),
    ],
    "cf546c": [
        ("11\n1 1\n10 2 3 4 5 6 7 8 9 10 11\n", RuleError, 1, 1, "must be in 2..10"),
        ("2\n1 01\n1 2\n", FormatError, 2, 3, "no needless sign or zero"),
        ("2\n1 1 1 2\n", FormatError, 2, 4, "expected a line feed"),
    ],
    "drunkard": [
        ("1 3 5 7\n2 4 6 8\n", RuleError, 1, 1, "must have 5 and 5"),
        ("1 3 5 7 9 \n2 4 6 8 0\n", FormatError, 1, 10, "an extra space"),
    ],
    "codingame-war": [
        (aces(1000), RuleError, 1, 1, "at most 999"),
        ("1\nTD\n1\nKC\n", FormatError, 2, 1, 'found "TD"'),
        ("1\nAd\n1\nKC\n", FormatError, 2, 1, 'found "Ad"'),
    ],
    "hearthstone": [
        (commands(*["end"] * 1001), RuleError, 1, 1, "is 1001, but must be in 0..1000"),
        (commands("summon 1 101 1"), RuleError, 2, 1, "attack is 101, but must be in 0..100"),
        (commands("summon 1 1 101"), RuleError, 2, 1, "health is 101, but must be in 1..100"),
        (commands("summon 1 +1 1"), FormatError, 2, 10, "no needless sign or zero"),
        (commands("summon 1 -0 1"), FormatError, 2, 10, "no needless sign or zero"),
        (commands("summon  1 1 1"), FormatError, 2, 8, "an extra space"),
        (commands("summon\t1 1 1"), FormatError, 2, 7, "a tab"),
        (commands(" end"), FormatError, 2, 1, "a space"),
        (commands("End"), FormatError, 2, 1, 'found "End"'),
        (commands("end") + "\x1a", FormatError, 3, 1, "expected the end of the input"),
    ],
}


@pytest.mark.parametrize(
    ("name", "text", "expected", "cause"),
    [
        pytest.param(name, text, tuple(expected), cause, id=f"{name}: {cause}")
        for name, rows in INVALID.items()
        for text, *expected, cause in rows
    ],
)
def test_validate_refuses_what_solve_takes(name, text, expected, cause):
    problem = cardsim.problem(name)
    assert problem.solve(text)
    with pytest.raises(cardsim.InputError, match=re.escape(cause)) as caught:
        problem.validate(text)
    assert (type(caught.value), caught.value.line, caught.value.column) == expected


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("codingame-war", "2\n2D\n4D\n2\n5D\n3D\n", "endless"),
        ("cf546c", "3\n1 1\n2 2 2\n", "dealt again"),
        ("hearthstone", commands("summon 1 -1 1"), "attack is -1"),
        ("hearthstone", commands("summon 1 1 0"), "health is 0"),
        ("hearthstone", commands("summon 2 1 1"), "position 2"),
        ("hearthstone", commands(*["summon 1 1 1"] * 8), "row is full"),
        ("hearthstone", commands("summon 1 0 1", "attack 1 0"), "0 attack"),
        ("hearthstone", commands("summon 1 1 1", "attack 2 0"), "attacker 2"),
        ("hearthstone", commands("summon 1 1 1", "attack 1 1"), "defender 1"),
        ("hearthstone", commands("summon 1 30 1", "attack 1 0", "end"), "game is over"),
    ],
)
def test_every_guarantee_is_checked_by_playing(name, text, cause):
    with pytest.raises(RuleError, match=cause):
        cardsim.problem(name).validate(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("war", DEAL * 1000),
        ("cf546c", "2\n1 2\n1 1\n"),
        ("cf546c", "10\n1 1\n9 2 3 4 5 6 7 8 9 10\n"),
        ("codingame-war", aces(999)),
        ("hearthstone", commands("summon 1 0 1", "summon 1 100 100", *["end"] * 998)),
    ],
    ids=lambda value: value[:12],
)
def test_the_ends_of_the_ranges_are_valid(name, text):
    assert "all" in cardsim.problem(name).validate(text)


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        ([], "append-only"),
        (["summon 1 1 1", "summon 2 1 1", "end", "summon 1 1 1"], "append-only"),
        (["summon 1 1 1", "summon 1 1 1"], "no-attacks"),
        (["summon 1 30 1", "attack 1 0"], "no-deaths"),
        (["summon 1 1 2", "end", "summon 1 1 2", "attack 1 1"], "no-deaths"),
        (["summon 1 1 1", "end", "summon 1 1 2", "attack 1 1"], "all"),
        (["summon 1 1 2", "end", "summon 1 1 1", "attack 1 1"], "all"),
    ],
)
def test_validate_names_the_subtasks_that_fit(lines, first):
    fits = cardsim.problem("hearthstone").validate(commands(*lines))
    assert fits == SUBTASKS[SUBTASKS.index(first) :]


def test_only_the_shielded_problem_protects_a_hero():
    text = commands("summon 1 1 1", "end", "summon 1 1 1", "attack 1 0")
    assert cardsim.problem("csp201609-3").validate(text)
    with pytest.raises(RuleError, match="shielded"):
        cardsim.problem("csp201609-3-shielded").validate(text)
