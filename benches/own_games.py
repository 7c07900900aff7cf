"""The share of wrong solutions that 20 cases catch, for the problems in tests/naive.

python benches/own_games.py [SEEDS] [WAYS] [PROBLEM...]

WAYS is some of the characters p, 2 and 3: plain calls of `generate` at full size, and generators.
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from importlib import import_module
from pathlib import Path

from catch_rate import passes

import cardsim

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import wrong

PROBLEMS = ("hearthstone", "commands", "long_game", "deals", "summed")
# The search was tuned on the seeds below this.
FIRST_SEED = 300


def inputs(problem: cardsim.CustomProblem, way: str, seed: int) -> list[str]:
    if way != "p":
        return [case.input for case in problem.suite(seed, generator=int(way))]
    random = cardsim.Random(seed)
    return [problem.write(problem.generate(random, 1.0)) for _ in range(20)]


def main() -> None:
    seeds, ways = [*sys.argv[1:2], "3"][0], [*sys.argv[2:3], "p23"][0]
    for name in sys.argv[3:] or PROBLEMS:
        problem = import_module(f"naive.{name}").problem
        is_ours = name == "hearthstone"
        mistakes = (
            wrong.WRONG["csp201609-3"] if is_ours else import_module(f"naive.{name}_wrong").WRONG
        )
        for way in ways:
            missed, slowest, lines = Counter[str](), 0.0, []
            for seed in range(FIRST_SEED, FIRST_SEED + int(seeds)):
                began = time.process_time()
                texts = sorted(inputs(problem, way, seed), key=len)
                slowest = max(slowest, time.process_time() - began)
                cases = [(text, problem.solve(text)) for text in texts]
                missed.update(key for key, each in mistakes.items() if passes(each, cases))
                lines.append(max(text.count("\n") for text in texts))
            caught = 1 - missed.total() / (int(seeds) * len(mistakes))
            names = dict(missed) if len(missed) < 25 else f"{len(missed)} mistakes"
            print(
                f"{name:12}{way} {caught:6.1%} {slowest:5.1f} s  lines {lines}  missed {names}",
                flush=True,
            )


if __name__ == "__main__":
    main()
