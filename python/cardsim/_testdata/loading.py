"""Make the valid, distinct cases of a suite out of files as people save them."""

from __future__ import annotations

import re
from dataclasses import replace

from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, in_judge_order, numbered
from cardsim._source import StrPath
from cardsim._testdata.folder import Data, read_folder, tidied


def load_cases(problem: ProblemBase, path: StrPath) -> Data:
    """Read a folder or a zip, and refuse an input that is not valid."""
    data = read_folder(problem, path, lambda text: tidied(problem, text))
    notes = list(data.notes)
    by_input: dict[str, Case] = {}
    for case in data.cases:
        if twin := by_input.get(case.input):
            notes.append(f"case {case.name} repeats case {twin.name}, and is left out")
            continue
        subtask = case.subtask
        if subtask is not None and subtask not in (fits := problem.validate(case.input)):
            notes.append(f"case {case.name} does not fit {subtask!r}; it counts for {fits[0]!r}")
            subtask = fits[0]
        # A suite's names are written as the names of files in one folder.
        name = re.sub(r"[^\w.-]+", "-", case.name).lstrip(".-") or "case"
        by_input[case.input] = replace(case, name=name, subtask=subtask)
    are_distinct = len({case.name.lower() for case in by_input.values()}) == len(by_input)
    arrange = in_judge_order if are_distinct else numbered
    return replace(data, cases=arrange(problem, by_input.values()), notes=tuple(notes))
