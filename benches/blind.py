"""The share of the solutions in tests/wrong/blind that suites catch, and hardened suites.

python benches/blind.py [SEEDS] [PROBLEM...]
"""

from __future__ import annotations

import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path

from catch_rate import passes, random_like

import cardsim

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "examples")]

from wrong import blind  # noqa: E402


def survivors(
    problem: cardsim.Problem, inputs: Iterable[str], wrong: Mapping[str, Callable[[str], str]]
) -> list[str]:
    cases = [(text, problem.solve(text)) for text in sorted(inputs, key=len)]
    return [name for name, solution in wrong.items() if passes(solution, cases)]


def data(name: str, seed: int) -> tuple[cardsim.Problem, dict[str, list[str]]]:
    """A problem, and the inputs of each way to make its data."""
    if name in blind.BUILT_IN:
        problem, draw = cardsim.problem(name), random.Random(seed)
        ways = {
            f"generator {n}": [c.input for c in problem.suite(seed, generator=n)] for n in (1, 2)
        }
        return problem, {
            "random": [random_like(problem, t, draw) for t in ways["generator 1"]],
            **ways,
        }
    problem = import_module(name).problem
    suite, started = problem.suite(seed), time.monotonic()
    hardened = suite.harden(mutate=ROOT / f"tests/wrong/blind/{name}_right.py", seed=seed).suite
    print(f"{name}, seed {seed}: hardened in {time.monotonic() - started:.0f} s", file=sys.stderr)
    return problem, {"suite": [c.input for c in suite], "hardened": [c.input for c in hardened]}


def main() -> None:
    seeds, wrong = int(sys.argv[1]) if sys.argv[1:] else 2, blind.BUILT_IN | blind.EXAMPLES
    for name in sys.argv[2:] or wrong:
        missed: dict[str, Counter[str]] = {}
        for seed in range(seeds):
            problem, ways = data(name, seed)
            for way, inputs in ways.items():
                missed.setdefault(way, Counter()).update(survivors(problem, inputs, wrong[name]))
        tries = seeds * len(wrong[name])
        for way, names in missed.items():
            print(
                f"{name:12}{way:12}{tries - names.total():4} of {tries}  {dict(names)}", flush=True
            )


if __name__ == "__main__":
    main()
