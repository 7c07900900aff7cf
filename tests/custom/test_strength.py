"""Data for olympiad problems: large inputs, varied answers, compiled references, slow solutions."""

import shutil
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from itertools import accumulate
from statistics import median

import pytest

import cardsim
from cardsim import Subtask
from cardsim._cli import data
from cardsim._contest.custom.calls import Calls
from cardsim._contest.custom.generator import SteeredGenerator
from cardsim._contest.custom.reshaping import reshaped
from cardsim._contest.data.generation import share_out
from cardsim._contest.judge import shrinking
from cardsim._contest.run.counting import meter_of
from cardsim._contest.run.runner import Limits
from cardsim._contest.run.watchdog import charge, spent
from means import Mean
from own_games import Sum
from support import folder, posix, require


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr("cardsim._contest.custom.steering.WORK_A_CASE", 400_000)


class Budget(cardsim.CustomProblem):
    """For each question: how many of the first cards, at most `reach`, can be bought in turn?"""

    max_cards: int = 20_000
    max_price: int = 10**9

    def read(self, scanner):
        count = scanner.integer("n", 1, self.max_cards)
        scanner.end_line()
        prices = [scanner.integer("a price", 1, self.max_price) for _ in range(count)]
        scanner.end_line()
        questions = []
        for _ in range(6):
            questions.append(
                (scanner.integer("reach", 1, count), scanner.integer("cash", 1, 10**6))
            )
            scanner.end_line()
        return prices, questions

    def write(self, value):
        prices, questions = value
        rows = [[len(prices)], prices, *questions]
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def answer(self, value):
        prices, questions = value
        sums = [*accumulate(prices)]
        return "".join(f"{sum(map(cash.__ge__, sums[:reach]))}\n" for reach, cash in questions)

    def generate(self, random, size):
        count = random.randint(1, max(3, round(size * self.max_cards)))
        prices = [random.randint(1, self.max_price) for _ in range(count)]
        return prices, [(random.randint(1, count), random.randint(1, 10**6)) for _ in range(6)]


BUDGET = Budget(name="budget", subtasks=[Subtask("few", 40, {"max_cards": 9}), Subtask("all", 60)])


@pytest.fixture(scope="module")
def budget():
    return BUDGET.suite(cases=13)


@pytest.mark.slow
def test_each_subtask_has_cases_at_its_limits(budget):
    for subtask, most in (("few", 9), ("all", 20_000)):
        counts = [int(case.input.split()[0]) for case in budget if case.subtask == subtask]
        assert counts.count(most) >= 2


