"""A small suite whose subtasks overlap, for the tests of scoring and of exports."""

import cardsim
from cardsim import Subtask
from own_games import Sum
from support import tree

# Neither of the first two lies within the other.
SUBTASKS = [
    Subtask("few", 20, {"most": 2}),
    Subtask("low", 30, {"highest": 9}),
    Subtask("all", 50),
]
ONE, FEW, LOW, ANY = "1\n1\n", "1\n50\n", "3\n1 2 3\n", "3\n50 60 70\n"
CASES = (
    cardsim.Suite(Sum(name="sum", subtasks=SUBTASKS))
    .add("1\n2\n", sample=True)
    .add(ONE, FEW, LOW, ANY)
    .cases
)
SUM = "input(); print(sum(map(int, input().split())))"


def suite_of(**fields):
    problem = Sum(name="sum", subtasks=SUBTASKS, **fields)
    return cardsim.Suite(problem, CASES)


def files_of(suite, format, folder):
    """The texts of an export by their names, and its notes."""
    notes = suite.write(folder / format, format)
    return {name: data.decode() for name, data in tree(folder / format).items()}, " ".join(notes)
