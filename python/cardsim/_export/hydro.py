"""Hydro's test data: the cases, and config.yaml with the limits and the subtasks."""

from __future__ import annotations

from cardsim._definition.cases import SuiteBase
from cardsim._export.package import Package, milliseconds, padded, samples

_MAX_FILES = 100
_MAX_TOTAL_MILLISECONDS = 60_000


def package(suite: SuiteBase) -> Package:
    problem = suite.problem
    result = Package()
    groups = result.groups(suite)
    # Hydro gives a subtask of score 0 the points left over, so samples cannot have their own.
    for sample in reversed(samples(suite)):
        fits = problem.validate(sample.input)
        if home := next((subtask for subtask in groups if subtask.name in fits), None):
            groups[home].insert(0, sample)
        else:
            result.notes.append(f"sample {sample.name} fits no subtask with cases and is left out")
    kept = {case for cases in groups.values() for case in cases}
    files = {
        case: dict(zip(("input", "output"), result.add_case(stem, case), strict=True))
        for stem, case in padded(suite.cases)
        if case in kept
    }
    subtasks = [
        {"id": number, "score": int(each.score), "type": "min", "cases": [files[c] for c in cases]}
        for number, (each, cases) in enumerate(groups.items(), 1)
    ]
    time = milliseconds(problem)
    config = {
        "type": "default",
        "time": f"{time}ms" if time % 1000 else f"{time // 1000}s",
        "memory": f"{problem.memory_limit}m",
        "subtasks": subtasks,
    }
    result.add_yaml("config.yaml", config)
    result.notes.append(
        "set the statement and its samples on the site; "
        "here a sample is a case of the first subtask that it fits"
    )
    if len(result.files) > _MAX_FILES:
        result.notes.append(
            f"these are {len(result.files)} files; by default Hydro takes {_MAX_FILES}"
        )
    if time * len(kept) > _MAX_TOTAL_MILLISECONDS:
        result.notes.append(
            f"the time limits add up to {time * len(kept) / 1000:g} s; "
            f"by default Hydro allows {_MAX_TOTAL_MILLISECONDS // 1000} s"
        )
    return result