@pytest.mark.slow
def test_the_largest_cases_have_varied_answers_and_numbers_of_every_scale(budget):
    plain = BUDGET.write(BUDGET.generate(cardsim.Random(1), 1.0))
    assert set(BUDGET.solve(plain).split()) == {"0"}
    varied = [
        sum(int(c.input.split()[0]) > 10_000 and len(set(c.answer.split())) > 2 for c in suite)
        for suite in (budget, BUDGET.suite(1, cases=13), BUDGET.suite(2, cases=13))
    ]
    assert min(varied) >= 1
    assert median(varied) >= 2
    prices = {price for case in budget for price in BUDGET.parse(case.input)[0]}
    assert {(len(str(price)) + 2) // 3 for price in prices} >= {1, 2, 3}


@pytest.mark.slow
def test_many_cases_have_every_size_between():
    suite = replace(BUDGET, subtasks=[Subtask("all", 1)], max_cards=40_000).suite(cases=15)
    assert sum(1000 < int(case.input.split()[0]) < 25_000 for case in suite) >= 2


class Seats(cardsim.CustomProblem):
    """Seat 1 has a card, and more are dealt. The answer is the highest seat with two, or 0."""

    most: int = 20_000

    def read(self, scanner):
        seats = scanner.integer("seats", 1, 10 * self.most)
        count = scanner.integer("n", 1, self.most)
        scanner.end_line()
        cards = [scanner.integer("a seat", 1, seats) for _ in range(count)]
        scanner.end_line()
        return seats, cards

    def write(self, value):
        seats, cards = value
        return f"{seats} {len(cards)}\n{' '.join(map(str, cards))}\n"

    def answer(self, value):
        shared = [seat for seat, cards in Counter([1, *value[1]]).items() if cards > 1]
        return f"{max(shared, default=0)}\n"

    def generate(self, random, size):
        seats = random.randint(1, max(3, round(size * 10 * self.most)))
        count = random.randint(1, max(3, round(size * self.most)))
        return seats, [random.randint(1, seats) for _ in range(count)]


@pytest.fixture(scope="module")
def seats():
    return Seats(name="seats").suite(1, cases=8)[1:]


@pytest.mark.slow
def test_a_limit_that_adds_nothing_to_the_input_is_reached_with_the_others(seats):
    assert sum(case.input.startswith("200000 20000\n") for case in seats) >= 3


@pytest.mark.slow
def test_the_common_answer_is_there_but_is_not_the_rule(seats):
    assert 1 <= [case.answer for case in seats].count("0\n") <= 3


class Edges(Sum):
    """A row of pairs of different numbers, as the edges of a graph are."""

    most = 40_000
    highest = 10**5

    def generate(self, random, size):
        ends = range(1, max(3, round(size * self.highest)) + 1)
        pairs = max(1, round(size * self.most / 2))
        return [end for _ in range(pairs) for end in random.sample(ends, 2)]


@pytest.mark.slow
def test_the_ends_of_a_sampled_pair_are_steered_apart():
    suite = Edges(name="edges").suite(cases=12)
    rows = [suite.problem.parse(case.input) for case in suite]
    kinds = [sorted([len(set(row[::2])), len(set(row[1::2]))]) for row in rows]
    assert any(hubs <= 3 and others > 1000 for hubs, others in kinds)


class Rare(Seats):
    """Only a few tiny inputs answer -1, and no branch of the code shows which."""

    def answer(self, value):
        seats, cards = value
        return f"{[sum(cards) + 1, -1][(seats, cards) in [(2, [2, 1]), (3, [2]), (2, [2])]]}\n"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_rare_answer_for_no_solution_is_kept(seed):
    suite = Rare(name="rare", samples=["1 1\n1\n"]).suite(seed, cases=8)
    assert "-1\n" in [case.answer for case in suite]


@pytest.mark.parametrize(("evenly", "shares"), [(True, [3, 2, 3]), (False, [4, 2, 2])])
def test_cases_left_over_go_to_the_highest_scores(evenly, shares):
    subtasks = [Subtask("a", 90), Subtask("b", 1), Subtask("c", 9)]
    assert list(map(share_out(subtasks, 8, evenly).count, subtasks)) == shares


def test_the_climb_fills_a_row_with_what_a_solution_is_slow_on():
    def inputs_needed(seed):
        generator = SteeredGenerator(Sum(name="sum", most=40))
        for index in range(1500):
            text = generator.stress_input(seed, index)
            costly = sum(int(word) % 7 == 0 for word in text.split()[1:])
            if costly > 30:
                break
            generator.credit(text, 0, costly)
        return index

    assert median(map(inputs_needed, range(5))) < 600


class Deal(Sum):
    """Ten cards of 40. A solution may misprice any one."""

    most = 10
    highest = 40

    def generate(self, random, size):
        return [random.randint(1, 40) for _ in range(max(1, round(size * 10)))]


@pytest.mark.slow
@pytest.mark.parametrize("cases", [1, 2, 4, 7])
def test_a_few_cases_hold_more_cards_than_plain_calls_do(cases):
    problem = Deal(name="deal", samples=["1\n1\n"])
    suites = [problem.suite(seed, cases=cases + 1) for seed in range(2)]
    held = [{card for case in suite[1:] for card in problem.parse(case.input)} for suite in suites]
    assert min(map(len, held)) >= 40 * (1 - (39 / 40) ** (10 * cases))


class Duel(cardsim.CustomProblem):
    def read(self, scanner):
        cards = [scanner.integer("a card", least, least + 99) for least in (100, 300, 500)]
        scanner.end_line()
        return cards

    def write(self, cards):
        return " ".join(map(str, cards)) + "\n"

    def generate(self, random, size):
        return [random.randint(least, least + 99) for least in (100, 300, 500)]


DUEL = """#include <stdio.h>
int main(void) {
    int a, b, c;
    if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
    if (a + 2 * b == c + 380) c++;
    printf("%d\\n", c);
}
"""


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("name", "compiler"), [("duel.c", "gcc"), ("duel.cpp", "clang++")])
def test_a_rule_in_a_compiled_reference_is_reached(tmp_path, monkeypatch, name, compiler):
    require(shutil.which(compiler), f"needs {compiler}")
    monkeypatch.setenv("CC", compiler)
    monkeypatch.setenv("CXX", compiler)
    suite = Duel(name="duel", solution=folder(tmp_path, {name: DUEL}) / name).suite(cases=12)
    assert any(case.answer.strip() != case.input.split()[2] for case in suite)
    assert suite.notes == ()


