"""QDUOJ's test data: the cases, numbered from 1, and nothing else."""

from __future__ import annotations

from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, limits


def package(contents: Contents) -> Package:
    suite = contents.suite
    result = Package(suffix=".zip")
    for number, case in enumerate(suite, 1):
        result.add_case(str(number), case)
    result.notes += [
        f"set the statement, its samples and the limits ({limits(suite.problem)}) on the site",
        "subtasks and scores are dropped, and a sample is a case like any other",
        "upload the zip as a problem's test cases, in the admin pages; it is not a whole problem",
    ]
    files = contents.files()
    if files:
        result.notes.append(f"set the problem's IO mode to File IO, with {' and '.join(files)}")
    return result
