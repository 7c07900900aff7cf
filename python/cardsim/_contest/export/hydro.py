"""Hydro's test data: the cases, and config.yaml with the limits and the subtasks."""

from __future__ import annotations

import re

from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, milliseconds, samples
from cardsim._contest.model.subtask import by_worth
from cardsim._errors import InputError

_LANGUAGES = ("c", "cpp", "go", "java", "js", "pas", "py", "rs")
_MAX_FILES = 100
_MAX_MEBIBYTES = 512
_MAX_TOTAL_MILLISECONDS = 60_000


def package(contents: Contents) -> Package:
    result = test_data(contents)
    result.notes += [
        "set the statement and its samples on the site; "
        "here a sample is a case of a subtask that it fits, if there is one",
        "upload this as test data, on the Files page of an existing problem; "
        "the problem import ignores it, and takes the format hydro-problem",
    ]
    return result


def test_data(contents: Contents) -> Package:
    """The cases, config.yaml and any checker, all in one folder."""
    suite = contents.suite
    problem = suite.problem
    result = Package()
    # Hydro gives a subtask of score 0 the points left over, so there is none, even for samples.
    scored, unscored = by_worth(problem.subtasks)
    groups = result.groups(suite, scored, depends=True)
    if unscored:
        result.notes.append(
            "Hydro would give points to a subtask worth 0, so its cases count only for the others"
        )
    for sample in reversed(samples(suite)):
        fits = problem.validate(sample.input)
        # A subtask that depends on the sample's would run it too.
        barred = {n for each in groups if each.name not in fits for n in result.needs[each]}
        free = [each for n, each in enumerate(groups, 1) if each.name in fits and n not in barred]
        for subtask in free[:1]:
            groups[subtask].insert(0, sample)
    files = result.add_cases(suite, "input", "output")
    subtasks = [
        {"id": number, "score": each.score, "type": "min", "cases": [files[c] for c in cases]}
        | ({"if": result.needs[each]} if result.needs[each] else {})
        for number, (each, cases) in enumerate(groups.items(), 1)
    ]
    time = milliseconds(problem)
    runs = sum(map(len, groups.values()))
    config = {
        "type": "default",
        "time": f"{time}ms" if time % 1000 else f"{time // 1000}s",
        "memory": f"{problem.memory_limit}m",
        "subtasks": subtasks,
    }
    if contents.asks_for("tokens"):
        config |= {"checker_type": "testlib", "checker": "wcmp"}
    checker = contents.checker(*_LANGUAGES, own=["lines", "tokens"])
    if checker:
        # The suffix names a language. Plain py names one that judges lack, and cc is C++14.
        name = re.sub(r"\.py$", ".py.py3", checker.name).replace(".cpp", ".cc.cc17")
        result.files[name] = checker.source
        config |= {"checker_type": "testlib", "checker": name}
    named = contents.files()
    if named:
        stem = named[0].removesuffix(".in")
        if named != (f"{stem}.in", f"{stem}.out"):
            wanted = "takes only files of the form NAME.in and NAME.out"
            raise InputError(f"Hydro {wanted}, not {' and '.join(named)}; rename them")
        config["filename"] = stem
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
    return result
