"""The search steers a naive generator, and the probes say what the data leaves out."""

import math
import runpy
from importlib import import_module
from itertools import pairwise

import pytest

import cardsim
import wrong
from cardsim._contest.custom.probes import Probed
from own_games import Sum
from support import ROOT, cardsim_command, imported

NAIVE = ["hearthstone", "commands", "long_game", "deals", "summed"]


@pytest.fixture(autouse=True)
def brief(request, monkeypatch):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("cardsim._contest.custom.steering.WORK_A_CASE", 100_000)


def naive(name):
    return import_module(f"naive.{name}").problem


def mistakes(name):
    if name == "hearthstone":
        return wrong.WRONG["csp201609-3"]
    return import_module(f"naive.{name}_wrong").WRONG


class Lock(Sum):
    """Chance opens it once in 10^6 inputs."""

    def answer(self, value):
        if len(value) > 2 and value[0] == 77:  # noqa: SIM102
            if value[1] == 100:  # noqa: SIM102
                if value[2] == 1:
                    return "open\n"
        return "shut\n"


@pytest.mark.slow
@pytest.mark.parametrize("name", NAIVE)
def test_a_suite_catches_far_more_than_plain_calls(name):
    problem, random = naive(name), cardsim.Random(1)
    suite = problem.suite(1)
    texts = {problem.write(problem.generate(random, 1.0)) for _ in range(20)}
    plain = [
        cardsim.Case("", text, problem.solve(text), None, "") for text in sorted(texts, key=len)
    ]
    ours, theirs = (
        sum(wrong.passes(m, s) for m in mistakes(name).values()) for s in (suite, plain)
    )
    assert ours <= 0.15 * len(mistakes(name))
    assert ours <= math.ceil(theirs / 2) < theirs
    if name == "hearthstone":
        assert any(case.input.startswith("1000\n") for case in suite)
        assert all(case.answer == wrong.RIGHT["csp201609-3"](case.input) for case in suite)


@pytest.mark.parametrize("name", NAIVE[1:])
def test_the_wrong_solutions_are_wrong_and_the_right_one_is_right(name):
    problem, module = naive(name), import_module(f"naive.{name}_wrong")
    for mistake, text in module.WITNESSES.items():
        assert problem.validate(text)
        witness = [cardsim.Case("", text, problem.solve(text), None, "")]
        assert wrong.passes(module.right, witness)
        assert not wrong.passes(module.WRONG[mistake], witness), mistake


@pytest.mark.parametrize("name", NAIVE)
def test_probes_change_no_answer(name):
    problem, random = naive(name), cardsim.Random(2)
    texts = [problem.write(problem.generate(random, size / 20)) for size in range(8)]
    answers, code = list(map(problem.solve, texts)), type(problem).answer.__code__
    with Probed(problem).within():
        assert type(problem).answer.__code__ is not code
        assert list(map(problem.solve, texts)) == answers
    assert type(problem).answer.__code__ is code


@pytest.mark.slow
def test_it_climbs_to_a_branch_that_chance_misses():
    suite = Lock(name="lock").suite()
    assert "open\n" in [case.answer for case in suite]
    assert any("test_steering.py holds" in case.purpose for case in suite)


@pytest.mark.parametrize("cases", range(4, 9))
def test_a_few_cases_are_not_all_extremes(cases):
    suite = Sum(name="sum").suite(cases=cases)
    assert any(case.purpose.endswith("a plain call of generate") for case in suite)


def test_what_the_data_leaves_out_is_named():
    gaps = Lock(name="lock").coverage(["3\n77 5 1\n", "1\n100\n"]).gaps
    line = Lock.answer.__code__.co_firstlineno + 2
    assert gaps == (
        "no case has n at its limit of 200; the nearest is 3",
        f"no case makes `value[1] == 100` true on line {line} of test_steering.py",
    )
    assert "situations" not in str(Lock(name="lock").coverage("1\n1\n"))


def test_a_branch_on_a_subtasks_field_is_no_gap_once_a_case_takes_it():
    class Flagged(Sum):
        is_small: bool = False

        def read(self, scanner):
            count = scanner.integer("n", 1, 1)
            scanner.end_line()
            number = scanner.integer("a number", 1, 5 if self.is_small else 9)
            scanner.end_line()
            return [number] * count

    subtasks = [cardsim.Subtask("small", 1, {"is_small": True}), cardsim.Subtask("all", 1)]
    inputs = ["1\n1", "1\n9"]
    assert Flagged(name="a", subtasks=subtasks).coverage(inputs).gaps == ()
    gaps = Flagged(name="a", subtasks=subtasks).coverage(inputs[1:]).gaps
    assert "`self.is_small` true" in gaps[-1]


