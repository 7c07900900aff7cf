"""Luogu's test data: the cases, and config.yml with the limits and the score of each."""

from __future__ import annotations

import re
from dataclasses import replace

from cardsim._arguments import some_of
from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, each_use, milliseconds, samples, shares
from cardsim._contest.model.cases import padded

_MAX_MEGABYTES = 50
_BLANK = re.compile(rb"\A\Z|\A\n|\n\n")  # An empty file, or a blank line.


def package(contents: Contents) -> Package:
    suite = contents.suite
    problem = suite.problem
    result = Package(suffix=".zip")
    worth = {case: {"score": 0, "subtaskId": 0} for case in samples(suite)}
    groups = result.groups(suite)
    for number, (subtask, cases) in enumerate(groups.items(), 1):
        # With a share, the copy of a small case would give a brute force part of this subtask.
        own = [case for case in cases if case.subtask == subtask.name] or cases
        scores = dict(zip(own, shares(subtask.score, [1] * len(own)), strict=True))
        for case in cases:
            copy = replace(case, subtask=subtask.name)
            worth[copy] = {"score": scores.get(case, 0), "subtaskId": number}
        if subtask.score and 0 in scores.values():
            result.notes.append(
                f"subtask {subtask.name!r} has more cases than points, so some cases score 0"
            )
    limits = {"timeLimit": milliseconds(problem), "memoryLimit": problem.memory_limit * 1024}
    config = {}
    for stem, case in padded(each_use(suite, groups)):
        input_name, _ = result.add_case(stem, case)
        config[input_name] = limits | worth[case]
    result.add_yaml("config.yml", config)
    result.notes += [
        "set the statement and its samples on the site; here a sample is a case that scores 0",
        "a subtask's score is split among its cases; all-or-nothing scoring is set on the site",
        "upload the zip as the test data of a problem that you have created",
    ]
    if len(worth) > len(suite):
        result.notes.append(
            f"with the copies that nest the subtasks there are {len(worth)} cases; a copy scores "
            "0, so it counts only once its subtask is all-or-nothing"
        )
    blank = [name for name, data in result.files.items() if _BLANK.search(data)]
    if blank:
        result.notes.append(f"Luogu allows no empty file or blank line; see {some_of(blank)}")
    checker = contents.checker("cpp", own=["lines"], is_cpp14=True)
    if checker:
        result.files["checker.cpp"] = checker.source
        result.notes.append("give the problem the tag Special Judge, or Luogu ignores the checker")
    if sum(map(len, result.files.values())) > _MAX_MEGABYTES * 10**6:
        result.notes.append(f"the data is larger than the {_MAX_MEGABYTES} MB that Luogu takes")
    return result
