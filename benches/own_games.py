"""The share of wrong solutions that a suite catches, for the problems in tests/naive.

python benches/own_games.py [SEEDS] [PROBLEM...]

A suite is compared with as many plain calls of `generate` at full size.
"""

from __future__ import annotations

import sys
import time
from importlib import import_module
from pathlib import Path

from catch_rate import print_shares, uncaught

import cardsim

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import wrong

PROBLEMS = ("hearthstone", "commands", "long_game", "deals", "summed")
# The search was tuned on the seeds below this.
FIRST_SEED = 300


def plain_inputs(problem: cardsim.CustomProblem, seed: int, count: int) -> list[str]:
    random = cardsim.Random(seed)
    return [problem.write(problem.generate(random, 1.0)) for _ in range(count)]


def main() -> None:
    seeds = int(sys.argv[1]) if sys.argv[1:] else 3
    for name in sys.argv[2:] or PROBLEMS:
        problem = import_module(f"naive.{name}").problem
        if name == "hearthstone":
            mistakes = wrong.WRONG["csp201609-3"]
        else:
            mistakes = import_module(f"naive.{name}_wrong").WRONG
        missed: dict[str, list[list[str]]] = {"plain": [], "suite": []}
        slowest = 0.0
        for seed in range(FIRST_SEED, FIRST_SEED + seeds):
            began = time.monotonic()
            suite = problem.suite(seed)
            slowest = max(slowest, time.monotonic() - began)
            missed["plain"].append(
                uncaught(problem, plain_inputs(problem, seed, len(suite)), mistakes)
            )
            missed["suite"].append(uncaught(problem, (case.input for case in suite), mistakes))
        print_shares(name, len(mistakes), missed)
        print(f"{name:14}the slowest suite took {slowest:.1f} s; {len(suite)} cases", flush=True)


if __name__ == "__main__":
    main()
