"""How many partial solutions get the points that they deserve, on olympiad problems.

python benches/points.py [SEEDS] [FOLDER...]

A folder has problem.py, with `problem` and `DESERVED`, and the solutions in partial/. By default
they are those in tests/olympiad. No solution is listed in its problem. A suite is compared with as
many plain calls of `generate` at full size, in each subtask.
"""

from __future__ import annotations

import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import cardsim
from cardsim._cli.variants import loaded
from cardsim._contest.data.generation import generate
from cardsim._contest.data.loading import Data
from cardsim._contest.harden.harden import lost_subtasks
from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.options import Options
from cardsim._contest.run.submissions import program_of

PROBLEMS = Path(__file__).resolve().parent.parent / "tests" / "olympiad"


def plain_like(suite: Data, seed: int) -> Data:
    problem = suite.problem
    random = cardsim.Random(seed)
    cases = []
    fits = {}
    for subtask in problem.subtasks:
        own: Any = problem._within_(subtask)
        for _ in (case for case in suite if case.subtask == subtask.name):
            text = own.write(own.generate(random, 1.0))
            fits[text] = problem._subtasks_of_(text.encode())
            cases.append(cardsim.Case("", text, problem.solve(text), subtask.name, ""))
    return Data(problem, tuple(cases), fits)


def measure(folder: Path, seeds: range, right: dict[str, list[int]]) -> int:
    """Add to `right` how many solutions get their points, by seed. Return how many there are."""
    with loaded(str(folder / "problem.py")) as problem, ExitStack() as cleanup:
        deserved = sys.modules[type(problem).__module__].DESERVED
        referee = Referee.of(problem, Options())
        programs = {
            name: cleanup.enter_context(program_of(folder / "partial" / name).built(referee.limits))
            for name in deserved
        }
        for index, seed in enumerate(seeds):
            began = time.monotonic()
            suite = generate(problem, seed, None, Options())
            took = time.monotonic() - began
            megabytes = sum(len(case.input) + len(case.answer) for case in suite) / 1e6
            print(
                f"{folder.name}, seed {seed}: {len(suite)} cases, {megabytes:.0f} MB, {took:.0f} s"
            )
            for kind in right:
                data = suite if kind == "suite" else plain_like(suite, seed)
                for name, program in programs.items():
                    lost = lost_subtasks(referee, program, data)
                    points = sum(each.score for each in problem.subtasks if each.name not in lost)
                    right[kind][index] += points == deserved[name]
                    if points != deserved[name]:
                        print(f"  {kind}: {name} gets {points}, not {deserved[name]}", flush=True)
    return len(deserved)


def main() -> None:
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 3)
    folders = [*map(Path, sys.argv[2:])] or sorted(p.parent for p in PROBLEMS.glob("*/problem.py"))
    right = {kind: [0] * len(seeds) for kind in ("suite", "plain")}
    total = sum(measure(folder, seeds, right) for folder in folders)
    for kind, counts in right.items():
        mean = sum(counts) / len(counts)
        print(f"{kind}: {mean:.1f} of {total} get their points; on the worst seed {min(counts)}")


if __name__ == "__main__":
    main()
