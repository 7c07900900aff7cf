"""Measure the stress loop's rate, and how fast and how far it shrinks the solutions in tests/wrong.

`python benches/stress.py [N]` takes every Nth solution, at a few seconds each. It needs g++.
"""

import importlib
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cardsim
from cardsim._arguments import thread_count

ROOT = Path(__file__).resolve().parent.parent
SEED = 1
CASES = 1000
ROUNDS = 7


def right_program(folder: Path) -> Path:
    """Compile the example without its mistake."""
    source = (ROOT / "examples" / "wrong_hearthstone.cpp").read_bytes().replace(b" && i < 6", b"")
    program = folder / "right.exe"
    subprocess.run(["g++", "-O2", "-xc++", "-", "-o", program], input=source, check=True)
    return program


def loop_rate(program: Path, threads: int) -> None:
    problem = cardsim.problem("hearthstone")
    generator = problem._generator_()
    inputs = [generator.stress_input(SEED, index).encode() for index in range(CASES)]

    def start_all(first: int) -> None:
        for data in inputs[first::threads]:
            subprocess.run([program], input=data, stdout=subprocess.PIPE, check=True)

    bare, loop = [], []
    for _ in range(ROUNDS):
        began = time.monotonic()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(start_all, range(threads)))
        bare.append(CASES / (time.monotonic() - began))
        report = problem.stress(program, seed=SEED, cases=CASES, threads=threads, progress=False)
        loop.append(CASES / report.seconds)
    ratio = statistics.median(ours / theirs for ours, theirs in zip(loop, bare, strict=True))
    print(
        f"threads={threads}: stress {statistics.median(loop):.0f} runs/s, "
        f"just starting the program {statistics.median(bare):.0f} runs/s, ratio {ratio:.2f}"
    )


def own_problems(folder: Path) -> list[Any]:
    """The problem of `cardsim new`, one with 60 branches in its loop, and both with tiny inputs.

    They are imported from a file of their own, since the search watches no installed code.
    """
    template = ROOT / "python" / "cardsim" / "_contest" / "custom" / "assets" / "new.py"
    lines = [
        template.read_text("utf-8"),
        "class Branches(Pot):",
        "  def answer(self, value):",
        "    score = 0",
        "    for a, b in zip(*value):",
        *(f"      if (a * {n} + b + score) % {n + 20} == 0: score += {n}" for n in range(60)),
        r"    return f'{score}\n'",
    ]
    (folder / "own.py").write_text("\n".join(lines), "utf-8")
    sys.path.insert(0, str(folder))
    own = importlib.import_module("own")
    return [
        kind(name=f"{kind.__name__}-{cards}", max_cards=cards)
        for cards in (1000, 20)
        for kind in (own.Pot, own.Branches)
    ]


def own_problem_cost(problem: Any) -> None:
    """The CPU time of `stress` on a problem, against the same work done bare."""
    characters = [0]

    def solution(text: str) -> str:
        characters[0] += len(text)
        _, a, b = ([*map(int, line.split())] for line in text.splitlines())
        return str(problem.answer((a, b)))

    ratios = []
    for seed in range(ROUNDS):
        began = time.process_time()
        problem.stress(solution, seed=seed, cases=CASES, progress=False)
        ours, random = time.process_time() - began, cardsim.Random(seed)
        characters[0], began = -characters[0], time.process_time()
        while characters[0] < 0:
            value = problem.generate(random, random.random() ** 2)
            assert solution(problem.write(value)) == problem.answer(value)
        ratios.append(ours / (time.process_time() - began))
    print(f"{problem.name}: stress takes {statistics.median(ratios):.1f} times a bare loop")


def wrong_solutions(stride: int, as_programs: bool) -> None:
    """Run the wrong solutions as Python programs or as functions, with the default budget."""
    sys.path.insert(0, str(ROOT / "tests"))
    wrong = importlib.import_module("wrong")
    for name, mistakes in wrong.WRONG.items():
        problem = cardsim.problem(name)
        reports = {
            mistake: problem.stress(
                [sys.executable, "-S", ROOT / "tests" / "wrong", name, mistake]
                if as_programs
                else mistakes[mistake],
                seed=SEED,
                progress=False,
                check=False,
            )
            for mistake in list(mistakes)[::stride]
        }
        failures = {key: report.failure for key, report in reports.items() if report.failure}
        seconds = [report.seconds for report in reports.values()]
        line = f"{name}: found {len(failures)} of {len(reports)}"
        line += f"; median {statistics.median(seconds):.2f} s, slowest {max(seconds):.1f} s"
        if name.startswith("csp"):
            sizes = {key: int(failure.input.split()[0]) for key, failure in failures.items()}
            most = max(size for key, size in sizes.items() if key not in wrong.NEEDS_LONG_GAME)
            line += f"; median {statistics.median(sizes.values()):g} commands"
            line += f", most {most} unless the mistake needs a long game"
        print(line, *(f"MISSED {key}" for key in reports if key not in failures), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in own_problems(Path(scratch)):
            own_problem_cost(each)
        right = right_program(Path(scratch))
        for count in sorted({1, thread_count(None)}):
            loop_rate(right, count)
    for as_programs in (False, True):
        print("As programs:" if as_programs else "As functions:")
        wrong_solutions(int(sys.argv[1]) if sys.argv[1:] else 1, as_programs)
