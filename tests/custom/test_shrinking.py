"""Any value shrinks with no code from the setter, and only valid inputs are tried."""

import dataclasses
import random
from collections import Counter
from functools import partial

import pytest

import cardsim
from cardsim._contest.judge.shrinking import shrink
from own_games import Sum


def shrunk(problem, text, fails):
    failing = []

    def attempt(simpler):
        problem.validate(simpler)
        if fails(simpler):
            failing.append(simpler)
            return True
        return False

    assert attempt(text)
    shrink(partial(problem._shrink_, text), attempt)
    return failing[-1]


@dataclasses.dataclass(frozen=True)
class Counted:
    count: int
    numbers: tuple


class Plain:
    def __init__(self, numbers):
        self.numbers = numbers


SHAPES = {
    "list": (list, list),
    "count beside": (lambda n: (len(n), n), lambda v: [v[1][i] for i in range(v[0])]),
    "dataclass": (
        lambda n: Counted(len(n), tuple(n)),
        lambda v: [v.numbers[i] for i in range(v.count)],
    ),
    "dict": (lambda n: {"numbers": n}, lambda v: v["numbers"]),
    "object": (Plain, lambda v: v.numbers),
    "text": (lambda n: " ".join(map(str, n)), lambda v: list(map(int, v.split()))),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_input_that_was_not_generated_shrinks(shape):
    wrap, unwrap = SHAPES[shape]

    class Shaped(Sum):
        def read(self, scanner):
            return wrap(super().read(scanner))

        def write(self, value):
            return super().write(unwrap(value))

        def answer(self, value):
            return super().answer(unwrap(value))

        def generate(self, random, size):
            return wrap([1])

    def fails(text):
        numbers = list(map(int, text.split()[1:]))
        return 77 in numbers and max(numbers[numbers.index(77) :]) >= 90

    text = Sum(name="sum").write([*range(1, 101), *range(1, 101)])
    assert shrunk(Shaped(name="shaped"), text, fails) == "2\n77 90\n"


def test_hands_stay_equal_and_their_cards_stay_1_to_n():
    class Halves(cardsim.CustomProblem):
        def read(self, scanner):
            n = scanner.integer("n", 1)
            hands = [[scanner.integer("a card") for _ in range(n)] for _ in range(2)]
            scanner.end_line()
            return hands

        def write(self, value):
            return " ".join(map(str, [len(value[0]), *value[0], *value[1]])) + "\n"

        def answer(self, value):
            if sorted(value[0] + value[1]) != list(range(1, 2 * len(value[0]) + 1)):
                raise cardsim.RuleError("not 1 to 2n")
            return "ok"

        def generate(self, random, size):
            return [[1], [2]]

    problem, cards = Halves(name="halves"), random.Random(1).sample(range(1, 41), 40)

    def fails(text):
        return sum(a > b for a, b in zip(*problem.parse(text), strict=True)) >= 3

    assert shrunk(problem, problem.write([cards[:20], cards[20:]]), fails).split()[0] == "3"


def test_an_edit_that_hangs_the_answer_is_passed_over():
    class Hanging(Sum):
        def answer(self, value):
            while value == [50]:
                pass
            return super().answer(value)

        def generate(self, random, size):
            return [1]

    assert (
        shrunk(Hanging(name="h"), "3\n7 50 9\n", lambda text: " 50" in text.replace("\n", " "))
        == "2\n50 1\n"
    )


def test_draws_are_fair_and_in_range():
    draws = cardsim.Random(5)
    kinds = {
        "randint": lambda: draws.randint(-3, 2),
        "huge": lambda: draws.randint(0, 6 * 10**30 - 1) // 10**30,
        "randrange": lambda: draws.randrange(10, -8, -3),
        "uniform": lambda: int(draws.uniform(2, 8)),
        "random": lambda: int(6 * draws.random()),
        "choice": lambda: draws.choice("abcdef"),
        "choices": lambda: draws.choices("abcdefg", [2, 2, 2, 0, 2, 2, 2])[0],
        "sample": lambda: tuple(draws.sample(range(3), 2)),
        "shuffle": lambda: draws.shuffle(items := [1, 2, 3]) or tuple(items),
    }
    for name, draw in kinds.items():
        counts = Counter(draw() for _ in range(6000))
        assert len(counts) == 6, name
        assert all(880 < count < 1120 for count in counts.values()), name
    with pytest.raises(TypeError, match="sorted"):
        draws.choice({"a", "b"})


@pytest.mark.slow
@pytest.mark.parametrize("length", [lambda n: n + 1, lambda n: 2 * n, lambda n: n - 1])
def test_lists_whose_lengths_depend_on_each_other(length):
    class Two(Sum):
        def read(self, scanner):
            first = super().read(scanner)
            second = [scanner.integer("b") for _ in range(length(len(first)))]
            scanner.end_line()
            return first, second

        def write(self, value):
            return f"{super().write(value[0])}{' '.join(map(str, value[1]))}\n"

        def answer(self, value):
            return "0\n"

        def generate(self, random, size):
            return [1, 1], [1] * length(2)

    problem = Two(name="two")
    text = problem.write(([1] * 90, [1] * length(90)))
    assert shrunk(problem, text, lambda text: int(text.split()[0]) > 30).startswith("31\n")