def test_an_input_that_a_subtasks_answer_refuses_closes_no_gap():
    class Capped(Sum):
        cap: int = 1000

        def answer(self, value):
            total = 0 if self.cap < 100 else 1
            if sum(value) > self.cap:
                raise cardsim.RuleError("too much")
            return f"{total}\n"

    subtasks = [cardsim.Subtask("small", 1, {"cap": 5}), cardsim.Subtask("all", 1)]
    gaps = Capped(name="a", subtasks=subtasks).coverage(["1\n9\n"]).gaps
    assert any("`self.cap < 100` true" in gap for gap in gaps)


def test_a_limit_on_a_sum_is_reached_or_named():
    class Total(Sum):
        def read(self, scanner):
            numbers = super().read(scanner)
            if sum(numbers) > 20_000:
                raise cardsim.RuleError("the sum is too large")
            return numbers

    problem = Total(name="total")
    assert "`sum(numbers) > 20000`" in problem.coverage("1\n1\n").gaps[-1]
    assert "19999 away" in problem.coverage("1\n1\n").gaps[-1]
    assert not problem.coverage(problem.suite(cases=8)).gaps


def test_a_generator_may_try_again_and_an_input_may_take_forever():
    class Distinct(Sum):
        def generate(self, random, size):
            numbers = []
            while len(numbers) < 2 + 20 * size:
                if (number := random.randint(1, 100)) not in numbers:
                    numbers.append(number)
            return numbers

        def answer(self, value):
            while value[:3] == [1, 2, 3]:
                pass
            return f"{max(value)}\n"

    assert len(Distinct(name="distinct").suite(cases=8)) == 8


def test_a_valid_input_on_which_the_answer_fails_is_reported():
    class Fragile(Sum):
        def answer(self, value):
            return f"{1 // (len(value) < 10 or len(set(value)) - 1)}\n"

    with pytest.raises(cardsim.ProblemError, match="answer raised ZeroDivisionError"):
        Fragile(name="fragile").suite()


def test_without_source_it_steers_by_sizes_and_answers():
    names = {"Sum": Sum}
    exec("class Bare(Sum):\n def answer(self, value): return f'{sum(value)}\\n'", names)
    answers = [int(case.answer) for case in names["Bare"](name="bare").suite(cases=8)]
    assert (min(answers), max(answers)) == (1, 20_000)


class Decks(cardsim.CustomProblem):
    """The decks of a file share a limit, and chance makes many short ones."""

    def read(self, scanner):
        count = scanner.integer("decks", 1, 300)
        scanner.end_line()
        decks = []
        for _ in range(count):
            decks.append(
                [scanner.integer("a card", 1, 9) for _ in range(scanner.integer("n", 1, 600))]
            )
            scanner.end_line()
        return decks

    def write(self, decks):
        return f"{len(decks)}\n" + "".join(" ".join(map(str, [len(d), *d])) + "\n" for d in decks)

    def answer(self, decks):
        return "".join(f"{max(deck)}\n" for deck in decks)

    def generate(self, random, size):
        total = random.randint(1, 1 + round(599 * size))
        count = random.randint(1, min(total, 300))
        ends = [0, *sorted(random.sample(range(1, total), count - 1)), total]
        return [[random.randint(1, 9) for _ in range(a, b)] for a, b in pairwise(ends)]


@pytest.mark.parametrize("seed", range(3))
def test_a_shared_limit_is_reached_by_many_deals_and_by_one(seed):
    values = [
        Decks(name="decks").parse(case.input) for case in Decks(name="decks").suite(seed, cases=9)
    ]
    assert max(map(len, values)) >= 250
    assert max(len(deck) for decks in values for deck in decks) >= 450


def test_subtasks_get_their_own_cases():
    subtasks = [cardsim.Subtask("few", 30, {"most": 3}), cardsim.Subtask("all", 70)]
    problem = Sum(name="sum", subtasks=subtasks)
    suite = problem.suite(cases=9)
    assert len({case.input for case in suite}) == 9
    assert all(problem.validate(case.input)[0] == case.subtask for case in suite[1:])


HELPED = """
import cardsim, rules
from own_games import Sum

class Helped(Sum):
    def answer(self, value):
        return f"{rules.kinds(tuple(value[:6]))}\\n"

problem = Helped(name="helped")
"""
RULES = """
from functools import cache

@cache
def kinds(cards):
    for name in {"odd", "even", "none"}:
        if name == "odd" and all(card % 2 for card in cards):
            return len(cards)
    return sum(1 for card in cards if card > 50) if len(cards) > 1000 else 0
"""


