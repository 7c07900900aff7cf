"""How many wrong solutions `stress` explains by a misread rule, and what that costs.

The programs in tests/misread are model-written, without sight of the table of misreadings. Their
table has each one's mistake, and the sentence that was model-labelled as right, if one was given.
"""

from __future__ import annotations

import csv
import time
from collections import Counter
from pathlib import Path
from typing import Any
from unittest import mock

import cardsim
from cardsim._contest.judge.misreading import misreading

HOME = Path(__file__).resolve().parent.parent / "tests" / "misread"


def main() -> None:
    seconds = []

    def timed(*arguments: Any) -> str:
        began = time.monotonic()
        sentence = misreading(*arguments)
        seconds.append(time.monotonic() - began)
        return sentence

    counts = Counter[str]()
    table = (HOME / "mistakes.tsv").read_text(encoding="utf-8").splitlines()
    with mock.patch("cardsim._contest.judge.shrinking.misreading", timed):
        for row in csv.DictReader(table, delimiter="\t"):
            problem = cardsim.problem(Path(row["program"]).parent.name)
            said = problem.stress(HOME / row["program"], seed=1, check=False).misreading
            if not said:
                counts["no sentence"] += 1
            elif said.endswith(f" acts as if {row['right sentence']}."):
                counts["right"] += 1
            else:
                counts["to be checked"] += 1
                print(f"{row['program']}: {row['mistake']}\n    {said}")
    print(f"{dict(counts)}; the search took at most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
