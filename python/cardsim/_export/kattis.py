"""The ICPC problem package, in its legacy format."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cardsim._definition.cases import Case, SuiteBase
from cardsim._definition.subtask import Subtask
from cardsim._export import markup, materials
from cardsim._export.package import Package, milliseconds, padded, samples

_STATEMENT = "problem_statement/problem.en.tex"
_FOLDERS: dict[materials.Role, str] = {
    "validator": "input_validators",
    "solution": "submissions/accepted",
}


def package(suite: SuiteBase) -> Package:
    result = Package(folder_name="[a-z0-9]+", suspects=suspects)
    groups = result.groups(suite)
    add_tree(result, suite, groups if len(suite.problem.subtasks) > 1 else {})
    result.notes.append(
        f"the time limit of {milliseconds(suite.problem) / 1000:g} s is dropped: "
        "Kattis derives one from the accepted solutions"
    )
    return result


def add_tree(result: Package, suite: SuiteBase, groups: Mapping[Subtask, Sequence[Case]]) -> None:
    """Add a whole problem, which is scored by `groups`, or is pass-fail if there are none."""
    problem = suite.problem
    config = {
        "name": str(problem.title),
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"cardsim:{problem.name!a}")),
        "license": "permission",
        "rights_owner": "the setter",
        "limits": {"memory": int(problem.memory_limit)},
        "validator_flags": "case_sensitive",
    }
    scoring = {"type": "scoring", "grading": {"show_test_data_groups": True}}
    result.add_yaml("problem.yaml", config | scoring if groups else config)
    result.notes.append("set license and rights_owner in problem.yaml: they are placeholders")

    if statement := materials.statement(problem):
        result.files[_STATEMENT] = markup.tex(problem.title, statement, list(groups)).encode()
    else:
        result.notes.append(materials.missing("statement"))
    for role, folder in _FOLDERS.items():
        if program := materials.program(problem, role):
            result.files[f"{folder}/{program.name}"] = program.source
        else:
            result.notes.append(materials.missing(role))

    if not samples(suite):
        result.notes.append("the suite has no sample, which verifyproblem warns of")
    _add_cases(result, "data/sample", samples(suite))
    if groups:
        _add_groups(result, groups, has_samples=bool(samples(suite)))
    else:
        _add_cases(result, "data/secret", [case for case in suite if not case.is_sample])


def suspects(folder: Path) -> Iterator[Path]:
    """Old data would be judged, and an old statement or program may be of other rules."""
    for pattern in ("[0-9]*.in", "[0-9]*.ans", "testdata.yaml"):
        yield from folder.glob(f"data/**/{pattern}")
    yield folder / _STATEMENT
    for role, place in _FOLDERS.items():
        yield folder / place / f"{materials.STEMS[role]}.py"


def _add_cases(result: Package, folder: str, cases: Sequence[Case]) -> None:
    for stem, case in padded(cases):
        result.add_case(f"{folder}/{stem}", case, "ans")


def _add_groups(
    result: Package, groups: Mapping[Subtask, Sequence[Case]], *, has_samples: bool
) -> None:
    total = sum(subtask.score for subtask in groups)
    summed = {"on_reject": "continue", "range": f"0 {total}"}
    result.add_yaml("data/testdata.yaml", summed | {"grader_flags": "ignore_sample"})
    result.add_yaml(
        "data/secret/testdata.yaml", summed | {"grader_flags": "first_error accept_if_any_accepted"}
    )
    if has_samples:
        result.add_yaml("data/sample/testdata.yaml", _all_or_nothing(0) | {"on_reject": "continue"})
    width = len(str(len(groups)))
    for number, (subtask, cases) in enumerate(groups.items(), 1):
        folder = f"data/secret/group{number:0{width}}"
        result.add_yaml(f"{folder}/testdata.yaml", _all_or_nothing(int(subtask.score)))
        _add_cases(result, folder, cases)


def _all_or_nothing(score: int) -> dict[str, object]:
    return {
        "on_reject": "break",
        "accept_score": score,
        "range": f"0 {score}",
        "grader_flags": "min",
    }
