"""Hydro's test data: the cases, and config.yaml with the limits and the subtasks."""

from __future__ import annotations

import re

from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, milliseconds, padded, samples
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Suite

_MAX_FILES = 100
_MAX_MEBIBYTES = 512
_MAX_TOTAL_MILLISECONDS = 60_000


def package(suite: Suite, contents: Contents) -> Package:
    result, _ = test_data(suite, contents)
    result.notes += [
        "set the statement and its samples on the site; "
        "here a sample is a case of the first subtask that it fits",
        "upload this as test data, on the Files page of an existing problem; "
        "the problem import ignores it, and takes the format hydro-problem",
    ]
    return result


def test_data(suite: Suite, contents: Contents) -> tuple[Package, list[Subtask]]:
    """The flat files, and the subtasks that have cases."""
    problem = suite.problem
    result = Package(carries={"checker", "files"})
    groups = result.groups(suite, depends=True)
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
        | ({"if": needs} if (needs := result.needs[each]) else {})
        for number, (each, cases) in enumerate(groups.items(), 1)
    ]
    time, runs = milliseconds(problem), sum(map(len, groups.values()))
    config = {
        "type": "default",
        "time": f"{time}ms" if time % 1000 else f"{time // 1000}s",
        "memory": f"{problem.memory_limit}m",
        "subtasks": subtasks,
    }
    if checker := contents.checker("c", "cpp", "go", "java", "js", "pas", "py", "rs"):
        # The suffix is the key of a language. That of plain Python names one that judges lack.
        name = re.sub(r"\.py$", ".py.py3", checker.name).replace(".cpp", ".cc")
        result.files[name] = checker.source
        config |= {"checker_type": "testlib", "checker": name}
    if problem.files:
        stem = problem.files[0].removesuffix(".in")
        if problem.files == (f"{stem}.in", f"{stem}.out"):
            config["filename"] = stem
        else:
            result.notes.append(
                f"the files {' and '.join(problem.files)} are dropped: "
                "Hydro takes only names of the form NAME.in and NAME.out"
            )
    result.add_yaml("config.yaml", config)
    if problem.memory_limit > _MAX_MEBIBYTES:
        result.notes.append(
            f"the memory limit is {problem.memory_limit} MiB; "
            f"by default Hydro fails to judge with more than {_MAX_MEBIBYTES}"
        )
    if len(result.files) > _MAX_FILES:
        result.notes.append(
            f"these are {len(result.files)} files; by default Hydro takes {_MAX_FILES}"
        )
    if time * runs > _MAX_TOTAL_MILLISECONDS:
        result.notes.append(
            f"the time limits add up to {time * runs / 1000:g} s; "
            f"by default Hydro allows {_MAX_TOTAL_MILLISECONDS // 1000} s"
        )
    return result, list(groups)
