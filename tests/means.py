"""A problem whose answer is a real number, for the tests of comparisons, checkers and packages."""

from dataclasses import replace

import cardsim
from own_games import Sum

TIERS = [cardsim.Subtask("short", 30, {"most": 2}), cardsim.Subtask("all", 70)]
SMALL_AND_LARGE = {"small.in": "1\n1\n", "large.in": "3\n1 1 1\n"}


class Mean(Sum):
    def answer(self, value):
        return f"Mean {sum(value) / len(value):.7f}\n"


def suite_of(**fields):
    suite = cardsim.Suite(Mean(name="mean", **fields))
    return suite.add("1\n4\n", sample=True).add("3\n1 1 2\n")


def having(suite, **fields):
    return replace(suite, problem=replace(suite.problem, **fields))


def score(problem, solution, data):
    [result] = problem.judge(solution, data=data).solutions
    return result.score


def one(_):
    return "Mean 1.0000000"
