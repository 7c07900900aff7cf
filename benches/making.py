"""The CPU time of `gen`, an export and `harden` on a large problem, beside a bare loop.

python benches/making.py [FOLDER]

The folder is as for points.py. The loop generates, writes and solves as many bytes as the
suite has. It needs POSIX.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from points import PROBLEMS

import cardsim
from cardsim._cli.variants import loaded

PLAIN_INPUTS = 4


def cpu_seconds() -> float:
    """Those of this process, and of the programs that have ended."""
    return sum(os.times()[:4])


def timed(*words: str | Path) -> float:
    began = cpu_seconds()
    subprocess.run([sys.executable, "-m", "cardsim", *words], check=True, capture_output=True)
    return cpu_seconds() - began


def bare_seconds(problem: Any, characters: int) -> float:
    """The time to make and solve so much input, at the rate of a few plain inputs."""
    problem.solve(problem.samples[0])  # This builds a reference program.
    random = cardsim.Random(0)
    began = cpu_seconds()
    texts = [problem.write(problem.generate(random, 1.0)) for _ in range(PLAIN_INPUTS)]
    for text in texts:
        problem.solve(text)
    return (cpu_seconds() - began) * characters / sum(map(len, texts))


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else PROBLEMS / "joker"
    file = folder / "problem.py"
    with tempfile.TemporaryDirectory() as scratch, loaded(str(file)) as problem:
        data = Path(scratch, "data")
        package = Path(scratch, "package")
        seconds = {
            "gen": timed("gen", file, "--out", data),
            "export": timed("gen", file, "--data", data, "--format", "kattis", "--out", package),
            "harden": timed("harden", file, folder / "partial", "--data", data, "--cases", "20"),
        }
        sizes = [path.stat().st_size for path in data.glob("*.in")]
        bare = bare_seconds(problem, sum(sizes))
    print(f"{len(sizes)} cases, {sum(sizes) / 1e6:.0f} MB; the bare loop takes {bare:.1f} s")
    for name, each in seconds.items():
        print(f"{name:8}{each:5.0f} s, {each / len(sizes):.2f} s a case, {each / bare:.1f} loops")


if __name__ == "__main__":
    main()
