"""The forgiving reading: the forms that it takes, and how it refuses the rest."""

import itertools
import re

import pytest

import cardsim
from cardsim import FormatError, LimitError, RuleError, hearthstone, war
from fuzz import fuzz

CSP = "5\nsummon 1 3 6\nend\nsummon 1 10 4\nattack 1 1\nattack 1 0\n", "0\n20\n0\n30\n1 1\n"
CLEAN = {
    "uva1145": ("AKQJAKQJAKQJAKQJ\nT987T987T987T987\n" * 2, "A wins\nA wins\n"),
    "csp201609-3": CSP,
    "csp201609-3-shielded": CSP,
    "cf546c": ("3\n2 1 3\n1 2\n", "-1\n"),
    "drunkard": ("5 6 7 8 9\n0 1 2 3 4\n", "first 5\n"),
    "codingame-war": ("1\n10H\n2\nJD\n2C\n", "2 1\n"),
}
FULL_WIDTH = {digit: digit + 0xFEE0 for digit in range(ord("0"), ord("9") + 1)}
FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "doubled CR": lambda text: text.replace("\n", "\r\r\n"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "BOM in a str": lambda text: "\ufeff" + text,
    "BOM on each line": lambda text: "\ufeff\ufeff" + text.replace("\n", "\n\ufeff"),
    "PowerShell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16 and Ctrl-Z": lambda text: text.encode("utf-16") + b"\x1a",
    "other case": str.swapcase,
    "tabs": lambda text: text.replace(" ", "\t").replace("\n", "\t\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "indented": lambda text: " " + text.replace("\n", "\n  "),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n"),
    "ideographic spaces": lambda text: "\u3000" + text.replace(" ", "\u3000"),
    "zero-width spaces": lambda text: text.replace("\n", "\u200b\n"),
    "full-width digits": lambda text: text.translate(FULL_WIDTH),
    "no final newline": str.rstrip,
    "Ctrl-Z": lambda text: text + "\x1a",
    "Ctrl-Z on the last line": lambda text: text.rstrip() + "\x1a\x1a\r\n",
}


@pytest.mark.parametrize("name", CLEAN)
def test_the_clean_input_is_valid_as_text_bytes_or_a_file(name, tmp_path):
    problem, (text, answer), path = cardsim.problem(name), CLEAN[name], tmp_path / "1.in"
    path.write_bytes(text.encode())
    for source in (text, text.encode(), path):
        assert problem.solve(source) == answer
        assert "all" in problem.validate(source)


@pytest.mark.parametrize("form", FORMS)
def test_solve_forgives_a_form_that_validate_refuses(form):
    for name, (text, answer) in CLEAN.items():
        problem, saved = cardsim.problem(name), FORMS[form](text)
        assert problem.solve(saved) == answer, name
        assert problem.parse(saved) == problem.parse(text), name
        if saved != text:
            with pytest.raises(FormatError):
                problem.validate(saved)


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("war", "10 9\n1010 T10\nj107 jt8", "A wins\ndraw game\nB wins\n"),
        ("war", "AAAAAAAAA\n7\n", "A wins\n"),
        ("war", "A" * 100_000 + " K", "A wins\n"),
        ("codingame-war", "1 TD 1 9c", "1 1\n"),
        ("codingame-war", "1000\n" + "AS\n" * 1000 + "1\n2S\n", "1 1\n"),
        ("cf546c", "11\n10 2 3 4 5 6 7 8 9 10 11\n1 1\n", "1 1\n"),
        ("cf546c", "3 2 1 3 1 2", "-1\n"),
        ("hearthstone", "5000\n" + "end\n" * 5000, "0\n30\n0\n30\n0\n"),
        ("hearthstone", "2 summon +1 0500 999 attack 1 0", "1\n30\n1 999\n-470\n0\n"),
    ],
    ids=lambda value: value[:20],
)
def test_what_still_makes_sense_is_solved(name, text, answer):
    assert cardsim.problem(name).solve(text) == answer


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("title", ["Sample Input", "Data", "# 1", "1st test", "\u6837\u4f8b"])
def test_a_title_is_named_as_the_cause(name, title):
    with pytest.raises(cardsim.InputError, match="title") as caught:
        cardsim.problem(name).solve(f"\n{title}\n{CLEAN[name][0]}")
    assert caught.value.line == 2


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff", "\x1a"])
def test_an_empty_input_is_refused(name, text):
    with pytest.raises(FormatError, match="empty"):
        cardsim.problem(name).solve(text)