@pytest.mark.slow
def test_the_bytes_depend_on_the_file_and_the_seed_alone(tmp_path, monkeypatch):
    (tmp_path / "helped.py").write_text(HELPED)
    (tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    with imported(tmp_path / "helped.py") as module:
        problem = module.problem
        suite = problem.suite(5, cases=4)
        assert problem.suite(5, cases=4) == suite
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    words = "gen", "helped.py", "--seed", 5, "--cases", 4, "--out", "data"
    status, _, notes = cardsim_command(*words, cwd=tmp_path)
    assert (status, "`len(cards) > 1000` true on line 9 of rules.py" in notes) == (0, True)
    assert cardsim.Suite.load(problem, tmp_path / "data").cases == suite.cases


def test_stress_uses_the_search_and_repeats():
    def shut(text):
        _, *numbers = text.split()
        return "wrong" if numbers[:8] == ["100"] * 8 else f"{sum(map(int, numbers))}"

    problem = Sum(name="sum")
    one, other = (problem.stress(shut, seed=1, cases=3000, check=False) for _ in range(2))
    assert one.failure.input == "8\n" + " ".join(["100"] * 8) + "\n"
    assert one.cases == other.cases


@pytest.mark.slow
def test_harden_climbs_on_time_and_takes_the_listed_solutions(tmp_path):
    # Its time grows with the multiples of 7, which nothing in the answer tells.
    (tmp_path / "slow.py").write_text(
        "import time\ninput(); numbers = list(map(int, input().split()))\n"
        "while time.process_time() < sum(n % 7 == 0 for n in numbers) / 125: pass\n"
        "print(sum(numbers))"
    )
    (tmp_path / "fine.py").write_text("input(); print(sum(map(int, input().split())))")
    solutions = {tmp_path / "slow.py": "TLE", tmp_path / "fine.py": "WA"}
    problem = Sum(name="sum", solutions=solutions, most=40, time_limit=0.2)
    weak = cardsim.Suite(problem).add("1\n1\n")
    assert weak.harden(tmp_path / "slow.py", cases=1500).score == (0, 1)
    result = weak.harden(cases=2)
    assert "listed as wrong and still pass" in str(result)
    assert "harmless" not in str(result)


ODD = """
import enum, cardsim
from own_games import Sum

Suit = enum.Enum("Suit", "CLUBS HEARTS SPADES")

def filter(cards, wanted):
    return len(set(cards) & wanted)

def plain(function):
    return lambda *arguments: function(*arguments)

@plain
def decorated(value):
    return 1 if value[0] > 500 else 0

class Engine:
    def score(self, value):
        match value[0]:
            case 999:
                return 1
        return 0

ENGINE = Engine()

class Odd(Sum):
    def answer(self, value):
        chain, suits = [1, 5], set(Suit)
        chain[chain[0] - 1] += 100
        assert all(suit.value == n for suit, n in zip(suits, [s.value for s in suits]))
        worth = sum(suit.value * value[0] for suit in suits if suit.value < value[-1])
        return f"{worth + filter(value, {7, 'a'}) + decorated(value) + ENGINE.score(value)}\\n"

problem = Odd(name="odd")
"""


@pytest.mark.slow
def test_probes_find_any_helper_and_change_no_odd_code(tmp_path, monkeypatch):
    (tmp_path / "odd.py").write_text(ODD)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    suites = set()
    for salt in "123":
        monkeypatch.setenv("PYTHONHASHSEED", salt)
        status, _, notes = cardsim_command(
            "gen", "odd.py", "--cases", 3, "--out", salt, cwd=tmp_path
        )
        assert (status, "`value[0] > 500` true" in notes, "`case 999`" in notes) == (0, True, True)
        suites.add(tuple(path.read_text() for path in sorted((tmp_path / salt).iterdir())))
    assert len(suites) == 1


def test_the_code_that_was_loaded_counts_and_not_the_file(tmp_path):
    code = "from own_games import Sum\nclass Mine(Sum):\n    def answer(self, value):\n"
    (tmp_path / "mine.py").write_text(f"{code}        return str(value[0] + 1)\n")
    problem = runpy.run_path(str(tmp_path / "mine.py"))["Mine"](name="mine")
    (tmp_path / "mine.py").write_text(f"{code}        return str(value[0] % 1)\n")
    with Probed(problem).within():
        assert problem.solve("1\n5\n") == "6\n"
    assert "changed after it was loaded" in problem.coverage("1\n5\n").gaps[0]