@posix
@pytest.mark.slow
def test_a_compiler_that_cannot_count_leaves_a_note(tmp_path, monkeypatch):
    script = '#!/bin/sh\ncase "$*" in *sanitize*) exit 1;; esac\nexec gcc "$@"\n'
    folder(tmp_path, {"duel.c": DUEL, "old-gcc": script})
    (tmp_path / "old-gcc").chmod(0o755)
    monkeypatch.setenv("CC", str(tmp_path / "old-gcc"))
    suite = Duel(name="duel", solution=tmp_path / "duel.c").suite(cases=3)
    assert len(suite) == 3
    assert "could not build" in suite.notes[0]


class Scrambled(Sum):
    """No bias of its draws makes a sorted row."""

    most = 20_000
    highest = 10**9

    def generate(self, random, size):
        first = random.randint(1, 10**6)
        count = max(1, round(size * self.most))
        return [pow(first + n, 65537, 10**9 - 63) + 1 for n in range(count)]


INSERTION = {
    "sort.c": """#include <stdio.h>
int row[20000];
int main(void) {
    int n;
    long long sum = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0, j; i < n && scanf("%d", &row[i]) == 1; sum += row[i++] + (j > i))
        for (j = i; j > 0 && row[j - 1] < row[i]; j--);
    printf("%lld\\n", sum);
}
""",
    "sort.py": """input()
row = list(map(int, input().split()))
for i, number in enumerate(row):
    while i and row[i - 1] < number:
        i -= 1
print(sum(row))
""",
}


@posix
@pytest.mark.slow
@pytest.mark.parametrize("name", INSERTION)
def test_a_listed_slow_solution_gets_its_worst_case(tmp_path, name):
    solutions = {folder(tmp_path, INSERTION) / name: "TLE"}
    suite = Scrambled(name="scrambled", solutions=solutions).suite(cases=3)
    [aimed] = [case for case in suite if case.purpose.endswith(f"the most work for {name}")]
    row = suite.problem.parse(aimed.input)
    assert (len(row), row) == (20_000, sorted(set(row)))


@posix
@pytest.mark.parametrize("name", INSERTION)
def test_counted_work_repeats_and_stops_at_its_limit(tmp_path, name):
    meter = meter_of(folder(tmp_path, INSERTION) / name, Limits(10, 256))
    rising = Sum(name="sum").write(range(1, 101))
    one, other = (meter.count(rising, 10**9) for _ in range(2))
    assert (one, one.output) == (other, "5050\n")
    assert one.blocks > 5 * meter.count(Sum(name="sum").write([1] * 100), 10**9).blocks
    assert 1000 < meter.count(rising, 1000).blocks < 1100


def test_a_change_of_shape_only_reorders_a_list():
    text = BUDGET.write((range(20, 0, -1), [(n, 7) for n in range(1, 7)]))
    texts = set(filter(None, (reshaped(BUDGET, text, seed) for seed in range(30))))
    assert all(sorted(each.split()) == sorted(text.split()) for each in texts)
    assert list(range(1, 21)) in [BUDGET.parse(each)[0] for each in texts]


def test_a_case_is_answered_twice_after_the_search_at_most(tmp_path, monkeypatch):

    answered = []
    drafts, answer = SteeredGenerator.drafts, Calls.answer

    def counting(*arguments):
        found = drafts(*arguments)
        monkeypatch.setattr(Calls, "answer", lambda c, v: answered.append(c.data) or answer(c, v))
        return found

    monkeypatch.setattr(SteeredGenerator, "drafts", counting)
    parser = ArgumentParser()
    data.add_gen_options(parser)
    data.run_gen(Sum(name="sum"), parser.parse_args(["--out", str(tmp_path), "--cases", "5"]))
    # Once for its answer, and once with probes for the gaps.
    assert max(map(answered.count, answered)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_some_real_answers_need_all_their_places(seed):
    suite = Mean(name="mean", most=10).suite(seed)
    assert sum(not case.answer.endswith("0\n") for case in suite) >= 2


def test_shrinking_keeps_to_its_budget_while_the_generator_is_slow(monkeypatch):
    class Heavy(Sum):
        def generate(self, random, size):
            charge(1.0)
            return [100] * 200

    monkeypatch.setattr(shrinking, "BUDGET_SECONDS", 10)
    problem = Heavy(name="heavy")
    before = spent()
    text = problem.write([1] * 60)
    report = problem.stress(
        lambda t: "0" if len(t) > 100 else problem.solve(t), input=text, check=False
    )
    assert not report.failure.shrunk
    assert spent() - before < 20
