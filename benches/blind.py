"""The share of the solutions in tests/wrong/blind that suites catch, beside plain random data.

python benches/blind.py [SEEDS] [PROBLEM...]
"""

from __future__ import annotations

import random
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any

from catch_rate import print_shares, random_like, uncaught

import cardsim

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "examples")]

from wrong import blind  # noqa: E402


def data(name: str, seed: int) -> tuple[cardsim.Problem, dict[str, list[str]]]:
    """A problem, and the inputs of each way to make its data."""
    is_built_in = name in blind.BUILT_IN
    problem = cardsim.problem(name) if is_built_in else import_module(name).problem
    suite = problem.suite(seed)
    inputs = [case.input for case in suite]
    if is_built_in:
        draw = random.Random(seed)
        return problem, {"plain": [random_like(problem, t, draw) for t in inputs], "suite": inputs}
    draws = cardsim.Random(seed)
    own: Any = problem
    plain = [own.write(own.generate(draws, 1.0)) for _ in inputs]
    started = time.monotonic()
    hardened = suite.harden(mutate=ROOT / f"tests/wrong/blind/{name}_right.py", seed=seed).suite
    print(f"{name}, seed {seed}: hardened in {time.monotonic() - started:.0f} s", file=sys.stderr)
    return problem, {"plain": plain, "suite": inputs, "hardened": [c.input for c in hardened]}


def main() -> None:
    seeds = int(sys.argv[1]) if sys.argv[1:] else 2
    wrong = blind.BUILT_IN | blind.EXAMPLES
    for name in sys.argv[2:] or wrong:
        missed: dict[str, list[list[str]]] = {}
        for seed in range(seeds):
            problem, ways = data(name, seed)
            for way, inputs in ways.items():
                missed.setdefault(way, []).append(uncaught(problem, inputs, wrong[name]))
        print_shares(name, len(wrong[name]), missed)


if __name__ == "__main__":
    main()
