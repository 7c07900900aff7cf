"""An input that `validate` accepts has one value: for `solve`, and for an exported program."""

import random
from contextlib import suppress

import pytest

import cardsim
from cardsim._contest.model.subtask import bundled

STAND_IN = {"__name__": __name__}
exec(bundled("cardsim._contest.export", "stand_in.py"), STAND_IN)
WORDS = ["1", "23", "-4", "007", "a", "A", "Ａ", "黑桃Ａ", "过！", "５", "9" * 19]  # noqa: RUF001
UNTIDY_WORDS = ["张\u3000三", "a\xa0b", "\u200b", "x\u2028", "end\x1a"]
SAVED = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
    lambda text: text.replace("\n", " \t\r\r\n").encode(),
    lambda text: text.replace(" ", "\xa0 ").rstrip("\n").encode(),
]


def random_reader(draw, words, is_catching):
    """A `read` method of lines of every shape, and an input for it."""

    def item(scanner, kind):
        if kind == "number if it is one":
            with suppress(ValueError):
                return scanner.integer("n")
            return None
        return scanner.peek(), scanner.word("w") if kind == "word" else scanner.choice("c", words)

    def read(scanner):
        value = []
        for kind, count in shapes:
            if count is None:
                while not scanner.at_line_end():
                    value.append(item(scanner, kind))
            value += [[item(scanner, kind) for _ in range(count or 0)], scanner.at_end()]
            scanner.end_line()
        return value

    kinds = ["word", "choice", *["number if it is one"] * is_catching]
    lines = [draw.choices(words, k=draw.randrange(4)) for _ in range(draw.randint(1, 5))]
    shapes = [(draw.choice(kinds), draw.choice([None, len(line)])) for line in lines]
    return read, "".join(" ".join(line) + "\n" for line in lines)


def problem_with(read):
    methods = {"write": str, "generate": None, "answer": lambda self, value: repr(value)}
    methods["read"] = lambda self, scanner: read(scanner)
    return type("Lines", (cardsim.CustomProblem,), methods)(name="lines")


def test_a_valid_input_has_one_value():
    draw = random.Random(0)
    for _ in range(500):
        read, text = random_reader(draw, WORDS + UNTIDY_WORDS, is_catching=True)
        value, problem = read(cardsim.Scanner(text.encode(), exact=True)), problem_with(read)
        assert problem.validate(text)
        assert problem.parse(text) == read(STAND_IN["Scanner"](text)) == value, text


@pytest.mark.parametrize("save", SAVED)
def test_it_keeps_that_value_however_it_is_saved(save):
    draw = random.Random(1)
    for _ in range(1000):
        read, text = random_reader(draw, WORDS, is_catching=False)
        value = read(cardsim.Scanner(text.encode(), exact=True))
        assert read(cardsim.Scanner(save(f"{text}\n" if len(text) < 2 else text))) == value, text


@pytest.mark.parametrize("text", ["ann\n\n5 6\n\n1\n", "ann\n\n5\n\n1\n", "ann\n\n5 6\n1"])
def test_a_blank_line_that_may_or_may_not_be_an_empty_hand_is_refused(text):
    def read(scanner):
        hand, drawn = [scanner.word("a name")], []
        scanner.end_line()
        while not scanner.at_line_end():
            hand.append(scanner.integer("a card"))
        scanner.end_line()
        while not scanner.at_end():
            drawn.append(scanner.integer("a card"))
            scanner.end_line()
        return hand, drawn

    assert problem_with(read).parse("ann\r\n\r\n5\r\n1") == (["ann"], [5, 1])
    with pytest.raises(cardsim.FormatError, match="an earlier blank line"):
        problem_with(read).parse(text)