# The input; the error's class, line, column and text; and part of its reason.
REFUSALS = {
    "war": [
        ("AK\nQX", FormatError, 2, 2, "X", "unknown card 'X'; the cards are 7 8 9 T J Q K A"),
        ("AK\r\rQ2", FormatError, 3, 2, "2", "unknown card '2'"),
        ("AK\r\n\u3000\uff17Q1", FormatError, 2, 4, "1", "unknown card '1'"),
        ("AK\nQ\u200bJ", FormatError, 2, 2, "\u200b", "unknown card"),
        ("AK\n\x1a\nQJ", FormatError, 2, 1, "\x1a", "unknown card"),
        ("AK QJ\n T9\n", FormatError, 2, 2, "T9", "no partner"),
        ("A K Q\nQ J 7", FormatError, 1, 1, "A K Q", "spaces between"),
        ("8\n" + "AK QJ\n" * 8, FormatError, 9, 4, "QJ", "if the first line is a count"),
        (b"AK\nQJ\xa0", FormatError, 2, 3, "", "byte 0xa0 is not UTF-8"),
        ("AK\nQ\ud800", FormatError, 2, 2, "", "not UTF-8"),
        ("AK\nQJ".encode("utf-16")[:-1], FormatError, 2, 2, "", "not valid UTF-16"),
        ("AK\nQJ".encode("utf-32"), FormatError, 1, 1, "", "UTF-32"),
        ("7 8\n" + "A" * 100_001 + " K", LimitError, 2, 1, "A" * 60 + "...", "limit is 100000"),
    ],
    "cf546c": [
        ("4\n3 1 3\n2 4 2", FormatError, 2, 6, "\n", "expected card 3 of A"),
        ("4\n1 1 3\n2 4 2", FormatError, 2, 5, "3", "A's line says 1 card, but has more"),
        ("4\n2 1 3\n1 4 2", FormatError, 3, 5, "2", "B's line says 1 card, but has more"),
        ("4\n2 1 3\n", FormatError, 3, 1, "", "expected the size of B's hand"),
        ("2\n1 1\n1 2\n2\n", FormatError, 4, 1, "2", "expected the end of the input"),
        ("4\n2 1 3\n2 4 3", RuleError, 3, 5, "3", "card 3 is dealt again"),
        ("4\n2 1 3\n2 4 5", RuleError, 3, 5, "5", "card 2 of B is 5, but must be in 1..4"),
        ("3\n1 1\n1 2", RuleError, 1, 1, "3 1 1 1 2", "hold 2 cards, but the first line says 3"),
        ("2\n0\n2 1 2", RuleError, 2, 1, "0", "is 0, but must be at least 1"),
        ("256\n", LimitError, 1, 1, "256", "the limit is 255"),
        ("2\n4000000000 1", LimitError, 2, 1, "4000000000", "the limit is 100000"),
    ],
    "drunkard": [
        ("1 3 5 7 9 2 4 6 8 0\n", FormatError, 1, 1, "1 3 5 7 9 2 4 6 8 0", "no partner"),
        ("1 3 5 7\n9 2 4 6 8 0", RuleError, 1, 1, "1 3 5 7 9 2 4 6 8 0", "A has 4 cards"),
        ("1 3 5 7 9\n2 4 6 8 10", RuleError, 2, 9, "10", "must be in 0..9"),
        ("1 3 5 7 9\n2 4 6 8 1", RuleError, 2, 9, "1", "dealt again"),
        ("1 3 5 7 9\n2 4 6,8 0", FormatError, 2, 5, "6,8", "a whole number"),
    ],
    "codingame-war": [
        ("1\nAX\n1\nKC", FormatError, 2, 1, "AX", "a suit (D, H, C, S)"),
        ("2\nAD\n1\nKC", FormatError, 3, 1, "1", "expected card 2 of A's 2"),
        ("1\nAD\nKD\n1\nKC", FormatError, 3, 1, "KD", "expected the size of B's hand"),
        ("1\nAD\n2\nKC\n", FormatError, 5, 1, "", "found the end of the input"),
        ("2\n2D\n4D\n2\n5D\n3D", RuleError, 1, 1, "2 2D 4D 2 5D 3D", "endless"),
    ],
    "hearthstone": [
        ("2\nend\n", FormatError, 3, 1, "", "says 2 commands, but the input has only 1"),
        ("1\nend\nend\n", FormatError, 3, 1, "end", "after the 1 command that the first line"),
        ("end\n", FormatError, 1, 1, "end", "expected the number of commands"),
        ("1\nsumon 1 2 3", FormatError, 2, 1, "sumon", "summon, attack, end"),
        ("2\nsummon 1 2\n3 end", FormatError, 2, 11, "\n", "expected the health"),
        ("1\nsummon 1 2.5 3", FormatError, 2, 10, "2.5", "the attack, a whole number"),
        ("2\nend\n  attack 3 0", RuleError, 3, 3, "attack 3 0", "second player has 0 minions"),
        ("3\nsummon 1 30 1\nattack 1 0\nend", RuleError, 4, 1, "end", "only lenient play"),
        ("-1\n", RuleError, 1, 1, "-1", "must be at least 0"),
        ("20000000\n", FormatError, 2, 1, "", "has only 0"),
        ("20000001\n", LimitError, 1, 1, "20000001", "the limit is 20000000"),
        ("1\nattack 1 " + "9" * 30, LimitError, 2, 10, "9" * 30, "within 64 bits"),
    ],
    "csp201609-3-shielded": [
        ("4\nsummon 1 1 1\nend\nsummon 1 1 1\nattack 1 0", RuleError, 5, 1, "attack 1 0", "shield"),
    ],
}


@pytest.mark.parametrize(
    ("name", "text", "expected", "cause"),
    [
        pytest.param(name, text, tuple(expected), cause, id=f"{name}: {cause}")
        for name, rows in REFUSALS.items()
        for text, *expected, cause in rows
    ],
)
def test_a_refusal_has_its_place_and_cause(name, text, expected, cause):
    with pytest.raises(cardsim.InputError, match=re.escape(cause)) as caught:
        cardsim.problem(name).solve(text)
    error = caught.value
    assert (type(error), error.line, error.column, error.text) == expected
    assert str(error).startswith(f"line {error.line}, column {error.column}: {error.reason}")
    assert "title" not in error.reason or error.line == 1


def test_a_deal_with_a_vast_cycle_is_undecided_until_a_cutoff_settles_it():
    text = "AKKQJAKQJAKQJAKQJ AJJ7Q8QQK8KKT8TT"  # Its period is 36,140,130 rounds.
    with pytest.raises(cardsim.UndecidedError):
        cardsim.problem("war").solve(text, budget=10**5)
    assert cardsim.problem("war").solve(text, budget=10**5, cutoff=4096) == "play forever\n"


def test_a_file_name_given_as_text_is_named_as_the_cause(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_bytes(b"A K\n")
    with pytest.raises(FormatError, match=r"pass Path\("):
        cardsim.problem("war").solve(str(path))


def test_a_file_beyond_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "sparse.in"
    with path.open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(LimitError, match="1 GiB") as caught:
        cardsim.problem("war").solve(path)
    assert caught.value.file == str(path)


def test_an_error_far_into_the_input_has_its_own_line():
    text = "A K\n" * 70_000 + "JJ7TQ7A9QJ9KA88A KAKQ79TKJ7T98QT8\nA K\n"
    with pytest.raises(cardsim.UndecidedError) as caught:
        cardsim.problem("war").solve(text, budget=1000)
    assert caught.value.line == 70_001


@pytest.mark.parametrize("name", CLEAN)
def test_what_is_written_is_read_back_and_valid(name):
    problem = cardsim.problem(name)
    for seed in range(30):
        if isinstance(problem, war.Problem):
            deals = range(min(3, problem.max_deals))
            game = [war.deal(index, seed=seed, deck=problem.deck) for index in deals]
            if not problem.endless and war.play(*game[0], problem.rules).cycle:
                continue
        else:
            game = hearthstone.generate(seed * 7, seed=seed, rules=problem.rules)
        text = problem.write(game)
        assert problem.parse(text) == game
        assert "all" in problem.validate(text)


@pytest.mark.parametrize("name", CLEAN)
def test_any_bytes_are_refused_or_solved_and_whatever_validates_solves(name):
    assert set(itertools.islice(fuzz(name, seed=0), 2000)) == {False, True}
